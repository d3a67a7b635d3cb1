package refit

import "image"

// What a squared difference of one in one channel adds to an error.
const (
	unitWeight   = 16
	hiddenWeight = 1       // colour under alpha 0
	pinnedWeight = 1 << 34 // alpha 0 or 255: more than any colour or any number of bytes can make up for
)

// Unusable is above the error of every block.
const Unusable int64 = 1 << 60

const (
	alpha  = 3
	pixels = 16
)

// colour has red, green, blue and alpha in 16 bits each, from the lowest.
type colour uint64

const eachChannel colour = 0x0001_0001_0001_0001

func (c colour) channel(number int) int64 { return int64(c >> (16 * number & 63) & 0xff) }

func (c colour) split() (r, g, b, a int64) {
	return int64(uint16(c)), int64(uint16(c >> 16)), int64(uint16(c >> 32)), int64(c >> 48)
}

// Target is the pixels that a block should show.
type Target struct {
	pixels       [pixels]colour
	colourWeight [pixels]int64
	alphaWeight  [pixels]int64
	opaque       bool
}

// NewTarget takes the 4 × 4 pixels at an offset from the picture's corner. Those past its edge do not count.
func NewTarget(picture *image.NRGBA, left, top int) Target {
	t := Target{opaque: true}
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	for i := range t.pixels {
		x, y := left+i%4, top+i/4
		p := picture.Pix[min(y, height-1)*picture.Stride+4*min(x, width-1):]
		t.pixels[i] = colour(p[0]) | colour(p[1])<<16 | colour(p[2])<<32 | colour(p[alpha])<<48
		t.opaque = t.opaque && p[alpha] == 255
		switch {
		case x >= width || y >= height:
		case p[alpha] == 0:
			t.colourWeight[i], t.alphaWeight[i] = hiddenWeight, pinnedWeight
		case p[alpha] == 255:
			t.colourWeight[i], t.alphaWeight[i] = unitWeight, pinnedWeight
		default:
			t.colourWeight[i], t.alphaWeight[i] = unitWeight, unitWeight
		}
	}
	return t
}

// miss returns the error of showing one colour for another at a pixel.
func (t *Target) miss(pixel uint8, wanted, shown colour) int64 {
	r0, g0, b0, a0 := wanted.split()
	r1, g1, b1, a1 := shown.split()
	r, g, b, a := r0-r1, g0-g1, b0-b1, a0-a1
	return t.colourWeight[pixel%pixels]*(r*r+g*g+b*b) + t.alphaWeight[pixel%pixels]*a*a
}

// Outline is the mean colour of a target's darker and of its lighter pixels. Targets whose
// outlines are close can share endpoints.
type Outline [2]colour

// Outline sums the target up.
func (t *Target) Outline() Outline {
	brightness := func(c colour) int64 { return int64(c * eachChannel >> 48) }
	var total colour
	for _, p := range t.pixels {
		total += p
	}
	var sums [2]colour
	var counts [2]int64
	for _, p := range t.pixels {
		for side, belongs := range [2]bool{pixels*brightness(p) <= brightness(total), pixels*brightness(p) >= brightness(total)} {
			if belongs {
				sums[side] += p
				counts[side]++
			}
		}
	}
	var outline Outline
	for side, sum := range sums {
		r, g, b, a := sum.split()
		n := counts[side]
		outline[side] = colour(r/n | g/n<<16 | b/n<<32 | a/n<<48)
	}
	return outline
}

// Distance returns the squared distance between two outlines.
func (o Outline) Distance(other Outline) (sum int64) {
	for side := range o {
		r0, g0, b0, a0 := o[side].split()
		r1, g1, b1, a1 := other[side].split()
		sum += (r0-r1)*(r0-r1) + (g0-g1)*(g0-g1) + (b0-b1)*(b0-b1) + (a0-a1)*(a0-a1)
	}
	return sum
}
