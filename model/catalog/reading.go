package catalog

import (
	"texsmith/codec/game"
	"texsmith/model/mods/texmod"
	"texsmith/model/source"
)

// reading is one way to take a source's files. Loose files that hold no game's texture are read again, by the fallbacks.
type reading uint8

const (
	asGames reading = iota
	asFallback
	readings
)

// claimant returns the game that is to scan a file. It is not sure where it only tries a file that the user chose.
func claimant(s *source.Source, as reading, name string, size int64, head []byte) (g game.Game, sure bool) {
	if s.Game != nil {
		if s.Game.Claims(name, size, head, true) {
			return s.Game, true
		}
		return nil, false
	}
	var candidates []game.Game
	for _, g := range s.Games {
		switch isFallback := g.IsFallback(); {
		case isFallback == (as == asFallback):
			candidates = append(candidates, g)
		case !isFallback && g.Claims("", size, head, false):
			return g, true // a game's damaged archive is still reported, but not a stranger that only has its extension
		}
	}
	if as == asFallback && texmod.IsName(name) {
		return nil, false // a zip, but of edits
	}
	for _, expected := range []bool{false, s.Chose(name)} {
		for _, g := range candidates {
			if g.Claims(name, size, head, expected) {
				return g, !expected
			}
		}
	}
	return nil, false
}

// yield is the best that a reading has found in any file.
type yield uint8

const (
	foundNothing yield = iota
	foundArchives
	foundFaults
	foundTextures
)

func yieldOf(files map[string]*scannedFile) (best yield) {
	for _, file := range files {
		switch {
		case len(file.Copies) > 0:
			return foundTextures
		case len(file.Findings) > 0:
			best = foundFaults
		case file.Game != "":
			best = max(best, foundArchives)
		}
	}
	return best
}
