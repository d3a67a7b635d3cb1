package reborn

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/internal/zipbox"
	"texsmith/internal/human"
)

const (
	bmarMagic = "BMAR"
	efxMagic  = "EFX0011"
	sheetKind = "sprite sheet"
)

// extent is a range of a container's bytes.
type extent struct{ start, size int64 }

// opaque is a container of unknown layout. Its entries are the btx found by searching it, and they can only be
// overwritten in place. In a sprite sheet, the pixels and each palette are further entries, so that they can be edited
// separately.
type opaque struct {
	kind    string
	stored  archive.Blob
	starts  []int64
	entries []archive.Entry
	// textures counts the entries that are btx.
	textures int
	palettes []storedPalette
	// unread is set if part of it could not be searched.
	unread error
}

// openOpaque returns nil if there is no btx or palette, and nothing to report.
func openOpaque(n *archive.Node, head []byte) (archive.Container, error) {
	o := &opaque{kind: opaqueKind(n.File, head), stored: n.Data}
	var m model
	var own *sheet
	var ownErr error
	if o.kind == bmarMagic {
		m = walkBMAR(n.Data)
	} else if hasSheetMagic(head) {
		own, ownErr = readSheet(n.Data)
	}
	passedOver := m.compressed
	if own != nil {
		o.kind, passedOver = sheetKind, own.own
	}
	if len(m.compressed) > 0 {
		o.unread = archive.Unsupported("the BMAR has %s marked as compressed, in a way that is not known", human.Count(len(m.compressed), "body"))
	}
	if own != nil && ownErr == nil {
		o.palettes = own.changeablePalettes()
	}
	if err := o.findBTX(passedOver, m.textures); err != nil || len(o.entries)+len(o.palettes) == 0 && o.unread == nil {
		return nil, err
	}
	o.textures = len(o.entries)
	if own != nil && ownErr == nil && own.hasTexture() {
		o.add("pixels", extent{own.start, own.dataSize})
	}
	for _, palette := range o.palettes {
		o.add(fmt.Sprint("palette ", palette.numbers[0]), palette.extent)
	}
	return o, nil
}

func (o *opaque) add(name string, at extent) {
	o.starts, o.entries = append(o.starts, at.start), append(o.entries, archive.Entry{Name: name, Size: at.size})
}

func (o *opaque) firstPalette() int { return len(o.entries) - len(o.palettes) }

// isSheetPart reports whether n is a sheet's pixels or palette. Any magic number in those is a coincidence.
func isSheetPart(n *archive.Node) bool {
	o, inOpaque := parentOf[*opaque](n)
	return inOpaque && n.Index >= o.textures
}

func isPalette(n *archive.Node) bool {
	o, inOpaque := parentOf[*opaque](n)
	return inOpaque && n.Index >= o.firstPalette()
}

// findBTX searches for btx outside of passedOver. listed has the offsets at which a table says that one starts.
func (o *opaque) findBTX(passedOver []extent, listed map[int64]bool) error {
	slices.SortFunc(passedOver, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	var start int64
	for _, next := range append(passedOver, extent{start: o.stored.Size()}) {
		between := span(o.stored, start, max(next.start, start))
		err := search(between, btxMagic, func(at int64) (skip int64) {
			entry := embeddedBTX(from(between, at), listed[start+at])
			if entry.Size > 0 && len(o.entries) <= archive.MaxEntries {
				o.starts, o.entries = append(o.starts, start+at), append(o.entries, entry)
			}
			return entry.Size
		})
		if err != nil {
			return err
		}
		start = max(start, next.start+next.size)
	}
	if len(o.entries) == 0 {
		return nil
	}
	return errors.Join(archive.CheckEntryCount(int64(len(o.entries))), o.dropWrapped())
}

func opaqueKind(file string, head []byte) string {
	switch {
	case hasMagic(head, bmarMagic):
		return bmarMagic
	case hasMagic(head, efxMagic):
		return "EFX"
	case hasMagic(head, "\x00\x00\x00\x00"):
		return "untagged archive"
	case extension(file) == ".fnt" || strings.Contains(strings.ToLower(file), "font"):
		return "font" // its magic is not known
	}
	return "unknown container"
}

// embeddedBTX returns the entry for a btx at the start of data, or an empty one for a false match. If the header is
// valid but the pixels are unsupported, the entry covers only the header, so that Scan reports it.
func embeddedBTX(data archive.Blob, listed bool) archive.Entry {
	head, err := data.Read(0, btxHeaderSize)
	if err != nil || !listed && (u16(head, btxVersion) > btxLatest || !slices.Contains([]int64{btxHeaderSize, btxOldHeader}, u32(head, btxNameStart))) {
		return archive.Entry{}
	}
	t, err := readBTX(data)
	switch {
	case err == nil && (listed || t.pitchFits()):
		return archive.Entry{Name: t.shownName(), Size: t.end()}
	case errors.Is(err, errors.ErrUnsupported) && int(head[btxFormat]) < len(btxFormats) && (t.old() || t.start == t.ruleStart()) && t.start <= data.Size():
		return archive.Entry{Name: t.shownName(), Size: t.start}
	case listed:
		return archive.Entry{Name: t.shownName(), Size: btxHeaderSize}
	}
	return archive.Entry{}
}

// dropWrapped removes matches inside an ashg or a zip member, whose uncompressed bytes can look like a whole btx.
// Overwriting them would break the stream or its checksum.
func (o *opaque) dropWrapped() error {
	for _, magic := range []string{ashgMagic, zipbox.LocalMagic} {
		err := search(o.stored, magic, func(at int64) (skip int64) {
			size := wrappedSize(from(o.stored, at))
			first, _ := slices.BinarySearch(o.starts, at)
			if first > 0 && at < o.starts[first-1]+o.entries[first-1].Size {
				return 0 // the magic is part of a texture's pixels
			}
			for i := first; i < len(o.starts) && o.starts[i] < at+size; i++ {
				o.entries[i].Size = 0
			}
			return size
		})
		if err != nil {
			return err
		}
	}
	kept := 0
	for i, entry := range o.entries {
		if entry.Size > 0 {
			o.starts[kept], o.entries[kept] = o.starts[i], entry
			kept++
		}
	}
	o.starts, o.entries = o.starts[:kept], o.entries[:kept]
	return nil
}

// wrappedSize returns the length of a plausible ashg or zip member at the start of data, or 0.
func wrappedSize(data archive.Blob) (size int64) {
	head, err := data.Read(0, zipbox.LocalSize)
	switch {
	case err != nil:
	case hasMagic(head, ashgMagic) && head[ashgVersion] <= ashgCompressed:
		size = u32(head, ashgStoredSize)
	case hasMagic(head, zipbox.LocalMagic):
		size = zipbox.LocalSize + int64(u16(head, 26)+u16(head, 28)) + u32(head, zipLocalSums+4)
	}
	if size > data.Size() {
		return 0
	}
	return size
}

// searchWindow is how much of a file is held in memory during a search.
const searchWindow = 1 << 20

// search calls found at each occurrence of magic, and continues after the number of bytes that it returns.
func search(data archive.Blob, magic string, found func(at int64) (skip int64)) error {
	width := int64(len(magic))
	for at := int64(0); at+width <= data.Size(); {
		start, end := at, min(at+searchWindow, data.Size())
		window, err := span(data, start, end).Bytes()
		if err != nil {
			return err
		}
		for at+width <= end {
			i := bytes.Index(window[at-start:], []byte(magic))
			if i < 0 {
				at = end - width + 1
				break
			}
			at += int64(i)
			at += max(found(at), width)
		}
	}
	return nil
}

func (o *opaque) Kind() string             { return o.kind }
func (o *opaque) Entries() []archive.Entry { return o.entries }

func (o *opaque) Open(index int) (archive.Blob, error) {
	return o.stored.Slice(o.starts[index], o.entries[index].Size)
}

// inStoredOrder returns the entries' indexes, sorted by offset.
func (o *opaque) inStoredOrder() []int {
	return archive.StoredOrder(len(o.starts), func(a, b int) int { return cmp.Compare(o.starts[a], o.starts[b]) })
}

// Rest implements archive.Partial.
func (o *opaque) Rest() (between []archive.Blob) {
	var done int64
	for _, index := range o.inStoredOrder() {
		between, done = append(between, span(o.stored, done, o.starts[index])), o.starts[index]+o.entries[index].Size
	}
	return append(between, from(o.stored, done))
}

func (o *opaque) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	var parts []archive.Blob
	between := o.Rest()
	for i, index := range o.inStoredOrder() {
		start, size := o.starts[index], o.entries[index].Size
		data, ok := changed[index]
		if !ok {
			data = span(o.stored, start, start+size)
		}
		if data.Size() != size {
			return fmt.Errorf("entry %d must stay %d bytes, not %d: this %s cannot be rebuilt", index, size, data.Size(), o.kind)
		}
		parts = append(parts, between[i], data)
	}
	return archive.WriteAll(w, append(parts, between[len(between)-1])...)
}
