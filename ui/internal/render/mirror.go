package render

import (
	"image"
	"math"
)

// Mirror draws a cube's six layers in a mirror ball, and behind it. The result is as that of Lit.
func (f *Frame) Mirror(size image.Point, faces []Layer, gaze Gaze, coarse bool, style Style) *image.RGBA {
	view := cubeView{faces, Sphere.lens(gaze, size), newShader(style, 0)}
	return f.cast(size, coarse, style, func(at Point) (uint64, bool) {
		l := &view.lens
		dir := l.ray(at)
		spread := 1 / l.focal // the angle that the pixel takes in
		if reach := Sphere.reach(l, dir); reach > 0 {
			normal := l.eye.plus(dir.times(reach))
			slope := dir.dot(normal)
			spread += 2 * reach * math.Sqrt(dir.dot(dir)) / -slope
			dir = dir.plus(normal.times(-2 * slope))
		}
		var c [1]uint64
		on := spotOf(dir)
		view.sample(c[:], view.level(on.face, spread*2/math.Pi), on, on)
		view.shader.pick(c[:])
		return c[0], true
	})
}
