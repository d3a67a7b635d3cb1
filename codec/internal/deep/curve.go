package deep

import (
	"math"
	"sync"
)

// LightOfSRGB undoes the curve of IEC 61966-2-1.
func LightOfSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// SRGBOfLight clips light to 0..1, and applies that curve.
func SRGBOfLight(v float64) float64 {
	if v > 0.0031308 {
		return float64(1.055*math.Pow(min(v, 1), 1/2.4)) - 0.055
	}
	return 12.92 * max(v, 0)
}

var lights = sync.OnceValue(func() *[1 << 16]float32 {
	table := new([1 << 16]float32)
	for v := range table {
		table[v] = float32(LightOfSRGB(float64(v) / 0xFFFF))
	}
	return table
})

// ToLight is LightOfSRGB for the colour of pixels that have 16 bits or fewer.
func ToLight(pixels []Pixel) {
	table := lights()
	for i := range pixels {
		for c := range 3 {
			pixels[i][c] = table[uint16(int32(float32(Clip(pixels[i][c])*0xFFFF)+0.5))]
		}
	}
}

// The curve has a node for each float from 2⁻⁹ to 1 whose lowest bits are zero. Below that it is straight.
const firstNode, nodeShift, curveNodes = (127 - 9) << 23, 15, 9<<8 + 2

var curve = sync.OnceValue(func() *[curveNodes]float32 {
	table := new([curveNodes]float32)
	for i := range table {
		table[i] = float32(SRGBOfLight(float64(math.Float32frombits(firstNode + uint32(i)<<nodeShift))))
	}
	return table
})

// FromLight is SRGBOfLight for the colour of pixels. It undoes ToLight to within a tenth of a 16-bit step.
func FromLight(pixels []Pixel) {
	table := curve()
	for i := range pixels {
		for c := range 3 {
			v := Clip(pixels[i][c])
			if bits := math.Float32bits(v); bits < firstNode {
				pixels[i][c] = 12.92 * v
			} else {
				node, past := (bits-firstNode)>>nodeShift, float32(bits%(1<<nodeShift))/(1<<nodeShift)
				pixels[i][c] = table[node] + float32((table[node+1]-table[node])*past)
			}
		}
	}
}
