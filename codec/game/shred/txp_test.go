package shred

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		layout
		whole, tail int
		ends        [4]int
	}{
		{layout{Desc: cube(surface.BC1, 256)}, 262584, 65976, [4]int{32768}},
		{layout{Desc: chain(surface.BC1, 512, 512)}, 174776, 10936, [4]int{131072, 163840}},
		{layout{Desc: chain(surface.BC3, 256, 128)}, 43728, 43728, [4]int{}},
		{layout{Desc: chain(surface.BC1, 2048, 2048)}, 2796216, 10936, [4]int{2097152, 2621440, 2752512, 2785280}},
		{layout{Desc: chain(surface.B8, 256, 64)}, 21847, 21847, [4]int{}},
		{layout{Desc: single(surface.BC3, 256, 256)}, 65536, 65536, [4]int{}},
		{layout{Desc: volume(surface.ARGB, 32, 32)}, 131072, 131072, [4]int{}},
		{layout{Desc: volume(surface.BC3, 128, 4)}, 65536, 65536, [4]int{}},
		{layout{single(surface.BC3, 355, 280), true, 1472}, 103040, 103040, [4]int{}},
		{layout{chain(surface.ARGB, 5, 4), true, 64}, 64 * (4 + 2 + 1), 448, [4]int{}},
	} {
		tail, err := c.layout.tail()
		must(t, err)
		if c.size() != c.whole || tail.size() != c.tail || c.tailEnds() != c.ends {
			t.Errorf("%s: %d bytes, a tail of %d, ends %v", c.Desc, c.size(), tail.size(), c.tailEnds())
		}
	}
}

func TestSwizzledDXTIsPlainRows(t *testing.T) {
	s := shredgen.Noise(chain(surface.BC1, 64, 32), 1)
	if !bytes.Equal(layout{Desc: s.Desc}.write(s, nil), s.Data) {
		t.Error("the blocks were moved")
	}
}

func randomDesc(r *rand.Rand, kind surface.Kind, isLinear bool) surface.Desc {
	side := func(bits int) int {
		if isLinear {
			return 1 + r.IntN(1<<bits)
		}
		return 1 << r.IntN(bits+1)
	}
	d := single(allFormats[r.IntN(3)], side(9), side(9))
	switch d.Kind = kind; kind {
	case surface.Cube:
		d.Width = side(8)
		d.Height = d.Width
	case surface.Volume:
		d.Width, d.Height, d.Depth = side(6), side(6), side(4)
	default:
		if !isLinear {
			d.Format = allFormats[r.IntN(4)]
		}
	}
	d.Mips = []int{1, d.FullChain(), max(d.FullChain()-2, 1)}[r.IntN(3)]
	return d
}

// Replacing any texture with any other must give the entries that the generator writes for that one.
func TestReplacingMatchesTheGenerator(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(3, 3))
	for range 150 {
		kind, isLinear := surface.Kind(r.IntN(3)), r.IntN(3) == 0
		old := generated(randomDesc(r, kind, isLinear))
		old.Linear, old.CompressedHeader = isLinear, r.IntN(2) == 0
		f := folderOf(shredgen.PAK(old))
		copies := f.Texture(t, "a")
		if !f.Load(t, copies[0]).Equal(old.Surface) {
			t.Fatalf("%s, linear %t, does not load as it was made", old.Surface.Desc, isLinear)
		}
		want := old
		want.Surface = gametest.Noise(t, randomDesc(r, kind, isLinear), 2)
		entries := shredgen.Entries(want)
		for _, entry := range entries {
			if entry.Name == "a.thp" && want.Surface.Format == surface.ARGB && old.Surface.Format == surface.BC1 {
				entry.Data[0x13] = 2 // seen with both formats, so it stays
			}
		}
		if !bytes.Equal(f.Replace(t, copies, want.Surface).Bytes(testPAK), shredgen.Archive(entries)) {
			t.Fatalf("%s to %s, linear %t, gives another archive", old.Surface.Desc, want.Surface.Desc, isLinear)
		}
	}
}

func TestSameShapeKeepsPaddingAndHeader(t *testing.T) {
	for _, c := range []struct {
		texture shredgen.Texture
		padding int // an offset in the TXP
	}{{linear(single(surface.ARGB, 27, 27)), 108}, {generated(cube(surface.BC1, 256), "EFFECTS"), 43704}} {
		entries := shredgen.Entries(c.texture)
		entries[0].Data[0x13], entries[0].Data[0x27], entries[1].Data[c.padding] = 77, 78, 0xAB
		f := folderOf(shredgen.Archive(entries))
		copies := f.Texture(t, "a")
		f = f.Replace(t, copies, gametest.Noise(t, copies[0].Desc, 1))
		if f.Leaf(t, testPAK, copies[0].Path)[c.padding] != 0xAB || !bytes.Equal(f.Leaf(t, testPAK, copies[0].Parts[1]), entries[0].Data) {
			t.Errorf("%s lost its padding or its header", copies[0].Desc)
		}
	}
}

func TestRemapIsApplied(t *testing.T) {
	texture := generated(single(surface.ARGB, 1, 1))
	copy(texture.Surface.Data, []byte{10, 20, 30, 40})
	// A is 255, R is stored B, G is 0, B is stored A.
	f := withHeader(texture, 0x42, 0b10_00_10_01, 0b00_10_11_00)
	if got := f.Load(t, f.Texture(t, "a")[0]).Data; !bytes.Equal(got, []byte{255, 40, 0, 10}) {
		t.Errorf("got %v", got)
	}
	grey := generated(single(surface.B8, 1, 1))
	grey.Surface.Data[0] = 90
	f = withHeader(grey, 0x42, 0b01_01_01_10, 0xFF) // white, with the grey as alpha
	if got := f.Load(t, f.Texture(t, "a")[0]); got.Format != surface.ARGB || !bytes.Equal(got.Data, []byte{90, 255, 255, 255}) {
		t.Errorf("got %s %v", got.Format, got.Data)
	}
}
