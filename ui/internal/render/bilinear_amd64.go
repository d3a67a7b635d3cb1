package render

// bilinear is bilinearGo in SSE2, which every amd64 has. It checks no bounds.
//
//go:noescape
func bilinear(run []uint64, pix []byte, stride, x, y, dx, dy int) uint32

// sumTaps is sumTapsGo in the same way.
//
//go:noescape
func sumTaps(l *mipLevel, t *taps) uint64
