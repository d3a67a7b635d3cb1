package kernel

// Tile is a block in each lane.
type Tile struct {
	Pixels [16]Ints // red in the lowest byte
	Inside Ints     // a bit for each pixel that lies in the picture
}

// Planes is a Tile split into the channels that a line runs through. Pair n holds the pixel in
// column n%4 of row n/4*2, and the pixel under it.
type Planes struct {
	Order       Ints // for each channel a byte: 0 to 3 for red to alpha, or 0x80 for none. Alpha can only be first.
	Plain       [4][8]Pairs
	Fine        [4][8]Pairs // in 64ths
	Clear, Full Ints        // if the first channel is alpha, a bit for each pixel where it is 0, and 255
}

// Opacity sums up a Tile's alpha.
type Opacity struct {
	Holes  Ints // a bit for each pixel under 128
	Middle Ints // a bit for each pixel that is further than Margin from both 0 and 255
	High   Ints // a bit for each pixel of the others that is near 255
	Loss   Ints // the error in making those others 0 or 255
	Opaque Ints // the error in making every pixel 255, or Invalid if one is 0
	Margin Ints
}

// Set is the pixels that one line has to fit.
type Set struct {
	Members Ints // a bit for each pixel
	Member  [8]Pairs
	// Alpha of 0 and 255 stays exact by pinning an end's first channel there, and the pixel to that end.
	Pinned     [2]Ints
	Pin        [2]Floats
	MayLeave   [8]Pairs // may have an index other than the first
	MustArrive [8]Pairs // must have the last index
	Count      Floats
	Mean       [4]Floats
	Extremes   [2][4]Floats // the pixels' reach along their principal axis
	Reach      Floats       // the distance between those
}

// Grid is what a format can store of a line.
type Grid struct {
	Steps Floats // the last index
	Last  Pairs  // the same
	// An index has the weight (index×Stride + Half) & Keep, in 16384ths.
	Stride, Half, Keep Pairs
	Rounding           Floats // added before a mixed value is truncated, in 64ths
	Lift               Floats // what that truncation loses on average
	// With parity p, code c stands for the value floor((c×Spacing + p) × Widen).
	Spacing            Floats // 2 if there are parity bits, otherwise 1
	Narrow, Widen, Top [4]Floats
	Penalty            [2][2]Floats // by the two parity bits; rules out what the format cannot store
}

// Stretch places a line's ends between a Set's extremes, which are at 0 and 1.
type Stretch struct{ At [2]Floats }

// Move is a number of codes to add to each channel of each end.
type Move struct{ By [2][4]Floats }

// Trial is a line under consideration.
type Trial struct {
	Ends [2][4]Floats
	// With the indices fixed, moving the ends by a and b adds Near×a² + 2×Cross×ab + Far×b² to the least error.
	Near, Cross, Far Floats
}

// Line is the best trial so far.
type Line struct {
	Error   Ints    // the sum of squares
	Ends    [2]Ints // a byte for each channel, as a decoder widens it
	Indices [2]Ints // four bits for each pixel, counting steps from the first end
}

// Candidate is a way to store a whole block.
type Candidate struct {
	Error   Ints // Outside and the errors of the lines
	Outside Ints // the error in what no line covers; only Total reads it
	Tag     Ints // for the caller
	Lines   [3]Line
}

// Packed is a block's bytes, four to a word.
type Packed struct{ Words [4]Ints }

// Moments holds sums over some pixels: of 1, and for each channel of its value and its products with those up to it.
type Moments struct{ Sums [15]Floats }

// Row holds the Moments of every selection from a row of four pixels, with a bit for each column.
type Row struct{ Of [16]Moments }

// Rows is all four of a block.
type Rows struct{ Of [4]Row }

// Score splits the scatter of a partition's pixels into that along the subsets' axes and that away from them.
// Both are twice the sum of squares.
type Score struct{ Along, Away Floats }

// Scores covers sixteen partitions.
type Scores struct{ Of [16]Score }

// Picker finds the partition with the least Away + Weight×Along. A key is that sum, with the partition in its lowest six bits.
type Picker struct {
	Weight Floats
	First  Ints // the number of the next partition to be seen
	Floor  Ints // keys under this have been picked before
	Least  Ints // the least key so far, less Floor
}

// FloatTiles is a block of float pixels in each lane. Tile x has column x, with channel c of row y at 4y+c.
type FloatTiles struct{ Of [4]Tile }

// Span is the range of a BC6H format, on the scale on which its decoder mixes ends. That is close to logarithmic.
type Span struct {
	Signed    Ints   // a mask
	Scale     Floats // from a half's bits
	Low, High Floats
}

// Shades is a FloatTiles on that scale.
type Shades struct {
	Value  [16][3]Floats
	Weight [16][3]Floats // of each value's squared error
}

// Subset is the pixels that one line of a BC6H block has to fit, and that line.
type Subset struct {
	Members, Anchor Ints          // a bit for each pixel
	Weight          [16][3]Floats // 0 outside the members
	Ends            [2][3]Floats
	// These are a Trial's, for each channel.
	Near, Cross, Far [3]Floats
}

// Ladder is the indices along a line.
type Ladder struct {
	Steps, Stride Floats // the last index, and 64 over that
	AnchorSteps   Floats // the last index that an anchor can have
}

// Precision is what a BC6H mode can store of the ends. Code q stands for q×Step + Half, but for 0 and Top, which are a Span's ends.
type Precision struct {
	Mode                Ints
	Step, Inverse, Half Floats
	Bottom, Top         Floats
	Reach               [3]Floats // a later end lies from this far below the first to one less above it
}

// Coding is the ends of all subsets in the cheapest mode so far.
type Coding struct {
	Cost  Floats
	Mode  Ints
	Codes [4][3]Floats
	Ends  [2][2][3]Floats
}

// Shape is a way to store a whole BC6H block.
type Shape struct {
	Error           Floats
	Mode, Partition Ints
	Codes           [4][3]Ints
	Indices         [2]Ints // four bits for each pixel
}

// Invalid is an error greater than any real one. Several of them can be added without overflow.
const Invalid = 1 << 28
