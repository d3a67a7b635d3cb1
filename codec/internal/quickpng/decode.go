package quickpng

import (
	"image"

	"texsmith/codec/inflate"
	"texsmith/codec/internal/triple"
	"texsmith/internal/memory"
)

// samplesOf has the bytes of a pixel for each colour type that is read.
var samplesOf = map[byte]int{Grey: 1, GreyAlpha: 2, RGB: 3, RGBA: 4}

// Decode returns nil for a damaged file, or a kind that it does not handle. The caller must check first that the size in
// the header is safe to allocate. The image is an NRGBA or, at 16 bits, a Gray16 or an NRGBA64.
func Decode(file []byte) image.Image {
	h, _ := ParseHeader(file) // inflated reports the error
	samples, stride := samplesOf[h.ColourType], 4*h.Width
	if h.Depth == 16 {
		stride = 2 * h.Width * deepSamples(samples)
	}
	pix, lines := inflated(file, stride)
	switch {
	case pix == nil:
		return nil
	case h.Depth == 16:
		return restoreDeep(h, pix, lines)
	case !restore(h, lines, func(y int) []byte { return pix[y*stride:][:stride] }, func(int, []byte) {}):
		return nil
	case samples < 3:
		spreadGrey(pix, samples)
	}
	return &image.NRGBA{Pix: pix, Stride: stride, Rect: image.Rect(0, 0, h.Width, h.Height)}
}

// DecodeRGB is Decode for a file of 8-bit RGB. It gives three bytes for each pixel, and nil for any other kind.
func DecodeRGB(file []byte) []byte {
	h, err := ParseHeader(file)
	if err != nil || h.ColourType != RGB || h.Depth != 8 {
		return nil
	}
	pix, lines := inflated(file, 3*h.Width)
	if pix == nil {
		return nil
	}
	if !restore(h, lines, spareRows(4*h.Width), func(y int, row []byte) { triple.Narrow(pix[y*3*h.Width:][:3*h.Width], row) }) {
		return nil
	}
	return pix
}

// overreach is how far past the last line a pixel may reach, since it is read as a whole word.
const overreach = 3

// inflated returns room for a picture's rows and its filtered lines, or nil. The lines lie at the end of the picture's own
// memory, and each row is done before the next ones need the room.
func inflated(file []byte, stride int) (pix, lines []byte) {
	h, err := ParseHeader(file)
	chunks := Chunks(file)
	if err != nil || len(chunks) == 0 {
		return nil, nil
	}
	width, height, samples := h.Width, h.Height, samplesOf[h.ColourType]
	if width == 0 || height == 0 || samples == 0 || h.Depth != 8 && h.Depth != 16 || h.Compression != 0 || h.Filter != 0 || h.Interlace != 0 {
		return nil, nil
	}
	deflated, checksum := unwrap(pixelPieces(chunks[1:]))
	lineBytes := 1 + samples*width*int(h.Depth)/8
	if deflated == nil || lineBytes > inflate.MaxRatio*len(file)/height || !intact(file, chunks) {
		return nil, nil
	}
	room := memory.Make[byte](height*max(stride, lineBytes) + paethRows*stride + overreach)
	lines = room[len(room)-overreach-height*lineBytes:]
	if exact := lines[:height*lineBytes]; inflate.DecodePieces(exact, deflated) != nil || adler(1, exact) != checksum {
		return nil, nil
	}
	return room[:height*stride], lines
}

// restore unfilters lines into rows of four bytes for each pixel. A pixel of more has the rest in a second row, which follows the
// first in what rowAt returns. It reports false for an unknown filter.
func restore(h Header, lines []byte, rowAt func(y int) []byte, done func(y int, row []byte)) bool {
	step, size, set := h.pixelBytes(), 4*h.Width, uint32(0)
	if step < 4 {
		set = 0xFF << 24 // alpha, or nothing
	}
	lineBytes, above := 1+step*h.Width, make([]byte, 2*size)
	isPaeth := func(y int) bool { return y < h.Height && lines[y*lineBytes] == filterPaeth }
	for y := 0; y < h.Height; {
		filter, count := lines[y*lineBytes], 1
		if filter > filterPaeth {
			return false
		}
		if kernels.restorePaeths != nil && isPaeth(y) && isPaeth(y+1) && isPaeth(y+2) {
			count = paethRows
		}
		for half := range (step + 3) / 4 {
			at, line := half*size, lines[y*lineBytes+1+4*half:]
			if count == 1 {
				kernels.restore[filter](rowAt(y)[at:][:size], above[at:], line, step, set)
			} else {
				kernels.restorePaeths(rowAt(y)[at:][:size], above[at:], line, step, set, &rowAt(y + 1)[at], &rowAt(y + 2)[at], lineBytes)
			}
		}
		for end := y + count; y < end; y++ {
			above = rowAt(y)
			done(y, above)
		}
	}
	return true
}

// spareRows returns a rowAt for restore that has only as many rows as that needs at once.
func spareRows(size int) func(y int) []byte {
	const kept = paethRows + 1
	rows := make([]byte, kept*size)
	return func(y int) []byte { return rows[y%kept*size:][:size] }
}

// deepSamples returns how many samples a pixel of 16 bits has in its image.
func deepSamples(stored int) int {
	if stored == 1 {
		return 1
	}
	return 4
}

// restoreDeep unfilters lines of 16-bit samples into pix.
func restoreDeep(h Header, pix, lines []byte) image.Image {
	samples, stride, bounds := samplesOf[h.ColourType], len(pix)/h.Height, image.Rect(0, 0, h.Width, h.Height)
	ok := restore(h, lines, spareRows(8*h.Width), func(y int, halves []byte) {
		row, rest := pix[y*stride:], halves[4*h.Width:]
		for x := range h.Width {
			switch first := uint64(le.Uint32(halves[4*x:])); samples {
			case 1:
				le.PutUint16(row[2*x:], uint16(first))
			case 2:
				le.PutUint64(row[8*x:], first&0xFFFF*0x1_0001_0001|first>>16<<48)
			case 3:
				le.PutUint64(row[8*x:], first|uint64(le.Uint32(rest[4*x:]))<<32|0xFFFF<<48)
			default:
				le.PutUint64(row[8*x:], first|uint64(le.Uint32(rest[4*x:]))<<32)
			}
		}
	})
	switch {
	case !ok:
		return nil
	case samples > 1:
		return &image.NRGBA64{Pix: pix, Stride: stride, Rect: bounds}
	}
	return &image.Gray16{Pix: pix, Stride: stride, Rect: bounds}
}

// pixelPieces returns the data of the IDAT chunks, or nil if another chunk affects the pixels or the order is invalid.
func pixelPieces(chunks []Chunk) (pieces [][]byte) {
	for i, c := range chunks {
		switch c.Name {
		case "IHDR", "PLTE", "tRNS":
			return nil
		case "IDAT":
			if pieces != nil && chunks[i-1].Name != "IDAT" {
				return nil
			}
			pieces = append(pieces, c.Data)
		case "IEND":
			if len(c.Data) == 0 {
				return pieces
			}
		}
	}
	return nil
}

// unwrap takes zlib's header and checksum off a stream (RFC 1950). Either may be spread over several pieces.
func unwrap(pieces [][]byte) (deflated [][]byte, checksum uint32) {
	var head [2]byte
	var tail [4]byte
	for taken := 0; taken < len(head)+len(tail); {
		if len(pieces) == 0 {
			return nil, 0
		}
		first, last := &pieces[0], &pieces[len(pieces)-1]
		switch {
		case len(*first) == 0:
			pieces = pieces[1:]
		case len(*last) == 0:
			pieces = pieces[:len(pieces)-1]
		case taken < len(head):
			head[taken], *first = (*first)[0], (*first)[1:]
			taken++
		default:
			end := len(*last) - 1
			tail[len(head)+len(tail)-1-taken], *last = (*last)[end], (*last)[:end]
			taken++
		}
	}
	const deflate, largestWindow, hasDictionary = 8, 7, 0x20
	if head[0]&15 != deflate || head[0]>>4 > largestWindow || head[1]&hasDictionary != 0 || be.Uint16(head[:])%31 != 0 {
		return nil, 0
	}
	return pieces, be.Uint32(tail[:])
}

// spreadGrey makes RGBA of pixels that start with their grey, and then any alpha.
func spreadGrey(pix []byte, samples int) {
	alphaShift := 0
	if samples == 2 {
		alphaShift = 16
	}
	for ; len(pix) >= 4; pix = pix[4:] {
		p := le.Uint32(pix)
		le.PutUint32(pix, p&0xFF*0x010101|p<<alphaShift&(0xFF<<24))
	}
}
