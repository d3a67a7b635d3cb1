package retouch

import (
	"context"
	"math"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/parallel"
)

// Seamless returns a level that tiles on some axes. Only the outer quarter on each side changes.
//
// First the two sides get the same lighting. Then a strip from inside the picture is laid across the joint. It is cut in
// where it differs least, which leaves no ghost. The coarser its shapes, the more gradually they begin, which leaves no line.
// Alpha is only cut, unless it is data.
func Seamless(ctx context.Context, level *surface.Surface, axes usage.Axes, alphaIsData bool) (*surface.Surface, error) {
	s := &surface.Surface{Desc: level.Desc, Data: slices.Clone(level.Data), Tone: level.Tone}
	across := func(cyclic bool) error {
		for p := range s.Planes() {
			j := joint{rows: rowsOf(s, p), cyclic: cyclic, shaded: 3}
			if alphaIsData {
				j.shaded = 4
			}
			if err := j.hide(ctx); err != nil {
				return err
			}
		}
		return nil
	}
	if axes&usage.X != 0 {
		if err := across(false); err != nil {
			return nil, err
		}
	}
	if axes&usage.Y == 0 {
		return s, nil
	}
	s = turn.Surface(s, surface.TurnRight)
	if err := across(axes&usage.X != 0); err != nil {
		return nil, err
	}
	return turn.Surface(s, surface.TurnLeft), nil
}

// joint is where a picture's right edge meets its left.
type joint struct {
	rows
	// cyclic says that the last row is next to the first, and must stay so.
	cyclic bool
	// shaded is the number of channels that may get other values than the picture has.
	shaded int
}

func (j joint) hide(ctx context.Context) error {
	const leastZone = 3
	if j.width < 4 {
		return nil
	}
	zone := j.width / 8
	if err := j.evenLighting(ctx, zone < leastZone); err != nil || zone < leastZone {
		return err
	}
	// A wide strip has room for a good cut. A narrow one may fit far better, as in the plain margin round a subject.
	donor, misfit := j.findDonor(zone)
	if narrow := zone / 4; narrow >= leastZone {
		if other, less := j.findDonor(narrow); less < misfit/3 {
			zone, donor = narrow, other
		}
	}
	// The strip takes the joint's lighting.
	means, bias := j.smoothed(j.meanColours(zone, donor-zone, donor, j.width-zone, 0)), make([]deep.Pixel, j.height)
	for y := range bias {
		for c, m := 0, means[4*y:]; c < j.shaded; c++ {
			bias[y][c] = (m[0][c] + m[1][c] - m[2][c] - m[3][c]) / 2
		}
	}
	return parallel.Do(ctx,
		func() error { return j.patch(ctx, j.width-zone, donor-zone, zone, bias) },
		func() error { return j.patch(ctx, 0, donor, zone, bias) })
}

// meanColours returns, for each row, the mean of each of some runs.
func (j joint) meanColours(length int, starts ...int) []deep.Pixel {
	means, run := make([]deep.Pixel, len(starts)*j.height), make([]deep.Pixel, length)
	for i := range means {
		j.read(run, starts[i%len(starts)], i/len(starts))
		for x := range run {
			for c, v := range run[x] {
				means[i][c] += finite(v) / float32(length)
			}
		}
	}
	return means
}

// smoothed leaves only the lighting in some values for each row.
func (j joint) smoothed(values []deep.Pixel) []deep.Pixel {
	width := len(values) / j.height
	return blurDown(blurDown(values, width, j.height/8, j.cyclic), width, j.height/8, j.cyclic)
}

// evenLighting dims or brightens each side to the mean colour of both: row by row if exact, and otherwise smoothly.
func (j joint) evenLighting(ctx context.Context, exact bool) error {
	const floor = 0.06 // is added to each value, so that black can be brightened too
	band, edge := j.width/4, max(j.width/32, 1)
	means := j.meanColours(edge, 0, j.width-edge)
	if !exact {
		means = j.smoothed(means)
	}
	return parallel.Bands(ctx, j.width, j.height, func(top, bottom int) error {
		run := make([]deep.Pixel, band)
		for i := 2 * top; i < 2*bottom; i++ {
			var gain deep.Pixel
			for c := range j.shaded {
				gain[c] = (means[i^1][c] - means[i][c]) / (2 * (max(means[i][c], 0) + floor))
			}
			j.read(run, i%2*(j.width-band), i/2)
			for x := range run {
				share := float32([2]int{band - x, x + 1}[i%2]) / float32(band)
				for c, v := range run[x] {
					run[x][c] += float32((v + floor) * gain[c] * share)
				}
			}
			j.write(run, i%2*(j.width-band), i/2)
		}
		return nil
	})
}

// findDonor returns the column whose surroundings look most like the joint's in some rows, and their mean squared difference.
func (j joint) findDonor(zone int) (column int, misfit float32) {
	const mostRows = 96
	step, count := max(j.width/256, 1), min(j.height, mostRows)
	costs, row, lumas := make([]float32, (j.width-4*zone)/step+1), make([]deep.Pixel, j.width), make([]float32, j.width)
	for i := range count {
		j.read(row, 0, (2*i+1)*j.height/(2*count))
		for x := range row {
			lumas[x] = finite(row[x].Luma() + row[x][3])
		}
		for n := range costs {
			donor := 2*zone + n*step
			costs[n] += squaredDifference(lumas[j.width-zone:], lumas[donor-zone:], step) + squaredDifference(lumas[:zone], lumas[donor:], step)
		}
	}
	misfit = slices.Min(costs)
	return 2*zone + step*max(slices.Index(costs, misfit), 0), misfit / float32(zone)
}

func squaredDifference(own, other []float32, step int) (sum float32) {
	for x := 0; x < len(own); x += step {
		sum += float32((other[x] - own[x]) * (other[x] - own[x]))
	}
	return sum
}

// patch turns some columns into those that start at donor, on the way to the joint. bias is how much lighter those are in each row.
func (j joint) patch(ctx context.Context, start, donor, zone int, bias []deep.Pixel) error {
	own, detail := make([]deep.Pixel, zone), make([]deep.Pixel, zone*j.height)
	for y := range j.height {
		difference := detail[y*zone:][:zone]
		j.read(own, start, y)
		j.read(difference, donor, y)
		for x := range own {
			for c, v := range own[x] {
				difference[x][c] = finite(difference[x][c] - v - bias[y][c])
			}
		}
	}
	blurred := func(pixels []deep.Pixel, radius int) []deep.Pixel {
		return blurDown(blurAcross(pixels, zone, radius), zone, radius, j.cyclic)
	}
	radius := max(zone/16, 1)
	shapes := blurred(detail, radius)
	shading, costs := blurred(shapes, zone/2), make([]float32, len(detail))
	for i := range detail {
		clear(shapes[i][j.shaded:])
		clear(shading[i][j.shaded:])
		for c, v := range detail[i] {
			costs[i] += float32((v - shading[i][c]) * (v - shading[i][c]))
			detail[i][c], shapes[i][c] = v-shapes[i][c], shapes[i][c]-shading[i][c]
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	reach := min(2*radius, (zone-1)/2)
	for y, cut := range cheapestLoop(costs, zone, reach) {
		j.read(own, start, y)
		for x := range own {
			rise := func(middle, halfWidth float32) float32 {
				share := deep.Clip(0.5 + (float32(x)-middle)/(2*halfWidth))
				if start == 0 { // the joint is on the left
					return 1 - share
				}
				return share
			}
			at, fine, middling, coarse := y*zone+x, rise(float32(cut), 1), rise(float32(cut), float32(reach)), rise(float32(zone-1)/2, float32(zone-1)/2)
			addTo(&own[x], &detail[at], fine)
			addTo(&own[x], &shapes[at], middling)
			addTo(&own[x], &shading[at], coarse)
		}
		j.write(own, start, y)
	}
	return nil
}

// cheapestLoop returns a column for each row, at most one from the last row's. It keeps a margin, and ends where it starts.
func cheapestLoop(costs []float32, width, margin int) []int {
	height, barred := len(costs)/width, float32(math.Inf(1))
	moves := make([]int8, len(costs))
	walk := func(mayStart func(x int) bool) []float32 {
		totals, next := slices.Repeat([]float32{barred}, width), slices.Repeat([]float32{barred}, width)
		for x := margin; x < width-margin; x++ {
			if mayStart(x) {
				totals[x] = costs[x]
			}
		}
		for y := 1; y < height; y++ {
			for x := margin; x < width-margin; x++ {
				move := 0
				if totals[x-1] < totals[x] {
					move = -1
				}
				if totals[x+1] < totals[x+move] {
					move = 1
				}
				next[x], moves[y*width+x] = totals[x+move]+costs[y*width+x], int8(move)
			}
			totals, next = next, totals
		}
		return totals
	}
	free := walk(func(int) bool { return true })
	end := max(slices.Index(free, slices.Min(free)), margin)
	walk(func(x int) bool { return x == end })
	path := make([]int, height)
	for y := height - 1; y >= 0; y-- {
		path[y], end = end, end+int(moves[y*width+end])
	}
	return path
}

// blurDown averages each pixel with those up to a radius above and below it.
func blurDown(pixels []deep.Pixel, width, radius int, cyclic bool) []deep.Pixel {
	height, blurred, sums := len(pixels)/width, make([]deep.Pixel, len(pixels)), make([]deep.Pixel, width)
	add := func(y int, weight float32) {
		if cyclic {
			y = (y%height + height) % height
		}
		for x, p := range pixels[min(max(y, 0), height-1)*width:][:width] {
			addTo(&sums[x], &p, weight)
		}
	}
	share := 1 / float32(2*radius+1)
	for y := -radius; y < radius; y++ {
		add(y, share)
	}
	for y := range height {
		add(y+radius, share)
		copy(blurred[y*width:], sums)
		add(y-radius, -share)
	}
	return blurred
}

// blurAcross is blurDown for the pixels to the left and right.
func blurAcross(pixels []deep.Pixel, width, radius int) []deep.Pixel {
	blurred, share := make([]deep.Pixel, 0, len(pixels)), 1/float32(2*radius+1)
	for row := range slices.Chunk(pixels, width) {
		var sum deep.Pixel
		for x := -radius; x < radius; x++ {
			addTo(&sum, &row[min(max(x, 0), width-1)], share)
		}
		for x := range row {
			addTo(&sum, &row[min(x+radius, width-1)], share)
			blurred = append(blurred, sum)
			addTo(&sum, &row[max(x-radius, 0)], -share)
		}
	}
	return blurred
}

func addTo(sum, p *deep.Pixel, weight float32) {
	sum[0] += float32(p[0] * weight)
	sum[1] += float32(p[1] * weight)
	sum[2] += float32(p[2] * weight)
	sum[3] += float32(p[3] * weight)
}

// finite keeps one bad float from spreading through a sum.
func finite(v float32) float32 {
	if v-v != 0 {
		return 0
	}
	return v
}
