package ledger

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy says that the lock stayed taken.
var ErrBusy = errors.New("another Texsmith is writing to this game; try again when it has finished")

const lockPatience = 3 * time.Second

// Lock keeps other Texsmith programs from writing to the game until unlock is called.
// The system releases it when a process dies.
func Lock(ctx context.Context, root string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Join(root, Folder), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(root, filepath.FromSlash(LockName)), flock.SetPermissions(0o666))
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	_, err = lock.TryLockContext(waiting, 25*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = ErrBusy
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
