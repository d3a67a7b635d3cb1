package browse

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"weak"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

func newBrowser(t *testing.T, dir string) *Browser {
	test.NewTempApp(t).Settings().SetTheme(style.Theme(style.Dark))
	ws, err := model.Open(t.Context(), dir, model.Options{})
	if err == nil {
		err = ws.Scan(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	b := New(work.NewQueued(), ByFile, 128, Events{OnSelect: func() {}, OnLayout: func() {}, Modifiers: func() fyne.KeyModifier { return 0 }, OnError: func(err error) { t.Error(err) }})
	test.NewTempWindow(t, container.NewGridWithColumns(2, b.Side(), b.Grid())).Resize(fyne.NewSize(1000, 600))
	b.SetWorkspace(ws)
	b.runner.Drain()
	t.Cleanup(func() {
		b.runner.Close()
		b.runner.Drain()
		ws.Close()
	})
	return b
}

func writePAK(t *testing.T, dir, name string, count int) {
	tiny := shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 4, Height: 4, Depth: 1, Mips: 1}, 1)
	var textures []shredgen.Texture
	for i := range count {
		textures = append(textures, shredgen.Texture{Name: fmt.Sprint(name, "/tile_", i), Surface: tiny, Sections: []string{"MAIN"}})
	}
	if err := os.WriteFile(filepath.Join(dir, name+".pak"), shredgen.PAK(textures...), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEveryBranchCountsWhatItsGridShows(t *testing.T) {
	for _, sample := range []string{"shred", "reborn"} {
		b := newBrowser(t, testkit.CopySample(t, sample))
		for _, query := range []string{"", "bc1", "k", "-k"} {
			b.SetFilter(query)
			found, _ := b.workspace.Filters.Find(t.Context(), b.Catalog(), query)
			want := found.Textures()
			for _, view := range []View{ByFile, ByName} {
				b.SetView(view)
				root := b.root()
				root.find(func(n *Node) bool {
					if shown := len(b.index.below(nil, n)); n.ShowsGrid() && shown != n.matches {
						t.Errorf("%q: %s counts %d and shows %d", query, n.Trail(), n.matches, shown)
					}
					return false
				})
				if root.matches != len(want) {
					t.Errorf("%q finds %d by %s, want %d", query, root.matches, view, len(want))
				}
			}
		}
	}
}

func TestSelectionAndOpenBranchesOutliveACatalogue(t *testing.T) {
	dir := t.TempDir()
	writePAK(t, dir, "m", 40)
	writePAK(t, dir, "z", 40)
	b := newBrowser(t, dir)
	b.SelectTexture("m/tile_30", "")
	rows := len(b.tree.rows)
	writePAK(t, dir, "a", 40)
	if err := b.workspace.Scan(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.Update()
	b.runner.Drain()
	if b.selected.Texture != b.workspace.Catalog().ByID("m/tile_30") || b.tree.rows[b.cursor()] != b.selected || len(b.tree.rows) != rows+1 {
		t.Errorf("%s is selected among %d rows, which were %d", b.selected.Trail(), len(b.tree.rows), rows)
	}
}

func TestOnlyThumbnailsInSightAreMade(t *testing.T) {
	dir := t.TempDir()
	writePAK(t, dir, "many", 600)
	b := newBrowser(t, dir)
	first := b.grid.cache.Len()
	for offset := float32(0); offset < 20_000; offset += 500 {
		b.grid.cells.ScrollToOffset(offset)
	}
	b.runner.Drain()
	if made := b.grid.cache.Len(); first == 0 || made <= first || made > 3*first || len(b.grid.inUse) > 2*first {
		t.Errorf("%d thumbnails at first, and %d after scrolling past 400", first, made)
	}
	b.SetFilter("tile_59")
	if offset, n := b.grid.cells.GetScrollOffset(), b.NodeAt(fyne.NewPos(560, 100)); offset != 0 || n == nil || n.Label != "tile_59" {
		t.Errorf("a new result starts at %v with %+v", offset, n)
	}
}

// Fyne keeps spare rows and cells for a minute, in which a first scan makes many catalogues.
func TestAnEarlierCatalogueIsLetGo(t *testing.T) {
	dir := t.TempDir()
	writePAK(t, dir, "many", 600)
	b := newBrowser(t, dir)
	b.grid.cells.ScrollToOffset(9000)
	b.SetFilter("tile_599")
	b.runner.Drain()
	earlier := weak.Make(b.root())
	writePAK(t, dir, "more", 1)
	if err := b.workspace.Scan(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.Update()
	b.runner.Drain()
	if runtime.GC(); earlier.Value() != nil {
		t.Error("the earlier tree is still in memory")
	}
}

func TestNaturalOrder(t *testing.T) {
	want := []string{"entry 2", "Entry 09", "entry 10", "entry 10a", "entry b", "z"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, filename.Compare); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
