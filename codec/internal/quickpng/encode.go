package quickpng

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/internal/triple"
)

// bandBytes is about how much is filtered and compressed at a time, and goes into one IDAT.
const bandBytes = 1 << 18

// encoder has the memory that one picture leaves to the next.
type encoder struct {
	deflater
	residues, band, chunk []byte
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
	return encodeFile(w, header, pixels, stride, 2*samples)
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
	return encodeFile(w, Header{Width: img.Rect.Dx(), Height: img.Rect.Dy(), Depth: 8, ColourType: colourType}, img.Pix, img.Stride, 4)
}

func encodeFile(w io.Writer, header Header, pixels []byte, stride, step int) error {
	if _, err := w.Write(header.Chunk().AppendTo([]byte(Magic))); err != nil {
		return err
	}
	if err := encodeLines(w, header, pixels, stride, step); err != nil {
		return err
	}
	_, err := w.Write(Chunk{Name: "IEND"}.AppendTo(nil))
	return err
}

// EncodeRows writes the IDAT chunks for rows of any kind, which are as the header describes them and not yet filtered.
func EncodeRows(w io.Writer, header Header, rows []byte) error {
	return encodeLines(w, header, rows, len(rows)/header.Height, header.pixelBytes())
}

// pixelBytes is 0 for a palette and for depths under 8, whose rows gain nothing from a filter.
func (h Header) pixelBytes() int { return samplesOf[h.ColourType] * int(h.Depth) / 8 }

// encodeLines takes pixels of step bytes. If that is more than the header gives them, they are RGBA for a file of RGB.
func encodeLines(w io.Writer, header Header, pixels []byte, stride, step int) error {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.start()
	rowBytes := cmp.Or(header.pixelBytes()*header.Width, stride)
	bands := (header.Height*(1+rowBytes) + bandBytes - 1) / bandBytes
	rows := (header.Height + bands - 1) / bands
	above := make([]byte, stride)
	for top := 0; top < header.Height; top += rows {
		count := min(rows, header.Height-top)
		for i := range count {
			line, row := sized(&e.band, count*(1+rowBytes))[i*(1+rowBytes):][:1+rowBytes], pixels[(top+i)*stride:]
			switch line[0] = filterPaeth; step {
			case 0:
				line[0] = filterNone
				copy(line[1:], row)
			case header.pixelBytes():
				filter(line[1:], row, above, step)
			default:
				filter(sized(&e.residues, step*header.Width), row, above, step)
				triple.Narrow(line[1:], e.residues)
			}
			above = row
		}
		e.chunk = Chunk{"IDAT", e.compress(e.band, max(header.pixelBytes(), 1), top+count == header.Height)}.AppendTo(e.chunk[:0])
		if _, err := w.Write(e.chunk); err != nil {
			return err
		}
	}
	return nil
}

func sized(buffer *[]byte, size int) []byte {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	return *buffer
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
