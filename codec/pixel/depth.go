package pixel

import (
	"bytes"
	"context"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// A job works on levels in one format, which is as deep as its target: RGBA, RGBA16 or RGBA32F or, for grey alone, R16 or R32F.

func (j Job) workingFormat() surface.Format {
	working := deep.Working(j.Target.Format)
	isGrey := func(s *surface.Surface) bool { return s == nil || s.Format.Channels() == surface.R }
	if working != surface.RGBA && j.Target.Format.Channels() == surface.R && isGrey(j.Source) && isGrey(j.Previous) {
		return greyFormats[working]
	}
	return working
}

var greyFormats = map[surface.Format]surface.Format{surface.RGBA: surface.L8, surface.RGBA16: surface.R16, surface.RGBA32F: surface.R32F}

// expand returns every plane in the working format, to be read only.
func (b *builder) expand(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	return convert(ctx, s, b.working, Look{})
}

// placeOf returns the bytes that a channel takes in a pixel of a working format. Grey stands for each colour.
func placeOf(format surface.Format, channel int) (start, length int) {
	if channel < 3 && !format.HasColor() {
		channel = 0
	}
	f := format.Fields()[channel]
	return f.Shift / 8, f.Bits / 8
}

func bytesOf(pixel []byte, format surface.Format, channel int) []byte {
	start, length := placeOf(format, channel)
	return pixel[start:][:length]
}

// mixChannels gives pixels in a working format all but some channels from others.
func mixChannels(pixels, others []byte, format surface.Format, stay surface.Channels) {
	var mask [16]byte
	for at := 0; at < len(mask); at += format.BlockBytes() {
		for c := range 4 {
			if stay>>c&1 != 0 {
				copy(bytesOf(mask[at:], format, c), "\xFF\xFF\xFF\xFF")
			}
		}
	}
	low, high := le.Uint64(mask[:]), le.Uint64(mask[8:])
	for ; len(pixels) >= 16 && len(others) >= 16; pixels, others = pixels[16:], others[16:] {
		le.PutUint64(pixels, le.Uint64(pixels)&low|le.Uint64(others)&^low)
		le.PutUint64(pixels[8:], le.Uint64(pixels[8:])&high|le.Uint64(others[8:])&^high)
	}
	for i := range pixels {
		pixels[i] = pixels[i]&mask[i] | others[i]&^mask[i]
	}
}

// eachComparison is eachStrip over a level and a stored one of its size. The two strips are RGBA, and differ in the
// channels where the levels do. Only if the level is RGBA are they its pixels.
func eachComparison(ctx context.Context, now, stored *surface.Surface, visit func(line int, after, before []byte)) error {
	format, size := now.Format, now.Format.BlockBytes()
	return eachStripAs(ctx, stored, format, func(line int, before []byte) error {
		after := now.Data[size*line*now.Width:][:len(before)]
		if format == surface.RGBA {
			visit(line, after, before)
			return nil
		}
		count := len(before) / size
		words := make([]byte, 8*count)
		for c := 0; c < 4 && !bytes.Equal(after, before); c++ {
			start, length := placeOf(format, c)
			for i := range count * min(length, 1) {
				if at := size*i + start; le.Uint16(after[at:]) != le.Uint16(before[at:]) || le.Uint16(after[at+length-2:]) != le.Uint16(before[at+length-2:]) {
					words[4*i+c] = 255
				}
			}
		}
		visit(line, words[:4*count], words[4*count:])
		return nil
	})
}

// inBytes runs a step that needs no more than 8 bits, and that returns what it is given if it changes nothing.
// In a deep level, each value that the step leaves alone keeps its precision.
func (b *builder) inBytes(ctx context.Context, level *surface.Surface, step func(rgba *surface.Surface) (*surface.Surface, error)) (*surface.Surface, error) {
	before, err := toRGBA(ctx, levelOf(level, 0), Look{})
	if err != nil {
		return nil, err
	}
	after, err := step(before)
	switch {
	case err != nil || after == before:
		return level, err
	case b.working == surface.RGBA:
		return after, nil
	}
	if level, err = b.expand(ctx, levelOf(level, 0)); err != nil {
		return nil, err
	}
	size := b.working.BlockBytes()
	return mapPixels(ctx, after.Toned(level.Tone), b.working, Look{}, func(at int, band []byte) {
		for i := at / size * 4; len(band) > 0; i, at, band = i+4, at+size, band[size:] {
			for c := range 4 {
				if after.Data[i+c] == before.Data[i+c] {
					copy(bytesOf(band, b.working, c), bytesOf(level.Data[at:], b.working, c))
				}
			}
		}
	})
}
