package tacticsart

import (
	"image"
	"image/color"
	"slices"

	"texsmith/codec/game/synth/paint"
)

// The slots: transparent, the outline, and the shades of wood, iron and coins.
const crateLegend = ".o" + "HBbn" + "WSsz" + "YGgk"

const (
	crateFront = `
		WSsHHHHHHHHHHHHHHHHHHWSs
		SzsBBBBBBBBBBBBBBBBBBSzs
		ssznnnnnnnnnnnnnnnnnnssz
		HBnnbbbnbbbnbbbnHHBBnHBn
		HBnnbBbnbbbnbbHHBBnnnHBn
		HBnnbBbnbBbnHHBBnnbbnHBn
		HBnnbbbnbBHHBBnnbbBbnHBn
		HBnnbbbnHHBBnnbnbbBbnHBn
		HBnnbbHHBBnnbbbnbbbbnHBn
		HBnnHHBBnnbnbBbnbBbbnHBn
		HBnHBBnnbbbnbBbnbBbbnHBn
		HBnBnnbnbbbnbbbnbbbbnHBn
		WSsHHHHHHHHHHHHHHHHHHWSs
		SzsBBBBBBBBBBBBBBBBBBSzs
		ssznnnnnnnnnnnnnnnnnnssz`
	crateLid = `
		WSHHHHHHHHHHHHHHHHHHHHWS
		SsBBBBbBBBBBBBBBbbBBBBSs
		HBbbbbbbbbbbbbbbbbbbbbHB
		HBHHHHHHHBBHHHHHHHHHHHHB
		HBBBBBBBBBBBBBbbBBBBBBHB
		WSbbbbbbbbbbbbbbbbbbbbWS
		SsBBBbbBBBBBBBBBBBBBBBSs`
	crateCoins = `
		..........YG............
		.......YGGggYG..........
		Bn...YGggYGGggGYG.....Bn
		BnnYGggYGggkYGgggYGnnnBn
		BnYGgkYGgkYGggkYGggGgnBn
		BnGgkGGggkGgkYGgkkYGgkBn`
)

// Crate returns a crate, shut and open, in palettes of pine and of painted wood.
func Crate() Sheet {
	s := Sheet{Width: 64, Height: 32, Slots: make([]byte, 64*32)}
	shut := cell{sheet: &s, area: image.Rect(0, 0, 32, 32), legend: crateLegend}
	shut.stamp(crateLid, 4, 7)
	shut.stamp(crateFront, 4, 15)
	open := cell{sheet: &s, area: image.Rect(32, 0, 64, 32), legend: crateLegend}
	open.stamp(crateLid, 4, 3)
	open.stamp(crateCoins, 4, 8)
	open.stamp(crateFront, 4, 15)
	for _, wood := range [][4]uint32{{0xE8B878, 0xC48C4C, 0x96622E, 0x5C381C}, {0x8CC0C8, 0x5890A4, 0x3A6480, 0x223A54}} {
		palette := []color.NRGBA{{}, paint.Hex(0x24160E).NRGBA()}
		for _, rgb := range wood {
			palette = append(palette, paint.Hex(rgb).NRGBA())
		}
		s.Palettes = append(s.Palettes, slices.Concat(palette, shades(0x8890A0, 4), shades(0xF0B828, 4), make([]color.NRGBA, 2)))
	}
	return s
}
