package encode

import "texsmith/codec/bcn/internal/lanes"

// Plan says how far to search in each format.
type Plan struct {
	// JobBlocks is enough for one goroutine to keep the lanes full, and few enough to share out evenly and to stop soon.
	JobBlocks int

	colour colourPlan
	alpha  alphaPlan
	bc7    bc7Plan
}

// effort says how hard to look for one line.
type effort struct {
	starts     []lanes.Stretch
	walks      int  // the most rounds of trying every neighbour on the grid
	refitMoves bool // also take each neighbour as a start
	exact      bool // choose indices by their true error, and not by projection
}

type colourPlan struct {
	four, three       effort
	threeWithoutHoles bool    // in BC1, try three colours for opaque blocks too
	flatReach         float32 // how far a block's pixels may lie apart for a mix of its mean colour to be tried
}

type alphaPlan struct {
	effort  effort
	margins []int32
}

// stage tries some BC7 modes on the partitions, or rotations, with the best scores.
type stage struct {
	modes      []tag
	partitions int     // score this many, a multiple of 16; the format lists the most useful first
	picks      int     // and fit this many
	weight     float32 // the share of the scatter along a line that the modes' indices leave as error
	hope       float32 // give up where the scatter away from the lines, times this, is no less than the leader's error
}

// phase is a part of the BC7 search that a block may skip.
type phase struct {
	run    func(*bc7Search, *phase)
	admits audience
	enough int32 // blocks with no more error than this skip it
	stages []stage
}

type audience uint8

const (
	anyBlock audience = iota
	opaqueBlock
	alphaBlock
	nearlyOpaqueBlock // one that would lose less than its error so far if its alpha were 255
)

type bc7Plan struct {
	phases       []phase // the first starts opaque blocks and the second the others
	survey       effort
	finalists    int
	reachPercent int32 // how far behind the leader a finalist may be
	finish       effort
}

// insets makes a start from every pair of numbers. Each says how far an end lies inside its extreme, in hundredths of their distance.
func insets(percents ...float32) (starts []lanes.Stretch) {
	for _, from := range percents {
		for _, to := range percents {
			starts = append(starts, lanes.Stretch{At: [2]lanes.Floats{lanes.Every(from / 100), lanes.Every((100 - to) / 100)}})
		}
	}
	return starts
}
