package render

// bilinear is bilinearGo in SSE2, which every amd64 has. It checks no bounds.
//
//go:noescape
func bilinear(run []uint64, pix []byte, stride, x, y, dx, dy int) uint32
