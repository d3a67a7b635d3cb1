// Package archive walks nested containers, and rebuilds them deepest first.
//
// Scrambling and compression are containers with one entry. A place is a file and
// a list of entry indexes, never names, since names repeat.
package archive

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"texsmith/internal/collect"
	"texsmith/internal/fault"
)

// Limits on what a file may claim, checked before anything is allocated for it.
const (
	MaxNesting = 32
	MaxEntries = 1 << 20   // in one container
	maxDecoded = 1<<31 - 1 // of one entry; above a 16,384² RGBA chain
)

// CheckDecodedSize refuses a size past maxDecoded.
func CheckDecodedSize(size int64) error {
	if size < 0 || size > maxDecoded {
		return fmt.Errorf("%d bytes are past the limit of 2 GiB for one entry", size)
	}
	return nil
}

// CheckEntryCount refuses a count past MaxEntries.
func CheckEntryCount(count int64) error {
	if count < 0 || count > MaxEntries {
		return fmt.Errorf("%d entries are past the limit of %d in one container", count, MaxEntries)
	}
	return nil
}

// Unsupported returns an error for data that may be sound but is of a kind that is not read.
// It matches errors.ErrUnsupported; any other error from a container means damage.
func Unsupported(format string, args ...any) error {
	return fault.Unsupported(format, args...)
}

// Entry is what a container's table says of one child.
type Entry struct {
	Name    string // may be empty, repeated or hostile
	Section string // the group that it is stored in, where the container has groups
	Marker  bool   // it only opens its section, and has no bytes
	Size    int64  // of what Open returns
}

// Container is one layer of an archive. Its methods may be called from several goroutines.
type Container interface {
	// Kind is the format's usual name, such as "PAK" or "zip".
	Kind() string
	// Entries lists the children. The caller does not change the result.
	Entries() []Entry
	// Open returns a child's bytes, decoded and without the container's padding.
	Open(index int) (Blob, error)
	// Rebuild writes the container with some children changed, and the rest as they are
	// stored. Opening a changed child of the result gives exactly the bytes passed here.
	// With nothing changed it still lays the container out anew, and gives the same bytes.
	Rebuild(w io.Writer, changed map[int]Blob) error
}

// Copier is a Container that shows its entries as it stores them. Two versions of it can
// then be compared without decoding, also where an entry is encrypted or damaged.
type Copier interface {
	// AsStored returns what the table says of an entry, but for its place, and its stored bytes.
	AsStored(index int) (facts string, data Blob)
}

// Partial is a Container whose entries are not all that it holds.
type Partial interface {
	// Rest returns the other bytes, but for those that only say where the entries lie.
	Rest() []Blob
}

// StoredOrder returns the indexes of count entries, sorted by their position in the file. Ties keep their order.
func StoredOrder(count int, compare func(a, b int) int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, compare)
	return order
}

// Opener recognises the container in n.Data, which may depend on n's file and parents.
// It returns nil for a leaf.
type Opener func(n *Node) (Container, error)

// Path leads from a file to one of its descendants by entry indexes.
type Path []int

// String returns, for example, "0/12/0".
func (p Path) String() string {
	return strings.Join(collect.Map(p, strconv.Itoa), "/")
}
