package reborn

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

const (
	btxMagic      = "btx\x00"
	btxHeaderSize = 0x34
	btxOldHeader  = 0x30 // of versions 0x101 and 0x102
	btxLatest     = 0x103
	maxBTXName    = 1024
)

// Offsets in the header.
const (
	btxVersion    = 0x04
	btxWidth      = 0x08
	btxHeight     = 0x0A
	btxPitch      = 0x0C
	btxFormat     = 0x10
	btxTiling     = 0x11
	btxExtraMips  = 0x12
	btxPixelStart = 0x18
	btxPixelsEnd  = 0x20 // rounded up to 64
	btxNameStart  = 0x24
	btxDepth      = 0x28
	btxZeroWord   = 0x2C
)

// Tilings.
const (
	tilingRows  = 0
	tilingTegra = 3
)

// btx is a texture's header, and how its pixels are laid out.
type btx struct {
	header [btxHeaderSize]byte
	name   string
	// desc has the levels that can be read, which may be fewer than the header states.
	desc  surface.Desc
	start int64 // of the pixels
	pitch int   // of level 0, as used for reading
}

func (t *btx) field16(at int) int   { return u16(t.header[:], at) }
func (t *btx) field32(at int) int64 { return u32(t.header[:], at) }
func (t *btx) statedMips() int      { return int(t.header[btxExtraMips]) + 1 }
func (t *btx) tiled() bool          { return t.header[btxTiling] == tilingTegra }
func (t *btx) hasTiledMips() bool   { return t.tiled() && t.statedMips() > 1 }

// old reports whether the header is of the older version. Its field at 0x20 follows no known rule, and those from 0x28
// on are unknown.
func (t *btx) old() bool {
	return t.field16(btxVersion) < btxLatest && t.field32(btxNameStart) == btxOldHeader
}

// pitchFits reports whether the header's row pitch is valid for its version.
func (t *btx) pitchFits() bool {
	stated, rule := t.field32(btxPitch), rowPitch(t.desc.Format, t.desc.Width)
	return stated == int64(rule) || t.old() && stated < int64(rule) && stated == int64(t.pitch)
}

// ruleStart returns the offset at which the pixels normally start.
func (t *btx) ruleStart() int64 { return roundUp(t.field32(btxZeroWord)+4, 16) }

// readBTX reads the header at the start of data, and checks that the pixels are all there. On error the result still has
// the name, if that was readable.
func readBTX(data archive.Blob) (*btx, error) {
	t := new(btx)
	head, err := data.Read(0, btxHeaderSize)
	if err != nil {
		return t, fmt.Errorf("the btx's header is %w", err)
	}
	t.header, t.start = [btxHeaderSize]byte(head), u32(head, btxPixelStart)
	nameErr := t.readName(data)
	if version := t.field16(btxVersion); version > btxLatest {
		return t, archive.Unsupported("btx version %#x is newer than the game's own %#x", version, btxLatest)
	}
	if nameErr != nil {
		return t, nameErr
	}
	if err := t.describe(); err != nil {
		return t, err
	}
	// Use the header's pitch if it is plausible, and otherwise the computed one.
	t.pitch = int(t.field32(btxPitch))
	if t.pitch < t.desc.Format.RowBytes(t.desc.Width) || t.end() > data.Size() {
		t.pitch = rowPitch(t.desc.Format, t.desc.Width)
	}
	if t.end() > data.Size() {
		return t, fmt.Errorf("cut short: the pixels of %s end at byte %d, and there are %d", t.desc, t.end(), data.Size())
	}
	return t, nil
}

func (t *btx) readName(data archive.Blob) error {
	at := t.field32(btxNameStart)
	if at < btxOldHeader || at >= t.start {
		return fmt.Errorf("the btx's name at offset %d does not lie between its header and its pixels at %d", at, t.start)
	}
	room, err := data.Read(at, min(t.start-at, maxBTXName+1))
	if err != nil {
		return fmt.Errorf("the btx's name is %w", err)
	}
	name, _, ended := bytes.Cut(room, []byte{0})
	if !ended {
		return fmt.Errorf("the btx's name has no end within %d bytes", len(room))
	}
	t.name = string(name)
	return nil
}

// shownName returns the name as valid UTF-8. The stored name may be in any encoding.
func (t *btx) shownName() string { return strings.ToValidUTF8(t.name, "\uFFFD") }

func (t *btx) describe() error {
	code, tiling := t.header[btxFormat], t.header[btxTiling]
	d := surface.Desc{Width: t.field16(btxWidth), Height: t.field16(btxHeight), Depth: 1, Mips: 1}
	if !t.old() {
		d.Depth = max(t.field16(btxDepth), 1)
	}
	if int(code) < len(btxFormats) {
		d.Format = btxFormats[code].format
	}
	if d.Depth > 1 {
		d.Kind = surface.Volume
	}
	switch {
	case d.Format == 0:
		return archive.Unsupported("btx format %s is not read, since its layout is not known", formatName(code))
	case tiling != tilingRows && tiling != tilingTegra:
		return archive.Unsupported("btx tiling %d is not known; 0 (rows) and 3 (Tegra) are read", tiling)
	case t.tiled() && d.Depth > 1:
		return archive.Unsupported("how a tiled btx stores its %d slices is not known", d.Depth)
	case !t.tiled():
		// The chain ends when the smaller side reaches 1.
		d.Mips = min(t.statedMips(), bits.Len(uint(min(d.Width, d.Height))))
	}
	t.desc = d
	return d.Validate()
}

// btxLevel is the stored layout of one mip. Rows are rows of blocks, counted over all slices of a volume.
type btxLevel struct{ rowBytes, pitch, rows, size int }

func (t *btx) level(mip int) btxLevel {
	width, height, depth := t.desc.Level(mip)
	l := btxLevel{rowBytes: t.desc.Format.RowBytes(width), pitch: t.pitch, rows: t.desc.Format.Blocks(height) * depth}
	if mip > 0 {
		l.pitch = rowPitch(t.desc.Format, width)
	}
	l.size = l.pitch * l.rows
	if t.tiled() {
		l.size = tile.TegraSize(l.rowBytes, l.rows)
	}
	return l
}

// end returns where the pixels end.
func (t *btx) end() int64 {
	end := t.start
	for mip := range t.desc.Mips {
		end += int64(t.level(mip).size)
	}
	return end
}

// pixels returns the levels without tiling or padding. If they are already stored that way, it shares data's memory.
func (t *btx) pixels(data []byte) *surface.Surface {
	stored := data[t.start:t.end():t.end()]
	if !t.tiled() && len(stored) == t.desc.Bytes() {
		return &surface.Surface{Desc: t.desc, Data: stored}
	}
	s := &surface.Surface{Desc: t.desc, Data: make([]byte, t.desc.Bytes())}
	for mip := range t.desc.Mips {
		l, plain := t.level(mip), s.LevelData(0, mip)
		if t.tiled() {
			tile.FromTegra(plain, stored, l.rowBytes, l.rows)
		} else {
			tile.CopyRows(plain, l.rowBytes, stored, l.pitch)
		}
		stored = stored[l.size:]
	}
	return s
}

// btxFormatCode is one value of the header's format byte.
type btxFormatCode struct {
	name string
	// format is zero if the name leaves the layout ambiguous, such as the order of packed bits.
	format surface.Format
}

var btxFormats = [...]btxFormatCode{
	{"R8G8B8A8", surface.RGBA}, {"R8G8B8", surface.RGB}, {"R5G6B5", 0}, {"R5G5B5A1", 0}, {"R4G4B4A4", 0}, {"P8", 0}, {"P4", 0},
	7: {"BC1", surface.BC1}, {"BC2", surface.BC2}, {"BC3", surface.BC3}, {"BC4", surface.BC4}, {"BC5", surface.BC5}, {"BC6H", surface.BC6H},
	13: {"BC7", surface.BC7}, {"D24S8", 0}, {"D15S1", 0},
	16: {"L8", surface.L8}, {"A8", surface.A8}, {"L4A4", 0}, {"L8A8", surface.L8A8},
	20: {"YUV", 0}, {"PVRTII_4", 0}, {"PVRTII_2", 0}, {"U16U16", 0}, {"F16F16", surface.RG16F}, {"F32", surface.R32F}, {"RGBA_U32U32", 0},
	27: {"R16G16B16A16F", surface.RGBA16F}, {"R32G32B32A32F", surface.RGBA32F}, {"D32F", 0}, {"R10G10B10A2", 0}, {"R11G11B10", 0},
	32: {"R16_UNorm", surface.R16}, {"R16F", surface.R16F},
	34: {"B8G8R8A8", surface.BGRA}, {"A8R8G8B8", surface.ARGB}, {"A8B8G8R8", surface.ABGR}, {"B8G8R8", surface.BGR},
	38: {"B5G6R5", surface.B5G6R5}, {"B5G5R5A1", surface.B5G5R5A1}, {"B4G4G4A4", 0},
}

var (
	shippedFormats = []surface.Format{surface.RGBA, surface.BC1, surface.BC7}
	// offeredFormats are those that the game loads, but for BC6H: a picture would be made linear for that, and none that ships is.
	offeredFormats = []surface.Format{surface.BC7, surface.BC1, surface.RGBA, surface.BC3, surface.BC2, surface.BGRA}
)

func knownToLoad(format surface.Format) bool {
	return format == surface.BC6H || slices.Contains(offeredFormats, format)
}

// formatName returns, for example, "13 (BC7)".
func formatName(code byte) string {
	if int(code) >= len(btxFormats) {
		return fmt.Sprintf("%d (unnamed)", code)
	}
	return fmt.Sprintf("%d (%s)", code, btxFormats[code].name)
}

func formatCode(format surface.Format) (byte, error) {
	code := slices.IndexFunc(btxFormats[:], func(c btxFormatCode) bool { return c.format == format })
	if code < 0 {
		return 0, fmt.Errorf("a btx cannot hold %s", format)
	}
	return byte(code), nil
}

// rowPitch returns the usual pitch: rows of blocks are unpadded, and rows of pixels are padded to 16 bytes.
func rowPitch(format surface.Format, width int) int {
	if format.Compressed() {
		return format.RowBytes(width)
	}
	return roundUp(format.RowBytes(width), 16)
}
