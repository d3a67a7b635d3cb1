package texsmith

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"texsmith/internal/testkit"
)

// layers is the order of the tables in docs/architecture.md. A package belongs to the longest entry that
// is its folder or one above it, and imports only from its own entry and earlier ones.
var layers = []string{
	".", "internal", "codec/surface", "codec/usage", "codec/internal/deep", "codec/internal/turn", "codec/internal/triple", "codec/internal/bptc", "codec/bcn", "codec/tile", "codec/cubemap",
	"codec/internal/resample", "codec/internal/layout", "codec/retouch", "codec/pixel", "codec/usage/infer",
	"codec/internal/packing", "codec/dds", "codec/tga", "codec/inflate", "codec/internal/quickpng",
	"codec/picture", "codec/sprite", "codec/archive", "codec/game", "codec/game/synth", "codec/internal", "codec/squeeze", "codec/game/shred", "codec/game/reborn", "codec/game/picturefiles",
	"codec/game/builtin", "codec/palette",
	"model/internal", "model/store/payload", "model/output", "model/mods/texmod", "model/source", "model/store/ledger", "model/store",
	"model/catalog", "model/verify", "model/edit", "model/importer", "model/history", "model/search", "model/folder", "model/mods",
	"model", "resources",
	"ui/internal/native", "ui/internal/clip", "ui/internal/launch", "ui/internal/pick", "ui/internal/associate", "ui/internal/screen",
	"ui/internal/settings", "ui/internal/scratch", "ui/internal/manual", "ui/internal/work",
	"ui/internal/render", "ui/internal/histogram", "ui/internal/style", "ui/internal/modal", "ui/internal/shell",
	"ui/internal/inspect", "ui/internal/browse", "ui/internal/flow",
	"ui", "cmd/viewer", "cmd/texsmith",
}

func layerOf(t *testing.T, dir string) int {
	for above := dir; ; above = path.Dir(above) {
		if at := slices.Index(layers, above); at > 0 || dir == "." {
			return at
		}
		if above == "." {
			t.Fatalf("%s is in no layer", dir)
		}
	}
}

func TestImportsPointOnlyUpTheTable(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if _, err := os.Stat(path.Join(name, "go.mod")); name != "." && entry.IsDir() && (err == nil || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir // a tool's module of its own, or a hidden folder
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return err
		}
		if len(file.Comments) > 0 && file.Comments[0].List[0].Text == "//go:build yardsticks" {
			return nil // a benchmark's peers, never in a program of ours
		}
		for _, spec := range file.Imports {
			checked++
			checkImport(t, name, strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheArchitecturePageListsTheLayersInOrder(t *testing.T) {
	rest := string(testkit.ReadFile(t, "docs/architecture.md"))
	_, rest, _ = strings.Cut(rest, "### codec")
	for _, layer := range layers[slices.Index(layers, "codec/surface"):] {
		var found bool
		if _, rest, found = strings.Cut(rest, "`"+layer+"`"); !found {
			t.Fatalf("%s is missing, or out of order", layer)
		}
	}
}

func checkImport(t *testing.T, file, imported string) {
	drawsWindow := strings.HasPrefix(file, "ui/") || strings.HasPrefix(file, "cmd/viewer/")
	if !drawsWindow && (imported == "C" || strings.HasPrefix(imported, "fyne.io/") || strings.Contains(imported, "sqweek")) {
		t.Errorf("%s imports %s; only the window may", file, imported)
	}
	if dir, ours := strings.CutPrefix(imported, "texsmith/"); ours && layerOf(t, dir) > layerOf(t, path.Dir(file)) {
		t.Errorf("%s imports %s, which is below it in the table", file, imported)
	}
}

func TestAppComesFromTheEmbeddedFile(t *testing.T) {
	if app := App(); app.Name != "Texsmith" || app.ID == "" || !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(app.Version) {
		t.Fatalf("got %+v", app)
	}
}
