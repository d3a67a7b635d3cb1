package clip

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/picture/bmpfile"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// fromBitmap decodes Windows' CF_DIB or CF_DIBV5: a BMP file without its first header.
func fromBitmap(bitmap []byte) (Content, error) {
	const fileHeaderBytes, pixelStartAt = 14, 10
	file := slices.Concat([]byte("BM"), make([]byte, fileHeaderBytes-2), bitmap)
	h := bmpfile.Parse(file)
	start := pixelStart(h, bitmap)
	if h.Validate() != nil || start > int64(len(bitmap)) {
		return Content{}, errors.New("the clipboard's bitmap is damaged; copy the picture again")
	}
	binary.LittleEndian.PutUint32(file[pixelStartAt:], uint32(fileHeaderBytes+start))
	img, err := decode(file)
	if err != nil {
		return Content{}, err
	}
	// A screenshot leaves its fourth byte at 0, and may have a mask for it all the same.
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return Content{Picture: img}, nil
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return Content{Picture: img}, nil
}

func decode(file []byte) (*image.NRGBA, error) {
	s, err := picture.Decode(file)
	if err != nil {
		return nil, err
	}
	return pixel.Decode(s, surface.Plane{}, pixel.Look{})
}

// pixelStart returns where a bitmap's pixels start, after any masks and palette.
func pixelStart(h bmpfile.Header, bitmap []byte) int64 {
	const coreBytes, maskBytes = 12, 3 * 4
	start, colours, colourBytes := int64(h.InfoBytes), int64(h.Colours), int64(4)
	if colours == 0 && h.Bits <= 8 {
		colours = 1 << h.Bits
	}
	if h.InfoBytes == coreBytes {
		colourBytes = 3
	}
	if h.Compression == bmpfile.Bitfields {
		// The longer headers have the masks inside, but Windows repeats them behind one that it has made from a short one.
		spare := int64(len(bitmap)) - start - colours*colourBytes - (int64(h.Width)*int64(h.Bits)+31)/32*4*int64(h.Rows())
		masks, _ := binary.Append(nil, binary.LittleEndian, h.Masks[:3]) // their size is fixed
		if h.InfoBytes == bmpfile.InfoV3 || spare >= maskBytes && bytes.HasPrefix(bitmap[min(start, int64(len(bitmap))):], masks) {
			start += maskBytes
		}
	}
	return start + colours*colourBytes
}
