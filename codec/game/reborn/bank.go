package reborn

import (
	"image/color"
	"path"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// The palette bank has the palettes for all sheets without their own.
const (
	bankFile      = "battle/battle_data_release.dat"
	otherBankFile = "battle/battle_data.dat" // of the same layout
	weaponsEntry  = 1
	bankEntry     = 2

	minBankPalettes = 20
	maxBankPalettes = 256
)

// bankFiles are the paths to search for the bank, in order. Among loose files it may be next to the sheet.
var bankFiles = []string{bankFile, path.Base(bankFile), otherBankFile, path.Base(otherBankFile)}

// shownPalettes returns a sheet's own palettes, or else those of the weapons or the bank. If there are none, it returns
// a grey ramp with a different shade for every slot.
func (l *leaf) shownPalettes(files game.Files) (palettes []surface.Palette, grey bool) {
	s := l.sheet
	if lender := l.paletteHolder(files); lender != nil {
		return s.colours(lender.palettes), false
	}
	ramp := make(surface.Palette, s.desc.Format.Slots())
	for slot := range ramp {
		level := uint8(slot * 255 / (len(ramp) - 1))
		ramp[slot] = color.NRGBA{R: level, G: level, B: level, A: 255}
	}
	return []surface.Palette{ramp}, true
}

func (l *leaf) paletteHolder(files game.Files) *sheet {
	if len(l.sheet.palettes) > 0 {
		return l.sheet
	}
	if weapons := weaponPack(l.node); weapons != nil {
		// Errors in that image's pixels do not matter here.
		if s, _ := readSheet(unwrap(weapons.Child(0)).Data); s != nil && len(s.palettes) > 0 {
			return s
		}
		return nil
	}
	for _, name := range bankFiles { // Scan reports one that is damaged
		if file, err := files(name); err == nil {
			if bank, _ := findBank(file); bank != nil {
				return bank
			}
		}
	}
	return nil
}

// weaponPack returns the pack of all weapons if it contains n, and otherwise nil.
func weaponPack(n *archive.Node) *archive.Node {
	if name := path.Base(n.File); !strings.EqualFold(name, path.Base(bankFile)) && !strings.EqualFold(name, path.Base(otherBankFile)) {
		return nil
	}
	for pack, _ := holder(n); pack != nil; {
		outer, index := holder(pack)
		if outer == nil {
			break
		}
		if top, _ := holder(outer); top == nil && index == weaponsEntry {
			return pack
		}
		pack = outer
	}
	return nil
}

func findBank(file *archive.Node) (*sheet, *archive.Node) {
	pack, err := unwrap(file).At(archive.Path{bankEntry})
	if err != nil {
		return nil, nil
	}
	pack = unwrap(pack)
	for index := range pack.Entries() {
		image := unwrap(pack.Child(index))
		s, err := readSheet(image.Data)
		if err == nil && !s.hasTexture() && len(s.palettes) >= minBankPalettes && len(s.palettes) <= maxBankPalettes {
			return s, image
		}
	}
	return nil, nil
}
