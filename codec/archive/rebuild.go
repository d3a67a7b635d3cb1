package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"texsmith/internal/parallel"
)

// Change gives a leaf new bytes.
type Change struct {
	Path Path
	Data Blob
}

// Rebuilt is a node with changes made, whose outermost container is not yet written.
type Rebuilt struct {
	// Original is set if the result is the original that Rebuild was given.
	Original bool

	node    *Node
	changes []Change
	whole   *Blob // set where the result exists already
	changed map[int]Blob
	trace   tracer
}

// Rebuild applies changes below n, deepest first, keeping the inner results in spool.
//
// original, which may be nil, is the same node as it was before any edit. A container whose
// children all return to their original bytes is taken from there, so that undoing an edit
// also undoes its compression.
func (n *Node) Rebuild(ctx context.Context, changes []Change, original *Node, spool *Spool) (*Rebuilt, error) {
	own, below, err := n.split(changes)
	if err != nil || own != nil {
		return &Rebuilt{node: n, changes: changes, whole: own}, err
	}
	if original != nil && len(original.Entries()) != len(n.Entries()) {
		original = nil
	}
	var mu sync.Mutex
	changed := map[int]Blob{}
	indexes := slices.Sorted(maps.Keys(below))
	err = parallel.For(ctx, len(indexes), func(i int) error {
		index := indexes[i]
		data, same, err := n.rebuildChild(ctx, index, below[index], original, spool)
		if err == nil && !same {
			mu.Lock()
			defer mu.Unlock()
			changed[index] = data
		}
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(changed) == 0:
		return &Rebuilt{node: n, changes: changes, whole: &n.Data}, nil
	case original != nil && n.becomes(original, changed):
		return &Rebuilt{node: n, changes: changes, whole: &original.Data, Original: true}, nil
	}
	return &Rebuilt{node: n, changes: changes, changed: changed}, nil
}

func (n *Node) rebuildChild(ctx context.Context, index int, changes []Change, original *Node, spool *Spool) (data Blob, same bool, err error) {
	if original != nil {
		original = original.Child(index)
	}
	rebuilt, err := n.Child(index).Rebuild(ctx, changes, original, spool)
	if err != nil {
		return Blob{}, false, err
	}
	if rebuilt.whole == nil {
		data, err = spool.put(rebuilt.Write)
		return data, false, err
	}
	same, err = rebuilt.Unchanged()
	return *rebuilt.whole, same, err
}

// split tells the change to n itself from those to each of its children.
func (n *Node) split(changes []Change) (own *Blob, below map[int][]Change, err error) {
	if n.Err != nil {
		return nil, nil, n.Fault(n.Err)
	}
	below = map[int][]Change{}
	for _, change := range changes {
		if len(change.Path) == n.depth {
			if len(changes) > 1 {
				return nil, nil, n.Fault(errors.New("two changes meet in one entry"))
			}
			return &change.Data, nil, nil
		}
		index := change.Path[n.depth]
		if index < 0 || index >= len(n.Entries()) {
			return nil, nil, n.Fault(fmt.Errorf("there is no entry %d", index))
		}
		below[index] = append(below[index], change)
	}
	return nil, below, nil
}

// becomes reports whether n with changed children has all the children of original.
// A read error counts as a difference: the container is then laid out anew.
func (n *Node) becomes(original *Node, changed map[int]Blob) bool {
	matches := func(index int, data Blob) bool {
		was := original.Child(index)
		same, err := data.Equal(was.Data)
		return same && err == nil && (was.Err == nil || was.Data.Size() > 0)
	}
	for index, data := range changed {
		if !matches(index, data) {
			return false
		}
	}
	for index := range n.Entries() {
		if _, done := changed[index]; done || (comparison{equal: Blob.Equal}).storedAlike(n, original, index) {
			continue
		}
		if data, err := n.Container.Open(index); err != nil || !matches(index, data) {
			return false
		}
	}
	return true
}

// Unchanged reports whether the result is the node's present bytes.
func (r *Rebuilt) Unchanged() (bool, error) {
	if r.whole == &r.node.Data {
		return true, nil
	}
	if r.whole == nil {
		return false, nil
	}
	return r.whole.Equal(r.node.Data)
}

// WriteBoth is Write, and also streams the node's present bytes to old. Those that both get are read once.
func (r *Rebuilt) WriteBoth(w, old io.Writer) error {
	r.trace = tracer{w: w, from: r.node.Data, old: old}
	if err := r.Write(&r.trace); err != nil {
		return err
	}
	return r.trace.passUpTo(r.node.Data.Size())
}

// Write streams the result.
func (r *Rebuilt) Write(w io.Writer) error {
	if r.whole != nil {
		_, err := r.whole.WriteTo(w)
		return err
	}
	if err := r.node.Container.Rebuild(w, r.changed); err != nil {
		return r.node.Fault(err)
	}
	return nil
}
