package reborn

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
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
	sheetBlockWidth    = 0x40
	sheetBlockHeight   = 0x42
	sheetWidth         = 0x44
	sheetHeight        = 0x46
	sheetBits          = 0x48
	sheetBlocks        = 0x50 // where the PSP's form has its pixels
	sheetPixels        = 0x60

	maxPalettes = 4096
)

// errNoSheet is for data that starts like a sheet but is not one, as untagged archives can.
var errNoSheet = errors.New("it is not a sprite sheet")

func hasSheetMagic(head []byte) bool {
	return len(head) >= sheetImage && u32(head, 0) == 0 && hasMagic(head[8:], "\x01\x00\x10\x00\x03\x00\x00\x00")
}

// sheet is an indexed image, with or without its own palettes. A bank is a sheet with only palettes.
type sheet struct {
	desc     surface.Desc // zero in a bank
	start    int64        // of the pixels
	dataSize int64
	block    image.Point // zero for plain rows
	palettes [][]byte    // RGBA
	// own has the extents of the pixels and the palettes, which are not searched for btx.
	own []extent
	// colourExtents has the extent of each palette's colours, and headers those of all headers and tables.
	colourExtents, headers []extent
}

func (s *sheet) hasTexture() bool { return s.desc.Format != 0 }

func (s *sheet) rowBytes() int {
	if s.desc.Format == surface.P4 {
		return (s.desc.Width + 1) / 2
	}
	return s.desc.Width
}

func (s *sheet) pixelBytes() int {
	if s.block == (image.Point{}) {
		return s.rowBytes() * s.desc.Height
	}
	slots := roundUp(s.desc.Width, s.block.X) * roundUp(s.desc.Height, s.block.Y)
	if s.desc.Format == surface.P4 {
		return (slots + 1) / 2
	}
	return slots
}

// readSheet parses a sheet. If a part is damaged or unsupported, it returns the rest together with the error.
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
	if len(head) < sheetBlocks || u32(head, sheetDataOffset) < sheetBlocks-sheetTexture {
		return nil, errNoSheet
	}
	return s, cmp.Or(s.readTexture(data, head), s.readPalettes(data, head))
}

func (s *sheet) readTexture(data archive.Blob, head []byte) error {
	s.start, s.dataSize = sheetTexture+u32(head, sheetDataOffset), u32(head, sheetDataSize)
	_, cutShort := data.Slice(s.start, s.dataSize)
	if cutShort == nil {
		s.own = append(s.own, extent{s.start, s.dataSize})
	}
	desc := surface.FlatDesc(surface.P8, u16(head, sheetWidth), u16(head, sheetHeight))
	switch bits := u16(head, sheetBits); {
	case bits != 4 && bits != 8:
		return archive.Unsupported("a sprite sheet of %d bits is not read, only of 4 and 8", bits)
	case s.start != sheetPixels && s.start != sheetBlocks:
		return archive.Unsupported("a sprite sheet with data offset %#x is not read, only with 0x20 and 0x30", s.start-sheetTexture)
	case bits == 4:
		desc.Format = surface.P4
	}
	if err := desc.Validate(); err != nil {
		return fmt.Errorf("sprite sheet: %w", err)
	}
	s.desc = desc
	if s.start == sheetBlocks {
		s.block = image.Pt(u16(head, sheetBlockWidth), u16(head, sheetBlockHeight))
		if s.block.X*s.block.Y == 0 {
			return fmt.Errorf("the sprite sheet's blocks are %d×%d", s.block.X, s.block.Y)
		}
	}
	switch {
	case s.dataSize < int64(s.pixelBytes()):
		return fmt.Errorf("the sprite sheet states %d bytes of pixels, and %s takes %d", s.dataSize, s.desc, s.pixelBytes())
	case cutShort != nil:
		return fmt.Errorf("the sprite sheet's pixels are %w", cutShort)
	}
	return nil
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
	s.headers = []extent{{0, max(s.start, sheetTexture)}, {sheetImage + u32(head, sheetPaletteTable), 4 * count}}
	for i := range int(count) {
		if err := s.readPalette(data, sheetImage+u32(head, sheetPaletteBase)+u32(table, 4*i)); err != nil {
			return fmt.Errorf("the sprite sheet's palette %d: %w", i, err)
		}
	}
	return nil
}

func (s *sheet) readPalette(data archive.Blob, at int64) error {
	head, err := data.Read(at, 16)
	if err != nil {
		return err
	}
	size := u32(head, 4)
	if size%4 != 0 || size < 4*16 || size > 4*256 {
		return fmt.Errorf("%d bytes are not 16 to 256 colours", size)
	}
	stored := extent{at + u32(head, 8), size}
	colours, err := data.Read(stored.start, size)
	if err == nil {
		s.palettes, s.own = append(s.palettes, colours), append(s.own, stored)
		s.colourExtents, s.headers = append(s.colourExtents, stored), append(s.headers, extent{at, int64(len(head))})
	}
	return err
}

// colours converts stored palettes, and drops the slots that the sheet's pixels cannot refer to.
func (s *sheet) colours(stored [][]byte) []surface.Palette {
	return collect.Map(stored, func(raw []byte) surface.Palette {
		return surface.PaletteOf(raw[:min(len(raw), 4*s.desc.Format.Slots())])
	})
}

// pixels returns one palette index per byte, without palettes.
func (s *sheet) pixels(data []byte) *surface.Surface {
	stored := slices.Clip(data[s.start:][:s.pixelBytes()])
	if s.start == sheetBlocks {
		return s.fromBlocks(stored)
	}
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

// fromBlocks reads pixels stored in blocks, left to right and then top to bottom. Each block is stored row by row.
func (s *sheet) fromBlocks(stored []byte) *surface.Surface {
	slots, across := make([]byte, 0, s.desc.Bytes()), roundUp(s.desc.Width, s.block.X)/s.block.X
	for y := range s.desc.Height {
		for x := range s.desc.Width {
			at := ((y/s.block.Y*across+x/s.block.X)*s.block.Y+y%s.block.Y)*s.block.X + x%s.block.X
			if s.desc.Format == surface.P4 {
				slots = append(slots, stored[at/2]>>(at%2*4)&15)
			} else {
				slots = append(slots, stored[at])
			}
		}
	}
	return &surface.Surface{Desc: s.desc, Data: slots}
}

// rewrite returns the sheet in data with only its pixels replaced.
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

// prove checks that rewriting the sheet with its own pixels gives the same bytes. The error names the field at fault.
func (s *sheet) prove(data []byte) error {
	if s.start == sheetBlocks {
		return errors.New("its data offset is 0x20, the PSP's form in blocks, on whose layout other tools disagree")
	}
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
