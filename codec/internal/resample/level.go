package resample

import (
	"encoding/binary"
	"image"

	"texsmith/codec/surface"
)

var le = binary.LittleEndian

// ImageOf views a plane of an RGBA surface.
func ImageOf(s *surface.Surface, p surface.Plane) *image.NRGBA {
	width, height, _ := s.Level(p.Mip)
	return &image.NRGBA{Pix: s.PlaneData(p), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// NewLevel returns one blank level in the format and tone of another.
func NewLevel(like *surface.Surface, width, height, depth int) (*surface.Surface, error) {
	level, err := surface.New(levelDesc(like.Format, width, height, depth))
	if err == nil {
		level.Tone = like.Tone
	}
	return level, err
}

func levelDesc(format surface.Format, width, height, depth int) surface.Desc {
	desc := surface.Desc{Format: format, Width: width, Height: height, Depth: depth, Mips: 1}
	if depth > 1 {
		desc.Kind = surface.Volume
	}
	return desc
}

// CopyArea copies a rectangle of each slice from one level to another of the same plain format.
func CopyArea(dst *surface.Surface, at image.Point, src *surface.Surface, area image.Rectangle) {
	size := src.Format.BlockBytes()
	for slice := range src.Depth {
		to, from := rowsOf(dst, slice), rowsOf(src, slice)
		for y := range area.Dy() {
			copy(to.row(at.Y + y)[size*at.X:][:size*area.Dx()], from.row(area.Min.Y + y)[size*area.Min.X:])
		}
	}
}

// rows is a picture in some plain format.
type rows struct {
	pix                   []byte
	stride, width, height int
}

func rowsOf(level *surface.Surface, slice int) rows {
	return rows{level.PlaneData(surface.Plane{Slice: slice}), level.Format.RowBytes(level.Width), level.Width, level.Height}
}

// row returns the bytes from a row's start on. Past either end, the rows repeat.
func (r rows) row(y int) []byte { return r.pix[wrap(y, r.height)*r.stride:] }
