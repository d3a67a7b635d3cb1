package encode

import (
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
)

// scratch is all that the kernels write. It holds no pointers, so that the allocator aligns it for them.
type scratch struct {
	tile           lanes.Tile
	planes         [2]lanes.Planes
	sets           [3]lanes.Set
	trial, snapped lanes.Trial
	opacity        lanes.Opacity
	grid           lanes.Grid
	challenger     lanes.Candidate
	standings      [maxPhases]standings
	picker         lanes.Picker
	whole          lanes.Moments
	scores         [4]lanes.Scores
	packed         lanes.Packed
	rows           lanes.Rows
	hdr            hdrScratch
}

type fitter struct {
	*lanes.Kernels
	*scratch
}

// task is one line to fit in each lane.
type task struct {
	width  int
	planes *lanes.Planes
	set    *lanes.Set
	grid   *lanes.Grid
	parity bool // some lane's grid may have parity bits
	line   *lanes.Line
}

var noLine = lanes.Line{Error: lanes.Every[int32](lanes.Invalid)}

// improve keeps the line, or finds a better one. Alternating between indices and ends sticks at the first local
// optimum, so it takes one such step from each of several starts, and then walks the grid from the best result.
func (f *fitter) improve(t *task, effort *effort) {
	for i := range effort.starts {
		f.Start[t.width](&f.trial, t.set, &effort.starts[i])
		f.refit(t, effort)
	}
	for range effort.walks {
		before := t.line.Error
		for i := range moves[t.width] {
			f.Nudge[t.width](&f.trial, t.line, t.set, t.grid, &moves[t.width][i])
			f.measure(t, &f.trial, effort)
			if effort.refitMoves {
				f.refit(t, effort)
			}
		}
		if before == t.line.Error {
			return // another walk would repeat this one
		}
	}
}

// refit takes indices from the trial, and measures the ends on the grid that suit them best.
func (f *fitter) refit(t *task, effort *effort) {
	f.FitEnds[t.width](&f.trial, t.planes, t.set, t.grid)
	if t.parity {
		f.SnapWithParity[t.width](&f.snapped, &f.trial, t.set, t.grid)
	} else {
		f.Snap[t.width](&f.snapped, &f.trial, t.set, t.grid)
	}
	f.measure(t, &f.snapped, effort)
}

func (f *fitter) measure(t *task, trial *lanes.Trial, effort *effort) {
	if effort.exact {
		f.MeasureExactly[t.width](t.line, trial, t.planes, t.set, t.grid)
	} else {
		f.Measure[t.width](t.line, trial, t.planes, t.set, t.grid)
	}
}

var moves = [...][]lanes.Move{1: newMoves(1), 3: newMoves(3), 4: newMoves(4)}

// newMoves lists steps of one code, in all channels at once and in each alone: first those of one end, then those of both.
func newMoves(width int) (moves []lanes.Move) {
	groups := [][]int{{0, 1, 2, 3}, {0}, {1}, {2}, {3}}[:width+1]
	if width == 1 {
		groups = groups[1:]
	}
	for _, steps := range [2][4][2]float32{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, {{1, -1}, {-1, 1}, {1, 1}, {-1, -1}}} {
		for _, channels := range groups {
			for _, step := range steps {
				var move lanes.Move
				for _, c := range channels {
					move.By[0][c], move.By[1][c] = lanes.Every(step[0]), lanes.Every(step[1])
				}
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// score rates a partition by the tabulated rows.
func (f *fitter) score(width, subsets, partition int) {
	score, members := &f.scores[partition/16].Of[partition%16], &bptc.Partitions[subsets][partition].Members
	r, a, b := &f.rows.Of, members[0], members[1]
	if subsets == 2 {
		f.ScoreTwo[width](score, &f.whole, &r[0].Of[a&15], &r[1].Of[a>>4&15], &r[2].Of[a>>8&15], &r[3].Of[a>>12])
		return
	}
	f.ScoreThree[width](score, &f.whole, &r[0].Of[a&15], &r[1].Of[a>>4&15], &r[2].Of[a>>8&15], &r[3].Of[a>>12],
		&r[0].Of[b&15], &r[1].Of[b>>4&15], &r[2].Of[b>>8&15], &r[3].Of[b>>12])
}

// pickNext raises the picker's Floor to just above the least key that has not been picked.
func (f *fitter) pickNext(scores []lanes.Scores) {
	picker := &f.picker
	picker.First, picker.Least = lanes.Ints{}, lanes.Every[int32](-1)
	for i := range scores {
		f.Pick(picker, &scores[i])
	}
	for lane, least := range &picker.Least {
		picker.Floor[lane] += least + 1
	}
}
