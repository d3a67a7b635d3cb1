package samplegen

import (
	"image"
	"maps"
	"slices"

	gen "texsmith/codec/game/synth/reborngen"
	art "texsmith/codec/game/synth/tacticsart"
	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

func reborn() map[string][]byte {
	knight, crate := art.Knight(), art.Crate()
	unit := gen.SpritePack(sheet(knight, 8), btx("Knight_aura", surface.RGBA, art.KnightAura(knight)), btx("Knight_mask", surface.RGBA, art.KnightMask(knight)))
	face := gen.Ashg(btx("Knight00", surface.BC7, art.KnightPortrait()), 2, 7)
	mage := btx("portrait_12", surface.BC7, art.MagePortrait())
	data := map[string][]byte{
		"Gallery/gallery_01.dat":   gen.Dat(btx("gallery_01", surface.BC7, art.Gallery())),
		"Gallery/modes.dat":        gen.Scramble(btx("modes", surface.BC7, art.Arms())),
		"SaveThumb/enUS/thumb.dat": gen.Scramble(btx("thumb", surface.BC7, art.SaveThumb("CHAPTER I"))),
		"SaveThumb/frFR/thumb.dat": gen.Scramble(btx("thumb", surface.BC7, art.SaveThumb("CHAPITRE I"))),
		"battle/battle_data_release.dat": gen.Dat(gen.Pakd(other("rules"), other("weapons"),
			gen.Pakd(other("effects"), gen.Sheet{Palettes: art.Factions()}.Bytes()))),
		"bg/bg_001.dat": gen.Dat(gen.Pakd(
			gen.Opaque(gen.Untagged, btx("bg_wall", surface.BC1, art.Wall())), gen.Opaque(gen.BMAR, btx("bg_floor", surface.BC7, art.Floor())))),
		"effect/global/magic/m0000.efz": gen.MLZ0(gen.Opaque(gen.EFX, btx("spark", surface.BC7, art.Spark()))),
		"event/scene/C1_ST_010.dat": gen.Dat(gen.Pakd(other("script"), gen.Pakd(mage, gen.Pakd(
			gen.Ashg(btx("prop", surface.RGBA, art.Brazier()), 2, 10), nil, gen.Ashg(gen.Pakd(btx("prop_glow", surface.RGBA, art.Glow())), 0, 0))))),
		"menu/Menu.dat": gen.Dat(gen.Pakd(other("text"), btx("window", surface.RGBA, art.Window()), mage,
			gen.ARC(gen.Body{Name: "layout", Data: other("layout")}, gen.Body{Name: "cursor", Data: btx("cursor", surface.BC7, art.Cursor())}))),
		"menu/menu_classface.dat": gen.Dat(gen.Pakd(face)),
		"movie/opening.bin":       other("film"),
		"object/Crate.dat":        gen.Dat(gen.Pakd(gen.Pakd(sheet(crate, 4)))),
		"object/Knight.dat":       gen.Dat(gen.Pakd(unit)),
		"object/Knight00.dat":     gen.Dat(gen.Pakd(unit, face)),
		"system/table.dat":        gen.Scramble(other("table")),
		"worldmap/Worldmap.dat": gen.Dat(gen.Pakd(
			texture("map", flat(surface.BC1, 2, art.WorldMap())).BTX(), texture("clouds", flat(surface.BC7, 3, art.Clouds())).BTX())),
	}
	files := map[string][]byte{}
	var listed []gen.Listed
	for _, name := range slices.Sorted(maps.Keys(data)) {
		files["Data/"+name], listed = data[name], append(listed, gen.Listed{Path: name, Size: len(data[name])})
	}
	files["Data/FileTable.bin"] = gen.FileTable(listed...)
	return files
}

func loose() map[string][]byte {
	return map[string][]byte{
		"banner.btx":      btx("banner", surface.BC7, art.Banner()),
		"padded.tex":      append(btx("padded", surface.RGBA, art.Potion()), make([]byte, 16)...),
		"switch_icon.tex": switchBTX("switch_icon", flat(surface.BC7, 1, art.Cover())),
		"unpacked.pakd":   gen.Pakd(btx("plain_a", surface.BC1, art.Planks()), btx("plain_b", surface.RGBA, art.Key())),
	}
}

// texture needs a width that is a multiple of 4, so that the rows have no padding.
func texture(name string, s *surface.Surface) gen.Texture {
	code := map[surface.Format]byte{surface.RGBA: gen.RGBA, surface.BC1: gen.BC1, surface.BC7: gen.BC7}[s.Format]
	return gen.Texture{Name: name, Width: s.Width, Height: s.Height, Format: code, ExtraMips: s.Mips - 1, Pixels: s.Data}
}

func btx(name string, format surface.Format, picture *image.NRGBA) []byte {
	return texture(name, flat(format, 1, picture)).BTX()
}

func switchBTX(name string, s *surface.Surface) []byte {
	const blockLinear = 3
	t, rowBytes, rows := texture(name, s), s.Format.RowBytes(s.Width), s.Format.Blocks(s.Height)
	t.Tiling, t.Pixels = blockLinear, make([]byte, tile.TegraSize(rowBytes, rows))
	tile.ToTegra(t.Pixels, s.Data, rowBytes, rows)
	return t.BTX()
}

func sheet(s art.Sheet, bits int) []byte {
	return gen.Sheet{Width: s.Width, Height: s.Height, Bits: bits, Slots: s.Slots, Palettes: s.Palettes}.Bytes()
}
