package resample

import "image"

// Sphere stores in dst the colour at u, v from 0 to 1, wrapping around the picture's sides.
func Sphere(dst []byte, img *image.NRGBA, u, v float64) {
	const one = 256
	b := Colour(true)
	size := img.Rect.Size()
	x, y := int(u*float64(size.X*one))-one/2+size.X*one, max(int(v*float64(size.Y*one))-one/2, 0)
	var stored [16]byte
	for i := range 4 {
		copy(stored[4*i:][:4], img.Pix[min(y/one+i/2, size.Y-1)*img.Stride+4*((x/one+i%2)%size.X):])
	}
	var pixels [4]uint64
	b.widenRow(pixels[:], stored[:])
	right, down := uint64(x%one), uint64(y%one)
	weights := []uint64{(one - right) * (one - down), right * (one - down), (one - right) * down, right * down}
	b.narrowRow(dst, []uint64{b.mix(pixels[:], weights)})
}
