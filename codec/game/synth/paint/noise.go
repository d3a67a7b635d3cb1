package paint

import "math"

// Seed selects a noise pattern.
type Seed uint32

// Pick hashes a pair of numbers to a value from 0 to 1.
func (s Seed) Pick(i, j int) float64 { return float64(s.hash(i, j)>>8) / (1 << 24) }

func (s Seed) hash(i, j int) uint32 {
	h := uint32(i)*0x9E3779B1 + uint32(j)*0x85EBCA77 + uint32(s)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return h ^ h>>15
}

// Grain returns white noise from -1 to 1, constant within each unit square.
func (s Seed) Grain(x, y float64) float64 {
	return 2*s.Pick(int(math.Floor(x)), int(math.Floor(y))) - 1
}

// Tiled returns smooth noise from about -1 to 1, with period 1 in u and v. across and down are the frequencies of its
// coarsest octave.
func (s Seed) Tiled(u, v float64, across, down, octaves int) float64 {
	sum, weight := 0.0, 1.0
	for octave := range Seed(octaves) {
		sum += weight * (s+101*octave).octave(u*float64(across), v*float64(down), across, down)
		across, down, weight = 2*across, 2*down, weight/2
	}
	return sum
}

// Noise is Tiled with one cycle per unit, and a period too long to see.
func (s Seed) Noise(x, y float64, octaves int) float64 {
	const period = 256
	return s.Tiled(x/period, y/period, period, period, octaves)
}

func (s Seed) octave(x, y float64, across, down int) float64 {
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left, y-top
	i, j := modulo(int(left), across), modulo(int(top), down)
	nextI, nextJ := modulo(i+1, across), modulo(j+1, down)
	slope := func(h uint32, dx, dy float64) float64 {
		return (float64(int16(h))*dx + float64(int16(h>>16))*dy) / 24000
	}
	ease := x * x * (3 - 2*x)
	return Lerp(
		Lerp(slope(s.hash(i, j), x, y), slope(s.hash(nextI, j), x-1, y), ease),
		Lerp(slope(s.hash(i, nextJ), x, y-1), slope(s.hash(nextI, nextJ), x-1, y-1), ease), y*y*(3-2*y))
}

func modulo(i, period int) int {
	if i >= 0 && i < period {
		return i
	}
	return (i%period + period) % period
}

// Cells is cellular noise that tiles like Tiled. It returns a point's approximate distance from its cell's border, in
// cells, and a value from 0 to 1 for that cell.
func (s Seed) Cells(u, v float64, across, down int) (border, value float64) {
	x, y := u*float64(across), v*float64(down)
	nearest, second := far, far
	for n := range 9 {
		i, j := int(math.Floor(x))+n%3-1, int(math.Floor(y))+n/3-1
		pick := func(which Seed) float64 { return (s + which).Pick(modulo(i, across), modulo(j, down)) }
		d := Length(float64(i)+0.15+0.7*pick(0)-x, float64(j)+0.15+0.7*pick(1)-y)
		if d < nearest {
			nearest, second, value = d, nearest, pick(2)
		} else {
			second = min(second, d)
		}
	}
	return (second - nearest) / 2, value
}
