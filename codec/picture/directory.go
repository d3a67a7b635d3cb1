package picture

import (
	"bytes"
	"encoding/binary"
	"io"
)

// The TIFF tags that matter here. Exif data is a TIFF directory too.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagPlanar          = 284
	tagFax3Options     = 292
	tagPredictor       = 317
	tagColourMap       = 320
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileBytes       = 325
	tagExtraSamples    = 338
	tagSampleFormat    = 339
	tagProfile         = 34675
)

// directory is a TIFF's first list of tags. Its entries are parts of the file's bytes.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	entries map[uint16][]byte
	skipped int // bytes between the header and the directory that file leaves out
}

const tiffHeaderBytes, entryBytes = 8, 12

// numberBytes gives the size of each type of unsigned number.
var numberBytes = map[uint16]int{1: 1, 3: 2, 4: 4}

// readDirectory parses the first directory, or as much of it as the file holds.
func readDirectory(file []byte) directory {
	d := directory{file: file, order: le, entries: map[uint16][]byte{}}
	if len(file) < tiffHeaderBytes {
		return d
	}
	if file[0] == 'M' {
		d.order = be
	}
	start := int(d.order.Uint32(file[4:]))
	if start+2 > len(file) {
		return d
	}
	list := file[start+2:]
	for i := range min(int(d.order.Uint16(file[start:])), len(list)/entryBytes) {
		entry := list[i*entryBytes:][:entryBytes]
		d.entries[d.order.Uint16(entry)] = entry
	}
	return d
}

// directoryStart returns the offset of the first directory, given a TIFF's header.
func directoryStart(head []byte) int { return int(readDirectory(head).order.Uint32(head[4:])) }

// directoryFrom reads a directory from r. Of the values that its tags point to, it has those that follow closely, where editors put them.
// If r ends early, it returns the complete tags together with the error.
func directoryFrom(r io.Reader, head []byte) (directory, error) {
	order := readDirectory(head).order
	file := make([]byte, tiffHeaderBytes+2) // a TIFF whose directory directly follows its header
	copy(file, head[:4])
	order.PutUint32(file[4:], tiffHeaderBytes)
	if _, err := io.ReadFull(r, file[tiffHeaderBytes:]); err != nil {
		return directory{}, err
	}
	const closely = 4096
	listBytes := entryBytes * int(order.Uint16(file[tiffHeaderBytes:]))
	rest := make([]byte, listBytes+closely)
	n, err := io.ReadFull(r, rest)
	if n >= listBytes {
		err = nil
	}
	d := readDirectory(append(file, rest[:n]...))
	d.skipped = directoryStart(head) - tiffHeaderBytes
	return d, err
}

// pointedTo returns the file from the offset in an entry on.
func (d directory) pointedTo(entry []byte) []byte {
	at := int(d.order.Uint32(entry[8:])) - d.skipped
	if at < tiffHeaderBytes {
		return nil
	}
	return d.file[min(at, len(d.file)):]
}

// values returns a tag's first numbers: as many as it has and the file holds, up to most.
func (d directory) values(tag uint16, most int) []int {
	entry := d.entries[tag]
	if entry == nil {
		return nil
	}
	size, count, stored := numberBytes[d.order.Uint16(entry[2:])], int(d.order.Uint32(entry[4:])), entry[8:]
	if size == 0 {
		return nil
	}
	if size*count > len(stored) {
		stored = d.pointedTo(entry)
	}
	numbers := make([]int, min(count, most, len(stored)/size))
	for i := range numbers {
		switch size {
		case 1:
			numbers[i] = int(stored[i])
		case 2:
			numbers[i] = int(d.order.Uint16(stored[2*i:]))
		default:
			numbers[i] = int(d.order.Uint32(stored[4*i:]))
		}
	}
	return numbers
}

// blob returns a copy of as many of a tag's bytes as the file holds, or nil. There must be too many for the entry itself.
func (d directory) blob(tag uint16) []byte {
	entry := d.entries[tag]
	if entry == nil {
		return nil
	}
	stored := d.pointedTo(entry)
	return append([]byte(nil), stored[:min(int(d.order.Uint32(entry[4:])), len(stored))]...)
}

// value returns a tag's first number, or 0 where there is none.
func (d directory) value(tag uint16) int { return append(d.values(tag, 1), 0)[0] }

// exifPrefix starts Exif data in a JPEG. Some programs put it into other files too.
const exifPrefix = "Exif\x00\x00"

func exifOrientation(exif []byte) int {
	return readDirectory(bytes.TrimPrefix(exif, []byte(exifPrefix))).value(tagOrientation)
}
