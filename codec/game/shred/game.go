// Package shred reads and writes the textures of Tony Hawk: SHRED for the PS3: PAK archives,
// their compressed CSTR entries, THP headers and TXP pixels. See docs/formats/shred.md.
package shred

import (
	"bytes"
	"encoding/binary"
	"path"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// Game implements game.Game.
type Game struct{ game.Base }

var _ game.Game = Game{}

var bigEndian = binary.BigEndian

// Key returns "shred".
func (Game) Key() string { return "shred" }

// Title returns the game's name.
func (Game) Title() string { return "Tony Hawk: SHRED" }

// IsRoot accepts USRDIR, in any letter case.
func (Game) IsRoot(folder string, _ []string) bool { return strings.EqualFold(folder, "USRDIR") }

// Claims recognises a PAK by its magic. If expected is set the extension is enough, so that an emptied or overwritten
// archive is reported.
func (Game) Claims(file string, _ int64, head []byte, expected bool) bool {
	return bytes.HasPrefix(head, []byte(pakMagic)) || expected && namedPAK(file)
}

func namedPAK(file string) bool { return strings.EqualFold(path.Ext(file), ".pak") }

// Open recognises a PAK, and the CSTR of each entry that its table marks as compressed.
func (Game) Open(n *archive.Node) (archive.Container, error) {
	if n.Parent == nil {
		head, err := n.Data.Head(pakHeaderSize)
		if err != nil || !bytes.HasPrefix(head, []byte(pakMagic)) && !namedPAK(n.File) {
			return nil, err
		}
		return openPAK(n.Data, head)
	}
	if p, ok := n.Parent.Container.(*pak); ok && p.records[n.Index].attributes == compressedEntry {
		return openCSTR(n.Data, int64(p.records[n.Index].size))
	}
	return nil, nil
}
