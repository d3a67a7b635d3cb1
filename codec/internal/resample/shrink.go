package resample

import "image"

// Shrink averages whole pixels by their alpha, which is all the care that a thumbnail needs.
func Shrink(src *image.NRGBA, width, height int) *image.NRGBA {
	dst := image.NewNRGBA(image.Rect(0, 0, width, height))
	from := src.Rect.Size()
	for y := range height {
		top, bottom := y*from.Y/height, (y+1)*from.Y/height
		for x := range width {
			left, right := x*from.X/width, (x+1)*from.X/width
			var r, g, b, weights, alpha uint64
			for row := top; row < bottom; row++ {
				for run := src.Pix[row*src.Stride:][4*left : 4*right]; len(run) >= 4; run = run[4:] {
					weight := uint64(run[3])<<16 + 1 // hidden colour counts only where nothing shows
					r, g, b = r+weight*uint64(run[0]), g+weight*uint64(run[1]), b+weight*uint64(run[2])
					weights, alpha = weights+weight, alpha+uint64(run[3])
				}
			}
			count := uint64((bottom - top) * (right - left))
			out := dst.Pix[y*dst.Stride+4*x:][:4]
			out[0], out[1], out[2] = byte((r+weights/2)/weights), byte((g+weights/2)/weights), byte((b+weights/2)/weights)
			out[3] = byte((alpha + count/2) / count)
		}
	}
	return dst
}
