package pixel

import (
	"context"
	"math"
	"sync"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/parallel"
)

// Repacking says how to rewrite a normal map.
type Repacking struct {
	From usage.Packing
	// To has the new packing, and says what its spare channels hold.
	To usage.Usage
	// InvertGreen comes first. Then the vectors are turned as Pose turns the picture, given which way Green points by then.
	InvertGreen bool
	Pose        surface.Pose
	Green       usage.Green
}

// Repack returns every plane of a normal map in new pixels of its working format. It moves no pixel. Z is computed where the map has none.
func Repack(ctx context.Context, s *surface.Surface, r Repacking) (*surface.Surface, error) {
	layout, fromX := layoutOf(r.To, r.From), 8*r.From.X()
	swap, invertX, invertY := r.turn()
	if format := deep.Working(s.Format); format != surface.RGBA {
		return mapPixels(ctx, s, format, Look{}, func(_ int, band []byte) {
			layout.rewriteDeep(band, format, s.Tone, r.From, func(x, y, z float64) (float64, float64, float64) {
				if r.From != usage.RGB {
					z = math.Sqrt(max(1-float64(x*x)-float64(y*y), 0))
				}
				if swap {
					x, y = y, x
				}
				return x * float64(int8(invertX|1)), y * float64(int8(invertY|1)), z
			})
		})
	}
	heights := heights()
	return mapPixels(ctx, s, surface.RGBA, Look{}, func(_ int, rgba []byte) {
		layout := layout // keeps it in registers
		for ; len(rgba) >= 4; rgba = rgba[4:] {
			p := le.Uint32(rgba)
			x, y, z := byte(p>>(fromX&31)), byte(p>>8), byte(p>>16)
			if r.From != usage.RGB {
				z = heights[x][y]
			}
			if swap {
				x, y = y, x
			}
			le.PutUint32(rgba, layout.pack(p, x^invertX, y^invertY, z))
		}
	})
}

// Unpacked returns a normal map that holds only X and Y as an ordinary blue one, and any other texture as it is.
func Unpacked(ctx context.Context, s *surface.Surface, u usage.Usage) (*surface.Surface, error) {
	if u = u.In(s.Format); u.Packing <= usage.RGB {
		return s, nil
	}
	return Repack(ctx, s, Repacking{From: u.Packing, To: usage.Usage{Packing: usage.RGB}})
}

// turn returns what becomes of X and Y: they may change places, and then each is XORed with 0 or 255.
func (r Repacking) turn() (swap bool, invertX, invertY byte) {
	if r.InvertGreen {
		invertY = 255
	}
	if r.Pose.Mirrors() {
		invertX = 255
	}
	for range r.Pose % 4 {
		// With Y down, a quarter turn clockwise takes (x, y) to (-y, x). With Y up, to (y, -x).
		if swap, invertX, invertY = !swap, ^invertY, invertX; r.Green == usage.GreenUp {
			invertX, invertY = ^invertX, ^invertY
		}
	}
	return swap, invertX, invertY
}

// Height returns the stored Z of the unit vector with a stored X and Y.
func Height(x, y byte) byte { return heights()[x][y] }

var heights = sync.OnceValue(func() *[256][256]byte {
	var z [256][256]byte
	for x := range 256 {
		for y := range 256 {
			z[x][y] = byte((math.Sqrt(float64(max(255*255-(2*x-255)*(2*x-255)-(2*y-255)*(2*y-255), 0))) + 256) / 2)
		}
	}
	return &z
})

// normalLayout says where a normal's parts go in a pixel: each of x, y and z has a 1 in the lowest bit of those channels.
type normalLayout struct{ x, y, z, constant, carried uint32 }

// layoutOf returns the layout of a usage, for pixels that come from another packing or the same.
func layoutOf(u usage.Usage, from usage.Packing) normalLayout {
	l := normalLayout{x: 1 << (8 * u.Packing.X()), y: 1 << 8}
	spares, _ := u.Spares()
	for c, spare := range u.Spare {
		one := uint32(1) << (8 * c)
		switch {
		case c == 2 && u.HasZ():
			l.z |= one
		case spares>>c&1 == 0:
		case spare == usage.SpareX:
			l.x |= one
		case spare == usage.SpareY:
			l.y |= one
		case from == u.Packing:
			l.carried |= 255 * one
		default:
			l.constant |= uint32(u.Fill[c]) * one
		}
	}
	switch {
	case u.Packing == usage.AG:
	case from == usage.AG:
		l.constant |= opaque
	default:
		l.carried |= opaque
	}
	return l
}

func (l normalLayout) pack(old uint32, x, y, z byte) uint32 {
	return uint32(x)*l.x | uint32(y)*l.y | uint32(z)*l.z | l.constant | old&l.carried
}

// rewriteDeep is pack for pixels in a deep working format, whose vectors go through change.
func (l normalLayout) rewriteDeep(
	band []byte, format surface.Format, tone surface.Tone, from usage.Packing, change func(x, y, z float64) (float64, float64, float64),
) {
	centre, reach := 0.5, 0.5
	if format.Float() && tone == surface.Signed {
		centre, reach = 0, 1
	}
	pixels := make([]deep.Pixel, len(band)/format.BlockBytes())
	deep.Load(pixels, format, band)
	for i := range pixels {
		p := &pixels[i]
		x, y, z := change((float64(p[from.X()])-centre)/reach, (float64(p[1])-centre)/reach, (float64(p[2])-centre)/reach)
		for c := range p {
			switch one := uint32(1) << (8 * c); {
			case l.x&one != 0:
				p[c] = float32(centre + x*reach)
			case l.y&one != 0:
				p[c] = float32(centre + y*reach)
			case l.z&one != 0:
				p[c] = float32(centre + z*reach)
			case l.carried&one == 0:
				p[c] = float32(centre + (float64(byte(l.constant>>(8*c)))/127.5-1)*reach)
			}
		}
	}
	deep.Store(band, format, pixels)
}

func flatNormal(u usage.Usage) uint32 { return layoutOf(u, 0).pack(opaque, 128, 128, 255) }

// restoreLength gives unit length to the normals of a filtered level, if the texture's have it. Without a stored Z they always do.
func (b *builder) restoreLength(ctx context.Context, level *surface.Surface) error {
	if !b.Usage.Mips.Unit || !b.Usage.HasZ() || b.Part.Channel != AllChannels {
		return nil
	}
	layout, fromX := layoutOf(b.Usage, b.Usage.Packing), 8*b.Usage.Packing.X()
	return parallel.Bands(ctx, level.Width, level.Height*level.Depth, func(top, bottom int) error {
		band := level.Data[level.Format.RowBytes(level.Width*top):level.Format.RowBytes(level.Width*bottom)]
		if level.Format != surface.RGBA {
			layout.rewriteDeep(band, level.Format, level.Tone, b.Usage.Packing, toUnitLength)
			return nil
		}
		for rgba := band; len(rgba) >= 4; rgba = rgba[4:] {
			p := le.Uint32(rgba)
			x, y, z := 2*int32(byte(p>>(fromX&31)))-255, 2*int32(byte(p>>8))-255, 2*int32(byte(p>>16))-255
			if z < 0 { // no normal, such as the black between an atlas's parts
				continue
			}
			// In 16.16 fixed point, so that every CPU rounds alike.
			scale := int32(255 << 15 / float32(math.Sqrt(float64(x*x+y*y+z*z))))
			stored := func(v int32) byte { return byte((v*scale + 128<<16) >> 16) }
			le.PutUint32(rgba, layout.pack(p, stored(x), stored(y), stored(z)))
		}
		return nil
	})
}

func toUnitLength(x, y, z float64) (float64, float64, float64) {
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	if z < 0 || length == 0 {
		return x, y, z
	}
	return x / length, y / length, z / length
}
