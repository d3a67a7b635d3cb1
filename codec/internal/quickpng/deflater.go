package quickpng

import (
	"bytes"

	"github.com/klauspost/compress/flate"
)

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
