// Package likeness scores how much pictures look like a query, regardless of scale, lighting, orientation and cropping. It
// knows nothing of games or files. The comment of package search describes the method.
package likeness

import (
	"encoding/binary"
	"image"
	"slices"
)

// Version must change whenever the same picture would get a different signature.
const Version = 1

// Every picture is resized to squares with these sides.
const (
	lumaSide   = 64
	colourSide = 8

	lumaBytes   = lumaSide * lumaSide
	colourBytes = 3 * colourSide * colourSide
)

// View is the index data for one picture. Its slices may alias the bytes that it was parsed from.
type View struct {
	width, height int
	luma          []byte // multiplied by alpha
	alpha         []byte // empty for an opaque picture
	colours       []byte // one grid of RGB or, for a sheet, one for each palette; multiplied by alpha
	slopes        []byte // of the brightness, and then of the alpha if there is any
	grain         []byte
}

// Of returns the View of a non-empty picture. size is the texture's full size; img may be a smaller mip.
func Of(img *image.NRGBA, size image.Point) View {
	cells := squared(img, lumaSide)
	v := View{width: size.X, height: size.Y, luma: make([]byte, lumaBytes), alpha: make([]byte, lumaBytes)}
	for i, c := range cells {
		v.luma[i], v.alpha[i] = toByte(c.luma()), toByte(c[3])
	}
	if slices.Min(v.alpha) == 255 {
		v.alpha = nil
	}
	v.addColours(coarser(cells, lumaSide, colourSide))
	filled := v.filled().halved()
	v.slopes, v.grain = appendSlopes(nil, filled), grainOf(filled)
	if v.hasHoles() {
		v.slopes = appendSlopes(v.slopes, gridOf(v.alpha, lumaSide).halved())
	}
	return v
}

func (v *View) hasHoles() bool { return len(v.alpha) > 0 }

func (v *View) addColours(cells []rgba) {
	for _, c := range cells {
		v.colours = append(v.colours, toByte(c[0]), toByte(c[1]), toByte(c[2]))
	}
}

// filled returns the brightness with transparent areas filled with the mean, so that their outline does not show.
func (v *View) filled() grid {
	g := gridOf(v.luma, lumaSide)
	var light, cover float32
	for i, alpha := range v.alpha {
		light, cover = light+g.values[i], cover+float32(alpha)
	}
	for i, alpha := range v.alpha {
		g.values[i] += light / max(cover, 1) * float32(255-alpha)
	}
	return g
}

// cover returns the alpha of each colour cell, from 0 to 1.
func (v *View) cover() (cells [colourSide * colourSide]float32) {
	const step = lumaSide / colourSide
	for i := range cells {
		if !v.hasHoles() {
			cells[i] = 1
			continue
		}
		sum, corner := 0, v.alpha[i/colourSide*step*lumaSide+i%colourSide*step:]
		for y := range step {
			for _, alpha := range corner[y*lumaSide:][:step] {
				sum += int(alpha)
			}
		}
		cells[i] = float32(sum) / (255 * step * step)
	}
	return cells
}

// Signature is all the views of one texture: its faces, its slices, or its groups of palettes.
type Signature []View

// A stored view starts with its width, its height, the number of its colour grids, and whether it has alpha.
const viewHead = 4 + 4 + 2 + 1

var le = binary.LittleEndian

// Append adds the signature's bytes to data.
func (s Signature) Append(data []byte) []byte {
	for _, v := range s {
		data = le.AppendUint32(le.AppendUint32(data, uint32(v.width)), uint32(v.height))
		data = append(le.AppendUint16(data, uint16(len(v.colours)/colourBytes)), byte(len(v.alpha)/lumaBytes))
		for _, part := range [][]byte{v.luma, v.alpha, v.colours, v.slopes, v.grain} {
			data = append(data, part...)
		}
	}
	return data
}

// Parse is the reverse of Append. The result aliases data, and is nil if data is malformed.
func Parse(data []byte) (s Signature) {
	take := func(count int) (part []byte) {
		part, data = data[:count:count], data[count:]
		return part
	}
	for len(data) > 0 {
		if len(data) < viewHead {
			return nil
		}
		head := take(viewHead)
		v := View{width: int(int32(le.Uint32(head))), height: int(int32(le.Uint32(head[4:])))}
		grids, alphas := int(le.Uint16(head[8:])), int(head[10])
		size := (1+alphas)*(lumaBytes+slopeBytes) + grids*colourBytes + grainBytes
		if v.width < 1 || v.height < 1 || grids < 1 || alphas > 1 || len(data) < size {
			return nil
		}
		v.luma, v.alpha, v.colours = take(lumaBytes), take(alphas*lumaBytes), take(grids*colourBytes)
		v.slopes, v.grain = take((1+alphas)*slopeBytes), take(grainBytes)
		s = append(s, v)
	}
	return s
}
