package shred

import (
	"fmt"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

func TestWritingRules(t *testing.T) {
	streamed, plain := generated(chain(surface.BC1, 256, 256)), generated(chain(surface.BC1, 256, 256), "EFFECTS")
	menu, sky, water := linear(single(surface.BC3, 30, 20)), generated(cube(surface.BC1, 16)), generated(volume(surface.BC3, 16, 4))
	twoMips := single(surface.BC1, 1024, 1024)
	twoMips.Mips = 2
	for _, c := range []struct {
		texture shredgen.Texture
		to      surface.Desc
		refusal string
	}{
		{streamed, chain(surface.B8, 4096, 2048), ""},
		{streamed, single(surface.ARGB, 4096, 4096), ""},
		{streamed, chain(surface.BC1, 4096, 4096), "smaller side is at most 2048"},
		{streamed, single(surface.BC1, 8192, 4), "no side may pass 4096"},
		{streamed, single(surface.BC1, 300, 256), "power of two"},
		{streamed, single(surface.BC7, 256, 256), "on offer: bc1, bc3, argb, b8"},
		{streamed, cube(surface.BC1, 256), "cannot become a cube"},
		{streamed, twoMips, "come down to a side of 128"},
		{plain, twoMips, ""},
		{menu, chain(surface.ARGB, 333, 7), ""},
		{menu, single(surface.B8, 30, 20), "on offer: bc1, bc3, argb)"},
		{sky, cube(surface.B8, 16), "on offer: bc1, bc3, argb)"},
		{water, volume(surface.ARGB, 512, 2), ""},
		{water, volume(surface.BC3, 16, 1024), "no side may pass 512"},
	} {
		f := folderOf(shredgen.PAK(c.texture))
		copies := f.Texture(t, "a")
		if err := f.Limits(t, copies).Check(c.to); c.refusal == "" {
			must(t, err)
			continue
		}
		_, err := Game{}.Patch(f.Files, copies[0], &surface.Surface{Desc: c.to})
		wantError(t, err, c.refusal)
		wantError(t, f.Limits(t, copies).Check(c.to), c.refusal)
	}
	f := folderOf(shredgen.PAK(sky))
	wantText(t, fmt.Sprint(f.Limits(t, f.Texture(t, "a")).Warnings(cube(surface.BC3, 16))), "Every cube map on the disc is bc1")
}

func TestProof(t *testing.T) {
	dxt, argb := generated(chain(surface.BC1, 256, 256)), generated(single(surface.ARGB, 8, 8))
	wide := linear(single(surface.ARGB, 27, 1))
	longer := shredgen.Entries(generated(single(surface.BC1, 4, 4), "EFFECTS"))
	longer[1].Data = append(longer[1].Data, 0)
	widePitch := shredgen.Entries(wide)
	widePitch[0].Data[0x19], widePitch[0].Data[0x4F], widePitch[1].Data = 192, 192, make([]byte, 192)
	const readOnly, sameShape, free = 0, 1, 2
	for _, c := range []struct {
		folder *gametest.Folder
		effect int
		text   string
	}{
		{withHeader(dxt, 0x0F, 0), readOnly, "mark at 0x0C is 0xBEEFFA00, where our writer gives 0xBEEFFACE"},
		{withHeader(dxt, 0x11, 4), readOnly, "kind at 0x10 is 4, where our writer gives 1"},
		{withHeader(dxt, 0x14, 2), readOnly, "width at 0x14 is 512, where our writer gives 256"},
		{withHeader(dxt, 0x43, 0x1B), readOnly, "remap at 0x40 is 0x0000AA1B"},
		{folderOf(shredgen.Archive(longer)), readOnly, "the TXP has 9 bytes, where 4×4 bc1, 1 mip takes 8"},
		{withHeader(dxt, 0x13, 7), sameShape, "0x12 is 7, where our rule for a new shape gives 2"},
		{withHeader(dxt, 0x1A, 0), sameShape, "0x1A is 0x0000, where our rule for a new shape gives 0x0900"},
		{withHeader(dxt, 0x2B, 1), sameShape, "tail_ends[1] at 0x28 is 1"},
		{withHeader(argb, 0x19, 8), sameShape, "row size at 0x18 is 8, where our rule for a new shape gives 32"},
		{folderOf(shredgen.Archive(widePitch)), sameShape, "is 192, where our rule for a new shape gives 128"},
		{withHeader(dxt, 0x18, 0, 128), free, "row size at 0x18 is 128, where we assume 512"},
		{withHeader(dxt, 0x49, 0), free, ""},
		{withHeader(dxt, 0x49, 7), free, "depth at 0x48 is 7, where we assume 1"},
		{withHeader(dxt, 0x4E, 0), free, ""},
		{withHeader(dxt, 0x4E, 1), free, "pitch at 0x4C is 256, where we assume 512"},
		{withHeader(argb, 0x1A, 1), free, "0x1A is 0x0100, where we assume 0x0000"},
		{withHeader(wide, 0x19, 108), free, "0x18 is 108, where we assume 128"},
		{folderOf(shredgen.PAK(linear(single(surface.B8, 9, 9)))), free, "format at 0x3C is b8"},
		{folderOf(shredgen.PAK(generated(single(surface.BC1, 8192, 4)))), free, "no side passes 4096"},
		{folderOf(shredgen.PAK(generated(chain(surface.BC1, 100, 60)))), free, "swizzled sides are powers of two"},
		{withHeader(dxt, 0x1C, 1, 2, 3, 4, 5, 6, 7, 8), free, ""},
	} {
		f := c.folder
		copies := f.Texture(t, "a")
		var want [3]string
		want[c.effect] = c.text
		limits := f.Limits(t, copies)
		wantText(t, limits.ReadOnly, want[readOnly])
		wantText(t, limits.SameShape, want[sameShape])
		wantFinding(t, f.Audit(t), game.Unexpected, c.text)
		f.Load(t, copies[0])
		if _, err := (Game{}).Patch(f.Files, copies[0], gametest.Noise(t, copies[0].Desc, 1)); (err != nil) != (c.effect == readOnly) {
			t.Errorf("%s: Patch gives %v", c.text, err)
		}
	}
}

func TestUnconfirmedFieldsFollowTheGame(t *testing.T) {
	dxt := generated(chain(surface.BC1, 256, 256))
	for _, c := range []struct {
		folder *gametest.Folder
		to     surface.Desc
		field  field
		want   int
	}{
		{withHeader(dxt, 0x18, 0, 128), chain(surface.BC3, 512, 256), rowField, 512},
		{withHeader(dxt, 0x4E, 0), chain(surface.BC1, 512, 256), pitchField, 0},
		{withHeader(dxt, 0x4E, 4), chain(surface.BC1, 64, 64), pitchField, 256},
		{withHeader(linear(single(surface.ARGB, 27, 4)), 0x19, 32), single(surface.ARGB, 40, 4), rowField, 48},
		{withHeader(generated(cube(surface.BC1, 256)), 0x24, 0, 3, 0, 0), cube(surface.BC1, 512), tailEndFields[1], 6 * 163840},
		{withHeader(generated(cube(surface.BC1, 256)), 0), cube(surface.BC1, 512), tailEndFields[1], 163840},
		{withHeader(generated(single(surface.BC3, 8, 8)), 0x13, 8), single(surface.BC3, 4, 4), usageField, 8},
		{withHeader(generated(single(surface.BC3, 8, 8)), 0x1A, 1), single(surface.BC3, 4, 4), mipWordField, 0x100},
		{withHeader(dxt, 0), single(surface.BC1, 256, 256), mipWordField, 0},
	} {
		copies := c.folder.Texture(t, "a")
		h := header(c.folder.Replace(t, copies, gametest.Noise(t, c.to, 1)).Leaf(t, testPAK, copies[0].Parts[1]))
		if got := h.get(c.field); got != c.want {
			t.Errorf("%s to %s: %s is %d, want %d", copies[0].Desc, c.to, c.field, got, c.want)
		}
	}
	f := withHeader(dxt, 0x18, 0x80)
	_, err := Game{}.Patch(f.Files, f.Texture(t, "a")[0], gametest.Noise(t, single(surface.BC1, 512, 4), 1))
	wantError(t, err, "0x18 cannot hold 65536")
}
