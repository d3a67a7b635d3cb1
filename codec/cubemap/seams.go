package cubemap

import (
	"fmt"
	"image"
	"math"

	"texsmith/internal/collect"
)

// Edge is the measure of one of the cube's twelve edges, in levels from 0 to 255.
type Edge struct {
	A Border `json:"a"`
	B Border `json:"b"`
	// Error is the mean step in colour from one face to the other.
	Error float64 `json:"error"`
	// Tolerance is the step that would go unseen, given how busy both faces are near the edge.
	Tolerance float64 `json:"tolerance"`
	Bad       bool    `json:"bad"`
	// Line marks a bad edge that is darker than the pictures on both sides of it, as an upscaler leaves it.
	Line bool `json:"line,omitempty"`
}

// Report is the outcome of a seam check.
type Report struct {
	Edges [12]Edge `json:"edges"`
	// Layer is set for the layer of an array that has a seam.
	Layer *int `json:"layer,omitempty"`
	// TooSmall is set where the faces have too few pixels to tell a seam from the picture.
	TooSmall bool `json:"too_small,omitempty"`
	// Advice has a sentence for each face that would fit if turned, flipped or swapped, and one for dark lines.
	Advice []string `json:"advice,omitempty"`
	// Cure is nil without Advice.
	Cure *Cure `json:"-"`
	// Order, unless nil, is another in which the faces fit.
	Order *Order `json:"-"`
}

// BadEdges returns how many edges show a seam.
func (r Report) BadEdges() int {
	return collect.Count(r.Edges[:], func(edge Edge) bool { return edge.Bad })
}

// String sums the report up in one sentence, without the advice.
func (r Report) String() string {
	where := ""
	if r.Layer != nil {
		where = fmt.Sprintf(" in layer %d", *r.Layer)
	}
	switch bad := r.BadEdges(); {
	case bad == 0 && r.TooSmall:
		return "The faces are too small to show a seam."
	case bad == 0:
		return "All 12 edges match."
	case bad == 1:
		return "1 of 12 edges shows a seam" + where + "."
	default:
		return fmt.Sprintf("%d of 12 edges show a seam%s.", bad, where)
	}
}

const (
	// An edge may step by busyFactor times what the faces do beside it, plus one step of 5-bit colour.
	busyFactor = 1.5
	quietStep  = 8
	// Below minSide a face is one block of four colours, so neighbours may differ by anything.
	minSide = 8
)

// CheckSeams measures the twelve edges of one mip of a cube. The faces are in stored order,
// and none is nil or empty. Faces under 8 pixels across are measured, but never found bad.
func CheckSeams(faces [6]*image.NRGBA) Report {
	var c cube
	for i, face := range faces {
		for side := range Side(4) {
			c[i][side] = readStrip(face, side)
		}
	}
	report := c.measure()
	for i, edge := range report.Edges {
		report.Edges[i].Bad = edge.Bad || edge.Line
	}
	if report.BadEdges() > 0 {
		report.Advice, report.Cure = advise(c)
		report.Order = fittingOrder(c)
	}
	return report
}

// cube holds the four strips of each face.
type cube [6][4]strip

func (c *cube) at(b Border) *strip { return &c[b.Face][b.Side] }

// measure leaves an edge that has only a line as not bad, since no move of a face would mend it.
func (c *cube) measure() Report {
	var report Report
	for i, pair := range edgeBorders {
		a, b := c.at(pair[0]), c.at(pair[1])
		edge := Edge{A: pair[0], B: pair[1], Tolerance: 255, Line: isValley(a.line, b.line)}
		near, far, rowsApart := a.rim, b.rim, 1
		if edge.Line { // it is no part of the picture, and would pass any step as its own busyness
			near, far, rowsApart = a.pastLine, b.pastLine, 1+a.line.depth+b.line.depth
		}
		// Two faces read clockwise run along their shared edge in opposite directions.
		edge.Error = tenths(step(near.outer, far.outer, a.mirrored == b.mirrored))
		if min(len(near.outer), len(far.outer)) < minSide {
			report.TooSmall = true
		} else {
			edge.Tolerance = tenths(min(quietStep+max(busyFactor, float64(rowsApart))*max(near.busy, far.busy), 255))
		}
		edge.Bad = edge.Error > edge.Tolerance
		report.Edges[i] = edge
	}
	return report
}

func tenths(value float64) float64 { return math.Round(value*10) / 10 }
