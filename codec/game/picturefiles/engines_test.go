package picturefiles_test

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/internal/gametest"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/surface"
)

// The offsets of a DDS's fields.
const flagsAt, mipsAt, redMaskAt, dxgiAt, alphaModeAt = 8, 28, 92, 128, 144

func word(file []byte, at int) uint32 { return binary.LittleEndian.Uint32(file[at:]) }

func TestTheMipFlagIsSetOnlyWithMips(t *testing.T) {
	const mipFlag = 0x20000
	single, chain := flat(surface.BC1, 8, 8), flat(surface.BC1, 4, 4)
	chain.Mips = 3
	for _, c := range []struct {
		from, to    surface.Desc
		flag, count uint32
	}{{chain, single, 0, 0}, {single, flat(surface.BC1, 4, 4), 0, 0}, {single, chain, mipFlag, 3}} {
		s := gametest.Noise(t, c.to, 2)
		for _, file := range [][]byte{saved(".dds", s), rewrite(t, "a.dds", saved(".dds", gametest.Noise(t, c.from, 1)), s).data} {
			if word(file, flagsAt)&mipFlag != c.flag || word(file, mipsAt) != c.count {
				t.Errorf("%s has the flags %#x and the count %d", c.to, word(file, flagsAt), word(file, mipsAt))
			}
		}
	}
}

func TestTheAlphaModeStaysTrue(t *testing.T) {
	const straight, premultiplied, opaque, custom, rgba, bc1 = 1, 2, 3, 4, 28, 71
	picture := func(side int, alpha byte) *surface.Surface {
		return drawn(surface.RGBA, side, side, func(int, int) color.NRGBA { return color.NRGBA{R: 9, A: alpha} })
	}
	for _, c := range []struct {
		dxgi, before byte
		s            *surface.Surface
		after        byte
	}{
		{rgba, opaque, picture(4, 255), opaque}, {rgba, opaque, picture(4, 100), straight}, {rgba, opaque, picture(8, 100), straight},
		{rgba, custom, picture(4, 100), custom}, {bc1, premultiplied, picture(4, 100), straight},
	} {
		file := append(saved(".dds", gametest.Noise(t, flat(surface.BC7, 4, 4), 1)), make([]byte, 48)...)
		file[dxgiAt], file[alphaModeAt] = c.dxgi, c.before
		if c.dxgi == bc1 {
			file = file[:148+8]
		}
		if after := rewrite(t, "a.dds", file, c.s); after.data[alphaModeAt] != c.after || !after.held.Equal(c.s) {
			t.Errorf("mode %d becomes %d, want %d", c.before, after.data[alphaModeAt], c.after)
		}
	}
}

func TestANew24BitDDSHasBlueFirst(t *testing.T) {
	s := rainbow(surface.RGB)
	after := rewrite(t, "a.dds", saved(".dds", rainbow(surface.BGRA)), s)
	files := map[string][]byte{"exported": saved(".dds", s), "rewritten": after.data}
	for name, pixels := range pillowReads(t, files) {
		if wantPixels(t, name, pixels, top(s).Pix, 0); word(files[name], redMaskAt) != 0xFF0000 || after.warnings != nil {
			t.Errorf("%s has the red mask %#x, with %q", name, word(files[name], redMaskAt), after.warnings)
		}
	}
}

func TestADDSGetsOnlySidesThatDirect3DLoads(t *testing.T) {
	for _, c := range []struct{ present, wanted, nearest surface.Desc }{
		{flat(surface.BC1, 8, 8), flat(surface.BC1, 30, 18), flat(surface.BC1, 32, 20)},
		{flat(surface.BC1, 4, 4), flat(surface.BC1, 2, 2), flat(surface.BC1, 4, 4)},
		{flat(surface.BC1, 8, 8), flat(surface.BC1, 32768, 64), flat(surface.BC1, 16384, 32)},
		{flat(surface.BC1, 8, 8), flat(surface.BGRA, 30, 18), flat(surface.BGRA, 30, 18)},
		{flat(surface.BC1, 30, 18), flat(surface.BC3, 30, 18), flat(surface.BC3, 30, 18)},
		{flat(surface.BGRA, 30, 18), flat(surface.BC3, 30, 18), flat(surface.BC3, 32, 20)},
	} {
		f := folder(map[string][]byte{"a.dds": saved(".dds", gametest.Noise(t, c.present, 1))})
		limits := f.Limits(t, f.Texture(t, "a.dds"))
		if got, err := limits.Nearest(c.wanted), limits.Check(c.wanted); got != c.nearest || (err == nil) != (got == c.wanted) {
			t.Errorf("%s as %s: the nearest is %s, and the error %v", c.present, c.wanted, got, err)
		}
	}
}

func TestAPNGKeepsWhatIsSafeToCopy(t *testing.T) {
	const trailer = "a game's own data"
	chunks := quickpng.Chunks(saved(".png", rainbow(surface.RGB)))
	chunks = slices.Insert(chunks[:len(chunks)-1], 1, []quickpng.Chunk{
		{Name: "gAMA", Data: []byte{0, 0, 0xB1, 0x8F}}, {Name: "prIV"}, {Name: "prIv"}, {Name: "tIME", Data: make([]byte, 7)},
	}...)
	after := rewrite(t, "a.png", append(quickpng.File(chunks), trailer...), turned(rainbow(surface.RGB)))
	var names []string
	for _, c := range quickpng.Chunks(after.data) {
		names = append(names, c.Name)
	}
	if strings.Join(names, " ") != "IHDR gAMA prIv IDAT IEND" || !bytes.HasSuffix(after.data, []byte("IEND\xAE\x42\x60\x82"+trailer)) {
		t.Errorf("got the chunks %q, and the end %q", names, after.data[len(after.data)-30:])
	}
}
