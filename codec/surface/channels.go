package surface

import "strings"

// Channels is a set of a pixel's channels.
type Channels uint8

// The channels, and the usual sets of them.
const (
	R Channels = 1 << iota
	G
	B
	A
	Colours      = R | G | B
	EveryChannel = Colours | A
)

// Bits returns the channels' bits in an RGBA pixel that is read as a little-endian word.
func (c Channels) Bits() (bits uint32) {
	for i := range 4 {
		bits |= uint32(c>>i&1) * 0xFF << (8 * i)
	}
	return bits
}

// String returns, for example, "red and alpha".
func (c Channels) String() string {
	var names []string
	for i, name := range []string{"red", "green", "blue", "alpha"} {
		if c>>i&1 != 0 {
			names = append(names, name)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
