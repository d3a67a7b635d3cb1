// Package gametest holds every game's package to the contract of game.Game, and gives its
// tests a sample folder to read and edit in memory.
package gametest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// Folder is a game's files in memory. It never changes: an edit returns another Folder.
// File names count from the game's root.
type Folder struct {
	game     game.Game
	prefix   string // from the folder that was opened to the game's root
	contents map[string][]byte
}

// New returns a folder with these files at the game's root.
func New(g game.Game, contents map[string][]byte) *Folder {
	return &Folder{game: g, prefix: ".", contents: contents}
}

// Open reads the game's root, which is dir or a folder below it. Loose files have dir as their root.
func Open(t testing.TB, g game.Game, dir string) *Folder {
	t.Helper()
	f, disk := New(g, map[string][]byte{}), os.DirFS(dir)
	must(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		children, err := fs.ReadDir(disk, name)
		var files []string
		for _, child := range children {
			files = append(files, child.Name())
		}
		if err == nil && g.IsRoot(filepath.Base(filepath.Join(dir, name)), files) {
			f.prefix = name
			return fs.SkipAll
		}
		return err
	}))
	root := os.DirFS(filepath.Join(dir, f.prefix))
	must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f.contents[name], err = fs.ReadFile(root, name)
		}
		return err
	}))
	return f
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write puts the folder, laid out as it was opened, in a new temporary folder, and returns that.
func (f *Folder) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range f.contents {
		testkit.WriteFile(t, filepath.Join(dir, f.prefix, name), data)
	}
	return dir
}

// Bytes returns a file's contents, for reading only.
func (f *Folder) Bytes(file string) []byte { return f.contents[file] }

// With returns the folder with one file added or replaced.
func (f *Folder) With(file string, data []byte) *Folder {
	edited := *f
	edited.contents = maps.Clone(f.contents)
	edited.contents[file] = data
	return &edited
}

// Files is a game.Files.
func (f *Folder) Files(file string) (*archive.Node, error) {
	name, found := f.spelling(file)
	if !found {
		return nil, &fs.PathError{Op: "open", Path: file, Err: fs.ErrNotExist}
	}
	return f.node(name), nil
}

func (f *Folder) spelling(file string) (name string, found bool) {
	for name := range f.contents {
		if strings.EqualFold(name, file) {
			return name, true
		}
	}
	return file, false
}

func (f *Folder) node(file string) *archive.Node {
	return archive.Open(file, archive.Bytes(f.contents[file]), f.game.Open)
}

// Claimed lists, in order, the files that the game scans.
func (f *Folder) Claimed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.contents)), func(file string) bool {
		data := f.contents[file]
		return !f.game.Claims(file, int64(len(data)), data[:min(len(data), game.HeadSize)], true)
	})
}

// Scan returns the textures in the files that are named or, with none, in all that the game claims.
func (f *Folder) Scan(t testing.TB, files ...string) (copies []game.Copy, findings []game.Finding) {
	t.Helper()
	if len(files) == 0 {
		files = f.Claimed()
	}
	for _, file := range files {
		found, faults, err := f.game.Scan(t.Context(), f.node(file))
		must(t, err)
		copies, findings = append(copies, slices.DeleteFunc(found, game.Copy.IsPalette)...), append(findings, faults...)
	}
	return copies, findings
}

// Audit returns the findings of both Scan and Audit, for the same files as Scan.
func (f *Folder) Audit(t testing.TB, files ...string) (findings []game.Finding) {
	t.Helper()
	if len(files) == 0 {
		files = f.Claimed()
	}
	for _, file := range files {
		copies, scanned := f.Scan(t, file)
		audited, err := f.game.Audit(t.Context(), f.Files, f.node(file), copies)
		must(t, err)
		findings = slices.Concat(findings, scanned, audited)
	}
	return findings
}

// Textures groups all copies by Key. In each group, one with the most levels comes first.
func (f *Folder) Textures(t testing.TB) (textures [][]game.Copy) {
	t.Helper()
	copies, _ := f.Scan(t)
	slices.SortStableFunc(copies, func(a, b game.Copy) int { return a.FirstMip - b.FirstMip })
	at := map[string]int{}
	for _, c := range copies {
		if _, known := at[c.Key]; !known {
			at[c.Key], textures = len(textures), append(textures, nil)
		}
		textures[at[c.Key]] = append(textures[at[c.Key]], c)
	}
	return textures
}

// Texture returns the copies of the first texture with that name.
func (f *Folder) Texture(t testing.TB, name string) []game.Copy {
	t.Helper()
	for _, copies := range f.Textures(t) {
		if copies[0].Name == name {
			return copies
		}
	}
	t.Fatalf("no texture is called %q", name)
	return nil
}

// Load loads a copy, which must work.
func (f *Folder) Load(t testing.TB, c game.Copy) *surface.Surface {
	t.Helper()
	s, err := f.game.Load(f.Files, c)
	must(t, err)
	return s
}

// Limits returns a texture's limits, which must be known.
func (f *Folder) Limits(t testing.TB, copies []game.Copy) game.Limits {
	t.Helper()
	limits, err := f.game.Limits(f.Files, copies)
	must(t, err)
	return limits
}
