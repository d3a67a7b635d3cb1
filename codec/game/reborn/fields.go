package reborn

import (
	"fmt"
	"slices"
	"strconv"

	"texsmith/codec/game"
)

// headerField is a field at a fixed offset, with the function that formats it.
type headerField struct {
	at, size int
	name     string
	show     func(raw []byte) string
}

func (f headerField) text(header []byte) string { return f.show(header[f.at:][:f.size]) }

func number(raw []byte) (n uint64) {
	for i, b := range raw {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func inDecimal(raw []byte) string { return strconv.FormatUint(number(raw), 10) }
func inHex(raw []byte) string     { return fmt.Sprintf("%#x", number(raw)) }
func asBytes(raw []byte) string   { return fmt.Sprintf("% x", raw) }

var btxFields = []headerField{
	{0, 4, "magic", asBytes},
	{btxVersion, 2, "version", inHex},
	{0x06, 2, "reserved bytes", asBytes},
	{btxWidth, 2, "width", inDecimal},
	{btxHeight, 2, "height", inDecimal},
	{btxPitch, 4, "row pitch", inDecimal},
	{btxFormat, 1, "format", func(raw []byte) string { return formatName(raw[0]) }},
	{btxTiling, 1, "tiling", inDecimal},
	{btxExtraMips, 1, "mip count", func(raw []byte) string { return strconv.Itoa(int(raw[0]) + 1) }},
	{0x13, 4, "sampler", asBytes},
	{0x17, 1, "flags", inHex},
	{btxPixelStart, 4, "pixel offset", inHex},
	{0x1C, 4, "unknown bytes", asBytes},
	{btxPixelsEnd, 4, "end offset", inHex},
	{btxNameStart, 4, "name offset", inHex},
	{btxDepth, 2, "depth", inDecimal},
	{0x2A, 2, "reserved bytes", asBytes},
	{btxZeroWord, 4, "zero word offset", inHex},
	{0x30, 4, "reserved word", inHex},
}

var sheetFields = []headerField{
	{0x04, 4, "file size", inDecimal},
	{0x08, 8, "tag", asBytes},
	{sheetImage, 4, "image size", inDecimal},
	{sheetTextureOffset, 4, "texture offset", inHex},
	{sheetPaletteBase, 4, "palette base", inHex},
	{sheetPaletteTable, 4, "palette table", inHex},
	{sheetPaletteCount, 4, "palette count", inDecimal},
	{0x24, 4, "frame width", inDecimal},
	{0x28, 4, "frame height", inDecimal},
	{sheetTexture, 4, "texture size", inDecimal},
	{sheetDataSize, 4, "data size", inDecimal},
	{sheetDataOffset, 4, "data offset", inHex},
	{sheetWidth, 2, "width", inDecimal},
	{sheetHeight, 2, "height", inDecimal},
	{sheetBits, 2, "bits", inDecimal},
}

// Fields returns the header of a btx or a sprite sheet.
func (Game) Fields(files game.Files, c game.Copy) ([]game.Field, error) {
	leaf, err := findLeaf(files, c)
	if err != nil {
		return nil, err
	}
	var fields []game.Field
	for _, field := range leaf.headerFields() {
		fields = append(fields, game.Field{Offset: field.at, Name: field.name, Value: field.text(leaf.data)})
	}
	if t := leaf.btx; t != nil {
		fields = append(fields, game.Field{Offset: int(t.field32(btxNameStart)), Name: "name", Value: strconv.QuoteToGraphic(t.name)})
	}
	return fields, nil
}

func (l *leaf) headerFields() []headerField {
	before := func(end int64) []headerField {
		return slices.DeleteFunc(slices.Clone(btxFields), func(f headerField) bool { return int64(f.at) >= end })
	}
	switch {
	case l.sheet != nil:
		return sheetFields
	case l.btx == nil:
		return nil
	case l.btx.old():
		return append(before(btxDepth), headerField{btxDepth, btxOldHeader - btxDepth, "unknown bytes", asBytes})
	}
	return before(l.btx.field32(btxNameStart))
}
