package render

import "image/color"

// Drawing works on all four channels at once, each in 16 bits of a uint64: from the
// lowest, red, blue, green and alpha. A weight of up to 256 then cannot spill over.
const (
	eachLane  = 0x0001_0001_0001_0001
	lanes     = 0xff * eachLane
	alphaLane = 0xff << 48
)

func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }
func pack(c uint64) uint32   { return uint32(c | c>>24) }

// div256 divides each lane by 256 and rounds it, which turns a sum whose weights add up to 256 into a mean.
func div256(sum uint64) uint64 { return (sum + 0x80*eachLane) >> 8 & lanes }

// lerp goes from a towards b by 256ths. Lanes that borrow in b-a pay it back in the sum.
func lerp(a, b, by uint64) uint64 { return div256(a<<8 + (b-a)*by) }

// weigh returns a pixel times its alpha and a weight, with 255 times the same in the alpha lane.
func weigh(p uint32, weight uint64) uint64 {
	return spread(p|0xff000000) * (weight * uint64(p>>24+p>>31) >> 8)
}

func pixelAt(pix []byte, i int) uint32 { return le.Uint32(pix[i : i+4 : i+4]) }

func opaque(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24 }

// Channels is a set of channels to show. One colour, or alpha alone, shows as grey.
type Channels uint8

// The channels.
const (
	Red Channels = 1 << iota
	Green
	Blue
	Alpha
	AllChannels = Red | Green | Blue | Alpha
)

// Style says how pixels are shown.
type Style struct {
	Channels Channels
	Surround color.NRGBA    // around the pictures
	Backdrop [2]color.NRGBA // behind them: the squares of a checkerboard, or one colour twice
	Grid     bool           // rule each layer as its Ruling says
	Smooth   bool           // blend between enlarged pixels, as a game does
	Density  float64        // screen pixels for each unit of the window
}

// Marks holds the colour in which to mark each side of a picture, clockwise from the top. Zero is none.
type Marks [4]color.NRGBA

func (s Style) markWidth() int { return max(int(3*s.Density), 1) }

// shader turns filtered pixels into what a Style shows.
type shader struct {
	solid    uint32 // the pixels from this value up hide the backdrop
	keep     uint64 // the lanes that stay
	greyFrom uint   // the lane that is shown as grey
	greyTo   uint64 // the lanes that receive it, or none
	force    uint64
	checker  [2][]uint64 // the backdrop's two kinds of row
	square   int
}

func newShader(style Style, width int) *shader {
	s := &shader{solid: 0xff000000, keep: alphaLane, square: max(int(8*style.Density), 1)}
	colours := style.Channels &^ Alpha
	for i, lane := range [3]uint{0, 32, 16} {
		switch {
		case colours == 1<<i:
			s.greyFrom, s.greyTo = lane, eachLane>>16
		case colours&(1<<i) != 0:
			s.keep |= 0xff << lane
		}
	}
	if style.Channels == Alpha {
		s.greyFrom, s.greyTo = 48, eachLane>>16
	}
	if style.Channels&Alpha == 0 || style.Channels == Alpha {
		s.solid, s.force = 0, alphaLane
	}
	for kind := range s.checker {
		s.checker[kind] = make([]uint64, width)
		for x := range width {
			s.checker[kind][x] = spread(opaque(style.Backdrop[(x/s.square+kind)%2]))
		}
	}
	return s
}

// pick keeps the chosen channels of filtered pixels.
func (s *shader) pick(row []uint64) {
	keep, from, to, force := s.keep, s.greyFrom&63, s.greyTo, s.force
	if keep == lanes && force == 0 {
		return
	}
	for x, c := range row {
		row[x] = c&keep | c>>from&0xff*to | force
	}
}

func (s *shader) backdrop(y int) []uint64 { return s.checker[y/s.square%2] }

// over lays a picked pixel on the backdrop.
func over(c, back uint64) uint32 {
	if c >= alphaLane {
		return pack(c)
	}
	return pack(c+back*(256-c>>48-c>>55)>>8&lanes) | 0xff000000
}
