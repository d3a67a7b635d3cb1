// Package cubemap knows how a cube map's six faces meet, and checks that their pictures do.
//
// It follows Direct3D's convention: seen from inside, with +Y up and +Z ahead, +X is on the right.
package cubemap

import (
	"image"
	"math"

	"texsmith/codec/surface"
)

// Direction returns the point on the cube from -1 to 1 that lies at u, v of a face,
// each from 0 to 1 from the face's top left. It is not of unit length.
func Direction(face surface.Face, u, v float64) [3]float64 {
	right, down := 2*u-1, 2*v-1
	switch face {
	case surface.PosX:
		return [3]float64{1, -down, -right}
	case surface.NegX:
		return [3]float64{-1, -down, right}
	case surface.PosY:
		return [3]float64{right, 1, down}
	case surface.NegY:
		return [3]float64{right, -1, -down}
	case surface.PosZ:
		return [3]float64{right, -down, 1}
	default:
		return [3]float64{-right, -down, -1}
	}
}

// Locate is the inverse of Direction, for a direction of any length. On an edge, u or v
// is exactly 0 or 1. The zero direction gives the middle of +X.
func Locate(dir [3]float64) (face surface.Face, u, v float64) {
	x, y, z := dir[0], dir[1], dir[2]
	ax, ay, az := math.Abs(x), math.Abs(y), math.Abs(z)
	var right, down, major float64
	switch {
	case ax >= ay && ax >= az:
		face, right, down, major = surface.PosX, -z, -y, ax
		if x < 0 {
			face, right = surface.NegX, z
		}
	case ay >= az:
		face, right, down, major = surface.PosY, x, z, ay
		if y < 0 {
			face, down = surface.NegY, -z
		}
	default:
		face, right, down, major = surface.PosZ, x, -y, az
		if z < 0 {
			face, right = surface.NegZ, -x
		}
	}
	if major == 0 {
		return face, 0.5, 0.5
	}
	return face, (right/major + 1) / 2, (down/major + 1) / 2
}

var crossCells = [6]image.Point{
	surface.PosY: {1, 0},
	surface.NegX: {0, 1}, surface.PosZ: {1, 1}, surface.PosX: {2, 1}, surface.NegZ: {3, 1},
	surface.NegY: {1, 2},
}

// CrossCell returns a face's column and row in the 4 × 3 cross: -X, +Z, +X and -Z
// in the middle row, with +Y above +Z and -Y below it. No face is turned.
func CrossCell(face surface.Face) image.Point { return crossCells[face] }
