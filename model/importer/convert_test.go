package importer_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/importer"
)

// painted returns a texture in which no mip follows from another.
func painted(t *testing.T, name string, d surface.Desc) pixel.Source {
	t.Helper()
	s, err := surface.New(d)
	require.NoError(t, err)
	_, _ = rand.NewChaCha8([32]byte{}).Read(s.Data)
	return pixel.Source{Name: name, Surface: s}
}

func chain(kind surface.Kind, format surface.Format, side, mips int) surface.Desc {
	d := surface.Desc{Kind: kind, Format: format, Width: side, Height: side, Depth: 1, Mips: mips}
	if kind == surface.Volume {
		d.Depth = 4
	}
	return d
}

func gradient(t *testing.T, alpha byte) pixel.Source {
	t.Helper()
	source := painted(t, "wall.png", surface.FlatDesc(surface.RGBA, 32, 16))
	for i := range source.Pixels() {
		copy(source.Data[4*i:], []byte{byte(i % 32 * 6), byte(i / 32 * 9), 40, alpha})
	}
	return source
}

// convert returns a previewed conversion, and its file as that is read again.
func convert(t *testing.T, source pixel.Source, extension string, e importer.Encoding) (*importer.Conversion, *surface.Surface) {
	t.Helper()
	var files [2]bytes.Buffer
	var c *importer.Conversion
	for i := range files {
		var err error
		c, err = importer.Convert(t.Context(), source, importer.ConvertOptions{Extension: extension, Encoding: e, Preview: i == 1})
		require.NoError(t, err)
		require.NoError(t, c.Write(&files[i]))
	}
	require.Equal(t, files[0].Bytes(), files[1].Bytes(), "a preview changes the file")
	written, err := picture.Decode(files[0].Bytes())
	require.NoError(t, err)
	return c, written
}

func TestThePreviewIsWhatTheFileHolds(t *testing.T) {
	array := chain(surface.Flat, surface.BC1, 8, 2)
	array.Array = 3
	for _, source := range []pixel.Source{
		gradient(t, 255), gradient(t, 90), painted(t, "sky", chain(surface.Cube, surface.BC1, 8, 4)), painted(t, "layers", array),
		painted(t, "smoke", chain(surface.Volume, surface.BC3, 8, 2)), painted(t, "menu", chain(surface.Flat, surface.ARGB, 8, 1)),
		painted(t, "mask", chain(surface.Flat, surface.B8, 8, 4)), painted(t, "height", chain(surface.Flat, surface.R16, 8, 1)),
	} {
		for _, extension := range []string{".dds", ".png", ".JPG", ".tga", ".hdr"} {
			for _, e := range []importer.Encoding{{}, {Format: surface.BC7}, {Size: importer.DoubleSize, Pose: surface.FlipAcross}} {
				c, written := convert(t, source, extension, e)
				require.True(t, c.After.Equal(written), "%s to %s: the preview is %s, the file %s", source.Desc, extension, c.After.Desc, written.Desc)
				require.True(t, c.Wanted.SameSize(written.Desc) && c.Wanted.Kind == written.Kind, "%s to %s", source.Desc, extension)
				require.Greater(t, c.PSNR, 5.0, "%s to %s", source.Desc, extension)
			}
		}
	}
}

func TestConvertChoosesTheMips(t *testing.T) {
	partial := painted(t, "a.dds", chain(surface.Flat, surface.BC3, 32, 3))
	for i, c := range []struct {
		source pixel.Source
		e      importer.Encoding
		mips   int
	}{
		{gradient(t, 255), importer.Encoding{}, 6},
		{gradient(t, 255), importer.Encoding{Mips: 1}, 1},
		{gradient(t, 255), importer.Encoding{Mips: 9, Mixed: true}, 6},
		{partial, importer.Encoding{}, 3},
		{partial, importer.Encoding{Mips: importer.FullMips}, 6},
		{partial, importer.Encoding{Size: "2x2"}, 2},
		{painted(t, "a.dds", chain(surface.Flat, surface.RGBA, 32, 1)), importer.Encoding{}, 1},
		{painted(t, "a.dds", chain(surface.Flat, surface.BC1, 32, 6)), importer.Encoding{Size: importer.DoubleSize}, 7},
	} {
		_, written := convert(t, c.source, ".dds", c.e)
		require.Equal(t, c.mips, written.Mips, "case %d", i)
	}
}

func TestPaintedMipsSurviveAConversion(t *testing.T) {
	for _, kind := range []surface.Kind{surface.Flat, surface.Cube, surface.Volume} {
		source := painted(t, "a.dds", chain(kind, surface.BC3, 16, 3))
		c, same := convert(t, source, ".dds", importer.Encoding{})
		require.True(t, same.Equal(source.Surface), kind)
		require.True(t, math.IsInf(c.PSNR, 1))

		decoded, err := pixel.Convert(source.Surface, surface.RGBA, pixel.Look{})
		require.NoError(t, err)
		_, plain := convert(t, source, ".dds", importer.Encoding{Format: surface.RGBA})
		require.True(t, plain.Equal(decoded), kind)

		_, longer := convert(t, source, ".dds", importer.Encoding{Mips: importer.FullMips})
		require.True(t, bytes.HasPrefix(longer.Chain(0, 0).Data, source.Chain(0, 0).Data), kind)
	}
}

func TestInvertingAlphaKeepsTheColourBlocks(t *testing.T) {
	source := painted(t, "a.dds", chain(surface.Flat, surface.BC3, 16, 3))
	_, written := convert(t, source, ".dds", importer.Encoding{Retouch: retouch.Settings{Invert: surface.A}})
	require.NotEqual(t, source.Data, written.Data)
	for at := 0; at < len(source.Data); at += 16 {
		require.Equal(t, source.Data[at+8:at+16], written.Data[at+8:at+16], "block %d", at/16)
	}
}

func TestAJPEGKeepsTheColourUnderAlphaAndTellsOfTheLoss(t *testing.T) {
	for _, e := range []importer.Encoding{{}, {Size: importer.DoubleSize}} {
		opaque, want := convert(t, gradient(t, 255), ".jpg", e)
		require.Empty(t, opaque.Notes)
		require.InDelta(t, 50, opaque.PSNR, 8)
		transparent, got := convert(t, gradient(t, 0), ".jpg", e)
		require.Equal(t, want.Data, got.Data)
		require.Equal(t, []string{"The picture's alpha is lost: a JPEG has none."}, textsOf(transparent.Notes))
	}
}

func textsOf(notes []importer.Note) (texts []string) {
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	return texts
}

func TestAKnownUsageIsNotGuessedAgain(t *testing.T) {
	known := usage.Usage{Role: usage.Data, Alpha: usage.Opaque, Mips: usage.Mips{Plain: true}}
	c, err := importer.Convert(t.Context(), gradient(t, 255), importer.ConvertOptions{Extension: ".dds", Usage: known})
	require.NoError(t, err)
	require.Equal(t, known, c.Usage)
}

func TestEveryOfferedFormatIsWritten(t *testing.T) {
	array := chain(surface.Flat, surface.RG16, 8, 2)
	array.Array = 2
	for _, source := range []pixel.Source{gradient(t, 90), painted(t, "layers", array)} {
		for _, format := range importer.DDSFormats(source.Desc) {
			_, written := convert(t, source, ".dds", importer.Encoding{Format: format})
			require.Equal(t, format, written.Format)
		}
	}
}

func TestLightComesBackAsTheColourThatItWasMadeFrom(t *testing.T) {
	flat := painted(t, "sky.png", surface.FlatDesc(surface.RGBA, 8, 8))
	grey := []byte{128, 128, 128, 255}
	flat.Data = bytes.Repeat(grey, flat.Pixels())
	for extension, e := range map[string]importer.Encoding{".dds": {Format: surface.RGBA16F}, ".hdr": {}, ".HDR": {Size: importer.DoubleSize}} {
		_, light := convert(t, flat, extension, e)
		require.InDelta(t, 0.216, pixel.Numbers(light, surface.Plane{}, image.Rect(0, 0, 1, 1))[0][0], 0.002, extension)
		_, png := convert(t, pixel.Source{Name: "sky" + extension, Surface: light}, ".png", importer.Encoding{Content: usage.Color})
		require.Equal(t, grey, png.Data[:4], extension)
		_, dds := convert(t, pixel.Source{Name: "sky" + extension, Surface: light}, ".dds", importer.Encoding{Format: surface.RGBA, Content: usage.Color})
		require.Equal(t, grey, dds.Data[:4], extension)
		if extension == ".dds" {
			_, raw := convert(t, pixel.Source{Name: "sky", Surface: light.Toned(surface.Light)}, ".tga", importer.Encoding{Skip: importer.Raw})
			require.EqualValues(t, 55, raw.Data[0])
		}
	}
}
