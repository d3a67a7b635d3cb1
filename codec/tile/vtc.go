package tile

// vtcGroup is how many slices VTC interleaves. The last group may have fewer.
const vtcGroup = 4

// FromVTC puts a compressed volume's blocks into whole slices, each of sliceBytes.
func FromVTC(dst, src []byte, blockBytes, sliceBytes, depth int) {
	walkVTC(blockBytes, sliceBytes, depth, func(plain, stored int) {
		copy(dst[plain:][:blockBytes], src[stored:])
	})
}

// ToVTC is the inverse of FromVTC.
func ToVTC(dst, src []byte, blockBytes, sliceBytes, depth int) {
	walkVTC(blockBytes, sliceBytes, depth, func(plain, stored int) {
		copy(dst[stored:][:blockBytes], src[plain:])
	})
}

func walkVTC(blockBytes, sliceBytes, depth int, move func(plain, stored int)) {
	stored := 0
	for first := 0; first < depth; first += vtcGroup {
		end := min(first+vtcGroup, depth)
		for block := 0; block < sliceBytes; block += blockBytes {
			for slice := first; slice < end; slice++ {
				move(slice*sliceBytes+block, stored)
				stored += blockBytes
			}
		}
	}
}
