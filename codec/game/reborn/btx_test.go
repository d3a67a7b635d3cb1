package reborn

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func flat(format surface.Format, width, height, mips int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: mips}
}

func TestEveryFormatCode(t *testing.T) {
	read := map[byte]surface.Format{
		0: surface.RGBA, 1: surface.RGB, 7: surface.BC1, 8: surface.BC2, 9: surface.BC3, 10: surface.BC4, 11: surface.BC5,
		12: surface.BC6H, 13: surface.BC7, 16: surface.L8, 17: surface.A8, 19: surface.L8A8, 24: surface.RG16F, 25: surface.R32F,
		27: surface.RGBA16F, 28: surface.RGBA32F, 32: surface.R16, 33: surface.R16F, 34: surface.BGRA, 35: surface.ARGB,
		36: surface.ABGR, 37: surface.BGR, 38: surface.B5G6R5, 39: surface.B5G5R5A1,
	}
	for code := range byte(43) {
		format := read[code]
		f := folderOf("a.btx", gen.Texture{Name: "a", Width: 12, Height: 8, Format: code, Unit: max(format.BlockBytes(), 1), ExtraMips: 2}.BTX())
		copies, findings := f.Scan(t)
		if format == 0 {
			requireFinding(t, findings, game.Unsupported, "a: btx format "+formatName(code))
			continue
		}
		require.Equal(t, flat(format, 12, 8, 3), f.Load(t, copies[0]).Desc)
		limits := f.Limits(t, copies)
		require.Empty(t, limits.ReadOnly+limits.SameShape)
		require.ElementsMatch(t, []surface.Format{surface.RGBA, surface.BGRA, surface.BC1, surface.BC2, surface.BC3, surface.BC7}, limits.Formats)
		edited := f.Replace(t, copies, gametest.Noise(t, flat(surface.BC7, 12, 8, 3), 1))
		require.Empty(t, edited.Audit(t))
	}
}

func TestPaddedRowsByHand(t *testing.T) {
	// 3 × 2 L8 in two rows of 16, then 1 × 1 in one.
	stored := []byte("abc.............def.............g...............")
	f := folderOf("a.btx", gen.Texture{Name: "a", Width: 3, Height: 2, Format: 16, Unit: 1, ExtraMips: 1, Pixels: stored}.BTX())
	copies := f.Texture(t, "a")
	require.Equal(t, "abcdefg", string(f.Load(t, copies[0]).Data))
	edited := f.Replace(t, copies, &surface.Surface{Desc: copies[0].Desc, Data: []byte("ABCDEFG")})
	require.Equal(t, "ABC.............DEF.............G...............", string(edited.Bytes("a.btx")[0x40:]))

	otherPadding := with(f.Bytes("a.btx"), 0x40+5, '!')
	require.Equal(t, copies[0].Key, folderOf("b.btx", otherPadding).Texture(t, "a")[0].Key)
	require.NotEqual(t, copies[0].Key, edited.Texture(t, "a")[0].Key)
	require.NotEqual(t, copies[0].Key, folderOf("a.btx", with(otherPadding, 0x34, 'b')).Texture(t, "b")[0].Key)
}

func TestNewShapeChangesSixFields(t *testing.T) {
	old := append(with(with(icon("a"), 0x13, 9, 9, 9, 9, 8), 0x2B, 1), 0, 0, 0)
	f := folderOf("a.tex", old)
	s := gametest.Noise(t, flat(surface.RGBA, 20, 4, 3), 1)
	got := f.Replace(t, f.Texture(t, "a"), s).Bytes("a.tex")
	// Rows of 80 × 4, 48 × 2 and 32 × 1 end at 64 + 448 = 512.
	want := with(with(old[:0x40], 8, 20, 0, 4, 0, 80, 0, 0, 0, 0, 0, 2), 0x20, 0, 2)
	require.Equal(t, want, got[:0x40])
	require.Len(t, got, 512+3)
	require.Equal(t, s.Data[320+80:], got[480:500])
}

func TestVolume(t *testing.T) {
	stored := randomBytes(rand.New(rand.NewPCG(1, 1)), 4*4*16+2*2*16)
	f := folderOf("v.btx", gen.Texture{Name: "v", Width: 4, Height: 4, ExtraSlices: 3, ExtraMips: 1, Pixels: stored}.BTX())
	copies := f.Texture(t, "v")
	s := f.Load(t, copies[0])
	require.Equal(t, surface.Desc{Kind: surface.Volume, Format: surface.RGBA, Width: 4, Height: 4, Depth: 4, Mips: 2}, s.Desc)
	require.Equal(t, stored[128:192], s.PlaneData(surface.Plane{Slice: 2}))
	require.Equal(t, slices.Concat(stored[288:296], stored[304:312]), s.PlaneData(surface.Plane{Mip: 1, Slice: 1}))
	for _, d := range gametest.Shapes(f.Limits(t, copies)) {
		require.Equal(t, "4×4×4", d.Dimensions())
		next := gametest.Noise(t, d, 1)
		require.True(t, next.Equal(f.Replace(t, copies, next).Load(t, copies[0])))
	}
}

func TestPublicTegraVectors(t *testing.T) {
	for name, texture := range map[string]gen.Texture{
		"128_bc1": {Width: 128, Format: gen.BC1}, "320_bc7": {Width: 320, Format: gen.BC7},
		"64_bc7": {Width: 64, Format: gen.BC7}, "64_rgba": {Width: 64, Format: gen.RGBA},
	} {
		rows, err := os.ReadFile(testkit.Shared(t, "public", "tegra", name+".bin"))
		require.NoError(t, err)
		texture.Pixels, err = os.ReadFile(testkit.Shared(t, "public", "tegra", name+"_tiled.bin"))
		require.NoError(t, err)
		texture.Name, texture.Height, texture.Tiling = "a", texture.Width, 3
		tiled := texture.BTX()
		f := folderOf("a.tex", tiled)
		copies := f.Texture(t, "a")
		s := f.Load(t, copies[0])
		require.Equal(t, rows, s.Data, name)

		// The vectors have bytes in their padding, which must outlast both edits.
		noisy := f.Replace(t, copies, gametest.Noise(t, s.Desc, 1))
		require.False(t, slices.Equal(tiled, noisy.Bytes("a.tex")), name)
		require.True(t, slices.Equal(tiled, noisy.Replace(t, copies, s).Bytes("a.tex")), name)
	}
}

func TestProofAndAuditNameTheField(t *testing.T) {
	rgba := gen.Texture{Name: "a", Width: 3, Height: 2, Pixels: make([]byte, 24)}.BTX()
	tiled := gen.Texture{Name: "a", Width: 16, Height: 16, Format: gen.BC7, Tiling: 3, Pixels: make([]byte, 512)}
	tiledMips := tiled
	tiledMips.ExtraMips, tiledMips.Pixels = 1, make([]byte, 1024)
	narrow := gen.Texture{Name: "a", Width: 16, Height: 2, ExtraMips: 1}.BTX()
	for _, c := range []struct {
		data                       []byte
		readOnly, sameShape, audit string
	}{
		{data: icon("a")},
		{data: with(icon("a"), 0x20, 0x80)}, // the multiple of 64 after the end
		{with(icon("a"), 0x0C, 0), "its row pitch is 0, and the writer would make it 64", "row pitch", "its row pitch is 0, and the rule gives 64"},
		{with(narrow, 0x12, 4), "its mip count is 5, and the writer would make it 2", "", "its mip count is 5, and 2 is expected"},
		{tiledMips.BTX(), "its mip count is 2, and how a tiled", "tiled", "its mip count is 2, and only 1"},
		{with(rgba, 0x0C, 12), "", "its row pitch is 12, and the rule gives 16", "its row pitch is 12, and the rule gives 16"},
		{with(icon("a"), 0x20, 7, 0), "", "its end offset at 0x20 is 7, and the rule gives 320", "0x20 is 7, and the rule gives 320"},
		{append(icon("a"), 1), "", "its length is 321 bytes, and its pixels end at 320", "its length is 321 bytes"},
		{tiled.BTX(), "", "tiled for the Switch", ""},
		{gen.Opaque(gen.EFX, icon("a")), "", "cannot be rebuilt (EFX)", ""},
		{with(icon("a"), 4, 2), "", "", "its version is 0x102, and 0x103 is expected"},
		{with(icon("a"), 6, 1), "", "", "0x06, which may hold the linear flag, is 1, and 0"},
		{with(icon("a"), 0x2B, 1), "", "", "0x2A, which may hold the linear flag, is 256, and 0"},
		{with(icon("a"), 0x2C, 0x4C), "", "", "its pixel offset is 64, and 80 is expected"},
		{with(icon("a"), 0x10, 11), "", "", "its format is 11 (BC5)"},
		{with(icon("a"), 8, 15), "", "", "its size is 15×16, and bc7 needs multiples of 4"},
		{with(gen.Zip("p", icon("a")), 10, 5), "", "", "the zip's time is 5, and 0 is expected"},
		{append(gen.Pakd(icon("a")), "more"...), "", "", "the pakd's length is 372 bytes, and it ends at 368"},
		{with(gen.Pakd(icon("a")), 12, 0x60)[:352], "", "", "the padding of pakd entry 0 is 0 bytes, and 16 are expected"},
		{append(gen.ARC(gen.Body{Data: icon("a")}), make([]byte, 48)...), "", "", "the ARC's length is 496 bytes, and 448 to 495"},
	} {
		f := folderOf("a.tex", c.data)
		copies := f.Texture(t, "a")
		limits := f.Limits(t, copies)
		for got, want := range map[*string]string{&limits.ReadOnly: c.readOnly, &limits.SameShape: c.sameShape} {
			require.Contains(t, *got, want)
			require.Equal(t, want == "", *got == "", *got)
		}
		if c.audit == "" {
			require.Empty(t, f.Audit(t))
		} else {
			requireFinding(t, f.Audit(t), game.Unexpected, c.audit)
		}

		// Patch holds to the same limits by itself.
		_, err := Game{}.Patch(f.Files, copies[0], gametest.Noise(t, copies[0].Desc, 1))
		require.Equal(t, c.readOnly == "", err == nil, "%v", err)
		_, err = Game{}.Patch(f.Files, copies[0], gametest.Noise(t, flat(surface.BC1, 32, 32, 1), 1))
		require.Equal(t, c.readOnly+c.sameShape == "", err == nil, "%v", err)
	}
}

func TestStrictestCopyBinds(t *testing.T) {
	f := folderOf("a.dat", gen.Dat(icon("a")))
	limits := f.Limits(t, f.Texture(t, "a"))
	require.NoError(t, limits.Check(flat(surface.BC3, 16384, 8, 4)))
	for d, text := range map[surface.Desc]string{
		flat(surface.BC5, 16, 16, 1):    "cannot load",
		flat(surface.RGBA, 18, 16, 1):   "multiple of 4",
		flat(surface.BC7, 16388, 16, 1): "no side may pass 16384",
		flat(surface.BC7, 64, 8, 5):     "room for 1 to 4",
	} {
		require.ErrorContains(t, limits.Check(d), text)
	}
	f = f.With("z.dat", gen.Dat(gen.Opaque(gen.BMAR, icon("a"))))
	limits = f.Limits(t, f.Texture(t, "a"))
	require.Contains(t, limits.SameShape, "in z.dat")
	require.Equal(t, []surface.Format{surface.BC7}, limits.Formats)
}

func TestNamesAndFolders(t *testing.T) {
	french := with(icon("same"), 100, 1, 2, 3)
	f := folderOf("x/File.dat", gen.Dat(gen.Pakd(gen.Pakd(icon("same"), french, icon("")), gen.Pakd(icon("\xffalone")))))
	copies, _ := f.Scan(t)
	require.Equal(t, []string{"same", "same", "File", "\uFFFDalone"}, names(copies))
	require.True(t, copies[2].Guessed)
	require.NotEqual(t, copies[0].Key, copies[1].Key)
	for i, want := range [][]string{{"entry 0", "entry 0.0"}, {"entry 0", "entry 0.1"}, {"entry 0"}, nil} {
		require.Equal(t, want, copies[i].Folders)
	}
	fields, err := Game{}.Fields(f.Files, copies[0])
	require.NoError(t, err)
	require.Subset(t, fields, []game.Field{{Offset: 0x10, Name: "format", Value: "13 (BC7)"}, {Offset: 0x34, Name: "name", Value: `"same"`}})
	_, err = Game{}.Load(f.Files, game.Copy{File: "x/file.DAT", Path: archive.Path{0, 0, 1}})
	require.EqualError(t, err, "x/File.dat: .dat > zip > pakd entry 1: there is no texture here")
}
