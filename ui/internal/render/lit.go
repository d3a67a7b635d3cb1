package render

import (
	"image"
	"image/color"
	"math"

	"texsmith/codec/pixel"
)

// Material is the maps that are drawn together, each with a Picture from LoadMips. Any may be nil, but not Lead.
type Material struct {
	// Normals are ordinary blue ones.
	Colour, Normals, Specular *Layer
	// Lead is the one of them that gives a tile its proportions, and whose mips are tinted.
	Lead      *Layer
	GreenDown bool
	// Threshold, unless 0, is the least alpha of the colour that passes the alpha test. Otherwise alpha blends.
	Threshold uint8
}

// Rig says how a material is looked at.
type Rig struct {
	Shape Shape
	Gaze  Gaze
	// Light is a point in a disc of radius 1: the sky over the floor or the wall, with the light straight above them
	// in its middle. Over the sphere it is the half of the sky that has the eye in its middle.
	Light               Point
	Anisotropic, Tinted bool
	// Coarse leaves out pixels, to keep up with a drag. Those that are drawn read the same mips.
	Coarse bool
}

const (
	// A surface that faces the light at 37° shows its own colour.
	ambient = 0.2
	// grey is the colour of a material without a map for it, and sheen its highlight, in linear light.
	grey, sheen = 0.35, 0.15
)

// MipTint returns the colour that stands for a mip.
func MipTint(mip int) color.NRGBA { return mipTints[mip%len(mipTints)] }

var mipTints = [...]color.NRGBA{
	{235, 50, 50, 255}, {250, 150, 20, 255}, {240, 225, 30, 255}, {50, 200, 70, 255},
	{30, 205, 220, 255}, {60, 100, 245, 255}, {170, 70, 240, 255}, {245, 100, 190, 255},
}

// Lit draws a material on a shape under one distant white light. The result may be smaller than size if the rig is coarse,
// and is valid until the frame's next drawing.
func (f *Frame) Lit(size image.Point, material Material, rig Rig, style Style) *image.RGBA {
	scene := litScene{Material: material, Rig: rig, lens: rig.Shape.lens(rig.Gaze, size), tiles: rig.Shape.tiling(material.Lead.Size)}
	scene.colour, scene.normals = newSampler(material.Colour, rig.Anisotropic), newSampler(material.Normals, rig.Anisotropic)
	scene.specular, scene.lead = newSampler(material.Specular, rig.Anisotropic), newSampler(material.Lead, rig.Anisotropic)
	scene.light = rig.light(&scene.lens)
	return f.cast(size, rig.Coarse, style, func(at Point) (uint64, bool) {
		ray := scene.lens.ray(at)
		reach := rig.Shape.reach(&scene.lens, ray)
		if reach == 0 {
			return 0, false
		}
		var h hit
		rig.Shape.trace(&h, &scene.lens, ray, reach, scene.tiles)
		return scene.shade(&h, ray), true
	})
}

// light returns the direction to the light. Over the floor it turns with the eye.
func (r Rig) light(l *lens) vector {
	sky := basis{l.right, l.down, l.ahead.times(-1)}
	switch r.Shape {
	case Floor:
		sky.down, sky.out = vector{l.right.z, 0, -l.right.x}, planes[Floor].out
	case Wall:
		sky = planes[Wall]
	}
	height := math.Sqrt(max(1-r.Light.X*r.Light.X-r.Light.Y*r.Light.Y, 0))
	return sky.right.times(r.Light.X).plus(sky.down.times(r.Light.Y)).plus(sky.out.times(height))
}

type litScene struct {
	Material
	Rig
	lens                            lens
	tiles                           Point
	light                           vector
	lead, colour, normals, specular *sampler
}

// shade is Blinn and Phong's model in linear light. It returns a pixel that is weighed by its alpha.
func (s *litScene) shade(h *hit, ray vector) uint64 {
	albedo, normal, highlight, alpha := vector{grey, grey, grey}, vector{z: 1}, vector{sheen, sheen, sheen}, uint8(255)
	shared := s.lead.plan(&h.footprint)
	read := func(from *sampler) texel {
		if from.sharesTaps(s.lead) {
			return from.read(&shared)
		}
		own := from.plan(&h.footprint)
		return from.read(&own)
	}
	if s.colour != nil {
		c := read(s.colour)
		if c.a < s.Threshold {
			return 0
		} else if s.Threshold == 0 {
			alpha = c.a
		}
		albedo, highlight = c.light(), vector{}
	}
	if s.normals != nil {
		c := read(s.normals)
		if normal = (vector{float64(c.r) - 127.5, 127.5 - float64(c.g), float64(c.b) - 127.5}).unit(); s.GreenDown {
			normal.y = -normal.y
		}
	}
	if s.specular != nil {
		highlight = read(s.specular).light()
	}
	if s.Tinted {
		albedo = albedo.plus(tintAt(s.lead.first<<8 + shared.lod)).times(0.5)
	}
	light := h.local(s.light)
	lit := albedo.times(ambient)
	if facing := normal.dot(light); facing > 0 && light.z >= 0 {
		lit = albedo.times(ambient + facing)
		if highlight != (vector{}) {
			lit = lit.plus(highlight.times(glint(normal, light, h.local(ray))))
		}
	}
	return div256(weigh(uint32(shown(lit.x))|uint32(shown(lit.y))<<8|uint32(shown(lit.z))<<16|uint32(alpha)<<24, 256))
}

// glint returns the cosine between a normal and the one that would mirror the light into a ray, to the power of 32.
func glint(normal, light, ray vector) float64 {
	half := light.plus(ray.unit().times(-1))
	cosine := max(normal.dot(half), 0)
	power := cosine * cosine / half.dot(half)
	for range 4 {
		power *= power
	}
	return power
}

func tintAt(mip int) vector {
	tint := func(mip int) vector { c := MipTint(mip); return texel{c.R, c.G, c.B, c.A}.light() }
	between := float64(mip&255) / 256
	return tint(mip >> 8).times(1 - between).plus(tint(mip>>8 + 1).times(between))
}

func (c texel) light() vector { return vector{toLight[c.r], toLight[c.g], toLight[c.b]} }

// shown applies the sRGB curve.
func shown(light float64) uint8 { return fromLight[min(uint(light*lightSteps+0.5), lightSteps)] }

const lightSteps = 1 << 13

var toLight, fromLight = func() (to [256]float64, from [lightSteps + 1]uint8) {
	light := func(value float64) float64 { return pixel.Light(value / 255) }
	firstStep := func(value int) int { return int(math.Ceil(max(light(float64(value)-0.5), 0) * lightSteps)) }
	for value := range to {
		to[value] = light(float64(value))
		for step := firstStep(value); step < min(firstStep(value+1), len(from)); step++ {
			from[step] = uint8(value)
		}
	}
	return to, from
}()
