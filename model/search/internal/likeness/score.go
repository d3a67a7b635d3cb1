package likeness

import "math"

// otherPose puts a texture before its own mirror image or turn, which games often hold too.
const otherPose = 0.96

// glance is a quick forecast of score, and moves the placing a little nearer.
func (a *aligner) glance(p *placing) float32 {
	across, down := p.extent()
	if !p.tiled {
		a.improve(p, 2, 2)
		return float32(a.weigh(p, a.improve(p, 1, 1)))
	}
	if across*down > 2 { // several repeats have samples enough at the coarsest level
		return float32(a.weigh(p, a.improve(p, 2, 1)))
	}
	return float32(a.weigh(p, a.improve(p, 1, 1)))
}

// score aligns from coarse to fine, and weighs the pattern and the colours.
func (a *aligner) score(p placing) float64 {
	// The coarsest level pulls in from further off, but may also pull astray.
	pulled := p
	a.improve(&pulled, 2, 3)
	if a.improve(&pulled, 1, 4) > a.improve(&p, 1, 8) {
		p = pulled
	}
	pattern := a.improve(&p, 1, 0)
	across, down := p.extent()
	// A query or a view with few pixels has no finer detail to compare.
	if min(float64(a.width*a.height)/(across*down), float64(a.view.width*a.view.height)) > lumaSide*lumaSide/3 {
		const fineShare = 0.6
		pattern += fineShare * (a.improve(&p, 0, 4) - pattern)
	}
	if !p.upright() {
		pattern *= otherPose
	}
	return min(a.weigh(&p, pattern)*a.colouringAt(&p).agreement(a.view, a.hasHoles), 1)
}

// weigh discounts a correlation for what else was found at its placing.
func (a *aligner) weigh(p *placing, pattern float64) float64 {
	if !(pattern > 0) {
		return 0
	}
	// The less of a view is seen, the more easily some part of it fits by chance. Chance never fits exactly.
	across, down := p.extent()
	seen := math.Pow(min(across*down, 1)*a.counted*a.counted, 0.3*(1-min(pattern, 1)))
	seen *= math.Pow(min(across*down, 1), 0.02) // and a texture that is the picture comes before one that holds it
	// Light multiplies, and so leaves the contrast as it is. Blur and JPEG change it a little.
	const leeway, cost = 0.3, 0.5
	return pattern * seen * math.Exp(-cost*max(math.Abs(math.Log(a.contrast))-leeway, 0))
}
