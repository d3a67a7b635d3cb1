// Package kernel holds the encoders' arithmetic, written once in the language of package vec.
//
// Every format stores pixels as steps along lines through colour space, so all of them share these kernels.
// A lane is one block. A kernel's width is its number of channels; spare channels are zero and change nothing.
package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// The vectors, under the names that they have in package lanes, which gets a copy of state.go.
type (
	// Floats is vec.Floats.
	Floats = vec.Floats
	// Ints is vec.Ints.
	Ints = vec.Ints
	// Pairs is vec.Pairs.
	Pairs = vec.Pairs
)

// Entry is a kernel, with the values of its first argument for which it is generated.
type Entry struct {
	Name     string
	Function any
	Variants []int
}

var lineWidths = []int{1, 3, 4}

// All lists the kernels.
var All = []Entry{
	{"MoveToAlpha", moveToAlpha, []int{0, 1}},
	{"Split", split, lineWidths},
	{"Survey", survey, nil},
	{"Select", selectPixels, lineWidths},
	{"Start", start, lineWidths},
	{"FitEnds", fitEnds, lineWidths},
	{"Snap", snap, []int{1, 3}},
	{"SnapWithParity", snapWithParity, []int{3, 4}},
	{"Nudge", nudge, lineWidths},
	{"Measure", measure, lineWidths},
	{"MeasureExactly", measureExactly, lineWidths},
	{"Tabulate3", func(y int, row *Row, planes *Planes, tile *Tile) { tabulate(3, y, row, planes, tile) }, []int{0, 1, 2, 3}},
	{"Tabulate4", func(y int, row *Row, planes *Planes, tile *Tile) { tabulate(4, y, row, planes, tile) }, []int{0, 1, 2, 3}},
	{"AddRows", addRows, []int{3, 4}},
	{"ScoreTwo", scoreTwo, []int{3, 4}},
	{"ScoreThree", scoreThree, []int{3}},
	{"ScoreRotations", scoreRotations, nil},
	{"Pick", pick, nil},
	{"Total", total, []int{1, 2, 3}},
	{"Rank", rank, nil},
	{"PackColour", packColour, nil},
	{"PackMode6", packMode6, nil},
	{"Shade", shade, nil},
	{"TabulateShades", tabulateShades, nil},
	{"Gather", gather, nil},
	{"Refit", refit, nil},
	{"Code", code, []int{1, 2}},
	{"Index", index, nil},
	{"KeepShape", keepShape, nil},
}

// upperPixel is the pixel in the lower half of a pair. The other half has the pixel 4 further on.
func upperPixel(pair int) int { return pair/4*8 + pair%4 }

func pairBits(pair int) Pairs {
	bit := uint16(1) << upperPixel(pair)
	return vec.Halves(int16(bit), int16(bit<<4))
}

// expand turns a bit for each pixel into the mask for one pair.
func expand(bits Ints, pair int) Pairs { return bits.Both().And(pairBits(pair)).Equal(pairBits(pair)) }

// collect undoes expand for all pairs.
func collect(mask func(pair int) Pairs) Ints {
	return addHalves(vec.Sum(8, func(pair int) Pairs { return mask(pair).And(pairBits(pair)) }))
}

// addHalves takes both halves as unsigned.
func addHalves(p Pairs) Ints { return p.Ints().And(vec.I(0xffff)).Add(p.Ints().Right(16)) }

func dot(width int, a, b *[4]Floats) Floats {
	return vec.Sum(width, func(c int) Floats { return a[c].Mul(b[c]) })
}

func clampByte(value Floats) Floats { return value.Clamp(vec.F(0), vec.F(255)) }
