package reborn

import (
	"errors"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// encoding reads and writes a btx, a sheet or a palette. data is always the entry that it was parsed from.
type encoding interface {
	pixels(data []byte) *surface.Surface
	rewrite(data []byte, s *surface.Surface) ([]byte, error)
	prove(data []byte) error
}

// leaf is a node that holds a texture. If btx and sheet are both nil, it is a palette.
type leaf struct {
	node  *archive.Node
	data  []byte
	desc  surface.Desc
	btx   *btx
	sheet *sheet
}

func (l *leaf) encoding() encoding {
	switch {
	case l.btx != nil:
		return l.btx
	case l.sheet != nil:
		return l.sheet
	}
	return paletteRow{}
}

// name returns the stored name, which only a btx has.
func (l *leaf) name() string {
	if l == nil || l.btx == nil {
		return ""
	}
	return l.btx.shownName()
}

// part returns the entry to rewrite. If a sheet also contains btx or palettes, its pixels are a child entry.
func (l *leaf) part() archive.Path {
	if o, isOpaque := l.node.Container.(*opaque); isOpaque {
		return append(l.node.Path(), o.textures)
	}
	return l.node.Path()
}

// readLeaf parses a node, and returns nil if it holds no texture. On error the result may still have a name.
func readLeaf(n *archive.Node) (*leaf, error) {
	if o, isOpaque := n.Container.(*opaque); n.Err != nil || n.Container != nil && (!isOpaque || o.kind != sheetKind) ||
		n.Parent == nil && isScrambled(n.File) || isSheetPart(n) {
		return nil, n.Err
	}
	head, err := n.Data.Head(game.HeadSize)
	l := &leaf{node: n}
	switch {
	case err != nil:
		return nil, err
	case hasMagic(head, btxMagic):
		if l.btx, err = readBTX(n.Data); err != nil {
			return l, err
		}
		l.desc = l.btx.desc
	case hasSheetMagic(head):
		if l.sheet, err = readSheet(n.Data); errors.Is(err, errNoSheet) || err == nil && !l.sheet.hasTexture() {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		l.desc = l.sheet.desc
	default:
		return nil, nil
	}
	l.data, err = n.Data.Bytes()
	return l, err
}

// findLeaf opens a copy and reads its header again. Errors name the file and the place.
func findLeaf(files game.Files, c game.Copy) (*leaf, error) {
	file, err := files(c.File)
	if err != nil {
		return nil, err
	}
	n, err := file.At(c.Path)
	if err != nil {
		return nil, err
	}
	l, err := readLeaf(n)
	if isPalette(n) {
		l = &leaf{node: n, desc: paletteDesc(n.Data.Size())}
		l.data, err = n.Data.Bytes()
	}
	if err == nil && l == nil {
		err = errors.New("there is no texture here")
	}
	if err != nil {
		return nil, n.Fault(err)
	}
	return l, nil
}

// Load returns a copy's pixels, and a sheet's palettes.
func (Game) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	l, err := findLeaf(files, c)
	if err != nil {
		return nil, err
	}
	s := l.encoding().pixels(l.data)
	// Copy the pixels, so that the surface does not keep a whole inflated pack in memory.
	s.Data = append([]byte(nil), s.Data...)
	if l.sheet != nil {
		s.Palettes, _ = l.shownPalettes(files)
	}
	return s, nil
}

// Patch checks s against the copy's limits, and returns the entry with the new pixels.
func (Game) Patch(files game.Files, c game.Copy, s *surface.Surface) ([]archive.Change, error) {
	l, err := findLeaf(files, c)
	if err != nil {
		return nil, err
	}
	limits := newLimiter(files, l.desc)
	limits.add(l)
	if err := limits.result().Check(s.Desc); err != nil {
		return nil, l.node.Fault(err)
	}
	if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
		return nil, err
	}
	data, err := l.encoding().rewrite(l.data, s)
	if err != nil {
		return nil, l.node.Fault(err)
	}
	if l.node.Container != nil {
		data = data[l.sheet.start:][:l.sheet.dataSize]
	}
	return []archive.Change{{Path: l.part(), Data: archive.Bytes(data)}}, nil
}
