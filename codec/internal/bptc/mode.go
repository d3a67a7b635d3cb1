// Package bptc holds the tables of BC6H and BC7, from OpenGL's ARB_texture_compression_bptc.
package bptc

// Mode is the layout of a BC7 block. After the mode's number, in unary, come the fields in this order.
type Mode struct {
	Subsets       int
	PartitionBits int
	RotationBits  int
	SelectorBits  int
	ColourBits    int
	AlphaBits     int
	ParityBits    int // for each subset: 2 gives each endpoint a lowest bit of its own, 1 a shared one
	IndexBits     int
	SecondBits    int // of a second set of indices
}

// Modes is table M.
var Modes = [8]Mode{
	{3, 4, 0, 0, 4, 0, 2, 3, 0},
	{2, 6, 0, 0, 6, 0, 1, 3, 0},
	{3, 6, 0, 0, 5, 0, 0, 2, 0},
	{2, 6, 0, 0, 7, 0, 2, 2, 0},
	{1, 0, 2, 1, 5, 6, 0, 2, 3},
	{1, 0, 2, 0, 7, 8, 0, 2, 2},
	{1, 0, 0, 0, 7, 7, 2, 4, 0},
	{2, 6, 0, 0, 5, 5, 2, 2, 0},
}

// ChannelBits returns the stored size of an endpoint's red, green, blue or alpha, without parity.
func (m *Mode) ChannelBits(channel int) int {
	if channel == 3 {
		return m.AlphaBits
	}
	return m.ColourBits
}

// Weights gives the second endpoint's share in 64ths, by the size of an index and then by its value.
var Weights = [5][16]uint8{
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}
