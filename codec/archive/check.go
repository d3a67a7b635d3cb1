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
	own, below, err := n.split(changes)
	switch {
	case err != nil:
		return 0, err
	case after.Err != nil:
		return 0, after.Fault(after.Err)
	case own != nil:
		return 0, after.mustEqual(*own, after.Data, "it does not read back as it was written")
	case n.Container == nil:
		return 0, after.mustEqual(n.Data, after.Data, "it changed, and was not to")
	case len(after.Entries()) != len(n.Entries()):
		return 0, after.Fault(fmt.Errorf("it has %d entries, and had %d", len(after.Entries()), len(n.Entries())))
	}
	var total atomic.Int64
	err = parallel.For(ctx, len(n.Entries()), func(index int) error {
		kept, err := n.compareEntry(ctx, after, index, below[index])
		total.Add(int64(kept))
		return err
	})
	return int(total.Load()), err
}

func (n *Node) compareEntry(ctx context.Context, after *Node, index int, changes []Change) (unchanged int, err error) {
	was, now := n.Entries()[index], after.Entries()[index]
	was.Size = now.Size
	switch {
	case was != now:
		return 0, after.Fault(fmt.Errorf("entry %d has another name or section", index))
	case len(changes) == 1 && len(changes[0].Path) == n.depth+1:
		// The old bytes do not matter here, and opening them may mean decompressing them.
		replaced := &Node{depth: n.depth + 1}
		return replaced.Compare(ctx, after.Child(index), changes)
	case len(changes) > 0:
		return n.Child(index).Compare(ctx, after.Child(index), changes)
	case was.Marker:
		return 0, nil
	case n.storesAlike(after, index):
		return 1, nil
	}
	wasData, wasErr := n.Container.Open(index)
	nowData, nowErr := after.Container.Open(index)
	if err := errors.Join(wasErr, nowErr); err != nil {
		return 0, after.Fault(fmt.Errorf("entry %d: %w", index, err))
	}
	return 1, after.mustEqual(wasData, nowData, fmt.Sprintf("entry %d changed, and was not to", index))
}

// storesAlike reports whether both containers are known to store an entry in the same bytes.
func (n *Node) storesAlike(other *Node, index int) bool {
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
	same, err := data.Equal(otherData)
	return same && err == nil
}

func (n *Node) mustEqual(a, b Blob, otherwise string) error {
	same, err := a.Equal(b)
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
