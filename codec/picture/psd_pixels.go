package picture

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image/color"
	"io"
	"slices"

	"texsmith/codec/internal/inflate"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

// The compressions of a merged picture.
const psdRaw, psdRunLength, psdZip, psdPredictedZip = 0, 1, 2, 3

var densestPSD = []int{psdRaw: 1, psdRunLength: packBitsBest, psdZip: inflate.MaxRatio, psdPredictedZip: inflate.MaxRatio}

func (f psdFile) rowBytes() int { return (f.size.Width*int(f.Bits) + 7) / 8 }

// planes returns the merged picture's first channels.
func (f psdFile) planes(count int) ([][]byte, error) {
	c := cursor{rest: f.merged}
	compression, planeBytes := c.number(2), f.size.Height*f.rowBytes()
	if compression >= len(densestPSD) {
		return nil, damaged(filetype.PSD, fmt.Errorf("its compression is %d", compression))
	}
	if count*planeBytes > densestPSD[compression]*len(c.rest) {
		return nil, cannotHold(filetype.PSD, len(c.rest), f.size)
	}
	plain := c.rest
	var err error
	switch compression {
	case psdRunLength:
		plain = make([]byte, count*planeBytes)
		err = f.unpackRows(plain, c)
	case psdZip, psdPredictedZip:
		plain = make([]byte, count*planeBytes)
		err = unzip(plain, c.rest)
	}
	if err != nil {
		return nil, damaged(filetype.PSD, err)
	}
	if compression == psdPredictedZip {
		f.addUpRows(plain)
	}
	return slices.Collect(slices.Chunk(plain[:count*planeBytes], planeBytes)), nil
}

// unpackRows takes the length of every row of every channel, and then the rows.
func (f psdFile) unpackRows(plain []byte, c cursor) error {
	lengths := cursor{rest: c.take(int(f.Channels) * f.size.Height * f.wide(2))}
	for row := range slices.Chunk(plain, f.rowBytes()) {
		if err := unpackBits(row, c.take(lengths.number(f.wide(2)))); err != nil {
			return err
		}
	}
	return nil
}

func unzip(plain, stored []byte) error {
	stream, err := zlib.NewReader(bytes.NewReader(stored))
	if err == nil {
		_, err = io.ReadFull(stream, plain)
	}
	return err
}

// addUpRows undoes the prediction of each sample from the one to its left.
func (f psdFile) addUpRows(plain []byte) {
	for row := range slices.Chunk(plain, f.rowBytes()) {
		for i := 1; f.Bits != 16 && i < len(row); i++ {
			row[i] += row[i-1]
		}
		for i := 2; f.Bits == 16 && i < len(row); i += 2 {
			be.PutUint16(row[i:], be.Uint16(row[i:])+be.Uint16(row[i-2:]))
		}
	}
}

// compose takes the colour planes and, if there is one, the transparency.
func (f psdFile) compose(planes [][]byte) *surface.Surface {
	if f.Mode == modeIndexed {
		return f.indexed(planes[0])
	}
	sample := func(plane []byte, i int) uint16 { return uint16(plane[i]) * 257 }
	switch f.Bits {
	case 16:
		sample = func(plane []byte, i int) uint16 { return be.Uint16(plane[2*i:]) }
	case 1: // a set bit is black
		width, rowBits := f.size.Width, 8*f.rowBytes()
		sample = func(plane []byte, i int) uint16 { return uint16(bitAt(plane, i/width*rowBits+i%width)) - 1 }
	}
	colours := f.colours()
	red, green, blue := planes[0], planes[1%colours], planes[2%colours]
	s := &surface.Surface{Desc: f.size, Data: make([]byte, f.size.Bytes())}
	for i := range f.size.Pixels() {
		c := color.NRGBA64{R: sample(red, i), G: sample(green, i), B: sample(blue, i), A: 0xFFFF}
		if len(planes) > colours {
			c.A = sample(planes[colours], i)
			c.R, c.G, c.B = offWhite(c.R, c.A), offWhite(c.G, c.A), offWhite(c.B, c.A)
		}
		out := narrow(c)
		*(*[4]byte)(s.Data[4*i:]) = [4]byte{out.R, out.G, out.B, out.A}
	}
	return s
}

// offWhite undoes the mixing with white that a translucent pixel is stored with.
func offWhite(mixed, alpha uint16) uint16 {
	if alpha == 0 || alpha == 0xFFFF {
		return mixed
	}
	return ^uint16(min(uint32(^mixed)*0xFFFF/uint32(alpha), 0xFFFF))
}

// indexed reads a palette that has all its reds, then its greens and then its blues.
func (f psdFile) indexed(slots []byte) *surface.Surface {
	palette := make(surface.Palette, 256)
	for slot := range palette {
		palette[slot] = color.NRGBA{R: f.palette[slot], G: f.palette[256+slot], B: f.palette[512+slot], A: 255}
	}
	if index := f.resources[resourceTransparentIndex]; len(index) >= 2 && index[0] == 0 {
		palette[index[1]].A = 0
	}
	return &surface.Surface{
		Desc: surface.FlatDesc(surface.P8, f.size.Width, f.size.Height), Data: slices.Clone(slots),
		Palettes: []surface.Palette{palette}, SolidSlotZero: true,
	}
}
