package infer

import (
	"image"
	"math"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// mipFilter is the space in which colour was averaged.
type mipFilter uint8

const (
	unknownFilter mipFilter = iota
	asNumbers
	inLight
)

// mipStats compares a texture's mips with what a box filter would make of the larger ones.
type mipStats struct {
	filter mipFilter
	// gap is how far apart the two filters are in the largest mips, in levels: the mean in the channel where that is most.
	gap float64

	// strays are the channels that are far from what any filter gives.
	strays surface.Channels
	// coverage and length are from the pair of mips in which a box filter would change them most.
	coverage, length trend
}

// trend is a measure in a larger mip, in what a box filter makes of that, and in the smaller mip that the texture has.
type trend struct{ above, boxed, actual float64 }

func (t trend) shift() float64 { return abs(t.boxed - t.above) }
func (t trend) kept() bool     { return abs(t.actual-t.above) < abs(t.actual-t.boxed) }

// fit is a regression through zero.
type fit struct{ xx, xy, yy, count float64 }

func (f *fit) add(x, y float64) { f.xx, f.xy, f.yy, f.count = f.xx+x*x, f.xy+x*y, f.yy+y*y, f.count+1 }

func (p *Picture) mips() (m mipStats) {
	if p.Kind == surface.Volume || p.Format.Indexed() {
		return m
	}
	var light fit
	for mip := 0; mip+1 < p.Mips && max(p.Width, p.Height)>>mip >= 4; mip++ {
		// Three mips down, the filters differ enough to be told apart. The other pairs only look for painting.
		down, patches := min(3, p.Mips-1-mip), p.few
		switch {
		case mip%2 == 1:
			down, patches = 1, p.patches(mip, 6)
		case mip > 0:
			patches = p.patches(mip, 16)
		}
		m.compare(p, patches, mip, down, &light)
	}
	// The slope is 0 for plain averages and 1 for those of light. Block formats are biased by up to a level or so.
	slope := light.xy / light.xx
	doubt := math.Sqrt(max(light.yy-slope*light.xy, light.count)/light.count/light.xx) + 0.4/math.Sqrt(light.xx/light.count)
	switch {
	case light.count < 3 || slope < -1 || slope > 2:
	case slope+2*doubt < 0.8 && slope < 0.4:
		m.filter = asNumbers
	case slope-2*doubt > 0.2 && slope > 0.6:
		m.filter = inLight
	}
	return m
}

// compare sets each patch of a mip beside the same area some mips further down.
func (m *mipStats) compare(p *Picture, patches []*image.NRGBA, mip, down int, light *fit) {
	width, height, _ := p.Level(mip)
	smallWidth, smallHeight, _ := p.Level(mip + down)
	// The few blocks of a tiny mip are far off, and their errors do not even out.
	rough := p.Format.Compressed() && smallWidth*smallHeight < 64
	var drift, stray, gap [4]float64
	var coverage, length trend
	texels := 0.0
	for _, patch := range patches {
		scaled := func(at image.Point) image.Point {
			return image.Pt((at.X*smallWidth+width/2)/width, (at.Y*smallHeight+height/2)/height)
		}
		small := p.Area(surface.Plane{Mip: mip + down}, image.Rectangle{scaled(patch.Rect.Min), scaled(patch.Rect.Max)})
		across, rows := small.Rect.Dx(), small.Rect.Dy()
		if across*rows == 0 {
			continue
		}
		var want, got average
		for i := range across * rows {
			size, at := patch.Rect.Size(), image.Pt(i%across, i/across)
			area := image.Rect(at.X*size.X/across, at.Y*size.Y/rows, (at.X+1)*size.X/across, (at.Y+1)*size.Y/rows)
			box := boxOf(patch, area.Add(patch.Rect.Min))
			actual := small.Pix[at.Y*small.Stride+4*at.X:]
			var one average
			for c := range 4 {
				one.plain[c] = float64(actual[c])
				want.plain[c], want.light[c], want.shown[c] = want.plain[c]+box.plain[c], want.light[c]+box.light[c], want.shown[c]+box.shown[c]
				got.plain[c] += one.plain[c]
			}
			coverage = trend{coverage.above + box.solid, coverage.boxed + box.passes(), coverage.actual + one.passes()}
			length = trend{length.above + box.length, length.boxed + box.meanLength(), length.actual + one.meanLength()}
		}
		count := float64(across * rows)
		texels += count
		for c := range 4 {
			plain, inLight, shown, actual := want.plain[c]/count, want.light[c]/count, want.shown[c]/count, got.plain[c]/count
			// Where alpha weights colour, or hides it, the mean says nothing of the filter.
			if c < 3 && (abs(shown-plain) > max(1, (inLight-plain)/4) || p.Format == surface.BC1 && got.plain[3] < 255*count) {
				continue
			}
			if gap[c] += count * (inLight - plain); inLight-plain > 1 && (!rough || mip == 0) {
				light.add(inLight-plain, actual-plain)
			}
			if c == 3 || min(got.plain[3], want.plain[3]) > 16*count {
				off := count * (actual - min(max(actual, plain), inLight))
				drift[c], stray[c] = drift[c]+off, stray[c]+abs(off)
			}
		}
	}
	for c := range 4 {
		if rough && c < 3 && abs(drift[c]) > 48*texels && texels >= 16 || (!rough || c == 3) && (abs(drift[c]) > 12*texels || stray[c] > 24*texels) {
			m.strays |= 1 << c
		}
		if mip == 0 {
			m.gap = max(m.gap, gap[c]/texels)
		}
	}
	if coverage.shift() > max(0.12*coverage.above, 4) && coverage.shift()/coverage.above > m.coverage.shift()/max(m.coverage.above, 1) {
		m.coverage = coverage
	}
	if length = (trend{length.above / texels, length.boxed / texels, length.actual / texels}); texels >= 4 && length.shift() > m.length.shift() {
		m.length = length
	}
}

// average is what several filters make of some pixels.
type average struct {
	// plain is the mean of the stored values, light that in linear light, and shown that weighted by alpha.
	plain, light, shown [4]float64
	// solid is the share that passes an alpha test, and length the mean length of the pixels as normals.
	solid, length float64
}

func boxOf(img *image.NRGBA, area image.Rectangle) (box average) {
	var sums, squares, weighted [4]int
	var solid int
	var length float32
	for p := range pixelsOf(&image.NRGBA{Pix: img.Pix[img.PixOffset(area.Min.X, area.Min.Y):], Stride: img.Stride, Rect: area}) {
		for c, v := range p {
			sums[c], squares[c], weighted[c] = sums[c]+int(v), squares[c]+int(toLight[v]), weighted[c]+int(v)*int(p[3])
		}
		solid += int(p[3] / pixel.SolidAlpha)
		x, y, z := 2*int(p[0])-255, 2*int(p[1])-255, 2*int(p[2])-255
		length += float32(math.Sqrt(float64(x*x + y*y + z*z)))
	}
	count := float64(max(area.Dx()*area.Dy(), 1))
	for c := range 4 {
		box.plain[c] = float64(sums[c]) / count
		box.light[c], box.shown[c] = box.plain[c], box.plain[c]
		if c < 3 {
			box.light[c] = fromLight(float64(squares[c]) / count)
		}
		if c < 3 && sums[3] > 0 {
			box.shown[c] = float64(weighted[c]) / float64(sums[3])
		}
	}
	box.solid, box.length = float64(solid)/count, float64(length)/255/count
	return box
}

func (a *average) passes() float64 { return math.Floor((a.plain[3] + 0.5) / pixel.SolidAlpha) }

func (a *average) meanLength() float64 {
	x, y, z := a.plain[0]-127.5, a.plain[1]-127.5, a.plain[2]-127.5
	return math.Sqrt(x*x+y*y+z*z) / 127.5
}

// toLight is a gamma of 2.2, which is close enough to sRGB for telling filters apart.
var toLight = func() (table [256]int32) {
	for v := range table {
		table[v] = int32(math.Pow(float64(v)/255, 2.2)*(1<<24)) + int32(v)
	}
	return table
}()

func fromLight(light float64) float64 {
	above, _ := slices.BinarySearch(toLight[1:255], int32(light))
	return float64(above) + (light-float64(toLight[above]))/float64(toLight[above+1]-toLight[above])
}

// starklyPlain reports whether the mips are plain averages of so much contrast that those of light would look different.
func (m mipStats) starklyPlain() bool { return m.filter == asNumbers && m.gap > 16 }

// style returns how the mips of a texture with that role and alpha were made.
func (m mipStats) style(u usage.Usage, p *Picture) usage.Mips {
	style := usage.Mips{Plain: u.Role != usage.Color || m.starklyPlain() || p.Format.Float(), Painted: m.strays}
	if p.Format.Float() { // what is clipped in the samples spreads in the mips
		style.Painted &^= surface.Colours
	}
	if m.coverage != (trend{}) {
		style.KeepCoverage, style.ThinOut = m.coverage.kept(), !m.coverage.kept()
	}
	if style.KeepCoverage = style.KeepCoverage && u.Alpha != usage.AlphaData; style.KeepCoverage {
		style.Painted &^= surface.A
	}
	if u.Role == usage.Normal {
		n := p.normals()
		style.Unit = u.Packing != usage.RGB || 10*n.unit >= 8*n.used.count
		if u.Packing == usage.RGB && m.length.shift() > 0.02 {
			// A map that is short of unit length in its largest mip may still have it in the others.
			style.Unit = abs(m.length.actual-1) < abs(m.length.actual-m.length.boxed)
		}
		if style.Unit && m.length.shift() > 0.02 {
			style.Painted &^= surface.Colours // restoring the length moves them
		}
	}
	return style
}
