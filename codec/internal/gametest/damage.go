package gametest

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// Exercise calls every method of the game on one file, which may hold anything. They may all
// fail, but none may panic, and what they do return must be sound. Fuzz targets call it.
func (f *Folder) Exercise(t testing.TB, file string) {
	t.Helper()
	f.exerciseContainers(t, file)
	f.exerciseCopies(t, file, func(game.Copy) bool { return true })
}

func (f *Folder) exerciseContainers(t testing.TB, file string) {
	t.Helper()
	must(t, f.node(file).Walk(t.Context(), func(n *archive.Node) {
		if n.Container == nil {
			return
		}
		if same, err := n.Reproduces(); !same && err == nil {
			t.Errorf("the %s at %q is rebuilt, with no change and no error, to other bytes", n.Container.Kind(), n.Place())
		}
	}))
}

func (f *Folder) exerciseCopies(t testing.TB, file string, wanted func(game.Copy) bool) {
	t.Helper()
	copies, _ := f.Scan(t, file)
	copies = slices.DeleteFunc(copies, func(c game.Copy) bool { return !wanted(c) })
	_, err := f.game.Audit(t.Context(), f.Files, f.node(file), copies)
	must(t, err)
	for _, c := range copies {
		must(t, c.Desc.Validate())
		_, _ = f.game.Fields(f.Files, c)
		s, err := f.game.Load(f.Files, c)
		if err != nil {
			continue
		}
		if s.Validate() != nil || len(s.Data) != s.Bytes() {
			t.Fatalf("%s loads as %s in %d bytes", c.Name, s.Desc, len(s.Data))
		}
		if limits, err := f.game.Limits(f.Files, []game.Copy{c}); err == nil && limits.ReadOnly == "" && limits.Budget == nil {
			f.patch(t, c, s)
		}
	}
}

// flipped returns data with one bit changed among its first reach bytes.
func flipped(r *rand.Rand, data []byte, reach int) []byte {
	data = bytes.Clone(data)
	data[r.IntN(min(reach, len(data)))] ^= 1 << r.IntN(8)
	return data
}

func (f *Folder) checkDamagedFile(t *testing.T, file string) {
	data := f.Bytes(file)
	if len(data) == 0 {
		return
	}
	r := rand.New(rand.NewPCG(uint64(len(data)), 1))
	sound, _ := f.Scan(t, file)
	// Loading every copy each time is slow, so take those that the damage shows in, and a few more.
	suspect := func(c game.Copy) bool {
		return r.IntN(8) == 0 || !slices.ContainsFunc(sound, func(was game.Copy) bool { return reflect.DeepEqual(was, c) })
	}
	// Headers and tables come first, so most of the damage goes there.
	reaches := []int{16, 1024, len(data)}
	if len(data) < 128<<10 { // each try decodes all of the file
		reaches = append(reaches, 1, 16, 64, 64, 256, 1024, len(data))
	}
	for _, reach := range reaches {
		for _, damaged := range [][]byte{data[:r.IntN(min(reach, len(data)))], flipped(r, data, reach)} {
			f.With(file, damaged).exerciseContainers(t, file)
			f.With(file, damaged).exerciseCopies(t, file, suspect)
		}
	}
}

// checkDamagedParts puts the damage below any checksum or compression, where the texture's own reader meets it.
func (f *Folder) checkDamagedParts(t *testing.T, c game.Copy) {
	for i, part := range c.Parts {
		data := f.Leaf(t, c.File, part)
		r := rand.New(rand.NewPCG(uint64(len(data)), uint64(i)))
		for _, damaged := range [][]byte{data[:r.IntN(len(data))], flipped(r, data, 32), flipped(r, data, 96)} {
			rebuilt, err := f.rebuild(t, c.File, []archive.Change{{Path: part, Data: archive.Bytes(damaged)}})
			if err != nil {
				continue // some containers take no other size
			}
			edited := f.With(c.File, rebuilt)
			edited.exerciseCopies(t, c.File, func(found game.Copy) bool { return slices.Equal(found.Path, c.Path) })
			_, _ = f.game.Load(edited.Files, c) // as with an index that is out of date
			_, _ = f.game.Limits(edited.Files, []game.Copy{c})
		}
	}
}
