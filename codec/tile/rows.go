package tile

// CopyRows fills dst row by row from src, which has another pitch. It leaves any padding in dst as it is.
func CopyRows(dst []byte, dstPitch int, src []byte, srcPitch int) {
	for ; len(dst) > 0; dst, src = dst[dstPitch:], src[srcPitch:] {
		copy(dst[:dstPitch], src[:srcPitch])
	}
}
