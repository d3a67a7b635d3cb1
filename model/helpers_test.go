package model

import (
	"context"
	"image"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/store"
)

const (
	brick = "levels/textures/brick"
	decal = "levels/textures/decal"
	ramp  = "levels/textures/ramp"
	park  = "levels/park.pak"
	night = "levels/layers/park_night.pak"
)

// samples names, for each sample, a texture with copies in two files and another that shares one of them.
var samples = map[string][2]string{"shred": {decal, ramp}, "reborn": {"portrait_12", "window"}}

func eachSample(t *testing.T, test func(t *testing.T, sample, first, second string)) {
	for sample, ids := range samples {
		t.Run(sample, func(t *testing.T) {
			t.Parallel()
			test(t, sample, ids[0], ids[1])
		})
	}
}

// must fails the test through a panic, so that a call with two results can be its one argument.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func openWith(t testing.TB, path string, options Options) *Workspace {
	t.Helper()
	w, err := Open(t.Context(), path, options)
	check(t, err)
	t.Cleanup(func() { check(t, w.Close()) })
	check(t, w.Scan(t.Context()))
	return w
}

func open(t testing.TB, path string) *Workspace {
	t.Helper()
	return openWith(t, path, Options{})
}

func openSample(t testing.TB, name string) *Workspace {
	t.Helper()
	return open(t, testkit.CopySample(t, name))
}

func find(t testing.TB, w *Workspace, id string) *catalog.Texture {
	t.Helper()
	texture, err := w.Catalog().Find(t.Context(), id)
	check(t, err)
	return texture
}

func load(t testing.TB, w *Workspace, id string) *surface.Surface {
	t.Helper()
	s, err := w.View().Load(t.Context(), find(t, w, id))
	check(t, err)
	return s
}

func ids(textures []*catalog.Texture) []string {
	var all []string
	for _, t := range textures {
		all = append(all, t.ID)
	}
	return all
}

// painting is an opaque picture that differs for each seed.
func painting(width, height, seed int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{uint8(seed*70 + x*64/width), uint8(40 + y*128/height), uint8(seed * 31), 255})
		}
	}
	return img
}

func request(img *image.NRGBA, encoding importer.Encoding) importer.Request {
	encoding.Quality = bcn.Fast
	return importer.Request{Sources: []pixel.Source{{Name: "test.png", Surface: pixel.FromImage(img)}}, Encoding: encoding}
}

func stageRequest(t testing.TB, w *Workspace, id string, r importer.Request) *importer.Import {
	t.Helper()
	imported, err := importer.Prepare(t.Context(), w.View(), find(t, w, id), r)
	check(t, err)
	check(t, w.Stage(t.Context(), imported))
	return imported
}

// paint stages a new picture for a flat texture.
func paint(t testing.TB, w *Workspace, id string, seed int) *surface.Surface {
	t.Helper()
	d := find(t, w, id).Desc
	return stageRequest(t, w, id, request(painting(d.Width, d.Height, seed), importer.Encoding{})).After
}

func save(t testing.TB, w *Workspace) *store.Receipt {
	t.Helper()
	receipt, err := w.Save(t.Context())
	check(t, err)
	return receipt
}

func paintAndSave(t testing.TB, w *Workspace, id string, seed int) *surface.Surface {
	t.Helper()
	s := paint(t, w, id, seed)
	save(t, w)
	return s
}

// gameFiles is a snapshot without .texsmith.
func gameFiles(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := testkit.Snapshot(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return slices.Contains(strings.Split(name, "/"), ".texsmith") })
	return files
}

// recase goes by another name, since Wine ignores a rename that changes only letter case.
func recase(t testing.TB, from, to string) {
	t.Helper()
	check(t, os.Rename(from, from+"~"))
	check(t, os.Rename(from+"~", to))
}

func differing(a, b map[string]string) []string {
	var names []string
	for name := range a {
		if other, ok := b[name]; !ok || other != a[name] {
			names = append(names, name)
		}
	}
	for name := range b {
		if _, ok := a[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func wantSameGame(t testing.TB, dir, like string) {
	t.Helper()
	if names := differing(gameFiles(t, dir), gameFiles(t, like)); len(names) > 0 {
		t.Fatalf("these files differ: %q", names)
	}
}

func wantOriginal(t testing.TB, w *Workspace, sample string) {
	t.Helper()
	wantSameGame(t, w.Source.Opened, testkit.Sample(sample))
}

// wantOnDisk opens the game afresh, and looks for s in every copy.
func wantOnDisk(t testing.TB, dir, id string, s *surface.Surface) {
	t.Helper()
	w := open(t, dir)
	texture := find(t, w, id)
	for _, stored := range texture.Copies {
		if got := must(texture.Game.Load(w.Catalog().Listing().Present(texture.Game), stored)); !s.EndsWith(got) {
			t.Fatalf("the copy of %s in %s is not the expected picture", id, stored.File)
		}
	}
}

// checkGame runs the independent checker in a subtest, so that only that is skipped without it.
func checkGame(t *testing.T, dir, sample string, changed ...string) {
	t.Helper()
	t.Run("check-game", func(t *testing.T) {
		testkit.CheckGame(t, append([]string{dir, "--against", testkit.Sample(sample), "--changed"}, changed...)...)
	})
}

// shredGame writes a game of made-up PAKs, and returns its root.
func shredGame(t testing.TB, paks map[string][]byte) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "USRDIR")
	for name, data := range paks {
		testkit.WriteFile(t, filepath.Join(root, name), data)
	}
	return root
}

func bc1(side, mips int) surface.Desc {
	return surface.Desc{Format: surface.BC1, Width: side, Height: side, Depth: 1, Mips: mips}
}

// pathIn returns the place on disk of a file that is named from the root.
func pathIn(w *Workspace, name string) string {
	return filepath.Join(w.Source.Root, filepath.FromSlash(name))
}

// CreateMod packs the user's own edits that match a query.
func (w *Workspace) CreateMod(ctx context.Context, path, query string, info mods.ModInfo) (ids []string, err error) {
	packing, err := w.Mods().Choose(ctx, query, false)
	if err != nil {
		return nil, err
	}
	return w.Mods().Pack(ctx, path, packing, info)
}

func filtered(t testing.TB, w *Workspace, filter string) []*catalog.Texture {
	t.Helper()
	return must(w.Filters.Find(t.Context(), w.Catalog(), filter)).Textures()
}

// textOf joins the texts of some notes.
func textOf(notes []importer.Note) (text string) {
	for _, note := range notes {
		text += note.Text + "\n"
	}
	return text
}
