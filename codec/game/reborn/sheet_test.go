package reborn

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// body is a 16 × 8 sheet whose left half is covered.
func body(bits int) gen.Sheet {
	return gen.Sheet{Width: 16, Height: 8, Bits: bits, Slots: bytes.Repeat([]byte{1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0}, 8)}
}

func withSlot(s *surface.Surface, at int, slot byte) *surface.Surface {
	return &surface.Surface{Desc: s.Desc, Data: with(s.Data, at, slot), Palettes: s.Palettes}
}

func TestNibblesByHand(t *testing.T) {
	stored := gen.Sheet{Width: 3, Height: 2, Bits: 4, Slots: []byte{1, 2, 3, 4, 5, 6}, Palettes: gen.Palettes(2, 16)}.Bytes()
	require.Equal(t, []byte{0x21, 0x03, 0x54, 0x06}, stored[0x60:0x64])
	stored[0x61] = 0xF3 // the spare nibble stays
	f := folderOf("Box.spr", stored)
	copies := f.Texture(t, "Box")
	require.True(t, copies[0].Guessed)
	s := f.Load(t, copies[0])
	require.Equal(t, []byte{1, 2, 3, 4, 5, 6}, s.Data)
	require.Equal(t, color.NRGBA{R: 2, G: 1, B: 74, A: 255}, s.Palettes[1][2])
	require.Equal(t, with(stored, 0x61, 0xF9), f.Replace(t, copies, withSlot(s, 2, 9)).Bytes("Box.spr"))
	_, err := Game{}.Patch(f.Files, copies[0], withSlot(s, 4, 16))
	require.ErrorContains(t, err, "the pixel at 1, 1 uses slot 16")
}

func TestBankAndGreyRamp(t *testing.T) {
	f := folderOf("object/A.dat", gen.Dat(gen.Pakd(body(4).Bytes())))
	copies := f.Texture(t, "A")
	ramp := f.Load(t, copies[0]).Palettes
	require.Len(t, ramp, 1)
	require.Equal(t, color.NRGBA{R: 17, G: 17, B: 17, A: 255}, ramp[0][1])
	require.Equal(t, []string{greyCaution}, f.Limits(t, copies).Cautions)

	textured := body(8)
	textured.Palettes = gen.Palettes(30, 16)
	bank := func(count int) []byte { return gen.Sheet{Palettes: gen.Palettes(count, 256)}.Bytes() }
	f = f.With("Battle/Battle_Data_Release.dat", gen.Dat(gen.Pakd(bank(40), nil, gen.Pakd(textured.Bytes(), bank(19), bank(65), bank(66)))))
	palettes := f.Load(t, copies[0]).Palettes
	require.Len(t, palettes, 65)
	require.Len(t, palettes[64], 16)
	require.Empty(t, f.Limits(t, copies).Cautions)
}

func TestWhatMakesSheetsCopies(t *testing.T) {
	first := func(data []byte) game.Copy {
		copies, _ := folderOf("File.pakd", data).Scan(t)
		return copies[0]
	}
	named := first(gen.SpritePack(body(8).Bytes(), icon("Hero_aura"), gen.Ashg(body(8).Mask("Hero_mask").BTX(), 2, 7)))
	require.Equal(t, "Hero", named.Name)
	require.False(t, named.Guessed)
	require.Equal(t, []archive.Path{{2, 0}}, named.Followers)

	require.Equal(t, named.Key, first(with(body(8).Bytes(), 0x24, 4)).Key, "neither name nor frame size counts")
	require.NotEqual(t, named.Key, first(body(4).Bytes()).Key)
	own := body(8)
	own.Palettes = gen.Palettes(1, 16)
	require.NotEqual(t, named.Key, first(own.Bytes()).Key)
}

func TestMaskFollowsTheOutline(t *testing.T) {
	f := folderOf("A.dat", gen.Dat(gen.SpritePack(body(8).Bytes(), icon("A_aura"), body(8).Mask("A_mask").BTX())))
	copies, masks := f.Texture(t, "A"), f.Texture(t, "A_mask")
	before, mask := f.Load(t, copies[0]), f.Load(t, masks[0])
	limits := f.Limits(t, masks)
	require.NotEmpty(t, limits.SameSize)
	require.NotContains(t, limits.Formats, surface.BC1)
	require.NotEmpty(t, f.Limits(t, copies).SameShape)

	recoloured, err := Game{}.Follow(t.Context(), before, withSlot(before, 0, 9), mask)
	require.NoError(t, err)
	require.Nil(t, recoloured)

	after := withSlot(withSlot(before, 0, 0), 9, 5)
	want := with(with(mask.Data, 0, 40, 90, 255, 0), 4*9, 40, 90, 0, 255)
	require.Equal(t, want, f.Replace(t, copies, after).Load(t, masks[0]).Data)

	other := folderOf("menu.dat", gen.Dat(gen.Pakd(icon("fade_mask"))))
	require.Empty(t, other.Limits(t, other.Texture(t, "fade_mask")).SameSize)
}

func TestCompressedAndLargerMasks(t *testing.T) {
	before := &surface.Surface{Desc: flat(surface.P8, 16, 8, 1), Data: body(8).Slots}
	after := withSlot(before, 9, 5)
	for _, scale := range []int{1, 2} {
		plain := &surface.Surface{Desc: flat(surface.RGBA, 16, 8, 1), Data: body(8).Mask("").Pixels}
		built, err := pixel.Build(t.Context(), pixel.Job{Source: plain, Target: flat(surface.BC7, 16*scale, 8*scale, 1), Usage: usage.Usage{Role: usage.Data}})
		require.NoError(t, err)
		mask := built.Surface
		renewed, err := Game{}.Follow(t.Context(), before, after, mask)
		require.NoError(t, err)

		touched := 16 * (9 * scale / 4)
		require.Equal(t, with(mask.Data, touched, renewed.Data[touched:][:16]...), renewed.Data, "one block changes")
		picture, err := pixel.Decode(renewed, surface.Plane{}, pixel.Look{})
		require.NoError(t, err)
		for x := 9 * scale; x < 10*scale; x++ {
			c := picture.NRGBAAt(x, scale-1)
			require.InDeltaSlice(t, []uint8{40, 90, 0}, []uint8{c.R, c.G, c.B}, 8)
			require.Equal(t, uint8(255), c.A)
		}
		require.Zero(t, picture.NRGBAAt(11*scale, 0).A)
	}
}
