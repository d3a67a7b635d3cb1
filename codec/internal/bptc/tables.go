// Package bptc holds the tables of BC6H and BC7, from OpenGL's ARB_texture_compression_bptc.
package bptc

import (
	"strings"
)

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

// Partition divides a block's sixteen pixels among subsets.
type Partition struct {
	Subset  [16]uint8 // by pixel
	Members [3]uint16 // by subset, a bit for each pixel
	Anchor  [3]uint8  // by subset, the pixel whose index is stored without its top bit
}

// Partitions is indexed by the number of subsets, then by the number that a block stores.
var Partitions = [4][]Partition{1: parse("Aaaa aaaa aaaa aaaa"), 2: parse(twoSubsets...), 3: parse(threeSubsets...)}

func parse(drawings ...string) []Partition {
	partitions := make([]Partition, len(drawings))
	for i, drawing := range drawings {
		for pixel, letter := range strings.ReplaceAll(drawing, " ", "") {
			subset := uint8(letter - 'a')
			if letter < 'a' {
				subset = uint8(letter - 'A')
				partitions[i].Anchor[subset] = uint8(pixel)
			}
			partitions[i].Subset[pixel] = subset
			partitions[i].Members[subset] |= 1 << pixel
		}
	}
	return partitions
}

// Tables P2 and A2 of ARB_texture_compression_bptc, row by row. A letter is a subset, and a capital its anchor.
var twoSubsets = []string{
	"Aabb aabb aabb aabB", "Aaab aaab aaab aaaB", "Abbb abbb abbb abbB", "Aaab aabb aabb abbB",
	"Aaaa aaab aaab aabB", "Aabb abbb abbb bbbB", "Aaab aabb abbb bbbB", "Aaaa aaab aabb abbB",
	"Aaaa aaaa aaab aabB", "Aabb abbb bbbb bbbB", "Aaaa aaab abbb bbbB", "Aaaa aaaa aaab abbB",
	"Aaab abbb bbbb bbbB", "Aaaa aaaa bbbb bbbB", "Aaaa bbbb bbbb bbbB", "Aaaa aaaa aaaa bbbB",
	"Aaaa baaa bbba bbbB", "AbBb aaab aaaa aaaa", "Aaaa aaaa Baaa bbba", "AbBb aabb aaab aaaa",
	"AaBb aaab aaaa aaaa", "Aaaa baaa Bbaa bbba", "Aaaa aaaa Baaa bbaa", "Abbb aabb aabb aaaB",
	"AaBb aaab aaab aaaa", "Aaaa baaa Baaa bbaa", "AbBa abba abba abba", "AaBb abba abba bbaa",
	"Aaab abbb Bbba baaa", "Aaaa bbbb Bbbb aaaa", "AbBb aaab baaa bbba", "AaBb baab baab bbaa",
	"Abab abab abab abaB", "Aaaa bbbb aaaa bbbB", "Abab baBa abab baba", "Aabb aabb Bbaa bbaa",
	"AaBb bbaa aabb bbaa", "Abab abab Baba baba", "Abba baab abba baaB", "Abab baba baba abaB",
	"AbBb aabb bbaa bbba", "Aaab aabb Bbaa baaa", "AaBb aaba abaa bbaa", "AaBb babb bbab bbaa",
	"AbBa baab baab abba", "Aabb bbaa bbaa aabB", "Abba abba baab baaB", "Aaaa abBa abba aaaa",
	"Abaa bbBa abaa aaaa", "AaBa abbb aaba aaaa", "Aaaa aaBa abbb aaba", "Aaaa abaa Bbba abaa",
	"Abba bbaa baab aabB", "Aabb abba bbaa baaB", "AbBa aabb baab bbaa", "AaBb baab bbaa abba",
	"Abba bbaa bbaa baaB", "Abba aabb aabb baaB", "Abbb bbba baaa aaaB", "Aaab baaa bbba abbB",
	"Aaaa bbbb aabb aabB", "AaBb aabb bbbb aaaa", "AaBa aaba bbba bbba", "Abaa abaa abbb abbB",
}

// Tables P3, A3a and A3b.
var threeSubsets = []string{
	"AabB aabb accb cccC", "AaaB aabb Ccbb cccb", "Aaaa caab Ccbb ccbB", "AccC aacc aabb abbB",
	"Aaaa aaaa Bbcc bbcC", "AabB aabb aacc aacC", "AacC aacc bbbb bbbB", "Aabb aabb Ccbb ccbB",
	"Aaaa aaaa Bbbb cccC", "Aaaa bbbb Bbbb cccC", "Aaaa bbBb cccc cccC", "Aabc aaBc aabc aabC",
	"Abbc abBc abbc abbC", "Abcc aBcc abcc abcC", "AabB abbc bbcc bccC", "AabB caab Ccaa ccca",
	"AaaB aabb abbc bbcC", "AbbB aabb Caab ccaa", "Aaaa bbcc Bbcc bbcC", "AacC aacc aacc bbbB",
	"AbbB abbb accc accC", "AaaB aaab Cccb cccb", "Aaaa aaBb abcc abcC", "Aaaa bbaa CcBa ccba",
	"AbcC aBcc aabb aaaa", "Aabc aabc Bbcc cccC", "Abba bcCb Bccb abba", "Aaaa abBa bcCb bccb",
	"Aacc bbac Bbac aacC", "Abba aBba caac cccC", "Aabb abcc abCc aabB", "Aaaa caaa Ccbb cccB",
	"Aaaa aaac Bbcc bccC", "AccC aacc aabc aabB", "AabB aabc aacc accC", "Abca aBca abCa abca",
	"Aaaa bbBb ccCc aaaa", "Abca bcab CaBc abca", "Abca cabc BCab abca", "Aabb ccaa bbCc aabB",
	"Aabb bbCc ccaa aabB", "AbaB abab cccc cccC", "Aaaa aaaa Cbcb cbcB", "Aacc bBcc aacc bbcC",
	"AacC aabb aacc aabB", "Acca bcCb acca bccB", "Abab ccCc cccc abaB", "Aaaa cbcb Cbcb cbcB",
	"AbaB abab abab cccC", "AccC abbb accc abbB", "Aaac bBbc aaac bbbC", "Aaaa cBbc cbbc cbbC",
	"Accc aBbb abbb accC", "Aaac bbbc Bbbc aaaC", "Abba aBba abba cccC", "Aaaa aaaa cbBc cbbC",
	"Abba aBba cccc cccC", "Aacc aabb aaBb aacC", "Aacc bbcc Bbcc aacC", "Aaaa aaaa aaaa cBbC",
	"AaaC aaab aaac aaaB", "Accc bccc accc BccC", "AbaB cccc cccc cccC", "AbbB cabb Ccab ccca",
}
