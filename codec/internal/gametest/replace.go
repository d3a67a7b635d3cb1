package gametest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// Round returns what a copy would hold in place of s, which in most games is s, and the warnings.
func (f *Folder) Round(t testing.TB, c game.Copy, s *surface.Surface) (*surface.Surface, []string) {
	t.Helper()
	held, warnings, err := f.game.Round(f.Files, c, s)
	must(t, err)
	return held, warnings
}

// Replace returns the folder as a save leaves it: each copy patched with s, its followers
// brought along, the files rebuilt and read back, and the game's tables renewed.
func (f *Folder) Replace(t testing.TB, copies []game.Copy, s *surface.Surface) *Folder {
	t.Helper()
	changes := map[string][]archive.Change{}
	for _, c := range copies {
		changes[c.File] = append(changes[c.File], f.patch(t, c, s)...)
		for _, path := range c.Followers {
			follower := f.copyAt(t, c.File, path)
			followed, err := f.game.Follow(t.Context(), f.Load(t, c), s, f.Load(t, follower))
			must(t, err)
			if followed != nil {
				changes[c.File] = append(changes[c.File], f.patch(t, follower, followed)...)
			}
		}
	}
	edited, sizes := f, map[string]int64{}
	for file, list := range changes {
		edited = edited.With(file, f.Rebuild(t, file, list...))
		_, err := f.node(file).Compare(t.Context(), edited.node(file), list)
		must(t, err)
		if size := len(edited.Bytes(file)); size != len(f.Bytes(file)) {
			sizes[file] = int64(size)
		}
	}
	tables, err := f.game.Resized(f.Files, sizes)
	must(t, err)
	for file, data := range tables {
		name, _ := f.spelling(file)
		edited = edited.With(name, data)
	}
	return edited
}

// patch also checks that the changes are to exactly the copy's Parts.
func (f *Folder) patch(t testing.TB, c game.Copy, s *surface.Surface) []archive.Change {
	t.Helper()
	changes, err := f.game.Patch(f.Files, c, s)
	must(t, err)
	for _, part := range c.Parts {
		if !slices.ContainsFunc(changes, func(change archive.Change) bool { return slices.Equal(change.Path, part) }) {
			t.Fatalf("%s in %s: Patch leaves out part %s", c.Name, c.File, part)
		}
	}
	if len(changes) != len(c.Parts) {
		t.Fatalf("%s in %s: Patch makes %d changes to %d parts", c.Name, c.File, len(changes), len(c.Parts))
	}
	return changes
}

func (f *Folder) copyAt(t testing.TB, file string, path archive.Path) game.Copy {
	t.Helper()
	copies, findings := f.Scan(t, file)
	at := slices.IndexFunc(copies, func(c game.Copy) bool { return slices.Equal(c.Path, path) })
	if at < 0 {
		t.Fatalf("%s has no texture at %s; findings: %v", file, path, findings)
	}
	return copies[at]
}

// Rebuild returns a file's bytes with some leaves changed.
func (f *Folder) Rebuild(t testing.TB, file string, changes ...archive.Change) []byte {
	t.Helper()
	data, err := f.rebuild(t, file, changes)
	must(t, err)
	return data
}

func (f *Folder) rebuild(t testing.TB, file string, changes []archive.Change) ([]byte, error) {
	var spool archive.Spool
	defer spool.Close()
	rebuilt, err := f.node(file).Rebuild(t.Context(), changes, nil, &spool)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = rebuilt.Write(&out)
	return out.Bytes(), err
}

// Leaf returns a copy of the decoded bytes at a path.
func (f *Folder) Leaf(t testing.TB, file string, path archive.Path) []byte {
	t.Helper()
	leaf, err := f.node(file).At(path)
	must(t, err)
	data, err := leaf.Data.Bytes()
	must(t, err)
	return bytes.Clone(data)
}

// Noise returns a surface of seeded bytes that every decoder takes. An indexed one still needs palettes.
func Noise(t testing.TB, d surface.Desc, seed byte) *surface.Surface {
	t.Helper()
	s, err := surface.New(d)
	must(t, err)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(s.Data) // never fails
	for at := 0; at < len(s.Data); at += d.Format.BlockBytes() {
		switch {
		case d.Format.Indexed():
			s.Data[at] &= 15 // within the smallest palette
		case d.Format == surface.BC7:
			s.Data[at] |= 0x80 // no mode is marked by a zero byte
		}
	}
	return s
}
