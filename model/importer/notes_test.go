package importer_test

import (
	"encoding/json"
	"image"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/importer"
)

func TestNotesCarryTheirKindAndFixes(t *testing.T) {
	root := filepath.Join(t.TempDir(), "USRDIR")
	wall := shredgen.Noise(surface.Desc{Format: surface.ARGB, Width: 16, Height: 16, Depth: 1, Mips: 1}, 1)
	testkit.WriteFile(t, filepath.Join(root, "a.pak"), shredgen.PAK(shredgen.Texture{Name: "wall", Surface: wall}))
	w, err := model.Open(t.Context(), root, model.Options{})
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, w.Scan(t.Context()))

	wide := pixel.Source{Name: "wide.png", Surface: pixel.FromImage(image.NewNRGBA(image.Rect(0, 0, 32, 16))), Note: "It was read so."}
	notesWith := func(encoding importer.Encoding) []importer.Note {
		request := importer.Request{Sources: []pixel.Source{wide}, Encoding: encoding}
		i, err := importer.Prepare(t.Context(), w.View(), w.Catalog().ByID("wall"), request)
		require.NoError(t, err)
		return i.Notes
	}
	encoding := importer.Encoding{Size: importer.KeepSize}
	notes := notesWith(encoding)
	require.Len(t, notes, 2)
	require.Equal(t, importer.Note{Kind: importer.Reading, Text: wide.Note}, notes[0])
	stretched := notes[1]
	require.Equal(t, importer.Warning, stretched.Kind)
	require.Equal(t, []importer.Fix{{Fit: pixel.Fill}, {Fit: pixel.Pad}}, stretched.Fixes)
	for _, fix := range stretched.Fixes {
		require.NotContains(t, notesWith(fix.Apply(encoding)), stretched)
	}
}

func TestAFixKeepsTheOtherChoices(t *testing.T) {
	chosen := importer.Encoding{Format: surface.BC1, Size: importer.HalfSize, Mips: 3, Fit: pixel.Pad, KeepAlpha: true, FixSeams: true}
	want := chosen
	want.Format = surface.BC3
	require.Equal(t, want, importer.Fix{Format: surface.BC3}.Apply(chosen))
}

func TestANoteIsItsTextInJSON(t *testing.T) {
	data, err := json.Marshal([]importer.Note{{Kind: importer.Reading, Text: "Look out.", Fixes: []importer.Fix{{KeepAlpha: true}}}})
	require.NoError(t, err)
	require.JSONEq(t, `["Look out."]`, string(data))
}
