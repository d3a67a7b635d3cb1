// Package reborn reads and writes the textures of Tactics Ogre: Reborn.
//
// docs/formats/reborn.md describes the formats, and the rules that the writer keeps.
package reborn

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/zipbox"
)

// Game is Tactics Ogre: Reborn, for Steam and the Switch.
type Game struct{ game.Base }

var _ game.Game = Game{}

// Key returns "reborn".
func (Game) Key() string { return "reborn" }

// Title returns the game's name.
func (Game) Title() string { return "Tactics Ogre: Reborn" }

// maxUnknownFile is the largest file of unknown type that is searched for btx.
const maxUnknownFile = 256 << 20

var (
	ownMagics     = []string{btxMagic, pakdMagic, ashgMagic, mlzMagic, arcMagic, bmarMagic, efxMagic}
	ownExtensions = strings.Fields(".dat .efz .tex .btx .fnt .pakd .pack .pac .ashg")
	// foreignExtensions are pictures, sound, film, programs and users' own archives.
	foreignExtensions = strings.Fields(`.png .jpg .jpeg .bmp .gif .tga .tif .tiff .webp .dds .psd
		.scd .sab .mab .wav .ogg .mp3 .at9 .opus .mp4 .m4v .webm .wmv .avi .mkv .mov .usm .bik .bk2 .pmf
		.exe .dll .7z .rar`)
)

// Claims accepts files with one of the game's magics or extensions. If expected is set, it also accepts any other file
// that is neither huge nor of a known unrelated type.
func (Game) Claims(file string, size int64, head []byte, expected bool) bool {
	switch {
	case slices.Contains(ownExtensions, extension(file)):
		return true
	case slices.ContainsFunc(ownMagics, func(magic string) bool { return hasMagic(head, magic) }):
		return true
	}
	return expected && size <= maxUnknownFile && !slices.Contains(foreignExtensions, extension(file))
}

// Open recognises the container in a node.
func (g Game) Open(n *archive.Node) (archive.Container, error) {
	if n.Parent == nil && isScrambled(n.File) {
		return openScrambled(n.Data)
	}
	if err := refuseCompressedBody(n); err != nil {
		return nil, err
	}
	head, err := n.Data.Head(game.HeadSize)
	switch {
	case err != nil:
		return nil, err
	case hasMagic(head, btxMagic), isSheetPart(n):
		return nil, nil
	case n.Parent == nil && (isFileTable(n.File) || !g.Claims(n.File, n.Data.Size(), head, true)):
		return nil, nil
	case hasMagic(head, zipbox.LocalMagic):
		return openZip(n)
	case hasMagic(head, pakdMagic):
		return openPakd(n.Data)
	case hasMagic(head, ashgMagic):
		return openAshg(n)
	case hasMagic(head, mlzMagic):
		return readMLZ(n.Data)
	case hasMagic(head, arcMagic+arcVersion):
		return openARC(n.Data)
	}
	return openOpaque(n, head)
}

var le = binary.LittleEndian

func u16(data []byte, at int) int   { return int(le.Uint16(data[at:])) }
func u32(data []byte, at int) int64 { return int64(le.Uint32(data[at:])) }

// putSize stores a size or an offset in its 32-bit field.
func putSize(field []byte, size int64) error {
	if size > math.MaxUint32 {
		return fmt.Errorf("%d bytes are past the 4 GiB that the format can state", size)
	}
	le.PutUint32(field, uint32(size))
	return nil
}

func roundUp[T int | int64](n, step T) T { return (n + step - 1) / step * step }

func hasMagic(head []byte, magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }

func allZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

func extension(file string) string { return strings.ToLower(path.Ext(file)) }

// stem is a file's name without its folder and extension.
func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// zeros returns up to 32 bytes of padding.
func zeros(count int64) archive.Blob { return archive.Bytes(make([]byte, count)) }

// span returns the bytes from start to end, which the caller has checked.
func span(data archive.Blob, start, end int64) archive.Blob {
	part, _ := data.Slice(start, end-start)
	return part
}

// from returns the bytes from start to the end. The caller has checked start.
func from(data archive.Blob, start int64) archive.Blob { return span(data, start, data.Size()) }

// onlyEntry is the table of a container that wraps one child.
func onlyEntry(size int64) []archive.Entry { return []archive.Entry{{Size: size}} }

// hasOneChild reports whether n only scrambles, compresses or wraps one entry.
func hasOneChild(n *archive.Node) bool {
	switch n.Container.(type) {
	case *scrambled, *zipFile, *ashgFile, *mlzFile:
		return len(n.Entries()) == 1
	}
	return false
}

// unwrap returns the node inside n's layers of scrambling and compression.
func unwrap(n *archive.Node) *archive.Node {
	for hasOneChild(n) {
		n = n.Child(0)
	}
	return n
}

// holder returns the container above n and n's index in it, skipping layers of scrambling and compression.
func holder(n *archive.Node) (parent *archive.Node, index int) {
	for n.Parent != nil && hasOneChild(n.Parent) {
		n = n.Parent
	}
	return n.Parent, n.Index
}

// parentOf returns the container of n's parent, if it is a C.
func parentOf[C archive.Container](n *archive.Node) (container C, ok bool) {
	if n.Parent != nil {
		container, ok = n.Parent.Container.(C)
	}
	return container, ok
}
