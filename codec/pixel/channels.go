package pixel

import "texsmith/codec/surface"

// The channels of a pixel that is read as a little-endian word.
const redBits, greenBits, blueBits = 0xFF, 0xFF << 8, 0xFF << 16

// ownChannels counts the channels, from red, of a format that drops the other colours. It is 0 for the rest.
func ownChannels(format surface.Format) int {
	switch format {
	case surface.BC4, surface.BC4S:
		return 1
	case surface.BC5, surface.BC5S:
		return 2
	}
	return 0
}

// inHalves reports whether each half of a block holds channels of its own.
func inHalves(format surface.Format) bool {
	return format == surface.BC2 || format == surface.BC3 || ownChannels(format) == 2
}

// trackedBits returns the bits of a pixel that count as colourChanged and as alphaChanged.
// BC5 has red in the half where BC3 has alpha, so there red stands in for it.
func trackedBits(format surface.Format) (colour, alpha uint32) {
	switch {
	case ownChannels(format) == 1:
		return redBits, 0
	case ownChannels(format) == 2:
		return greenBits, redBits
	case hasOneBitAlpha(format):
		alpha = solidAlpha << 24
	case format.HasAlpha():
		alpha = opaque
	}
	return redBits | greenBits | blueBits, alpha
}

// change is what replacing the channel does to a pixel.
func (c Channel) change(format surface.Format) change {
	switch {
	case c == AllChannels:
		return colourChanged | alphaChanged
	case c == Alpha, c == Red && ownChannels(format) == 2:
		return alphaChanged
	}
	return colourChanged
}

// isIn reports whether a format stores the channel apart from the others.
func (c Channel) isIn(format surface.Format) bool {
	switch {
	case format.Indexed(), c == Blue && ownChannels(format) == 2:
		return false
	case c == Alpha:
		return format.HasAlpha()
	}
	return format.HasColor()
}
