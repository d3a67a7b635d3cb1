package encode

import (
	"encoding/binary"

	"texsmith/codec/surface"
)

// addChannels takes a block of BC4 or BC5. They store red, and then green, as BC3 stores alpha.
func (e *Encoder) addChannels(out []byte, block *Block, varying uint32) {
	moved := Block{Inside: block.Inside}
	for channel := range e.format.BlockBytes() / 8 {
		for at := 0; at < len(block.Pixels); at += 4 {
			moved.Pixels[at+3] = block.Pixels[at+channel]
		}
		e.addAlpha(out[8*channel:], &moved, byte(varying>>(8*channel)) != 0)
	}
}

// addAlpha takes the alpha half of a BC3 block.
func (e *Encoder) addAlpha(out []byte, block *Block, varies bool) {
	if varies {
		e.enqueue(alphaBatch, out, &block.Pixels, block.Inside, 0)
		return
	}
	e.putAlpha(out, uint64(block.Pixels.Pixel(0)>>24)*0x101)
}

func (e *Encoder) putAlpha(out []byte, packed uint64) {
	if e.format == surface.BC4S || e.format == surface.BC5S {
		packed = signed(packed)
	}
	binary.LittleEndian.PutUint64(out, packed)
}

// signed moves a line's ends from 0..255 to -127..127. There is one value fewer, so 127 and 128 both become zero.
func signed(packed uint64) uint64 {
	end := func(value byte) int8 { return int8((int(value)*254+127)/255 - 127) }
	first, second, codes := end(byte(packed)), end(byte(packed>>8)), packed>>16
	if first == second && byte(packed) > byte(packed>>8) {
		codes = 0 // equal ends make the other kind of block, whose last codes mean -1 and 1
	}
	return uint64(uint8(first)) | uint64(uint8(second))<<8 | codes<<16
}
