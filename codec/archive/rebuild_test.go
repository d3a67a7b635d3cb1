package archive_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"texsmith/codec/archive"
)

var nested = boxOf(0, "a", boxOf(0, "b", "c"), boxOf(0, "d"))

func rebuild(t *testing.T, n, original *archive.Node, changes ...archive.Change) (data string, unchanged bool, err error) {
	var spool archive.Spool
	defer spool.Close()
	rebuilt, err := n.Rebuild(t.Context(), changes, original, &spool)
	if err != nil {
		return "", false, err
	}
	var out strings.Builder
	unchanged, err = rebuilt.Unchanged()
	err = errors.Join(err, rebuilt.Write(&out))
	return out.String(), unchanged, err
}

func TestRebuild(t *testing.T) {
	edited := boxOf(1, "a", boxOf(1, "b", "X"), boxOf(1, "Y"))
	undo := []archive.Change{change("c", 1, 1), change("d", 2, 0)}
	for name, c := range map[string]struct {
		from     string
		original *archive.Node
		changes  []archive.Change
		want     string
	}{
		"deepest first":                  {nested, nil, []archive.Change{change("X", 1, 1), change("Y", 2, 0)}, edited},
		"no change":                      {nested, nil, nil, nested},
		"a change to the same bytes":     {nested, nil, undo, nested},
		"the file itself":                {"leaf", nil, []archive.Change{change("new")}, "new"},
		"undone without an original":     {edited, nil, undo, boxOf(2, "a", boxOf(2, "b", "c"), boxOf(2, "d"))},
		"undone with the original":       {edited, open(nested), undo, nested},
		"partly undone":                  {edited, open(nested), undo[:1], boxOf(2, "a", boxOf(0, "b", "c"), boxOf(1, "Y"))},
		"an original of other entries":   {edited, open(boxOf(0, "a")), undo[1:], boxOf(2, "a", boxOf(1, "b", "X"), boxOf(2, "d"))},
		"an original with other bytes":   {edited, open(boxOf(0, "z", boxOf(0, "b", "c"), boxOf(0, "d"))), undo, boxOf(2, "a", boxOf(0, "b", "c"), boxOf(0, "d"))},
		"an original that does not open": {boxOf(0, "a"), open("B0\xFF"), []archive.Change{change("z", 0)}, boxOf(1, "z")},
	} {
		got, unchanged, err := rebuild(t, open(c.from), c.original, c.changes...)
		if got != c.want || unchanged != (c.want == c.from) || err != nil {
			t.Errorf("%s: got %q (unchanged %t, %v), want %q", name, got, unchanged, err, c.want)
		}
	}
}

func TestRebuildRefusals(t *testing.T) {
	for want, changes := range map[string][]archive.Change{
		"f: there is no entry 3":                        {change("x", 3)},
		"f: box entry 0: there is no entry 0":           {change("x", 0, 0)},
		"f: box entry 1: two changes meet in one entry": {change("x", 1, 0), change("y", 1)},
		"f: box entry 2: too long for a box":            {change(strings.Repeat("x", 256), 2, 0)},
	} {
		if _, _, err := rebuild(t, open(nested), nil, changes...); message(err) != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompare(t *testing.T) {
	before := open(boxOf(0, "n=a", boxOf(0, "b", "c"), "d"))
	changes := []archive.Change{change("X", 1, 1)}
	if kept, err := before.Compare(t.Context(), open(boxOf(1, "n=a", boxOf(1, "b", "X"), "d")), changes); kept != 3 || err != nil {
		t.Errorf("a right file: %d kept, %v", kept, err)
	}
	for want, after := range map[string]string{
		"f: entry 2 changed, and was not to":                                    boxOf(1, "n=a", boxOf(1, "b", "X"), "D"),
		"f: box entry 1: entry 0 changed, and was not to":                       boxOf(1, "n=a", boxOf(1, "bb", "X"), "d"),
		"f: box entry 1 > box entry 1: it does not read back as it was written": boxOf(1, "n=a", boxOf(1, "b", "c"), "d"),
		"f: it has 2 entries, and had 3":                                        boxOf(1, "n=a", boxOf(1, "b", "X")),
		"f: entry 0 has another name or section":                                boxOf(1, "m=a", boxOf(1, "b", "X"), "d"),
		"f: box entry 1: the box is cut":                                        boxOf(1, "n=a", "B0\x09", "d"),
	} {
		if _, err := before.Compare(t.Context(), open(after), changes); message(err) != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := open("leaf").Compare(t.Context(), open("lean"), nil); message(err) != "f: it changed, and was not to" {
		t.Errorf("a file that is no container: %v", err)
	}
}

// writes is a box whose Rebuild gives fixed bytes.
type writes struct {
	*box
	data string
}

func (c writes) Rebuild(w io.Writer, _ map[int]archive.Blob) error {
	_, err := io.WriteString(w, c.data)
	return err
}

func TestReproduces(t *testing.T) {
	for written, want := range map[string]bool{"abc": true, "ab": false, "abcd": false, "abd": false} {
		n := archive.Open("f", archive.Section(strings.NewReader("abc"), 3), func(*archive.Node) (archive.Container, error) {
			return writes{&box{}, written}, nil
		})
		if same, err := n.Reproduces(); same != want || err != nil {
			t.Errorf("%q: got %t, %v", written, same, err)
		}
	}
}

func TestWalkAndAt(t *testing.T) {
	n := open(boxOf(0, "n=a", boxOf(0, "b"), "B0\x09"))
	var visited []string
	visit := func(n *archive.Node) { visited = append(visited, n.Path().String()+" "+n.Place()+message(n.Err)) }
	err := n.Walk(t.Context(), visit)
	if want := []string{" ", "0 box entry 0 (n)", "1 box entry 1", "1/0 box entry 1 > box", "2 box entry 2the box is cut"}; !slices.Equal(visited, want) || err != nil {
		t.Errorf("got %q, %v", visited, err)
	}
	if leaf, err := n.At(archive.Path{1, 0}); err != nil || text(t, leaf.Data) != "b" {
		t.Errorf("got %v, %v", leaf, err)
	}
	for want, path := range map[string]archive.Path{"f: there is no entry -1": {-1}, "f: box entry 2: the box is cut": {2, 5}} {
		if _, err := n.At(path); message(err) != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := n.Walk(ended, visit); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled walk returns %v", err)
	}
}

func TestLimits(t *testing.T) {
	data := "leaf"
	for range archive.MaxNesting + 1 {
		data = boxOf(0, data)
	}
	if _, err := open(data).At(make(archive.Path, archive.MaxNesting)); err != nil {
		t.Error(err)
	}
	if _, err := open(data).At(make(archive.Path, archive.MaxNesting+1)); !strings.HasSuffix(message(err), "past the limit of 32") {
		t.Errorf("got %v", err)
	}
	if archive.CheckDecodedSize(1<<31-1) != nil || archive.CheckDecodedSize(1<<31) == nil || archive.CheckDecodedSize(-1) == nil ||
		archive.CheckEntryCount(1<<20) != nil || archive.CheckEntryCount(1<<20+1) == nil {
		t.Error("a limit is off at its edge")
	}
	if _, err := archive.Section(strings.NewReader(""), 1<<40).Bytes(); !strings.Contains(message(err), "past the limit") {
		t.Errorf("got %v", err)
	}
	if err := archive.Unsupported("kind %d", 3); !errors.Is(err, errors.ErrUnsupported) || err.Error() != "kind 3" {
		t.Errorf("got %v", err)
	}
}

func TestDecodedEntryIsReusedButNotKept(t *testing.T) {
	file := open(boxOf(1, "a", boxOf(1, "packed")))
	decoded := file.Child(1).Child(0)
	if file.Child(1).Child(0) != decoded {
		t.Error("an entry that is still in use was decoded again")
	}
	gone := weak.Make(decoded)
	if runtime.GC(); gone.Value() != nil {
		t.Error("the file keeps a decoded entry in memory")
	}
	runtime.KeepAlive(file)
}

// shuffler is a container of one-byte entries, whose Rebuild copies them in a given order.
type shuffler struct {
	data  archive.Blob
	order []int64
}

func (s shuffler) Kind() string                         { return "row" }
func (s shuffler) Entries() []archive.Entry             { return make([]archive.Entry, s.data.Size()) }
func (s shuffler) Open(index int) (archive.Blob, error) { return s.data.Slice(int64(index), 1) }

func (s shuffler) Rebuild(w io.Writer, changed map[int]archive.Blob) (err error) {
	for _, from := range s.order {
		entry, ok := changed[int(from)]
		if !ok {
			entry, _ = s.data.Slice(from, 1)
		}
		err = errors.Join(err, archive.WriteAll(w, entry))
	}
	return err
}

func TestAnEntryCopiedToAnothersPlaceIsNoticed(t *testing.T) {
	for want, order := range map[string][]int64{"": {0, 1, 2, 3}, "f: entry 2 changed, and was not to": {0, 1, 0, 3}} {
		onDisk := func(content string) *archive.Node {
			return archive.Open("f", archive.Section(strings.NewReader(content), 4), func(n *archive.Node) (archive.Container, error) {
				if n.Parent != nil {
					return nil, nil
				}
				return shuffler{n.Data, order}, nil
			})
		}
		rebuilt, err := onDisk("abcd").Rebuild(t.Context(), []archive.Change{change("X", 1)}, nil, new(archive.Spool))
		var out, old strings.Builder
		if err := errors.Join(err, rebuilt.WriteBoth(&out, &old)); err != nil || old.String() != "abcd" {
			t.Fatalf("the old file came as %q: %v", old.String(), err)
		}
		if _, err := rebuilt.Compare(t.Context(), onDisk(out.String()), nil); message(err) != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
