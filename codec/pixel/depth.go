package pixel

import (
	"bytes"
	"context"
	"math"
	"slices"
	"sync/atomic"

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

// regainPrecision is for a picture that is an export of the texture, in a file that holds less than the texture does.
// Each pixel that was not painted gets the texture's own values back.
func (b *builder) regainPrecision(ctx context.Context, picture *surface.Surface, face surface.Face) (*surface.Surface, error) {
	coarse := deep.Working(picture.Format)
	if picture.Format == surface.RGBE {
		coarse = surface.RGBE
	}
	if b.working == surface.RGBA || coarse == deep.Working(b.working) || coarse == surface.RGBA32F || picture.Mips > 1 {
		return picture, nil
	}
	result := picture
	for _, version := range append(slices.Clone(b.Earlier), b.Previous) {
		if version == nil || !version.Format.Deep() || version.Kind != b.Target.Kind || !version.SameSize(b.Target) {
			continue
		}
		if version = levelOf(version.Chain(face, 0), 0); b.Part.Slice != nil {
			version = version.Picture(b.Part.Plane())
		}
		if !version.SameSize(picture.Desc) {
			continue
		}
		unpainted, err := findUnpainted(ctx, picture, version, coarse)
		if err == nil && unpainted != nil {
			result, err = b.withPixelsOf(ctx, result, version, unpainted)
		}
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

// findUnpainted returns, for each pixel, whether its colours and its alpha are those that a version has in a coarse format.
// It returns nil unless a good part of them are. Black and white do not count towards that, since clipping gives them to any picture.
func findUnpainted(ctx context.Context, picture, version *surface.Surface, coarse surface.Format) ([]surface.Channels, error) {
	picture, err := convert(ctx, picture, coarse, Look{})
	if err != nil {
		return nil, err
	}
	unpainted, colours := make([]surface.Channels, picture.Pixels()), 3
	if version.Format.OwnChannels() == 2 {
		colours = 2
	}
	var differing, telling, alike atomic.Int64
	err = eachStripAs(ctx, version, coarse, func(line int, strip []byte) error {
		count := len(strip) / coarse.BlockBytes()
		pixels := make([]deep.Pixel, 2*count)
		deep.Load(pixels[:count], coarse, strip)
		deep.Load(pixels[count:], coarse, picture.Data[coarse.RowBytes(line*picture.Width):])
		var counts [2][2]int64
		for i, old := range pixels[:count] {
			now, same, tells, leeway := &pixels[count+i], 1, 0, float32(0)
			if coarse == surface.RGBE { // one program rounds where another truncates
				leeway = max(old[0], old[1], old[2]) / 127
			}
			for c, v := range old[:colours] {
				if math.Abs(float64(now[c]-v)) > float64(leeway) {
					same = 0
				}
				if v != 0 && v != 1 {
					tells = 1
				}
			}
			counts[tells][same]++
			if unpainted[line*picture.Width+i] = surface.Channels(same) * surface.Colours; now[3] == old[3] {
				unpainted[line*picture.Width+i] |= surface.A
			}
		}
		differing.Add(counts[0][0] + counts[1][0])
		telling.Add(counts[1][0] + counts[1][1])
		alike.Add(counts[1][1])
		return nil
	})
	if err != nil || differing.Load() > 0 && 4*alike.Load() <= telling.Load() {
		return nil, err
	}
	return unpainted, nil
}

// withPixelsOf returns a picture in the working format, with the channels that are named for each pixel from another.
func (b *builder) withPixelsOf(ctx context.Context, picture, other *surface.Surface, channels []surface.Channels) (*surface.Surface, error) {
	picture, err := b.expand(ctx, picture)
	if err != nil {
		return nil, err
	}
	size := b.working.BlockBytes()
	return mapPixels(ctx, other, b.working, Look{}, func(at int, band []byte) {
		for wanted := channels[at/size:][:len(band)/size]; len(wanted) > 0; {
			run := 1
			for run < len(wanted) && wanted[run] == wanted[0] {
				run++
			}
			mixChannels(band[:run*size], picture.Data[at:], b.working, wanted[0])
			wanted, band, at = wanted[run:], band[run*size:], at+run*size
		}
	})
}
