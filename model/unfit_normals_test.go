package model

import (
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/parkart"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

const unfitBrick = "The normal map levels/textures/brick_n still has the bumps of the old picture. Replace it too.\n"

// unfitNotes returns the notes that name a normal map.
func unfitNotes(notes []importer.Note) string {
	return textOf(slices.DeleteFunc(slices.Clone(notes), func(note importer.Note) bool { return !strings.Contains(note.Text, "the bumps") }))
}

func unfitBy(t *testing.T, w *Workspace, id string, img *image.NRGBA, encoding importer.Encoding) string {
	t.Helper()
	return unfitNotes(must(importer.Prepare(t.Context(), w.View(), find(t, w, id), request(img, encoding))).Notes)
}

func TestOnlyAnotherPatternUnfitsTheNormalMap(t *testing.T) {
	w := open(t, testkit.Project("resources", "samples", "shred"))
	wall := must(pixel.Decode(load(t, w, brick), surface.Plane{}, pixel.Look{}))
	redrawn := func(at func(x, y int) color.NRGBA) *image.NRGBA {
		img := image.NewNRGBA(wall.Rect)
		for i := range 512 * 512 {
			img.SetNRGBA(i%512, i/512, at(i%512, i/512))
		}
		return img
	}
	recoloured := func(change func(c color.NRGBA) color.NRGBA) *image.NRGBA {
		return redrawn(func(x, y int) color.NRGBA { return change(wall.NRGBAAt(x, y)) })
	}
	sprayed := redrawn(wall.NRGBAAt)
	draw.Draw(sprayed, image.Rect(100, 100, 300, 250), image.NewUniform(color.NRGBA{20, 200, 90, 255}), image.Point{}, draw.Src)
	keep := importer.Encoding{Size: importer.KeepSize}
	for name, c := range map[string]struct {
		img *image.NRGBA
		importer.Encoding
		want string
	}{
		"unchanged": {img: wall},
		"darker":    {img: recoloured(func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R / 2, c.G / 2, c.B / 2, 255} })},
		"green":     {img: recoloured(func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.G, c.R, c.B, 255} })},
		"inverted":  {img: recoloured(func(c color.NRGBA) color.NRGBA { return color.NRGBA{^c.R, ^c.G, ^c.B, 255} })},
		"sprayed":   {img: sprayed},
		"smaller":   {img: wall, Encoding: importer.Encoding{Size: importer.HalfSize}},
		"concrete":  {parkart.Concrete(), keep, unfitBrick},
		"plain":     {redrawn(func(_, _ int) color.NRGBA { return color.NRGBA{A: 255} }), keep, unfitBrick},
		"turned":    {wall, importer.Encoding{Pose: surface.TurnRight}, unfitBrick},
		"shifted":   {redrawn(func(x, y int) color.NRGBA { return wall.NRGBAAt((x+40)%512, (y+20)%512) }), keep, unfitBrick},
	} {
		require.Equal(t, c.want, unfitBy(t, w, brick, c.img, c.Encoding), name)
	}
}

func TestANormalMapThatIsReplacedTooIsNotNamed(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	require.Empty(t, unfitBy(t, w, brickNormals, painting(128, 128, 1), importer.Encoding{}))
	writePNG(t, filepath.Join(dir, brick+".png"), painting(512, 512, 1))
	writePNG(t, filepath.Join(dir, brickNormals+".png"), painting(128, 128, 2))
	both := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))
	require.Empty(t, unfitNotes(rowFor(t, both, "brick.png").Notes))
	leaveOut := map[string]folder.RowChoice{rowFor(t, both, "brick_n.png").Path: {LeaveOut: true}}
	require.Equal(t, unfitBrick, unfitNotes(rowFor(t, must(both.Revise(t.Context(), w.View(), importer.Encoding{}, leaveOut)), "brick.png").Notes))

	paint(t, w, brickNormals, 2)
	require.Empty(t, unfitBy(t, w, brick, painting(512, 512, 1), importer.Encoding{}))
	save(t, w)
	require.Empty(t, unfitBy(t, w, brick, painting(512, 512, 1), importer.Encoding{}))
}

func TestWhichNormalMapsAreNamed(t *testing.T) {
	flat := shredgen.Texture{Name: "flat", Surface: &surface.Surface{Desc: bc1(4, 1), Data: []byte{0x84, 0x84, 0x84, 0x84, 0, 0, 0, 0}}}
	materials := []shredgen.Material{
		materialOf(1, "Color_Map", "plain", "Normal_Map", "flat"), materialOf(2, "Color_Map", "plain", "Normal_Map", "absent"),
		materialOf(3, "Color_Map", "wall", "Normal_Map", "n1", "Spec_Map", "gloss"), materialOf(4, "Color_Map", "water", "Normal_Map", "water"),
	}
	for i, normals := range []string{"n1", "n2", "n3", "n4", "n5"} {
		materials = append(materials, materialOf(10+i, "Color_Map", "common", "Normal_Map", normals))
	}
	w := open(t, shredGame(t, map[string][]byte{
		"a.pak": noisePAK(64, "plain", "wall", "gloss", "water", "common", "n1", "n2", "n3", "n4", "n5"),
		"b.pak": shredgen.PAK(flat), materialsPAK: bankOf(materials...),
	}))
	notesFor := func(id string) string { return unfitBy(t, w, id, painting(64, 64, 1), importer.Encoding{}) }
	for _, id := range []string{"plain", "gloss", "water"} {
		require.Empty(t, notesFor(id), id)
	}
	require.Equal(t, "The normal map n1 still has the bumps of the old picture. Replacing it also changes 1 other material.\n", notesFor("wall"))
	require.Equal(t, 3, strings.Count(notesFor("common"), "\n"))
	require.Contains(t, notesFor("common"), "2 more normal maps")
}
