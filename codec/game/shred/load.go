package shred

import (
	"errors"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// Load returns the mip levels that a copy stores. A texture with an unusual channel remap is returned as ARGB, as the
// console would draw it.
func (Game) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	t, err := findTexture(files, c)
	if err != nil {
		return nil, err
	}
	s, _, err := t.read()
	if err != nil {
		return nil, err
	}
	if remap := t.header.get(remapField); remap != pixelFormats[s.Format].remap {
		return remapped(s, remap)
	}
	return s, nil
}

// Fields returns every field of the copy's THP.
func (Game) Fields(files game.Files, c game.Copy) ([]game.Field, error) {
	t, err := findTexture(files, c)
	if err != nil {
		return nil, err
	}
	shown := make([]game.Field, len(fields))
	for i, f := range fields {
		shown[i] = game.Field{Offset: f.offset, Name: f.name, Value: f.show(t.header.get(f))}
	}
	return shown, nil
}

// texture is one copy, with its header freshly read from the file.
type texture struct {
	file     *archive.Node
	pak      *pak
	header   header
	layout   layout // of the whole texture
	prefetch bool   // txp is only a prefetch tail

	txp   archive.Path
	thps  []archive.Path // the first belongs to txp
	tails []archive.Path // the prefetch and _m1 TXPs that duplicate part of txp
}

func findTexture(files game.Files, c game.Copy) (*texture, error) {
	file, err := files(c.File)
	if err != nil {
		return nil, err
	}
	return openTexture(file, c)
}

var errMoved = errors.New("its entries are not where they were when the file was listed")

// openTexture sorts a copy's parts into headers and pixels by their names, and reads the header.
func openTexture(file *archive.Node, c game.Copy) (*texture, error) {
	p, err := pakOf(file)
	if err != nil {
		return nil, file.Fault(err)
	}
	t := &texture{file: file, pak: p}
	for _, part := range c.Parts {
		if len(part) == 0 || part[0] < 0 || part[0] >= len(p.entries) || !slices.Equal(part, p.leaf(part[0])) {
			return nil, file.Fault(errMoved)
		}
		_, isHeader := cutExt(p.entries[part[0]].Name, headerExt)
		_, isPixels := cutExt(p.entries[part[0]].Name, pixelsExt)
		switch {
		case isHeader:
			t.thps = append(t.thps, part)
		case !isPixels:
			return nil, file.Fault(errMoved)
		case slices.Equal(part, c.Path):
			t.txp = part
		default:
			t.tails = append(t.tails, part)
		}
	}
	if t.txp == nil || len(t.thps) == 0 {
		return nil, file.Fault(errMoved)
	}
	t.prefetch = isPrefetch(p.entries[t.txp[0]].Section)
	if t.header, err = t.headerAt(t.thps[0]); err != nil {
		return nil, err
	}
	if t.layout, err = t.header.layout(); err != nil {
		return nil, t.fault(t.thps[0], err)
	}
	return t, nil
}

// entryError is an error in one entry. It keeps the entry and the cause separate for Audit.
type entryError struct {
	entry *archive.Node
	cause error
}

func (e *entryError) Error() string { return e.entry.Fault(e.cause).Error() }
func (e *entryError) Unwrap() error { return e.cause }

func (t *texture) fault(part archive.Path, cause error) error {
	return &entryError{t.file.Child(part[0]), cause}
}

// dataAt returns the decoded bytes of a part.
func (t *texture) dataAt(part archive.Path) (archive.Blob, error) {
	n := t.file.Child(part[0])
	if n.Err == nil && len(part) > 1 {
		n = n.Child(0)
	}
	if n.Err != nil {
		return archive.Blob{}, t.fault(part, n.Err)
	}
	return n.Data, nil
}

func (t *texture) headerAt(part archive.Path) (header, error) {
	data, err := t.dataAt(part)
	if err != nil {
		return header{}, err
	}
	h, err := readHeader(data)
	if err != nil {
		return header{}, t.fault(part, err)
	}
	return h, nil
}

// storedLayout returns the layout of a TXP and checks its size. A full TXP may have extra bytes at the end. A tail may
// not, since it would then be unclear which level it starts with.
func storedLayout(whole layout, isTail bool, size int) (l layout, err error) {
	l = whole
	if isTail {
		if l, err = whole.tail(); err != nil {
			return layout{}, err
		}
	}
	if size < l.size() || isTail && size != l.size() {
		return layout{}, l.wrongSize(size)
	}
	return l, nil
}

// pixels is the current contents of one TXP.
type pixels struct {
	path   archive.Path
	layout layout
	isTail bool
	bytes  []byte
}

func (t *texture) pixelsAt(part archive.Path, isTail bool) (pixels, error) {
	l, err := storedLayout(t.layout, isTail, int(t.pak.records[part[0]].size))
	if err != nil {
		return pixels{}, t.fault(part, err)
	}
	data, err := t.dataAt(part)
	if err != nil {
		return pixels{}, err
	}
	txp, err := data.Bytes()
	if err != nil {
		return pixels{}, t.fault(part, err)
	}
	return pixels{part, l, isTail, txp}, nil
}

// read returns the copy's levels as they are stored, before any remap, and the TXP that holds them.
func (t *texture) read() (*surface.Surface, pixels, error) {
	txp, err := t.pixelsAt(t.txp, t.prefetch)
	if err != nil {
		return nil, pixels{}, err
	}
	s, err := txp.layout.read(txp.bytes)
	if err != nil {
		return nil, pixels{}, t.fault(t.txp, err)
	}
	return s, txp, nil
}
