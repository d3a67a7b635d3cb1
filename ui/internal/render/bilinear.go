package render

// bilinearGo fills a run with samples from x, y on, in 16.16 fixed point, taking no account
// of alpha. Each sample must have a pixel to its right and below. It returns the bits that
// all the pixels it read have in common, which tell whether they were opaque.
func bilinearGo(run []uint64, pix []byte, stride, x, y, dx, dy int) uint32 {
	common := ^uint64(0)
	for i := range run {
		at := y>>16*stride + x>>16*4
		upper, lower := le.Uint64(pix[at:at+8:at+8]), le.Uint64(pix[at+stride:at+stride+8:at+stride+8])
		common &= upper & lower
		run[i] = blendSquare(upper, lower, uint64(x>>8&255), uint64(y>>8&255))
		x, y = x+dx, y+dy
	}
	return uint32(common & (common >> 32))
}

// blendSquare blends two pairs of pixels: downwards for both columns at once, red and blue apart from green and alpha, and then across.
func blendSquare(upper, lower, fx, fy uint64) uint64 {
	redBlue, greenAlpha := lerp(upper&lanes, lower&lanes, fy), lerp(upper>>8&lanes, lower>>8&lanes, fy)
	return lerp(uint64(uint32(redBlue))|greenAlpha<<32, redBlue>>32|greenAlpha>>32<<32, fx)
}
