package quickpng

import (
	"image"
	"slices"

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
		return restoreDeep(pix, lines, h.Width, samples)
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
	const kept = paethRows + 1
	rows := make([]byte, kept*4*h.Width)
	rowAt := func(y int) []byte { return rows[y%kept*4*h.Width:][:4*h.Width] }
	if !restore(h, lines, rowAt, func(y int, row []byte) { triple.Narrow(pix[y*3*h.Width:][:3*h.Width], row) }) {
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

// restore unfilters lines of 8-bit samples into rows of four bytes for each pixel. It reports false for an unknown filter.
func restore(h Header, lines []byte, rowAt func(y int) []byte, done func(y int, row []byte)) bool {
	samples := samplesOf[h.ColourType]
	lineBytes, above := 1+samples*h.Width, make([]byte, 4*h.Width)
	isPaeth := func(y int) bool { return y < h.Height && lines[y*lineBytes] == filterPaeth }
	for y := 0; y < h.Height; {
		line, count := lines[y*lineBytes:], 1
		switch {
		case line[0] > filterPaeth:
			return false
		case kernels.restorePaeths != nil && isPaeth(y) && isPaeth(y+1) && isPaeth(y+2):
			count = paethRows
			kernels.restorePaeths(rowAt(y), above, line[1:], samples, opaqueBits(samples), &rowAt(y + 1)[0], &rowAt(y + 2)[0], lineBytes)
		default:
			kernels.restore[line[0]](rowAt(y), above, line[1:lineBytes+overreach], samples, opaqueBits(samples))
		}
		for end := y + count; y < end; y++ {
			above = rowAt(y)
			done(y, above)
		}
	}
	return true
}

// deepSamples returns how many samples a pixel of 16 bits has in its image.
func deepSamples(stored int) int {
	if stored == 1 {
		return 1
	}
	return 4
}

// restoreDeep unfilters lines of 16-bit samples into pix.
func restoreDeep(pix, lines []byte, width, samples int) image.Image {
	step, stride := 2*samples, 2*width*deepSamples(samples)
	// Each starts with a pixel of zeros, as the left neighbour of the first.
	current, above := make([]byte, step*(width+1)), make([]byte, step*(width+1))
	for row := range slices.Chunk(pix, stride) {
		filter, out, left, up, corner := lines[0], current[step:], current[:step*width], above[step:], above[:step*width]
		lines = lines[1+copy(out, lines[1:]):]
		for i := 0; i < len(out) && filter != filterNone; i++ {
			switch filter {
			case filterPaeth:
				out[i] += paeth(left[i], up[i], corner[i])
			case filterSub:
				out[i] += left[i]
			case filterUp:
				out[i] += up[i]
			case filterAverage:
				out[i] += byte((int(left[i]) + int(up[i])) / 2)
			default:
				return nil
			}
		}
		widenDeep(row, out, samples)
		current, above = above, current
	}
	bounds := image.Rect(0, 0, width, len(pix)/stride)
	if samples > 1 {
		return &image.NRGBA64{Pix: pix, Stride: stride, Rect: bounds}
	}
	return &image.Gray16{Pix: pix, Stride: stride, Rect: bounds}
}

func widenDeep(row, stored []byte, samples int) {
	if len(row) == len(stored) {
		copy(row, stored)
		return
	}
	for ; len(row) >= 8; row, stored = row[8:], stored[2*samples:] {
		if samples == 2 {
			le.PutUint64(row, uint64(le.Uint16(stored))*0x1_0001_0001|uint64(le.Uint16(stored[2:]))<<48)
		} else {
			le.PutUint64(row, uint64(le.Uint32(stored))|uint64(le.Uint16(stored[4:]))<<32|0xFFFF<<48)
		}
	}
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

// opaqueBits are those to set in each pixel, where the file has no fourth sample.
func opaqueBits(samples int) uint32 {
	if samples == 4 {
		return 0
	}
	return 0xFF << 24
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
