package surface

import (
	"fmt"
	"math/bits"
)

// Limits on one surface. They bound every product below, so none can overflow.
const (
	maxSide  = 65536     // a 16,384² cube laid out as a cross
	maxDepth = 2048      // for slices, and for layers
	MaxBytes = 1<<31 - 1 // above a 16,384² RGBA chain
	// MaxPixels bounds level 0, whose decoded size a compressed surface's own does not.
	MaxPixels = MaxBytes / 4
)

// Desc describes a texture without its pixels. Its arithmetic holds once Validate passes.
type Desc struct {
	Kind   Kind   `json:"kind"`
	Format Format `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Depth  int    `json:"depth"` // 1 unless Kind is Volume
	Mips   int    `json:"mips"`
	// Array counts the layers of an array, which has two or more. It is 0 for any other texture.
	Array int `json:"layers,omitempty"`
}

// FlatDesc describes a 2D texture with one mip.
func FlatDesc(format Format, width, height int) Desc {
	return Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: 1}
}

// As returns the same shape in another format.
func (d Desc) As(format Format) Desc {
	d.Format = format
	return d
}

// SameSize reports whether both have the same width, height and depth.
func (d Desc) SameSize(other Desc) bool {
	return d.Width == other.Width && d.Height == other.Height && d.Depth == other.Depth
}

// PowerOfTwo reports whether every side is a power of two.
func (d Desc) PowerOfTwo() bool {
	return d.Width&(d.Width-1) == 0 && d.Height&(d.Height-1) == 0 && d.Depth&(d.Depth-1) == 0
}

// WholeBlocks reports whether the format's blocks fill the width and height exactly.
func (d Desc) WholeBlocks() bool {
	return d.Width%d.Format.BlockEdge() == 0 && d.Height%d.Format.BlockEdge() == 0
}

// Validate reports the first field that is impossible or past a limit.
func (d Desc) Validate() error {
	err := d.validateShape()
	if err == nil && d.Bytes() > MaxBytes {
		return d.pastLimit()
	}
	return err
}

func (d Desc) pastLimit() error {
	return fmt.Errorf("%s is past the limit of 2 GiB for one decoded texture", d.Dimensions())
}

// validateShape leaves out the limit on bytes.
func (d Desc) validateShape() error {
	switch {
	case !d.Format.known() || d.Kind > Volume:
		return fmt.Errorf("a %s texture in format %s cannot be described", d.Kind, d.Format)
	case min(d.Width, d.Height, d.Depth) < 1:
		return fmt.Errorf("a size of %d×%d×%d has no pixels", d.Width, d.Height, d.Depth)
	case max(d.Width, d.Height) > maxSide || d.Depth > maxDepth:
		return fmt.Errorf("%s is past the limit of %d on a side and %d slices", d.Dimensions(), maxSide, maxDepth)
	case d.Kind != Volume && d.Depth != 1:
		return fmt.Errorf("a %s texture cannot have %d slices", d.Kind, d.Depth)
	case d.Array != 0 && (d.Array < 2 || d.Array > maxDepth || d.Kind == Volume):
		return fmt.Errorf("a %s texture cannot have %d layers: an array has 2 to %d pictures or cubes", d.Kind, d.Array, maxDepth)
	case d.Kind == Cube && d.Width != d.Height:
		return fmt.Errorf("a cube's faces must be square, not %s", d.Dimensions())
	case d.Mips < 1 || d.Mips > d.FullChain():
		return fmt.Errorf("%s has room for 1 to %d mips, not %d", d.Dimensions(), d.FullChain(), d.Mips)
	case d.Pixels() > MaxPixels:
		return d.pastLimit()
	}
	return nil
}

// Faces returns 6 for a cube and 1 otherwise.
func (d Desc) Faces() int {
	if d.Kind == Cube {
		return len(faceNames)
	}
	return 1
}

// Layers returns the number of an array's layers, and 1 otherwise.
func (d Desc) Layers() int { return max(d.Array, 1) }

// Single describes one layer.
func (d Desc) Single() Desc {
	d.Array = 0
	return d
}

// FullChain returns the number of mips down to 1 × 1.
func (d Desc) FullChain() int { return bits.Len(uint(max(d.Width, d.Height, d.Depth))) }

// Level returns the size of a mip in pixels.
func (d Desc) Level(mip int) (width, height, depth int) {
	return max(d.Width>>mip, 1), max(d.Height>>mip, 1), max(d.Depth>>mip, 1)
}

// From describes the chain that starts at mip.
func (d Desc) From(mip int) Desc {
	d.Width, d.Height, d.Depth = d.Level(mip)
	d.Mips -= mip
	return d
}

// LevelBytes returns the size of one face's mip, with all its slices.
func (d Desc) LevelBytes(mip int) int {
	width, height, depth := d.Level(mip)
	return d.Format.PlaneBytes(width, height) * depth
}

// Bytes returns the size of all layers, faces, mips and slices.
func (d Desc) Bytes() int { return d.Layers() * d.Faces() * d.bytesAbove(d.Mips) }

func (d Desc) bytesAbove(mip int) int {
	total := 0
	for m := range mip {
		total += d.LevelBytes(m)
	}
	return total
}

// Dimensions returns "64×32", or "32×32×32" for a volume.
func (d Desc) Dimensions() string {
	if d.Kind == Volume {
		return fmt.Sprintf("%d×%d×%d", d.Width, d.Height, d.Depth)
	}
	return fmt.Sprintf("%d×%d", d.Width, d.Height)
}

// String returns, for example, "256×256 bc1 cube, 9 mips".
func (d Desc) String() string {
	text := d.Dimensions() + " " + d.Format.String()
	if d.Kind != Flat {
		text += " " + d.Kind.String()
	}
	if d.Array > 0 {
		text += fmt.Sprintf(", %d layers", d.Array)
	}
	if d.Mips == 1 {
		return text + ", 1 mip"
	}
	return fmt.Sprintf("%s, %d mips", text, d.Mips)
}

// Pixels counts those of the largest level, in all layers, faces and slices.
func (d Desc) Pixels() int { return d.Width * d.Height * d.Depth * d.Faces() * d.Layers() }
