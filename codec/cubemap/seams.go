package cubemap

import (
	"fmt"
	"image"
	"math"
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
}

// Report is the outcome of a seam check.
type Report struct {
	Edges [12]Edge `json:"edges"`
	// TooSmall is set where the faces have too few pixels to tell a seam from the picture.
	TooSmall bool `json:"too_small,omitempty"`
	// Advice has a sentence for each face that would fit if turned, flipped or swapped.
	Advice []string `json:"advice,omitempty"`
}

// BadEdges returns how many edges show a seam.
func (r Report) BadEdges() int {
	count := 0
	for _, edge := range r.Edges {
		if edge.Bad {
			count++
		}
	}
	return count
}

// String sums the report up in one sentence, without the advice.
func (r Report) String() string {
	switch bad := r.BadEdges(); {
	case bad == 0 && r.TooSmall:
		return "The faces are too small to show a seam."
	case bad == 0:
		return "All 12 edges match."
	case bad == 1:
		return "1 of 12 edges shows a seam."
	default:
		return fmt.Sprintf("%d of 12 edges show a seam.", bad)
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
	if report.BadEdges() > 0 {
		report.Advice = advise(c)
	}
	return report
}

// cube holds the four strips of each face.
type cube [6][4]strip

func (c *cube) measure() Report {
	var report Report
	for i, pair := range edgeBorders {
		a, b := c[pair[0].Face][pair[0].Side], c[pair[1].Face][pair[1].Side]
		// Two faces read clockwise run along their shared edge in opposite directions.
		edge := Edge{A: pair[0], B: pair[1], Error: tenths(step(a.outer, b.outer, a.mirrored == b.mirrored)), Tolerance: 255}
		if min(len(a.outer), len(b.outer)) < minSide {
			report.TooSmall = true
		} else {
			edge.Tolerance = tenths(min(quietStep+busyFactor*max(a.busy, b.busy), 255))
		}
		edge.Bad = edge.Error > edge.Tolerance
		report.Edges[i] = edge
	}
	return report
}

func tenths(value float64) float64 { return math.Round(value*10) / 10 }
