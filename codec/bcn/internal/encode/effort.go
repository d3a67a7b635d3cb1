package encode

import (
	"texsmith/codec/bcn/internal/lanes"
)

// Plan says how far to search in each format.
type Plan struct {
	// JobBlocks is enough for one goroutine to keep the lanes full, and few enough to share out evenly and to stop soon.
	JobBlocks int

	colour colourPlan
	alpha  alphaPlan
	bc6h   bc6hPlan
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

type bc6hPlan struct {
	rounds []int   // how often to refit a line before each time that it is stored and measured
	picks  int     // how many partitions to fit
	weight float32 // as in a stage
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

// The numbers here come from trying alternatives on the pictures that docs/performance.md names. The weights in BC7's
// stages are near 1/levels², the share of an even scatter that is left after rounding to that many levels.

// anyReach is more than the diagonal of the colour cube.
const anyReach = 512

// mode4Wide is mode 4 with the 3-bit indices on the shared line.
var mode4Wide = newTag(4, 4)

var (
	startOpaque = phase{run: (*bc7Search).tryOpaqueLine}
	startAlpha  = phase{run: (*bc7Search).tryAlphaLine}
)

func rotations(admits audience, enough int32, picks int, hope float32, modes ...tag) phase {
	return phase{(*bc7Search).tryRotations, admits, enough, []stage{{modes: modes, picks: picks, weight: 0.035, hope: hope}}}
}

func opaquePartitions(enough int32, stages ...stage) phase {
	return phase{(*bc7Search).tryOpaquePartitions, nearlyOpaqueBlock, enough, stages}
}

func alphaPartitions(enough int32, stages ...stage) phase {
	return phase{(*bc7Search).tryAlphaPartitions, alphaBlock, enough, stages}
}

// Fast fits each line once. In BC7 it goes beyond mode 6 only where that leaves a clear error.
var Fast = &Plan{
	JobBlocks: 2048,
	bc6h:      bc6hPlan{rounds: []int{1}},
	colour:    colourPlan{four: effort{starts: insets(7)}, three: effort{starts: insets(7)}, flatReach: 12},
	alpha:     alphaPlan{effort{starts: insets(0)}, []int32{0}},
	bc7: bc7Plan{
		phases: []phase{
			startOpaque, startAlpha,
			rotations(alphaBlock, 48, 1, 0.5, 4),
			alphaPartitions(400, stage{[]tag{7}, 16, 1, 0.06, 0.5}),
			opaquePartitions(224, stage{[]tag{1}, 16, 1, 0.02, 0.5}),
			rotations(opaqueBlock, 600, 1, 0.5, 4),
		},
		survey: effort{starts: insets(1)}, finalists: 1,
	},
}

// Normal tries every BC7 mode.
var Normal = &Plan{
	JobBlocks: 512,
	bc6h:      bc6hPlan{rounds: []int{1, 1}, picks: 3, weight: 0.02},
	colour: colourPlan{
		four: effort{starts: insets(-35, 0, 14), walks: 1}, three: effort{starts: insets(0, 15)},
		threeWithoutHoles: true, flatReach: anyReach,
	},
	alpha: alphaPlan{effort{starts: insets(-8, 0, 6), walks: 1}, []int32{0, 12}},
	bc7: bc7Plan{
		phases: []phase{
			startOpaque, startAlpha,
			rotations(alphaBlock, 0, 3, 0.45, 5, 4, mode4Wide),
			alphaPartitions(8, stage{[]tag{7}, 64, 3, 0.06, 0.45}),
			rotations(opaqueBlock, 4, 2, 0.45, 5, 4, mode4Wide),
			opaquePartitions(8, stage{[]tag{1}, 64, 2, 0.015, 0.45}, stage{[]tag{3}, 64, 2, 0.06, 0.45}),
			opaquePartitions(100, stage{[]tag{0}, 16, 1, 0.015, 0.45}, stage{[]tag{2}, 64, 1, 0.06, 0.45}),
			{run: (*bc7Search).finish},
		},
		survey: effort{starts: insets(0)}, finalists: 2, reachPercent: 12,
		finish: effort{starts: insets(-18, -3, 6), exact: true},
	},
}

// Best takes many more starts, partitions and finalists.
var Best = &Plan{
	JobBlocks: 512,
	bc6h:      bc6hPlan{rounds: []int{2, 1, 1}, picks: 10, weight: 0.02},
	colour: colourPlan{
		four:              effort{starts: insets(-100, -50, -25, -5, 8, 22), walks: 4, refitMoves: true, exact: true},
		three:             effort{starts: insets(-50, 0, 18), walks: 3, exact: true},
		threeWithoutHoles: true,
		flatReach:         anyReach,
	},
	alpha: alphaPlan{effort{starts: insets(-20, -10, -4, 1, 7), walks: 4, refitMoves: true, exact: true}, []int32{0, 4, 12, 24}},
	bc7: bc7Plan{
		phases: []phase{
			startOpaque, startAlpha,
			rotations(anyBlock, 0, 4, 0.4, 5, 4, mode4Wide),
			alphaPartitions(0, stage{[]tag{7}, 64, 6, 0.06, 0.4}),
			opaquePartitions(0, stage{[]tag{1}, 64, 6, 0.015, 0.4}, stage{[]tag{3}, 64, 6, 0.06, 0.4},
				stage{[]tag{0}, 16, 4, 0.015, 0.4}, stage{[]tag{2}, 64, 4, 0.06, 0.4}),
			{run: (*bc7Search).finish},
		},
		survey: effort{starts: insets(0), exact: true}, finalists: 4, reachPercent: 30,
		finish: effort{starts: insets(-35, -18, -7, 0, 5, 12), walks: 3, exact: true},
	},
}
