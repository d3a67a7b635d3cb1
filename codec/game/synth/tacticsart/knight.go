package tacticsart

import (
	"image"
	"image/color"
	"slices"

	"texsmith/codec/game/synth/paint"
)

// The slots: transparent, the outline, and the shades of steel, cloth, plume, trim, skin and leather.
const knightLegend = ".o" + "WSsz" + "Ccd" + "Ppq" + "Gg" + "Ff" + "Ll"

const (
	knightWidth, knightHeight = 32, 36
	knightFrames              = 6
)

const (
	headFront = `
		...SWSs...
		.SWWWSssz.
		SWWSSSsssz
		SWSSGGsssz
		GGGGGGGggg
		Ssffffffsz
		SsFoFFoFsz
		SsFoFFoFsz
		ssFFFFFFzz
		.szfFFfzz.`
	headBack = `
		...SWSs...
		.SWWWSssz.
		SWWSSSsssz
		SWSSSssssz
		GGGGGGGggg
		SSSSsssszz
		SSSssssszz
		SSsssssszz
		sszszszszz
		.zzzzzzzz.`
	headSide = `
		...SWSs...
		.SWWWSssz.
		SWWSSSsssz
		GWSSSssssz
		GGGGGGGggg
		.ffffSSssz
		.FoFFSsssz
		FFoFFSsszz
		.FFFfSszzz
		..FFfszzzz`
	plumeFront = `
		.PPp.
		PPPpp
		PPppq
		.Ppq.`
	plumeBack = `
		.PPp.
		PPPpp
		PPppq
		PPppq
		.Ppq.
		.Ppq.
		..q..`
	plumeSide = `
		..PPPPp...
		.PPPPppPp.
		PPppppppqp
		Ppq..qqppq
		.......qpq
		........q.`
	bodyFront = `
		.WSsCCccSsz.
		WSSzCGGcsssz
		SszCGGGGdszz
		..CCcGGcdd..
		..CCcGgcdd..
		..LLLGGLll..
		..CCccccdd..
		.CCcccdccdd.
		.GGGGGgGGgg.`
	bodySide = `
		.CCccd.
		CGcccdd
		GGcccdd
		CGcccdd
		CCcccdd
		GLLLLll
		CCcccdd
		CCccdcd
		GGGGGgg`
	cloakBack = `
		WSGGGGGGGgsz
		SsCCcccccdzz
		.CCCccccccd.
		.CCcCccdccd.
		.CCcCccdccd.
		.CccCccdcdd.
		CCccCccdccdd
		CCccCccdccdd
		CcccCccddcdd
		GGGGGGGGgggg`
	cloakSide = `
		Cc...
		Ccd..
		Cccd.
		Cccd.
		Cccd.
		Ccccd
		Ccdcd
		Ccdcd
		Ccdcd
		GGggg`
	legFront = `
		szz
		Ssz
		WSz
		Ssz
		LLl
		LLl`
	legSide = `
		.szz
		.Ssz
		.WSz
		.Ssz
		.LLl
		LLLl`
	armSide = `
		WSSs
		SSsz
		.sz.
		.Ss.
		.Ll.`
	sword = `
		..W...
		..WS..
		..WS..
		..WS..
		..WS..
		..WS..
		..WS..
		..WS..
		..Ws..
		..Ws..
		GGGGgg
		..LL..
		..Ll..
		..Gg..`
	shieldFace = `
		GGGGGGg
		GCCWccg
		GCCWccg
		GWWWSSg
		GCCWcdg
		GCcScdg
		.GcSdg.
		..Gdg..
		...g...`
	shieldBack = `
		GGGGgg
		GLLllg
		GLSslg
		GLszlg
		GLLllg
		.GLlg.
		..Gg..`
)

// pace is one frame of the walk cycle.
type pace struct {
	stride                    int // how far the left foot is ahead
	leftLift, rightLift, sink int
}

var walk = [knightFrames]pace{{4, 0, 0, 1}, {2, 0, 1, 0}, {-1, 0, 2, 0}, {-4, 0, 0, 1}, {-2, 1, 0, 0}, {1, 2, 0, 0}}

// Knight returns a walk in four directions, a row for each. It takes its colours from Factions.
func Knight() Sheet {
	s := Sheet{Width: knightFrames * knightWidth, Height: 4 * knightHeight}
	s.Slots = make([]byte, s.Width*s.Height)
	for row, draw := range []func(cell, pace){walkTowards, walkLeft, walkLeft, walkAway} {
		for column, p := range walk {
			area := image.Rect(0, 0, knightWidth, knightHeight).Add(image.Pt(column*knightWidth, row*knightHeight))
			draw(cell{sheet: &s, area: area, legend: knightLegend, mirrored: row == 2}, p)
		}
	}
	return s
}

func legsAbreast(c cell, p pace) {
	c.stamp(legFront, 12, 27-p.rightLift-max(p.stride/3, 0))
	c.stamp(legFront, 17, 27-p.leftLift-max(-p.stride/3, 0))
}

func walkTowards(c cell, p pace) {
	legsAbreast(c, p)
	c.stamp(bodyFront, 10, 17+p.sink)
	c.stamp(plumeFront, 14, 2+p.sink)
	c.stamp(headFront, 11, 6+p.sink)
	c.stamp(sword, 5, 10+p.sink+p.stride/2)
	c.stamp(shieldFace, 20, 19+p.sink-p.stride/3)
}

func walkAway(c cell, p pace) {
	legsAbreast(c, p)
	c.stamp(sword, 21, 10+p.sink+p.stride/2)
	c.stamp(shieldBack, 6, 19+p.sink-p.stride/3)
	c.lean(cloakBack, 10, 17+p.sink, p.stride/2)
	c.stamp(headBack, 11, 6+p.sink)
	c.stamp(plumeBack, 14, 2+p.sink)
}

func walkLeft(c cell, p pace) {
	c.stamp(sword, 5+p.stride/4, 11+p.sink)
	c.lean(cloakSide, 18, 17+p.sink, 3-p.sink)
	c.lean(legSide, 14, 27-p.rightLift, p.stride)
	c.lean(legSide, 13, 27-p.leftLift, -p.stride)
	c.stamp(bodySide, 12, 17+p.sink)
	c.stamp(plumeSide, 14, 2+p.sink)
	c.stamp(headSide, 11, 6+p.sink)
	c.lean(armSide, 15, 17+p.sink, p.stride/2)
	c.stamp(shieldFace, 11+p.stride/3, 19+p.sink)
}

// Factions returns the bank's palettes, in the order of the labels that modders have given them.
func Factions() (palettes [][]color.NRGBA) {
	const steel, gold, fair, hide = 0xA4B0C4, 0xF0C040, 0xF8C8A0, 0x8A5630
	for _, f := range []struct{ steel, cloth, plume, trim, skin, leather uint32 }{
		{steel, 0x2E62D8, 0xE83A3A, gold, fair, hide},                // player
		{steel, 0xC82832, 0xF0ECE0, gold, fair, hide},                // Bakram
		{0xB0A890, 0x2C9444, 0xF0C030, 0xE8E0C0, fair, hide},         // Galgastan
		{0x5E6078, 0x62308E, 0x48D8B0, 0xB0A8C0, 0xC4CCD0, 0x463C50}, // undead
		{steel, 0xF0A820, 0x2E62D8, 0xFFF4D8, 0xD8A070, hide},        // Liberation Army
		{0x84786C, 0x744626, 0xD86A20, 0xB89858, 0xB87C50, 0x4C3424}, // outlaws
		{steel, 0x18A0A4, 0xF080B0, gold, fair, hide},                // other
		{0x76806A, 0x566030, 0x843A3A, 0x968C54, 0x96BC74, 0x4E4630}, // zombie
		{0xE4CC84, 0xF0F0FA, 0x80C8FF, gold, fair, 0xC8A060},         // heavenly
		{0xB86A40, 0xF05818, 0xFFD830, 0xFFE890, 0xE8A070, 0x642818}, // elemental
		{0xD4DCE8, 0xF070A8, 0xFFF0F8, gold, fair, hide},
		{0x94D0EC, 0x5AA8F0, 0xF0FCFF, 0xE0F8FF, 0xD4E8F8, 0x4670A4},
		{0x50485C, 0x34283E, 0xB040F0, gold, 0xA898B8, 0x3A2C3A},     // broken
		{0x444450, 0x7C1020, 0xFF3020, 0xD03030, 0xD8D0D0, 0x302830}, // deadly
		{0xD8A838, 0x7A2AA8, 0xF8F0E0, 0xFFF0A0, 0x9A6440, hide},
		{0xB8824E, 0x24386E, 0x78D848, 0xD8DCE4, fair, 0x4C3424},
		{0x94928C, 0x7C7A76, 0x8A8882, 0xAEACA4, 0xB4B2AA, 0x686662}, // petrified
		{0x7AB894, 0x14603E, 0xF4F0C8, gold, 0xD8A070, hide},
		{0xD0D4DC, 0x30323C, 0xF4F4F4, 0xF4F4F4, fair, 0x40424C},
		{0x7C5444, 0x561C14, 0xA03410, 0xB86C1C, 0xB8744C, 0x40200F}, // colour burn
	} {
		palette := make([]color.NRGBA, 256)
		copy(palette[outlineSlot:], slices.Concat([]color.NRGBA{paint.Hex(f.cloth).Mix(paint.Hex(0x140E1E), 0.86).NRGBA()},
			shades(f.steel, 4), shades(f.cloth, 3), shades(f.plume, 3), shades(f.trim, 2), shades(f.skin, 2), shades(f.leather, 2)))
		// The rest is for units that the sample lacks: long ramps of the faction's colours.
		ramps := []uint32{f.steel, f.cloth, f.plume, f.trim, f.skin, f.leather, 0x58A848, 0x8A5AC8}
		for slot := len(knightLegend); slot < len(palette); slot++ {
			palette[slot] = paint.Ramp(float64(slot%32+3)/38, 0xFFFBE6, ramps[slot/32], 0x140E1E).NRGBA()
		}
		palettes = append(palettes, palette)
	}
	return palettes
}

// KnightMask returns a sheet's coverage in alpha and its inverse in blue, with ramps over each frame in red and green.
func KnightMask(s Sheet) *image.NRGBA {
	mask := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
	for i, slot := range s.Slots {
		x, y := i%s.Width, i/s.Width
		texel := color.NRGBA{R: uint8(x % knightWidth * 255 / knightWidth), G: uint8(y % knightHeight * 255 / knightHeight), A: 255}
		if slot == 0 {
			texel.B, texel.A = 255, 0
		}
		mask.SetNRGBA(x, y, texel)
	}
	return mask
}

// KnightAura returns the blurred outline of a sheet's first frame, in red and alpha.
func KnightAura(s Sheet) *image.NRGBA {
	return paint.Picture(knightWidth, knightHeight, func(x, y float64) paint.Color {
		glow := 0.0
		for row := range knightHeight {
			for column, slot := range s.Slots[row*s.Width:][:knightWidth] {
				if slot != 0 {
					glow += paint.Glow(paint.Length(float64(column)+0.5-x, float64(row)+0.5-y), 2) / 9
				}
			}
		}
		return paint.Color{R: glow, A: paint.Clamp(glow)}
	})
}
