package infer

import (
	"image"
	"iter"
	"math"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// patchSide is the side of a sampled square. It is four blocks, and one pixel in mip 4.
const patchSide = 16

// Picture answers questions about a texture or a picture, from samples of its first face or slice. It is for one goroutine.
type Picture struct {
	pixel.Sampler
	// few are the patches of mip 0 that most questions need.
	few     []*image.NRGBA
	normals func() *normalStats
	// even shows the shapes in a deep texture that uses little of its range.
	even   func() pixel.Sampler
	greens map[usage.Packing]verdict
}

// Look samples a surface. It fails only if the format cannot be decoded.
func Look(s *surface.Surface) (*Picture, error) {
	sampler, err := pixel.NewSampler(s, pixel.Look{})
	if err != nil {
		return nil, err
	}
	p := &Picture{Sampler: sampler, greens: map[usage.Packing]verdict{}}
	p.few = p.patches(0, min(max(s.Width*s.Height>>13, 24), 96))
	p.normals = sync.OnceValue(p.measureNormals)
	p.even = sync.OnceValue(func() pixel.Sampler {
		even, _ := pixel.NewSampler(s, pixel.EvenLook(s, 0)) // it has just been decoded
		return even
	})
	return p, nil
}

// patches returns at most count squares of a mip, spread over all of it.
func (p *Picture) patches(mip, count int) []*image.NRGBA {
	width, height, _ := p.Level(mip)
	across, down := max(width/patchSide, 1), max(height/patchSide, 1)
	total := across * down
	patches := make([]*image.NRGBA, min(count, total))
	for i := range patches {
		at := pixel.Scattered(i, len(patches), total)
		corner := image.Pt(at%across, at/across).Mul(patchSide)
		patches[i] = p.Area(surface.Plane{Mip: mip}, image.Rect(0, 0, patchSide, patchSide).Add(corner))
	}
	return patches
}

// pixelsOf yields every pixel of some images.
func pixelsOf(images ...*image.NRGBA) iter.Seq[*[4]byte] {
	return func(yield func(*[4]byte) bool) {
		for _, img := range images {
			for y := range img.Rect.Dy() {
				for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) >= 4; row = row[4:] {
					if !yield((*[4]byte)(row)) {
						return
					}
				}
			}
		}
	}
}

// moments sums what a mean, a spread and a correlation need, for all four channels.
type moments struct {
	count    int
	sums     [4]int
	products [4][4]int
}

func (m *moments) add(p *[4]byte) {
	r, g, b, a := int(p[0]), int(p[1]), int(p[2]), int(p[3])
	m.count++
	m.sums[0] += r
	m.sums[1] += g
	m.sums[2] += b
	m.sums[3] += a
	m.products[0][0] += r * r
	m.products[1][1] += g * g
	m.products[2][2] += b * b
	m.products[3][3] += a * a
	m.products[0][1] += r * g
	m.products[1][2] += g * b
}

func (m *moments) mean(c int) float64 { return float64(m.sums[c]) / float64(max(m.count, 1)) }

func (m *moments) covariance(a, b int) float64 {
	return float64(m.count*m.products[a][b]-m.sums[a]*m.sums[b]) / float64(max(m.count*m.count, 1))
}

func (m *moments) spread(c int) float64 { return math.Sqrt(m.covariance(c, c)) }

// alike returns how closely a colour channel and the next rise and fall together, from -1 to 1.
func (m *moments) alike(c int) float64 {
	return m.covariance(c, c+1) / max(m.spread(c)*m.spread(c+1), 1)
}

// looksLikeMasks reports whether the pixels are grey, or have details of their own in each channel. A picture's channels share
// its details. If other evidence is strong, it is enough that they do not all get brighter together.
func (p *Picture) looksLikeMasks(strong bool) bool {
	var whole moments
	var shared, possible float64
	coloured := 0
	for _, patch := range p.few {
		var steps moments
		previous := (*[4]byte)(patch.Pix)
		for rgba := range pixelsOf(patch) {
			if whole.add(rgba); max(rgba[0], rgba[1], rgba[2])-min(rgba[0], rgba[1], rgba[2]) > 8 {
				coloured++
			}
			var step [4]byte
			for c := range 3 {
				step[c] = byte((int(rgba[c]) - int(previous[c]) + 256) / 2)
			}
			steps.add(&step)
			previous = rgba
		}
		for c := range 2 {
			shared, possible = shared+abs(steps.covariance(c, c+1)), possible+steps.spread(c)*steps.spread(c+1)
		}
	}
	return 50*coloured < whole.count || shared < 0.35*possible || strong && min(whole.alike(0), whole.alike(1)) < 0.6
}

func abs[T int | float64](v T) T { return max(v, -v) }
