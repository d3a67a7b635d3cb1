package flow

import (
	"bytes"
	"path/filepath"
	"testing"

	"texsmith/codec/dds"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/ui/internal/inspect"
)

func TestAPicturesShapeSaysWhichPartOfAnArrayItIs(t *testing.T) {
	root := t.TempDir()
	for name, kind := range map[string]surface.Kind{"pictures.dds": surface.Flat, "cubes.dds": surface.Cube} {
		d := surface.Desc{Kind: kind, Format: surface.BC1, Width: 8, Height: 8, Depth: 1, Mips: 2, Array: 3}
		var file bytes.Buffer
		if err := dds.Encode(&file, &surface.Surface{Desc: d, Data: make([]byte, d.Bytes())}); err != nil {
			t.Fatal(err)
		}
		testkit.WriteFile(t, filepath.Join(root, name), file.Bytes())
	}
	b := newUnscanned(t, root)
	b.must(b.game.Scan(t.Context()))
	for _, c := range []struct {
		id            string
		width, height int
		selection     inspect.Selection
		want          string
		plane         surface.Plane
	}{
		{"pictures.dds", 8, 24, inspect.Selection{Layer: new(1)}, "Whole texture", surface.Plane{Layer: 2}},
		{"pictures.dds", 16, 16, inspect.Selection{Layer: new(1)}, "Layer 1", surface.Plane{Layer: 1}},
		{"pictures.dds", 8, 8, whole, "Layer 0", surface.Plane{}},
		{"cubes.dds", 32, 16, inspect.Selection{Layer: new(2)}, "Layer 2", surface.Plane{Layer: 2, Face: surface.NegZ}},
		{"cubes.dds", 8, 8, inspect.Selection{Layer: new(2), Face: new(surface.PosY)}, "Layer 2, face +Y", surface.Plane{Layer: 2, Face: surface.PosY}},
	} {
		d := b.startImport(c.id, c.selection, b.picture(c.width, c.height, red))
		b.settle()
		if got := d.options.part.String(); got != c.want || d.result == nil {
			t.Fatalf("%d×%d on %s is %s: %s", c.width, c.height, c.id, got, b.screen())
		}
		b.isAll(d.result.After, c.plane, red)
		d.Close()
	}
}
