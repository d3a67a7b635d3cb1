package picture

import "io"

// packBitsBest is the most bytes that one byte of PackBits can stand for.
const packBitsBest = 64

// unpackBits fills plain from the run-length coding that TIFF and Photoshop share.
func unpackBits(plain, stored []byte) error {
	for len(plain) > 0 {
		if len(stored) < 2 {
			return io.ErrUnexpectedEOF
		}
		switch code := int(int8(stored[0])); {
		case code == -128:
			stored = stored[1:]
		case code >= 0:
			count := copy(plain, stored[1:min(2+code, len(stored))])
			plain, stored = plain[count:], stored[1+count:]
		default:
			run := plain[:min(1-code, len(plain))]
			for i := range run {
				run[i] = stored[1]
			}
			plain, stored = plain[len(run):], stored[2:]
		}
	}
	return nil
}
