package quickpng

import (
	"bytes"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// bandBytes is about how much is filtered and compressed at a time, and goes into one IDAT.
const bandBytes = 1 << 18

// encoder has the memory that one picture leaves to the next.
type encoder struct {
	deflater
	residues, band, chunks []byte
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Encode writes a picture that is not empty as RGB where it is opaque, and otherwise as RGBA.
func Encode(w io.Writer, img *image.NRGBA) error {
	if isOpaque(img) {
		return encode(w, img, RGB)
	}
	return encode(w, img, RGBA)
}

// EncodeRGBA is like Encode, but gives an opaque picture an alpha channel too.
func EncodeRGBA(w io.Writer, img *image.NRGBA) error { return encode(w, img, RGBA) }

// EncodeDeep writes little-endian samples of 16 bits: one, three or four to a pixel. It swaps their bytes in place.
func EncodeDeep(w io.Writer, pixels []byte, width, samples int) error {
	SwapBytes(pixels)
	stride := 2 * samples * width
	header := Header{Width: width, Height: len(pixels) / stride, Depth: 16, ColourType: map[int]byte{1: Grey, 3: RGB, 4: RGBA}[samples]}
	return encodeLines(w, header, pixels, stride, func(e *encoder, row, above []byte) {
		start := len(e.band)
		e.band = slices.Grow(e.band, 1+stride)[:start+1+stride]
		FilterPaeth(e.band[start:], row[:stride], above, 2*samples)
	})
}

// SwapBytes turns 16-bit samples from one byte order to the other.
func SwapBytes(samples []byte) {
	const lows = 0x00FF00FF_00FF00FF
	for ; len(samples) >= 8; samples = samples[8:] {
		word := le.Uint64(samples)
		le.PutUint64(samples, word&lows<<8|word>>8&lows)
	}
	for ; len(samples) >= 2; samples = samples[2:] {
		samples[0], samples[1] = samples[1], samples[0]
	}
}

func encode(w io.Writer, img *image.NRGBA, colourType byte) error {
	size, samples := img.Rect.Size(), samplesOf[colourType]
	header := Header{Width: size.X, Height: size.Y, Depth: 8, ColourType: colourType}
	return encodeLines(w, header, img.Pix, img.Stride, func(e *encoder, row, above []byte) {
		e.appendLine(row[:4*size.X], above[:4*size.X], samples)
	})
}

// encodeLines has appendLine filter each row into the band. The rows that it is given run on past their ends.
func encodeLines(w io.Writer, header Header, pixels []byte, stride int, appendLine func(e *encoder, row, above []byte)) error {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.chunks = header.Chunk().AppendTo(append(e.chunks[:0], Magic...))
	e.start()

	pixelBytes := samplesOf[header.ColourType] * int(header.Depth) / 8
	bands := (header.Height*(1+pixelBytes*header.Width) + bandBytes - 1) / bandBytes
	rows := (header.Height + bands - 1) / bands
	above := make([]byte, stride)
	for top := 0; top < header.Height; top += rows {
		e.band = e.band[:0]
		for y := top; y < min(top+rows, header.Height); y++ {
			appendLine(e, pixels[y*stride:], above)
			above = pixels[y*stride:]
		}
		last := top+rows >= header.Height
		e.chunks = Chunk{"IDAT", e.compress(e.band, pixelBytes, last)}.AppendTo(e.chunks)
		if last {
			e.chunks = Chunk{Name: "IEND"}.AppendTo(e.chunks)
		}
		if _, err := w.Write(e.chunks); err != nil {
			return err
		}
		e.chunks = e.chunks[:0]
	}
	return nil
}

// isOpaque is img.Opaque, by two pixels at a time.
func isOpaque(img *image.NRGBA) bool {
	const alphas = 0xFF000000_FF000000
	for y := range img.Rect.Dy() {
		row, all := img.Pix[y*img.Stride:][:4*img.Rect.Dx()], uint64(alphas)
		last := row[len(row)-1]
		for ; len(row) >= 8; row = row[8:] {
			all &= le.Uint64(row)
		}
		if all != alphas || last != 0xFF {
			return false
		}
	}
	return true
}

// appendLine filters by Paeth's rule, which is seldom far from the best of the five.
func (e *encoder) appendLine(row, above []byte, samples int) {
	e.residues = slices.Grow(e.residues[:0], len(row))[:len(row)]
	for c := range 4 {
		e.residues[c] = row[c] - above[c]
	}
	grouped := (len(row) - 4) &^ (groupBytes - 1)
	kernels.subtractPaeth(e.residues[4:][:grouped], row, above)
	subtractPaeth(e.residues[4+grouped:], row[grouped:], above[grouped:])

	if e.band = append(e.band, filterPaeth); samples == 4 {
		e.band = append(e.band, e.residues...)
	} else {
		e.band = appendWithoutAlpha(e.band, e.residues)
	}
}

func appendWithoutAlpha(line, pixels []byte) []byte {
	const colour = 0xFFFFFF
	end := len(line) + len(pixels)/4*3
	line = slices.Grow(line, len(pixels))
	out := line[len(line):end]
	for ; len(pixels) >= 16 && len(out) >= 12; pixels, out = pixels[16:], out[12:] {
		first, second := le.Uint64(pixels), le.Uint64(pixels[8:])
		le.PutUint64(out, first&colour|first>>8&(colour<<24)|second<<48)
		le.PutUint32(out[8:], uint32(second>>16&0xFF|second>>24&(colour<<8)))
	}
	for ; len(pixels) > 0; pixels, out = pixels[4:], out[3:] {
		copy(out, pixels[:3])
	}
	return line[:end]
}

// deflater makes a zlib stream (RFC 1950) band by band. The search for matches takes more than half of
// deflate's time and finds next to nothing in grain, so only a band that repeats itself is searched.
type deflater struct {
	out                bytes.Buffer
	literal, searching *flate.Writer
	current            *flate.Writer // which took the last band
	checksum           uint32
}

func (d *deflater) start() {
	if d.literal == nil {
		// Only a level that does not exist is an error.
		d.literal, _ = flate.NewWriter(nil, flate.HuffmanOnly)
		d.searching, _ = flate.NewWriter(nil, 2)
	}
	d.current, d.checksum = nil, 1
}

// compress returns the stream's next bytes, which last until the next call.
func (d *deflater) compress(band []byte, samples int, last bool) []byte {
	if d.out.Reset(); d.current == nil {
		d.out.WriteString("\x78\x01")
	}
	wanted := d.literal
	if repeats(band, samples) {
		wanted = d.searching
	}
	// Writes to a bytes.Buffer cannot fail.
	if wanted != d.current {
		if d.current != nil {
			_ = d.current.Flush()
		}
		d.current = wanted
		d.current.Reset(&d.out)
	}
	_, _ = d.current.Write(band)
	if d.checksum = adler(d.checksum, band); last {
		_ = d.current.Close()
		d.out.Write(be.AppendUint32(nil, d.checksum))
	}
	return d.out.Bytes()
}

// repeats estimates whether matches would save much: it asks of every fourth pixel whether the eight bytes
// there have come before. The threshold was tuned on OpenArena's pictures.
func repeats(band []byte, samples int) bool {
	const tableBits, goldenRatio = 12, 0x9E3779B97F4A7C15
	var seen [1 << tableBits]uint32
	hits, step := 0, 4*samples
	for at := 0; at+8 <= len(band); at += step {
		hash := le.Uint64(band[at:]) * goldenRatio
		slot, tag := &seen[hash>>(64-tableBits)], uint32(hash>>20)
		if *slot == tag {
			hits++
		}
		*slot = tag
	}
	return 16*hits >= len(band)/step
}
