package cubemap

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/human"
)

// Cure is a report's advice for a program: first the pictures move, then the lines go.
type Cure struct {
	// From has the face whose picture each face takes, and Poses how that is laid down.
	From  [6]surface.Face
	Poses [6]surface.Pose
	// Lines has, for each side of each face, how many rows are to give way to the next one inside.
	Lines [6][4]int
}

func posed(face [4]strip, pose surface.Pose) (turned [4]strip) {
	for side, s := range face {
		if pose.Mirrors() {
			side, s.mirrored = 4-side, !s.mirrored
		}
		turned[(side+int(pose))%4] = s
	}
	return turned
}

// move poses the pictures of two faces and swaps them. Where a is b, it only poses that face.
type move struct {
	a, b         surface.Face
	poseA, poseB surface.Pose
}

func (m move) apply(c cube) cube {
	c[m.b], c[m.a] = posed(c[m.a], m.poseA), posed(c[m.b], m.poseB)
	return c
}

// effort counts the things that the move asks of the artist.
func (m move) effort() int {
	if m.a == m.b {
		return 1
	}
	return 1 + int(min(m.poseA, 1)) + int(min(m.poseB, 1))
}

func (m move) String() string {
	if m.a == m.b {
		return fmt.Sprintf("%s would fit if %s.", m.a, m.poseA)
	}
	text := fmt.Sprintf("%s and %s would fit if swapped", m.a, m.b)
	const posed = "; the picture now at %s must also be %s"
	if m.poseA != 0 {
		text += fmt.Sprintf(posed, m.a, m.poseA)
	}
	if m.poseB != 0 {
		text += fmt.Sprintf(posed, m.b, m.poseB)
	}
	return text + "."
}

// moves yields every move of the faces that are free to move.
func moves(free [6]bool) iter.Seq[move] {
	return func(yield func(move) bool) {
		for a := range surface.Face(6) {
			for b := a; b < 6 && free[a]; b++ {
				for n := range surface.Pose(64) {
					m := move{a, b, n / 8, n % 8}
					if free[b] && (a != b || m.poseA == m.poseB && n != 0) && !yield(m) {
						return
					}
				}
			}
		}
	}
}

// advise names the moves that make faces fit, and then the dark lines. It returns nil where it knows no cure.
func advise(c cube) (advice []string, cure *Cure) {
	cure = &Cure{From: [6]surface.Face{0, 1, 2, 3, 4, 5}}
	for _, m := range mendingMoves(c) {
		c, advice = m.apply(c), append(advice, m.String())
		cure.From[m.a], cure.Poses[m.a] = m.b, m.poseB
		cure.From[m.b], cure.Poses[m.b] = m.a, m.poseA
	}
	lined := 0
	for _, edge := range c.measure().Edges {
		if edge.Line {
			lined++
			for _, border := range [2]Border{edge.A, edge.B} {
				cure.Lines[border.Face][border.Side] = c.at(border).line.depth
			}
		}
	}
	if lined > 0 {
		advice = append(advice, "A dark line runs along "+human.Count(lined, "edge")+", and would go if the colours beside it were drawn over it.")
	}
	if advice == nil {
		return nil, nil
	}
	return advice, cure
}

// mendingMoves makes the best move until none mends an edge, moving each face once at most.
// It returns only the moves whose faces end up fitting on all four sides.
func mendingMoves(c cube) (made []move) {
	free := [6]bool{true, true, true, true, true, true}
	for {
		m, found := bestMove(c, free)
		if !found {
			break
		}
		c, made = m.apply(c), append(made, m)
		free[m.a], free[m.b] = false, false
	}
	edges := c.measure().Edges
	return slices.DeleteFunc(made, func(m move) bool {
		return slices.ContainsFunc(edges[:], func(e Edge) bool {
			return e.Bad && (e.A.Face == m.a || e.A.Face == m.b || e.B.Face == m.a || e.B.Face == m.b)
		})
	})
}

// bestMove finds the move that mends the most edges for its effort and, among equals, leaves the least error.
func bestMove(c cube, free [6]bool) (best move, found bool) {
	before := c.measure().BadEdges()
	var bestGain, bestError float64
	for m := range moves(free) {
		moved := m.apply(c)
		report := moved.measure()
		gain := float64(before-report.BadEdges()) / float64(m.effort())
		total := report.totalError()
		if gain > 0 && cmp.Or(cmp.Compare(gain, bestGain), cmp.Compare(bestError, total)) > 0 {
			best, bestGain, bestError, found = m, gain, total, true
		}
	}
	return best, found
}
