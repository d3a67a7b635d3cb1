package cubemap

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"texsmith/codec/surface"
)

// pose is a way to lay a square: 0 to 3 quarter turns clockwise, or 4 to 7 for the same after a flip from left to right.
type pose uint8

var poseWords = [8]string{
	"", "turned 90° clockwise", "turned 180°", "turned 90° anticlockwise",
	"flipped left to right", "flipped left to right, then turned 90° clockwise",
	"flipped top to bottom", "flipped left to right, then turned 90° anticlockwise",
}

func (p pose) apply(face [4]strip) (posed [4]strip) {
	for side, s := range face {
		if p >= 4 {
			side, s.mirrored = 4-side, !s.mirrored
		}
		posed[(side+int(p))%4] = s
	}
	return posed
}

// move poses the pictures of two faces and swaps them. Where a is b, it only poses that face.
type move struct {
	a, b         surface.Face
	poseA, poseB pose
}

func (m move) apply(c cube) cube {
	c[m.b], c[m.a] = m.poseA.apply(c[m.a]), m.poseB.apply(c[m.b])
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
		return fmt.Sprintf("%s would fit if %s.", m.a, poseWords[m.poseA])
	}
	text := fmt.Sprintf("%s and %s would fit if swapped", m.a, m.b)
	const posed = "; the picture now at %s must also be %s"
	if m.poseA != 0 {
		text += fmt.Sprintf(posed, m.a, poseWords[m.poseA])
	}
	if m.poseB != 0 {
		text += fmt.Sprintf(posed, m.b, poseWords[m.poseB])
	}
	return text + "."
}

// moves yields every move of the faces that are free to move.
func moves(free [6]bool) iter.Seq[move] {
	return func(yield func(move) bool) {
		for a := range surface.Face(6) {
			for b := a; b < 6 && free[a]; b++ {
				for n := range pose(64) {
					m := move{a, b, n / 8, n % 8}
					if free[b] && (a != b || m.poseA == m.poseB && n != 0) && !yield(m) {
						return
					}
				}
			}
		}
	}
}

// advise makes the best move until none mends an edge, moving each face once at most.
// It names only the moves whose faces end up fitting on all four sides.
func advise(c cube) []string {
	var made []move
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
	var advice []string
	for _, m := range made {
		spoils := func(e Edge) bool {
			return e.Bad && (e.A.Face == m.a || e.A.Face == m.b || e.B.Face == m.a || e.B.Face == m.b)
		}
		if !slices.ContainsFunc(edges[:], spoils) {
			advice = append(advice, m.String())
		}
	}
	return advice
}

// bestMove finds the move that mends the most edges for its effort and, among equals, leaves the least error.
func bestMove(c cube, free [6]bool) (best move, found bool) {
	before := c.measure().BadEdges()
	var bestGain, bestError float64
	for m := range moves(free) {
		moved := m.apply(c)
		report := moved.measure()
		gain := float64(before-report.BadEdges()) / float64(m.effort())
		total := 0.0
		for _, edge := range report.Edges {
			total += edge.Error
		}
		if gain > 0 && cmp.Or(cmp.Compare(gain, bestGain), cmp.Compare(bestError, total)) > 0 {
			best, bestGain, bestError, found = m, gain, total, true
		}
	}
	return best, found
}
