package model

import (
	"texsmith/codec/game"
	"texsmith/model/internal/index"
)

// reading is one way to take a site's files. Loose files that hold no game's texture are read again, as pictures.
type reading uint8

const (
	asGames reading = iota
	asPictures
	readings
)

// claimant returns the game that is to scan a file. It is not sure where it only tries a file that the user chose.
func (s site) claimant(as reading, name string, size int64, head []byte) (g game.Game, sure bool) {
	if s.game != nil {
		if s.game.Claims(name, size, head, true) {
			return s.game, true
		}
		return nil, false
	}
	candidates := games
	if as == asPictures {
		// A game's damaged archive is still reported, but not a stranger that only has its extension.
		for _, g := range games {
			if g.Claims("", size, head, false) {
				return g, true
			}
		}
		if isModName(name) {
			return nil, false // a zip, but of edits
		}
		candidates = []game.Game{pictureFiles}
	}
	for _, expected := range []bool{false, s.single()} {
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

func yieldOf(files map[string]*index.File) (best yield) {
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
