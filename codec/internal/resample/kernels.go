package resample

// The resampler's inner loops. They round after every operation and convert each product
// before it is added, which forbids a fused multiply-add, so that every CPU, and the
// vector versions in kernels_amd64.s, give the same bytes.

// sample is a pixel: colour in wide units, alpha from 0 to 255. With blending by alpha,
// its colour is multiplied by its alpha.
type sample struct{ r, g, b, a float32 }

func (s sample) plus(p *sample, weight float32) sample {
	return sample{s.r + float32(p.r*weight), s.g + float32(p.g*weight), s.b + float32(p.b*weight), s.a + float32(p.a*weight)}
}

// sampleTable turns stored bytes into samples.
type sampleTable struct {
	colour [256]float32
	alpha  [256]sample // what a pixel of {r, g, b, 1} is multiplied by
}

// kernels are replaced where the CPU has vector versions.
var kernels = portableKernels

var portableKernels = kernelSet{loadSamples, scaleAcross, addRows, roundSamples}

type kernelSet struct {
	load        func(dst []sample, src []byte, table *sampleTable)
	scaleAcross func(dst, src []sample, across []taps)
	addRows     func(sums []sample, rows *[4][]sample, weights *[4]float32)
	round       func(dst []uint64, sums []sample, byAlpha bool)
}

func loadSamples(dst []sample, src []byte, table *sampleTable) {
	for i := range dst {
		p := le.Uint32(src[4*i:])
		by := &table.alpha[p>>24]
		dst[i] = sample{table.colour[byte(p)] * by.r, table.colour[byte(p>>8)] * by.g, table.colour[byte(p>>16)] * by.b, by.a}
	}
}

func scaleAcross(dst, src []sample, across []taps) {
	for x, t := range across {
		var sum sample
		run := src[t.first:][:len(t.weights)]
		for i, weight := range t.weights {
			sum = sum.plus(&run[i], weight)
		}
		dst[x] = sum
	}
}

func addRows(sums []sample, rows *[4][]sample, weights *[4]float32) {
	a, b, c, d := rows[0][:len(sums)], rows[1][:len(sums)], rows[2][:len(sums)], rows[3][:len(sums)]
	for x := range sums {
		sums[x] = sums[x].plus(&a[x], weights[0]).plus(&b[x], weights[1]).plus(&c[x], weights[2]).plus(&d[x], weights[3])
	}
}

// roundSamples gives wide pixels. Where alpha is 0, the colour means nothing.
func roundSamples(dst []uint64, sums []sample, byAlpha bool) {
	lane := func(v float32) uint64 {
		if v > 0 {
			return uint64(int32(min(v+0.5, wideOne)))
		}
		return 0
	}
	for x, s := range sums {
		if byAlpha {
			s.r, s.g, s.b = s.r/s.a, s.g/s.a, s.b/s.a
		}
		dst[x] = lane(s.r) | lane(s.g)<<16 | lane(s.b)<<32 | lane(float32(s.a*(1<<wideShift)))<<48
	}
}
