package pixel_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func TestOwnPixelsChangeNoByte(t *testing.T) {
	for _, format := range directFormats() {
		for _, d := range []surface.Desc{flat(format, 21, 10, 5), cube(format, 8, 4), volume(format, 8, 8, 4, 4)} {
			previous := noise(d, 3)
			picture := pixel.FromImage(must(pixel.Flatten(previous, 0, pixel.Look{})))
			result := build(t, pixel.Job{Source: arrange(t, picture, d), Previous: previous})
			if !result.Surface.Equal(previous) || !result.Verbatim || !math.IsInf(result.PSNR, 1) || result.Warnings != nil {
				t.Errorf("%s: verbatim %t, %.1f dB, %q", d, result.Verbatim, result.PSNR, result.Warnings)
			}
		}
	}
}

func TestColourUnderBC1HolesIsNoChange(t *testing.T) {
	previous := noise(flat(surface.BC1, 16, 16, 5), 4)
	img, holes := mip(previous, 0), 0
	for p := range slices.Chunk(img.Pix, 4) {
		if p[3] == 0 {
			p[0], holes = 255, holes+1
		}
	}
	if result := build(t, pixel.Job{Source: pixel.FromImage(img), Previous: previous}); holes == 0 || !result.Surface.Equal(previous) {
		t.Errorf("painting under %d holes changed the texture", holes)
	}
}

func TestOneBlockThatANewPictureSharesIsKept(t *testing.T) {
	for _, format := range []surface.Format{surface.BC1, surface.BC7} {
		previous, img := noise(flat(format, 14, 14, 1), 5), mip(noise(flat(surface.RGBA, 14, 14, 1), 6), 0)
		old := mip(previous, 0)
		for i := range 4 {
			img.SetNRGBA(12+i%2, 12+i/2, old.NRGBAAt(12+i%2, 12+i/2))
		}
		result := build(t, pixel.Job{Source: pixel.FromImage(img), Previous: previous})
		wantEqual(t, format.String(), fmt.Sprint(changedBlocks(previous, result.Surface, surface.Plane{})), "[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14]")
	}
}

func TestStrokeThatIsTakenBackLeavesNoTrace(t *testing.T) {
	for _, format := range []surface.Format{surface.BC1, surface.BC3, surface.BC7, surface.ARGB} {
		original := noise(flat(format, 32, 32, 6), 5)
		painted := func(previous *surface.Surface, strokes ...int) *surface.Surface {
			img := mip(original, 0)
			for _, at := range strokes {
				img.SetNRGBA(at, at, rgbaOf(255, 0, 255, 255))
			}
			return build(t, pixel.Job{Source: pixel.FromImage(img), Previous: previous, Earlier: []*surface.Surface{original}}).Surface
		}
		both := painted(original, 2, 29)
		wantEqual(t, format.String()+" with both taken back", painted(both).Equal(original), true)
		wantEqual(t, format.String()+" with one taken back", painted(both, 2).Equal(painted(original, 2)), true)
	}
}

func TestPSNRCoversOnlyWhatIsReplaced(t *testing.T) {
	picture := noise(flat(surface.RGBA, 8, 8, 1), 1)
	want := build(t, pixel.Job{Source: picture, Target: flat(surface.BC3, 8, 8, 1)}).PSNR
	face := build(t, pixel.Job{Source: picture, Previous: noise(cube(surface.BC3, 8, 1), 2), Part: pixel.Part{Face: new(surface.NegY)}})
	slice := build(t, pixel.Job{Source: picture, Previous: noise(volume(surface.BC3, 8, 8, 4, 1), 2), Part: pixel.Part{Slice: new(2)}})
	wantEqual(t, "one face", face.PSNR, want)
	wantEqual(t, "one slice", slice.PSNR, want)
}

func TestEditKeepsEveryOtherBlock(t *testing.T) {
	for format, want := range map[surface.Format]string{
		surface.BC1:  "[42] [9] [2] [0] [0] [0]",
		surface.BC3:  "[42] [9] [2] [0] [0] [0]",
		surface.BC7:  "[42] [9] [2] [0] [0] [0]",
		surface.ARGB: "[681] [164] [42] [9] [2] [0]",
	} {
		previous := noise(flat(format, 32, 32, 6), 5)
		before := slices.Clone(previous.Data)
		img := mip(previous, 0)
		img.SetNRGBA(9, 21, rgbaOf(255, 0, 255, 255))
		result := build(t, pixel.Job{Source: pixel.FromImage(img), Previous: previous})
		var got []any
		for p := range previous.Planes() {
			got = append(got, changedBlocks(previous, result.Surface, p))
		}
		wantEqual(t, format.String(), fmt.Sprint(got...), want)
		wantEqual(t, "previous left alone", bytes.Equal(before, previous.Data), true)
		again := build(t, pixel.Job{Source: pixel.FromImage(mip(result.Surface, 0)), Previous: result.Surface})
		wantEqual(t, "a second round wears nothing", again.Surface.Equal(result.Surface), true)
	}
}

func TestEditReachesEveryPixelThatCoversItAtOddSizes(t *testing.T) {
	d := flat(surface.RGBA, 27, 11, 5)
	old, edited := noise(flat(surface.RGBA, 27, 11, 1), 6), noise(flat(surface.RGBA, 27, 11, 1), 6)
	copy(edited.Data[4*(4*27+12):], []byte{1, 2, 3, 255})
	previous := build(t, pixel.Job{Source: old, Target: d, Usage: asData}).Surface
	fresh := build(t, pixel.Job{Source: edited, Target: d, Usage: asData}).Surface
	wantEqual(t, "same as from scratch", build(t, pixel.Job{Source: edited, Previous: previous, Usage: asData}).Surface.Equal(fresh), true)
}

func TestBlocksOfTheTargetsFormatGoInUntouched(t *testing.T) {
	source := noise(flat(surface.BC3, 16, 16, 3), 7)
	previous := noise(flat(surface.BC3, 16, 16, 5), 8)
	longer := build(t, pixel.Job{Source: source, Previous: previous, Usage: asData})
	wantEqual(t, "own mips kept", longer.Verbatim && bytes.HasPrefix(longer.Surface.Data, source.Data), true)
	made := build(t, pixel.Job{Source: pixel.FromImage(mip(source, 2)), Target: flat(surface.BC3, 4, 4, 3), Usage: asData})
	wantEqual(t, "missing mips made", string(longer.Surface.Chain(0, 3).Data), string(made.Surface.Chain(0, 1).Data))
	shorter := build(t, pixel.Job{Source: source, Target: flat(surface.BC3, 16, 16, 2)})
	wantEqual(t, "extra mips dropped", string(shorter.Surface.Data), string(source.Data[:256+64]))
}

func TestAnotherFormatBringsItsOwnMips(t *testing.T) {
	source := noise(cube(surface.BC3, 8, 4), 9)
	result := build(t, pixel.Job{Source: source, Target: cube(surface.ARGB, 8, 4)})
	for p := range source.Planes() {
		wantEqual(t, fmt.Sprint(p), bytes.Equal(decode(result.Surface, p).Pix, decode(source, p).Pix), true)
	}
}

func TestFormatsWithoutAnEncoder(t *testing.T) {
	previous, source := noise(flat(surface.R32UI, 8, 8, 4), 1), noise(flat(surface.R32UI, 8, 8, 4), 2)
	wantEqual(t, "their own bytes go in", build(t, pixel.Job{Source: source, Previous: previous}).Surface.Equal(source), true)
	_, err := pixel.Build(t.Context(), pixel.Job{Source: filled(8, 8, grey(9)), Previous: previous, Target: previous.Desc})
	wantError(t, err, "r32ui can be read but not encoded")
}

func TestOneFaceOrSliceLeavesTheOthers(t *testing.T) {
	for _, source := range []*surface.Surface{filled(8, 8, rgbaOf(255, 0, 0, 255)), filled(20, 20, rgbaOf(255, 0, 0, 255)), noise(flat(surface.BC1, 8, 8, 1), 1)} {
		for _, c := range []struct {
			desc surface.Desc
			part pixel.Part
			want string
		}{
			{cube(surface.BC1, 8, 2), pixel.Part{Face: new(surface.NegY)}, "[{0 -Y 0 0} {0 -Y 1 0}]"},
			{volume(surface.BC1, 8, 8, 4, 2), pixel.Part{Slice: new(2)}, "[{0 +X 0 2} {0 +X 1 1}]"},
		} {
			previous := noise(c.desc, 10)
			result := build(t, pixel.Job{Source: source, Previous: previous, Part: c.part})
			changed := slices.DeleteFunc(slices.Collect(previous.Planes()), func(p surface.Plane) bool {
				return changedBlocks(previous, result.Surface, p) == nil
			})
			wantEqual(t, "changed planes", fmt.Sprint(changed), c.want)
			wantEqual(t, "new pixel", decode(result.Surface, changed[0]).NRGBAAt(3, 3), mip(source, 0).NRGBAAt(3, 3))
		}
	}
}

func TestOneFaceInANewFormatConvertsTheOthers(t *testing.T) {
	previous := noise(cube(surface.BC1, 8, 2), 11)
	result := build(t, pixel.Job{Source: filled(8, 8, grey(9)), Previous: previous, Target: cube(surface.ARGB, 8, 2), Part: pixel.Part{Face: new(surface.PosX)}})
	other := surface.Plane{Face: surface.NegZ, Mip: 1}
	wantEqual(t, "another face", string(decode(result.Surface, other).Pix), string(decode(previous, other).Pix))
	wantEqual(t, "the face", mip(result.Surface, 1).NRGBAAt(0, 0), grey(9))
}

func TestOneChannelLeavesTheOthers(t *testing.T) {
	for _, c := range []struct {
		format  surface.Format
		channel pixel.Channel
		mask    string // of a block's bytes, those that may change
	}{
		{surface.RGBA, pixel.Green, ".x.."},
		{surface.ARGB, pixel.Alpha, "x..."},
		{surface.BC3, pixel.Alpha, "xxxxxxxx........"},
		{surface.BC3, pixel.Red, "........xxxxxxxx"},
	} {
		previous := noise(flat(c.format, 16, 16, 5), 12)
		result := build(t, pixel.Job{Source: filled(32, 32, grey(77)), Previous: previous, Part: pixel.Part{Channel: c.channel}})
		for i, b := range result.Surface.Data {
			if c.mask[i%len(c.mask)] == '.' && b != previous.Data[i] {
				t.Fatalf("%s of %s: byte %d changed", c.channel, c.format, i)
			}
		}
		if got := int(mip(result.Surface, 2).Pix[c.channel-pixel.Red]); got < 73 || got > 81 {
			t.Errorf("%s of %s is %d in mip 2, want about 77", c.channel, c.format, got)
		}
		wantWarnings(t, result)
	}
}
