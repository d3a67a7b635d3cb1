package quickpng

import (
	"image"
	"slices"

	"texsmith/codec/inflate"
)

// samplesOf has the bytes of a pixel for each colour type that is read.
var samplesOf = map[byte]int{Grey: 1, GreyAlpha: 2, RGB: 3, RGBA: 4}

// Decode returns nil for a damaged file, or a kind that it does not handle. The caller must check first that the size in
// the header is safe to allocate.
func Decode(file []byte) *image.NRGBA {
	h, err := ParseHeader(file)
	chunks := Chunks(file)
	if err != nil || len(chunks) == 0 {
		return nil
	}
	width, height, samples := h.Width, h.Height, samplesOf[h.ColourType]
	if width == 0 || height == 0 || samples == 0 || h.Depth != 8 || h.Compression != 0 || h.Filter != 0 || h.Interlace != 0 {
		return nil
	}
	deflated, checksum := unwrap(pixelPieces(chunks[1:]))
	lineBytes := 1 + samples*width
	if deflated == nil || lineBytes > inflate.MaxRatio*len(file)/height || !intact(file, chunks) {
		return nil
	}

	// The lines are inflated into the end of the picture's own memory, and each row is done before the next ones
	// need the room. A pixel is read as a whole word, which may reach past the last line.
	const overreach = 3
	stride := 4 * width
	memory := make([]byte, height*max(stride, lineBytes)+stride+overreach)
	lines := memory[len(memory)-overreach-height*lineBytes:]
	if exact := lines[:height*lineBytes]; inflate.DecodePieces(exact, deflated) != nil || adler(1, exact) != checksum {
		return nil
	}
	img := &image.NRGBA{Pix: memory[:height*stride], Stride: stride, Rect: image.Rect(0, 0, width, height)}
	above := make([]byte, stride)
	for row := range slices.Chunk(img.Pix, stride) {
		if lines[0] > filterPaeth {
			return nil
		}
		kernels.restore[lines[0]](row, above, lines[1:lineBytes+overreach], samples, opaqueBits(samples))
		above, lines = row, lines[lineBytes:]
	}
	if samples < 3 {
		spreadGrey(img.Pix, samples)
	}
	return img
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
