//go:build !amd64

package render

func bilinear(run []uint64, pix []byte, stride, x, y, dx, dy int) uint32 {
	return bilinearGo(run, pix, stride, x, y, dx, dy)
}

func sumTaps(l *mipLevel, t *taps) uint64 { return sumTapsGo(l, t) }
