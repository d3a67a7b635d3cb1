package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"texsmith/internal/parallel"
)

// Compare checks that after, read afresh, is n with exactly these changes.
// It returns how many other entries it found to have kept their bytes.
func (n *Node) Compare(ctx context.Context, after *Node, changes []Change) (unchanged int, err error) {
	return comparison{equal: Blob.Equal}.nodes(ctx, n, after, changes)
}

// Compare is Node.Compare for the file that WriteBoth has written. The caller must have checked that the file holds those very
// bytes, since an entry that lies where it was copied to is not read again.
// checked is called for each changed entry of the file, while what had to be decoded for it is still at hand.
func (r *Rebuilt) Compare(ctx context.Context, after *Node, checked func(index int) error) (unchanged int, err error) {
	equal := func(was, now Blob) (bool, error) {
		if r.trace.copied(was, now, after.Data) {
			return true, nil
		}
		return was.Equal(now)
	}
	return comparison{equal, checked}.nodes(ctx, r.node, after, r.changes)
}

type comparison struct {
	equal   func(was, now Blob) (bool, error)
	checked func(index int) error // or nil
}

func (c comparison) nodes(ctx context.Context, n, after *Node, changes []Change) (unchanged int, err error) {
	own, below, err := n.split(changes)
	switch {
	case err != nil:
		return 0, err
	case after.Err != nil:
		return 0, after.Fault(after.Err)
	case own != nil:
		return 0, c.mustEqual(after, *own, after.Data, "it does not read back as it was written")
	case n.Container == nil:
		return 0, c.mustEqual(after, n.Data, after.Data, "it changed, and was not to")
	case len(after.Entries()) != len(n.Entries()):
		return 0, after.Fault(fmt.Errorf("it has %d entries, and had %d", len(after.Entries()), len(n.Entries())))
	}
	var total atomic.Int64
	err = parallel.For(ctx, len(n.Entries()), func(index int) error {
		kept, err := comparison{equal: c.equal}.entries(ctx, n, after, index, below[index])
		if total.Add(int64(kept)); err == nil && below[index] != nil && c.checked != nil {
			err = c.checked(index)
		}
		return err
	})
	return int(total.Load()), err
}

func (c comparison) entries(ctx context.Context, n, after *Node, index int, changes []Change) (unchanged int, err error) {
	was, now := n.Entries()[index], after.Entries()[index]
	was.Size = now.Size
	switch {
	case was != now:
		return 0, after.Fault(fmt.Errorf("entry %d has another name or section", index))
	case len(changes) == 1 && len(changes[0].Path) == n.depth+1:
		// The old bytes do not matter here, and opening them may mean decompressing them.
		return c.nodes(ctx, &Node{depth: n.depth + 1}, after.Child(index), changes)
	case len(changes) > 0:
		return c.nodes(ctx, n.Child(index), after.Child(index), changes)
	case was.Marker:
		return 0, nil
	case c.storedAlike(n, after, index):
		return 1, nil
	}
	wasData, wasErr := n.Container.Open(index)
	nowData, nowErr := after.Container.Open(index)
	if err := errors.Join(wasErr, nowErr); err != nil {
		return 0, after.Fault(fmt.Errorf("entry %d: %w", index, err))
	}
	return 1, c.mustEqual(after, wasData, nowData, fmt.Sprintf("entry %d changed, and was not to", index))
}

// storedAlike reports whether both containers are known to store an entry in the same bytes.
func (c comparison) storedAlike(n, other *Node, index int) bool {
	own, isCopier := n.Container.(Copier)
	others, otherIsCopier := other.Container.(Copier)
	if !isCopier || !otherIsCopier {
		return false
	}
	facts, data := own.AsStored(index)
	otherFacts, otherData := others.AsStored(index)
	if facts != otherFacts {
		return false
	}
	same, err := c.equal(data, otherData)
	return same && err == nil
}

func (c comparison) mustEqual(n *Node, was, now Blob, otherwise string) error {
	same, err := c.equal(was, now)
	if err == nil && !same {
		err = errors.New(otherwise)
	}
	if err != nil {
		return n.Fault(err)
	}
	return nil
}

// Reproduces reports whether rebuilding n's container with no change gives its present bytes.
func (n *Node) Reproduces() (bool, error) {
	return n.Data.equalsWritten(func(w io.Writer) error { return n.Container.Rebuild(w, nil) })
}
