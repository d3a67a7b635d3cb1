package reborn

import (
	"cmp"
	"regexp"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/sprite"
)

const (
	// animationsEntry is the pakd of banks in the battle data.
	animationsEntry = 0
	weaponsBank     = 10
)

// bodyBanks gives the bank for a body's name. The first that matches counts, and humanoids have bank 0.
var bodyBanks = []struct {
	name *regexp.Regexp
	bank int
}{
	{below(`Dra_Ark$`), 2}, {below(`Dra_Dark$`), 3}, {below(`Dra_Frost$`), 4}, {below(`Dra_Thunder$`), 5}, {below(`Dra_`), 1},
	{below(`Octopus$`), 6}, {below(`Hydra$`), 9}, {below(`Cockatrice$|Gryphon$`), 7}, {below(`Gol_|Cyclops$`), 8},
	{below(`Dorgalua$`), 23}, {below(`DorgaluaXL$`), 24},
}

// Animations reads the bank of a body's, a weapon's or a scene's sprite sheet.
func (Game) Animations(files game.Files, copies []game.Copy) (found game.Animations, err error) {
	c := slices.MinFunc(copies, func(a, b game.Copy) int { return cmp.Compare(bodyRank(a), bodyRank(b)) })
	l, err := findLeaf(files, c)
	if err != nil {
		return found, err
	}
	pack, _ := holder(l.node)
	switch {
	case weaponPack(l.node) != nil:
		found.All = animationsIn(sharedBank(files, weaponsBank), actionLabels)
		return found, nil
	case pack == nil || !isSpritePack(pack):
		return found, nil
	}
	if body, index := holder(pack); body != nil {
		if bank := sceneBank(body, index); bank != nil {
			found.All = animationsIn(bank, nil)
			return found, nil
		}
		if index < 2 {
			found.Own, found.Partner = index, game.Copy{File: c.File, Path: sheetPath(body, 1-index)}
		}
	}
	found.All = animationsIn(sharedBank(files, bodyBank(c)), actionLabels)
	return found, nil
}

var inObjects = below(`object/`)

// bodyRank is least for the copy whose file says most about whose body it is.
func bodyRank(c game.Copy) int {
	switch {
	case !inObjects.MatchString(c.File):
		return 2
	case numbered.MatchString(stem(c.File)):
		return 1
	}
	return 0
}

func bodyBank(c game.Copy) int {
	name := stem(c.File)
	if numbered.MatchString(name) {
		name = name[:len(name)-2]
	}
	for _, row := range bodyBanks {
		if inObjects.MatchString(c.File) && row.name.MatchString(name) {
			return row.bank
		}
	}
	return 0
}

// sheetPath returns the path of the sheet in one of a body's entries, or nil if that is no sprite pack.
func sheetPath(body *archive.Node, index int) archive.Path {
	if index < len(body.Entries()) {
		if pack := unwrap(body.Child(index)); isSpritePack(pack) && len(pack.Entries()) > 0 {
			return unwrap(pack.Child(0)).Path()
		}
	}
	return nil
}

// sceneBank returns the first entry that is a bank, or nil. In a scene's action the sprite pack is entry 0.
func sceneBank(action *archive.Node, pack int) *archive.Node {
	if pack != 0 {
		return nil
	}
	for index := range action.Entries() {
		entry := unwrap(action.Child(index))
		if head, err := entry.Data.Head(game.HeadSize); err == nil && hasMagic(head, sas3Magic) {
			return entry
		}
	}
	return nil
}

// sharedBank returns a bank of the battle data, or nil.
func sharedBank(files game.Files, number int) *archive.Node {
	for _, name := range bankFiles {
		file, err := files(name)
		if err != nil || len(unwrap(file).Entries()) == 0 {
			continue
		}
		if banks := unwrap(unwrap(file).Child(animationsEntry)); number < len(banks.Entries()) {
			return unwrap(banks.Child(number))
		}
	}
	return nil
}

// animationsIn returns none for a bank that is nil or cannot be read.
func animationsIn(bank *archive.Node, labels map[int]string) []*sprite.Animation {
	if bank == nil {
		return nil
	}
	data, _ := bank.Data.Bytes()
	return sas3(data).animations(labels)
}
