package cubemap

import "texsmith/codec/surface"

// Horizon has the faces around the horizon from left to right, starting with the one that +Y and -Y meet unturned.
var Horizon = [4]surface.Face{surface.PosZ, surface.PosX, surface.NegZ, surface.NegX}

// Order has the face whose picture each face takes.
type Order [6]surface.Face

// fittingOrder tries the ways in which engines lay the four sides around the horizon: from any of them, in either direction.
// It returns nil if none leaves far fewer seams.
func fittingOrder(c cube) (best *Order) {
	const farFewer = 4
	seams, leastError := c.measure().BadEdges(), 0.0
	for way := 1; way < 8 && seams > 0; way++ {
		order, moved := Order{surface.PosY: surface.PosY, surface.NegY: surface.NegY}, c
		for i, face := range Horizon {
			order[face] = Horizon[(way+i*(1+way/4*2))%4]
			moved[face] = c[order[face]]
		}
		if report := moved.measure(); farFewer*report.BadEdges() <= seams && (best == nil || report.totalError() < leastError) {
			best, leastError = &order, report.totalError()
		}
	}
	return best
}

func (r Report) totalError() (total float64) {
	for _, edge := range r.Edges {
		total += edge.Error
	}
	return total
}
