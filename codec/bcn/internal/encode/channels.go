package encode

import "texsmith/codec/surface"

// addChannels takes a block of BC4 or BC5. They store red, and then green, as BC3 stores alpha.
func (e *Encoder) addChannels(block Block, varying, every uint32) {
	for channel := range e.job.Format.BlockBytes() / 8 {
		if byte(varying>>(8*channel)) == 0 {
			e.putAlpha(block.Out, solidChannel(byte(every>>(8*channel))))
		} else {
			e.enqueue(channel, block)
		}
		block.Out += 8
	}
}

func solidChannel(value byte) uint64 { return uint64(value) * 0x101 }

func (e *Encoder) putAlpha(out int, packed uint64) {
	if e.job.Format == surface.BC4S || e.job.Format == surface.BC5S {
		packed = signed(packed)
	}
	e.put(out, packed)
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
