package reborn

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/surface"
)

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
