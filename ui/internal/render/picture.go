package render

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"

	"texsmith/internal/parallel"
)

// bandPixels is how much of a source is decoded at once on the way to a reduced picture.
const bandPixels = 1 << 22

// Picture is an area of a source, ready to draw at any size. It never changes.
type Picture struct {
	area  image.Rectangle
	shift int
	// levels[n] has a pixel for each square of 1<<(shift+n) of the source, down to a single one or to the last stored mip.
	levels []*image.NRGBA
}

// Load decodes an area of a source, halved shift times. It never holds more than the
// result and one band of the source.
func Load(ctx context.Context, src Source, area image.Rectangle, shift int) (*Picture, error) {
	top, err := readReduced(ctx, src, area, shift)
	if err != nil {
		return nil, err
	}
	p := &Picture{area, shift, []*image.NRGBA{top}}
	for top.Rect.Dx() > 1 || top.Rect.Dy() > 1 {
		if top, err = halve(ctx, top); err != nil {
			return nil, err
		}
		p.levels = append(p.levels, top)
	}
	return p, nil
}

// LoadMips decodes a texture's own mips from number first on, or makes them if it has only one. The result is for Frame.Lit.
func LoadMips(ctx context.Context, mips []Source, first int) (*Picture, error) {
	if len(mips) == 1 {
		return Load(ctx, mips[0], mips[0].Bounds(), first)
	}
	p := &Picture{area: mips[0].Bounds(), shift: min(first, len(mips)-1)}
	for _, mip := range mips[p.shift:] {
		level, err := readReduced(ctx, mip, mip.Bounds(), 0)
		if err != nil {
			return nil, err
		}
		p.levels = append(p.levels, level)
	}
	return p, nil
}

func readReduced(ctx context.Context, src Source, area image.Rectangle, shift int) (*image.NRGBA, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if shift == 0 {
		return src.Read(ctx, area)
	}
	step := 1 << shift
	out := image.NewNRGBA(image.Rect(0, 0, (area.Dx()+step-1)/step, (area.Dy()+step-1)/step))
	rows := max(bandPixels/area.Dx()/step, 1) * step
	for top := 0; top < area.Dy(); top += rows {
		band, err := src.Read(ctx, image.Rect(0, top, area.Dx(), top+rows).Add(area.Min).Intersect(area))
		for n := 0; n < shift && err == nil; n++ {
			band, err = halve(ctx, band)
		}
		if err != nil {
			return nil, err
		}
		copy(out.Pix[top/step*out.Stride:], band.Pix)
	}
	return out, nil
}

// Image returns the largest level, which must not be written to.
func (p *Picture) Image() *image.NRGBA { return p.levels[0] }

// Levels returns every level, and how often the first is halved. They must not be written to.
func (p *Picture) Levels() (levels []*image.NRGBA, shift int) { return p.levels, p.shift }

// Bytes returns about how much memory the picture takes.
func (p *Picture) Bytes() int { return len(p.levels[0].Pix) * 4 / 3 }

// At returns a pixel of the source, where the picture holds it exactly.
func (p *Picture) At(at image.Point) (c color.NRGBA, held bool) {
	if p == nil || p.shift != 0 || !at.In(p.area) {
		return c, false
	}
	return p.levels[0].NRGBAAt(at.X, at.Y), true
}

// halve averages squares of four. An odd last row or column stands for itself.
func halve(ctx context.Context, src *image.NRGBA) (*image.NRGBA, error) {
	const rows = 64
	width, height := src.Rect.Dx(), src.Rect.Dy()
	dst := image.NewNRGBA(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	return dst, parallel.For(ctx, (dst.Rect.Dy()+rows-1)/rows, func(band int) error {
		for y := band * rows; y < min((band+1)*rows, dst.Rect.Dy()); y++ {
			row, upper, lower := rowOf(dst, y), rowOf(src, 2*y), rowOf(src, min(2*y+1, height-1))
			done := halveStart(row, upper, lower)
			halveRow(row[4*done:], upper[8*done:], lower[8*done:])
		}
		return nil
	})
}

var le = binary.LittleEndian

func halveRow(dst, upper, lower []byte) {
	for ; len(upper) >= 8 && len(lower) >= 8; dst, upper, lower = dst[4:], upper[8:], lower[8:] {
		a, b, c, d := le.Uint32(upper), le.Uint32(upper[4:]), le.Uint32(lower), le.Uint32(lower[4:])
		if ((a^b)|(a^c)|(a^d))>>24 == 0 {
			le.PutUint32(dst, pack((spread(a)+spread(b)+spread(c)+spread(d)+2*eachLane)>>2&lanes))
		} else {
			le.PutUint32(dst, weightedMean(a, b, c, d))
		}
	}
	if len(dst) > 0 {
		a, c := le.Uint32(upper), le.Uint32(lower)
		le.PutUint32(dst, weightedMean(a, a, c, c))
	}
}

// reciprocals turns a division by a sum of four alphas into a product, exact for a weighted sum of bytes.
var reciprocals = func() (table [4*255 + 1]uint64) {
	for total := range uint64(len(table) - 1) {
		table[total+1] = 1<<32/(total+1) + 1
	}
	return table
}()

// weightedMean weighs colour by alpha, so that what is hidden does not tint what is seen.
func weightedMean(a, b, c, d uint32) uint32 {
	wa, wb, wc, wd := uint64(a>>24), uint64(b>>24), uint64(c>>24), uint64(d>>24)
	total := wa + wb + wc + wd
	alpha := uint32(total+2) / 4
	if total == 0 {
		wa, wb, wc, wd, total = 1, 1, 1, 1, 4
	}
	// Red, green and blue are summed side by side, 20 bits each.
	wide := func(p uint32) uint64 { return uint64(p&0xFF) | uint64(p&0xFF00)<<12 | uint64(p&0xFF0000)<<24 }
	sums := wide(a)*wa + wide(b)*wb + wide(c)*wc + wide(d)*wd + wide(0x010101)*(total/2)
	divided := func(shift int) uint32 { return uint32(sums >> shift & 0xFFFFF * reciprocals[total] >> 32) }
	return divided(0) | divided(20)<<8 | divided(40)<<16 | alpha<<24
}
