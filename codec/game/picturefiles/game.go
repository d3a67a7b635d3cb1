// Package picturefiles treats ordinary picture files, loose or in zips, as a game. See docs/formats/pictures.md.
package picturefiles

import (
	"errors"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/zipbox"
	"texsmith/internal/filetype"
)

// Game implements game.Game.
type Game struct{ game.Base }

var _ game.Game = Game{}

// Key returns "plain".
func (Game) Key() string { return "plain" }

// Title returns "picture files".
func (Game) Title() string { return "picture files" }

// IsFallback reports true.
func (Game) IsFallback() bool { return true }

// NamesTexture reports whether the file has a picture's extension.
func (Game) NamesTexture(file string) bool { return typeByName(file) != "" }

// Claims accepts pictures and zips by content, and also by name so that damaged ones are reported. A file that the user
// chose is always tried, since a self-extracting zip starts with a program.
func (Game) Claims(file string, _ int64, head []byte, expected bool) bool {
	return expected || typeByName(file) != "" || typeByMagic(head) != "" || zipbox.Starts(head) || filetype.IsZip(file)
}

// Open recognises zips, but not zips inside zips.
func (Game) Open(n *archive.Node) (archive.Container, error) {
	if n.Parent != nil {
		return nil, nil
	}
	head, err := n.Data.Head(game.HeadSize)
	if err != nil || !zipbox.Starts(head) && (typeByMagic(head) != "" || typeByName(n.File) != "") {
		return nil, err
	}
	box, err := zipbox.Open(n.Data)
	switch {
	case err == nil:
		return box, nil
	case zipbox.Starts(head) || errors.Is(err, errors.ErrUnsupported):
		return nil, err
	case filetype.IsZip(n.File):
		return nil, archive.Unsupported("despite its name this is not a zip, or nothing is left of it")
	}
	return nil, nil
}
