package pixel

import (
	"context"
	"image"
	"slices"
	"sync"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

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
// It returns nil unless a good part of them are.
func findUnpainted(ctx context.Context, picture, version *surface.Surface, coarse surface.Format) ([]surface.Channels, error) {
	const sampledRows = 32
	colours := 3
	if version.Format.OwnChannels() == 2 {
		colours = 2
	}
	var mu sync.Mutex
	var total likeness
	compare := func(line, rows int, unpainted []surface.Channels) error {
		plane, area := surface.Plane{Slice: line / picture.Height}, image.Rect(0, 0, picture.Width, rows).Add(image.Pt(0, line%picture.Height))
		var pixels [2][]deep.Pixel
		for i, s := range []*surface.Surface{version, picture} {
			part, origin := s.Crop(plane, area)
			part, err := convert(ctx, part, coarse, Look{})
			if err != nil {
				return err
			}
			pixels[i] = make([]deep.Pixel, rows*picture.Width)
			deep.Load(pixels[i], coarse, part.Data[coarse.PlaneBytes(part.Width, area.Min.Y-origin.Y):])
		}
		own := markUnpainted(unpainted, pixels[0], pixels[1], colours, coarse == surface.RGBE)
		mu.Lock()
		defer mu.Unlock()
		total = likeness{total.differing + own.differing, total.telling + own.telling, total.alike + own.alike}
		return nil
	}
	// Some rows are enough to know a new picture.
	err := parallel.For(ctx, sampledRows, func(i int) error {
		return compare((2*i+1)*picture.Height*picture.Depth/(2*sampledRows), 1, make([]surface.Channels, picture.Width))
	})
	if err != nil || 16*total.alike < total.telling {
		return nil, err
	}
	unpainted := make([]surface.Channels, picture.Pixels())
	total = likeness{}
	for slice := 0; slice < picture.Depth && err == nil; slice++ {
		err = parallel.Bands(ctx, picture.Width, picture.Height, func(top, bottom int) error {
			line := slice*picture.Height + top
			return compare(line, bottom-top, unpainted[line*picture.Width:])
		})
	}
	if err != nil || total.differing > 0 && 4*total.alike <= total.telling {
		return nil, err
	}
	return unpainted, nil
}

// likeness counts pixels. Black and white ones are not telling, since clipping gives them to any picture. alike are telling too.
type likeness struct{ differing, telling, alike int }

func markUnpainted(unpainted []surface.Channels, before, after []deep.Pixel, colours int, isRGBE bool) (counts likeness) {
	for i := range before {
		old, now, same, tells, leeway := &before[i], &after[i], true, false, float32(0)
		if isRGBE { // one program rounds where another truncates
			leeway = max(old[0], old[1], old[2]) / 127
		}
		for c, v := range old[:colours] {
			same, tells = same && now[c]-v <= leeway && v-now[c] <= leeway, tells || v != 0 && v != 1
		}
		if now[3] == old[3] {
			unpainted[i] = surface.A
		}
		if tells {
			counts.telling++
		}
		if !same {
			counts.differing++
			continue
		}
		unpainted[i] |= surface.Colours
		if tells {
			counts.alike++
		}
	}
	return counts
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
