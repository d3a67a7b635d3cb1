package render

import (
	"image"
	"image/color"
	"math"
)

// mostSteps is how many samples a ray takes straight through the slices. A slanting one takes up to twice as many.
const mostSteps = 48

var boxEdge = color.NRGBA{140, 140, 148, 255}

// Volume draws slices as a box, with the first in front, and without those before cut. Alpha is how much of what lies
// behind it one slice hides. A few slices are stretched. The result is as that of Lit.
func (f *Frame) Volume(size image.Point, slices []Layer, cut int, gaze Gaze, coarse bool, style Style) *image.RGBA {
	v := newBox(slices, cut, style)
	l := Box.lens(gaze, size)
	// In the volume's own space a unit is one of its pixels, and y runs down.
	scale := vector{v.size.x / v.extent.x, -v.size.y / v.extent.y, v.size.z / v.extent.z}
	within := func(p vector) vector { return vector{p.x * scale.x, p.y * scale.y, p.z * scale.z} }
	eye := within(l.eye).plus(v.size.times(0.5))
	dst := f.cast(size, coarse, style, func(at Point) (uint64, bool) { return v.see(eye, within(l.ray(at))) })

	// What is cut away keeps its outline while the eye is in front of the cut.
	l = Box.lens(gaze, dst.Rect.Size())
	corner := func(i int, z float64) vector {
		return vector{v.extent.x * (float64((i+1)>>1&1) - 0.5), v.extent.y * (float64(i>>1&1) - 0.5), v.extent.z * (z/v.size.z - 0.5)}
	}
	for i := 0; i < 4 && eye.z < v.cut && cut > 0; i++ {
		l.line(dst, corner(i, 0), corner(i+1, 0), boxEdge, 1)
		l.line(dst, corner(i, 0), corner(i, v.cut), boxEdge, 1)
	}
	return dst
}

type box struct {
	slices       []*image.NRGBA
	size, extent vector // in pixels, and in the world
	cut          float64
	stride       float64 // between two samples, in pixels
	// hides is how much of 256 a sample with an alpha hides.
	hides  [256]uint64
	shader *shader
}

func newBox(slices []Layer, cut int, style Style) *box {
	v := &box{cut: float64(min(cut, len(slices)-1)), shader: newShader(style, 0)}
	for _, slice := range slices {
		v.slices = append(v.slices, slice.Picture.Image())
	}
	v.size = vector{float64(v.slices[0].Rect.Dx()), float64(v.slices[0].Rect.Dy()), float64(len(slices))}
	rect := slices[0].Rect
	v.extent = vector{rect.W, rect.H, max(v.size.z*rect.W/float64(slices[0].Size.X), max(rect.W, rect.H)/4)}
	v.extent = v.extent.times(1 / max(v.extent.x, v.extent.y, v.extent.z))
	v.stride = max(v.size.z/mostSteps, 1)
	for alpha := range v.hides {
		if v.hides[alpha] = 256; v.shader.solid != 0 {
			v.hides[alpha] = uint64(math.Round(256 * (1 - math.Pow(1-float64(alpha)/255, v.stride))))
		}
	}
	return v
}

// see follows a ray through the box from the front to the back.
func (v *box) see(eye, ray vector) (_ uint64, there bool) {
	enter, leave, light := 0.0, math.Inf(1), uint64(256)
	narrow := func(from, low, high, slope float64, sideLight uint64) {
		first, last := (low-from)/slope, (high-from)/slope
		if first > last {
			first, last = last, first
		}
		if first > enter {
			enter, light = first, sideLight
		}
		if last < leave {
			leave = last
		}
	}
	narrow(eye.x, 0, v.size.x, ray.x, 196)
	narrow(eye.y, 0, v.size.y, ray.y, 228)
	narrow(eye.z, v.cut, v.size.z, ray.z, 256)
	if enter >= leave {
		return 0, false
	}
	// A step is as long in the world as the stride is across the slices.
	inWorld := vector{ray.x * v.extent.x / v.size.x, ray.y * v.extent.y / v.size.y, ray.z * v.extent.z / v.size.z}
	step := v.stride * v.extent.z / v.size.z / math.Sqrt(inWorld.dot(inWorld))
	steps := int((leave-enter)/step-1e-6) + 1
	if steps > 2*mostSteps {
		steps, step = 2*mostSteps, (leave-enter)/(2*mostSteps)
	}
	const one = 1 << 32
	at, by := eye.plus(ray.times(enter+step*1e-4)).times(one), ray.times(step*one)
	x, y, z, dx, dy, dz := int(at.x), int(at.y), int(at.z), int(by.x), int(by.y), int(by.z)
	lastX, lastY := uint(v.size.x)-1, uint(v.size.y)-1
	var sum uint64
	for open := uint64(256); steps > 0 && open > 0; steps-- {
		slice := v.slices[min(uint(z>>32), uint(len(v.slices)-1))]
		p := pixelAt(slice.Pix, int(min(uint(y>>32), lastY))*slice.Stride+4*int(min(uint(x>>32), lastX)))
		share := (open*v.hides[p>>24] + 128) >> 8
		sum, open = sum+spread(p|v.shader.solid)*share, open-share
		x, y, z = x+dx, y+dy, z+dz
	}
	c := [1]uint64{div256(sum)}
	v.shader.pick(c[:])
	return div256(c[0]&^alphaLane*light) | c[0]&alphaLane, true
}
