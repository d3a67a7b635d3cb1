package likeness

import "math"

// otherPose ranks a texture above its own flipped or rotated version, which games often have too.
const otherPose = 0.96

// glance returns a quick estimate of score, and refines the placing a little.
func (a *aligner) glance(p *placing) float32 {
	across, down := p.extent()
	if !p.tiled {
		a.improve(p, 2, 2)
		return float32(a.weigh(p, a.improve(p, 1, 1)))
	}
	if across*down > 2 { // with several repeats, the coarsest level has enough samples
		return float32(a.weigh(p, a.improve(p, 2, 1)))
	}
	return float32(a.weigh(p, a.improve(p, 1, 1)))
}

// score aligns from coarse to fine, and combines the correlation with the agreement of the colours.
func (a *aligner) score(p placing) float64 {
	// The coarsest level converges from further away, but can also go wrong, so try with and without it.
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

// weigh reduces a correlation for a small overlap and for a difference in contrast.
func (a *aligner) weigh(p *placing, pattern float64) float64 {
	if !(pattern > 0) {
		return 0
	}
	// The smaller the overlap, the likelier a chance match. But chance never matches exactly, so high correlations lose less.
	across, down := p.extent()
	seen := math.Pow(min(across*down, 1)*a.counted*a.counted, 0.3*(1-min(pattern, 1)))
	seen *= math.Pow(min(across*down, 1), 0.02) // rank a whole match above a texture that only contains the picture
	// Lighting is multiplicative, so it does not change relative contrast. Blur and JPEG change it a little.
	const leeway, cost = 0.3, 0.5
	return pattern * seen * math.Exp(-cost*max(math.Abs(math.Log(a.contrast))-leeway, 0))
}
