package reborn

import (
	"image/color"
	"path"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// The bank holds the palettes of every sheet that has none.
const (
	bankFile  = "battle/battle_data_release.dat"
	bankEntry = 2

	minBankPalettes = 20
	maxBankPalettes = 256
)

// shownPalettes returns a sheet's own palettes or the bank's. Without either it has one grey
// ramp, in which every slot has its own colour.
func (s *sheet) shownPalettes(files game.Files) (palettes []surface.Palette, grey bool) {
	if len(s.palettes) > 0 {
		return s.colours(s.palettes), false
	}
	// Among loose files the bank may lie beside the sheet. Scan reports one that is damaged.
	for _, name := range []string{bankFile, path.Base(bankFile)} {
		if file, err := files(name); err == nil {
			if bank := findBank(file); bank != nil {
				return s.colours(bank.palettes), false
			}
		}
	}
	ramp := make(surface.Palette, s.slotCount())
	for slot := range ramp {
		level := uint8(slot * 255 / (len(ramp) - 1))
		ramp[slot] = color.NRGBA{R: level, G: level, B: level, A: 255}
	}
	return []surface.Palette{ramp}, true
}

func findBank(file *archive.Node) *sheet {
	pack, err := unwrap(file).At(archive.Path{bankEntry})
	if err != nil {
		return nil
	}
	pack = unwrap(pack)
	for index := range pack.Entries() {
		s, err := readSheet(unwrap(pack.Child(index)).Data)
		if err == nil && !s.hasTexture() && len(s.palettes) >= minBankPalettes && len(s.palettes) <= maxBankPalettes {
			return s
		}
	}
	return nil
}
