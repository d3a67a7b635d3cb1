package reborn

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Offsets in a sprite sheet. Those stored in the image's header count from sheetImage.
const (
	sheetImage         = 0x10
	sheetTextureOffset = 0x14
	sheetPaletteBase   = 0x18
	sheetPaletteTable  = 0x1C
	sheetPaletteCount  = 0x20
	sheetTexture       = 0x30
	sheetDataSize      = 0x34
	sheetDataOffset    = 0x38
	sheetWidth         = 0x44
	sheetHeight        = 0x46
	sheetBits          = 0x48
	sheetPixels        = 0x60

	maxPalettes = 4096
)

// errNoSheet is for data that only starts like a sheet, as untagged archives can.
var errNoSheet = errors.New("it is not a sprite sheet")

func hasSheetMagic(head []byte) bool {
	return len(head) >= sheetImage && u32(head, 0) == 0 && hasMagic(head[8:], "\x01\x00\x10\x00\x03\x00\x00\x00")
}

// sheet is an indexed image with its own palettes, if any. A bank has palettes alone.
type sheet struct {
	desc     surface.Desc // zero in a bank
	dataSize int64
	palettes [][]byte // RGBA
}

func (s *sheet) hasTexture() bool { return s.desc.Format != 0 }

func (s *sheet) rowBytes() int {
	if s.desc.Format == surface.P4 {
		return (s.desc.Width + 1) / 2
	}
	return s.desc.Width
}

func (s *sheet) pixelBytes() int { return s.rowBytes() * s.desc.Height }

func readSheet(data archive.Blob) (*sheet, error) {
	head, err := data.Head(sheetPixels)
	if err != nil {
		return nil, err
	}
	if len(head) < sheetTexture || !hasSheetMagic(head) || u32(head, sheetTextureOffset) != sheetTexture-sheetImage {
		return nil, errNoSheet
	}
	s := new(sheet)
	if u32(head, sheetPaletteBase) == u32(head, sheetTextureOffset) {
		if s.readPalettes(data, head) != nil || len(s.palettes) == 0 {
			return nil, errNoSheet
		}
		return s, nil
	}
	if len(head) < sheetPixels || u32(head, sheetDataOffset) != sheetPixels-sheetTexture {
		return nil, errNoSheet
	}
	s.desc = surface.Desc{Format: surface.P8, Width: u16(head, sheetWidth), Height: u16(head, sheetHeight), Depth: 1, Mips: 1}
	if bits := u16(head, sheetBits); bits == 4 {
		s.desc.Format = surface.P4
	} else if bits != 8 {
		return nil, errNoSheet
	}
	if err := s.desc.Validate(); err != nil {
		return nil, fmt.Errorf("sprite sheet: %w", err)
	}
	if s.dataSize = u32(head, sheetDataSize); s.dataSize < int64(s.pixelBytes()) {
		return nil, fmt.Errorf("the sprite sheet states %d bytes of pixels, and %s takes %d", s.dataSize, s.desc, s.pixelBytes())
	}
	if _, err := data.Slice(sheetPixels, s.dataSize); err != nil {
		return nil, fmt.Errorf("the sprite sheet's pixels are %w", err)
	}
	return s, s.readPalettes(data, head)
}

func (s *sheet) readPalettes(data archive.Blob, head []byte) error {
	count := u32(head, sheetPaletteCount)
	if count == 0 {
		return nil
	} else if count > maxPalettes {
		return fmt.Errorf("%d palettes are past the limit of %d in one sprite sheet", count, maxPalettes)
	}
	table, err := data.Read(sheetImage+u32(head, sheetPaletteTable), 4*count)
	if err != nil {
		return fmt.Errorf("the sprite sheet's palette table is %w", err)
	}
	for i := range int(count) {
		colours, err := readPalette(data, sheetImage+u32(head, sheetPaletteBase)+u32(table, 4*i))
		if err != nil {
			return fmt.Errorf("the sprite sheet's palette %d: %w", i, err)
		}
		s.palettes = append(s.palettes, colours)
	}
	return nil
}

func readPalette(data archive.Blob, at int64) ([]byte, error) {
	head, err := data.Read(at, 16)
	if err != nil {
		return nil, err
	}
	size := u32(head, 4)
	if size%4 != 0 || size < 4*16 || size > 4*256 {
		return nil, fmt.Errorf("%d bytes are not 16 to 256 colours", size)
	}
	return data.Read(at+u32(head, 8), size)
}

// pixels returns one slot in each byte, without palettes.
func (s *sheet) pixels(data []byte) *surface.Surface {
	stored := slices.Clip(data[sheetPixels:][:s.pixelBytes()])
	if s.desc.Format == surface.P8 {
		return &surface.Surface{Desc: s.desc, Data: stored}
	}
	slots := make([]byte, 0, s.desc.Bytes())
	for row := range slices.Chunk(stored, s.rowBytes()) {
		for x := range s.desc.Width {
			slots = append(slots, row[x/2]>>(x%2*4)&15)
		}
	}
	return &surface.Surface{Desc: s.desc, Data: slots}
}

// rewrite returns data, the sheet with this header, with other slots and all else as it is.
func (s *sheet) rewrite(data []byte, slots *surface.Surface) ([]byte, error) {
	out := bytes.Clone(data)
	if s.desc.Format == surface.P8 {
		copy(out[sheetPixels:], slots.Data)
		return out, nil
	}
	for i, slot := range slots.Data {
		x, y := i%s.desc.Width, i/s.desc.Width
		if slot > 15 {
			return nil, fmt.Errorf("the pixel at %d, %d uses slot %d, and a 4-bit sheet has 0 to 15", x, y, slot)
		}
		pair, shift := &out[sheetPixels+y*s.rowBytes()+x/2], x%2*4
		*pair = *pair&^(15<<shift) | slot<<shift
	}
	return out, nil
}

// prove checks that the writer makes data again from its own slots, and names the field where not.
func (s *sheet) prove(data []byte) error {
	if size := int64(s.pixelBytes()); s.dataSize > roundUp(size, 16) {
		return fmt.Errorf("its data size is %d, and plain rows take %d", s.dataSize, size)
	}
	if base := sheetImage + u32(data, sheetPaletteBase); len(s.palettes) > 0 && base < int64(sheetPixels+s.pixelBytes()) {
		return fmt.Errorf("its palette base is at byte %d, and its pixels run to %d", base, sheetPixels+s.pixelBytes())
	}
	again, err := s.rewrite(data, s.pixels(data))
	if err == nil && !bytes.Equal(again, data) {
		err = errors.New("the writer does not reproduce its pixel bytes")
	}
	return err
}

// slotCount returns how many slots the sheet's pixels can name.
func (s *sheet) slotCount() int {
	if s.desc.Format == surface.P4 {
		return 16
	}
	return 256
}

// colours converts stored palettes, up to the last slot that the sheet can name.
func (s *sheet) colours(stored [][]byte) []surface.Palette {
	palettes := make([]surface.Palette, len(stored))
	for i, raw := range stored {
		for c := range slices.Chunk(raw[:min(len(raw), 4*s.slotCount())], 4) {
			palettes[i] = append(palettes[i], color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
		}
	}
	return palettes
}
