package infer

import (
	"context"
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// alphaStats describes the alpha of sampled blocks.
type alphaStats struct {
	// Each pixel is one of these. A soft pixel is on an edge if its block also has a much higher or lower alpha.
	holes, edge, haze, solid int
	// sum and squares are over all pixels, for the spread.
	sum, squares int
	translucent  bool
	// hidden has the pixels under alpha 0, and shown the others.
	hidden, shown moments
	// mixed counts the blocks with both, and rim sums how far their hidden colour is from their shown colour.
	mixed, rim, hiddenBrightness int
	// darkest sums the brightness of each mixed block's darkest shown pixel.
	darkest int
}

// Alpha returns what a picture's alpha seems to mean in a texture of the given format.
func (p *Picture) Alpha(ctx context.Context, format surface.Format) (usage.Alpha, error) {
	stats, err := p.alpha(ctx)
	return stats.meaning(format), err
}

func (p *Picture) alpha(ctx context.Context) (stats alphaStats, err error) {
	if !p.Format.HasAlpha() {
		return stats, nil
	}
	for _, patch := range p.few {
		stats.add(patch)
	}
	if stats.holes+stats.edge+stats.haze > 0 && stats.edge+stats.haze+stats.solid > 0 && (stats.holes == 0 || stats.mixed >= 8) {
		return stats, nil
	}
	// The patches may have missed a few holes, a small sprite or another layer.
	if stats.translucent, err = pixel.HasTransparency(ctx, p.Surface); !stats.translucent {
		return stats, err
	}
	stats = alphaStats{translucent: true}
	for layer := range p.Layers() {
		for y := 0; y < p.Height && ctx.Err() == nil; y += 4 {
			stats.add(p.Area(surface.Plane{Layer: layer}, image.Rect(0, y, p.Width, y+4)))
		}
	}
	return stats, ctx.Err()
}

func (s *alphaStats) add(img *image.NRGBA) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y += 4 {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x += 4 {
			area := image.Rect(x, y, x+4, y+4).Intersect(img.Rect)
			s.addBlock(&image.NRGBA{Pix: img.Pix[img.PixOffset(x, y):], Stride: img.Stride, Rect: area})
		}
	}
}

func (s *alphaStats) addBlock(block *image.NRGBA) {
	low, high, soft := byte(255), byte(0), 0
	for p := range pixelsOf(block) {
		low, high = min(low, p[3]), max(high, p[3])
		s.sum, s.squares = s.sum+int(p[3]), s.squares+int(p[3])*int(p[3])
		switch {
		case p[3] < 16:
			s.holes++
		case p[3] < 240:
			soft++
		default:
			s.solid++
		}
	}
	if s.translucent = s.translucent || low < 255; high-low >= 96 {
		s.edge += soft
	} else {
		s.haze += soft
	}
	switch first := (*[4]byte)(block.Pix); {
	case low > 0:
		s.shown.add(first)
	case high == 0:
		s.hidden.add(first)
	default:
		s.addRim(block, high)
	}
}

// addRim compares a block's hidden colour with that of its most opaque pixel.
func (s *alphaStats) addRim(block *image.NRGBA, high byte) {
	var hidden, shown *[4]byte
	darkest := byte(255)
	for p := range pixelsOf(block) {
		if p[3] > 0 {
			darkest = min(darkest, max(p[0], p[1], p[2]))
		}
		switch p[3] {
		case 0:
			hidden = p
		case high:
			shown = p
		}
	}
	s.shown.add(shown)
	s.mixed++
	s.darkest += int(darkest)
	s.hiddenBrightness += int(max(hidden[0], hidden[1], hidden[2]))
	s.rim += max(abs(int(hidden[0])-int(shown[0])), abs(int(hidden[1])-int(shown[1])), abs(int(hidden[2])-int(shown[2])))
}

func (s *alphaStats) meaning(format surface.Format) usage.Alpha {
	count := s.holes + s.edge + s.haze + s.solid
	switch {
	case !s.translucent:
		return usage.Opaque
	case format == surface.BC1 && s.edge+s.haze == 0 && 50*s.hidden.count < s.mixed && s.darkest < 56*s.mixed:
		// Some encoders use BC1's hole as a free black. Such holes lie among dark pixels, and fill no block.
		return usage.Opaque
	case s.holes > 0 && 2*s.haze <= s.solid+s.edge && s.haze <= s.holes && s.edge <= 3*s.holes:
		return usage.Cutout
	}
	// Glass is even, or has a solid frame, and smoke thins out to nothing. Gloss varies, and seldom reaches either end.
	varies := count*s.squares-s.sum*s.sum > 64*count*count
	if varies && 50*s.holes < count && 10*s.solid < count {
		return usage.AlphaData
	}
	return usage.Blend
}

// hidesColour reports whether the colour under the holes was put there on purpose: it varies, or goes on from the edges.
func (s *alphaStats) hidesColour() bool {
	if max(s.hidden.spread(0), s.hidden.spread(1), s.hidden.spread(2)) > 4 {
		return true
	}
	// Black under dark edges is what premultiplied colour looks like, unless the whole picture is dark.
	black := s.hiddenBrightness < 10*s.mixed && max(s.shown.mean(0), s.shown.mean(1), s.shown.mean(2)) > 32
	return s.rim < 24*s.mixed && !black
}
