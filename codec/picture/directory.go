package picture

import "encoding/binary"

// The TIFF tags that matter here. Exif data is a TIFF directory too.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagOrientation     = 274
	tagSamplesPerPixel = 277
	tagPlanar          = 284
	tagPredictor       = 317
	tagTileWidth       = 322
	tagExtraSamples    = 338
	tagSampleFormat    = 339
)

// directory is a TIFF's first list of tags. Its entries are parts of the file's bytes.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	entries map[uint16][]byte
}

const entryBytes, typeShort, typeLong = 12, 3, 4

// readDirectory returns as much as is there.
func readDirectory(file []byte) directory {
	d := directory{file, binary.LittleEndian, map[uint16][]byte{}}
	if len(file) < 8 {
		return d
	}
	if file[0] == 'M' {
		d.order = binary.BigEndian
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

// value returns a tag's first number, or 0 where there is none.
func (d directory) value(tag uint16) int {
	entry := d.entries[tag]
	if entry == nil {
		return 0
	}
	kind, count, field := d.order.Uint16(entry[2:]), d.order.Uint32(entry[4:]), entry[8:]
	switch offset := int(d.order.Uint32(field)); {
	case kind == typeShort && count <= 2:
		return int(d.order.Uint16(field))
	case kind == typeShort && offset+2 <= len(d.file):
		return int(d.order.Uint16(d.file[offset:]))
	case kind == typeLong && count == 1:
		return offset
	}
	return 0
}

// set gives a tag, if the file has it, one number.
func (d directory) set(tag uint16, value int) {
	if entry := d.entries[tag]; entry != nil {
		d.order.PutUint16(entry[2:], typeLong)
		d.order.PutUint32(entry[4:], 1)
		d.order.PutUint32(entry[8:], uint32(value))
	}
}
