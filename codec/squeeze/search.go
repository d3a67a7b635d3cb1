package squeeze

import (
	"context"
	"math/bits"
	"slices"

	"texsmith/codec/squeeze/internal/refit"
	"texsmith/internal/parallel"
)

// level is lambda on a logarithmic scale, with four steps to a doubling.
type level int

const (
	doubling level = 4
	// At the top level one byte outweighs any error but a wrong alpha of 0 or 255.
	topLevel = 26 * doubling
)

func (l level) lambda() int64 { return int64(doubling+l%doubling) << (l / doubling) / int64(doubling) }

// draft is one encoding of the surface in the compressor's order, with its size by the budget's measure.
type draft struct {
	data []byte
	size int
}

// stripes cuts the surface up, in an order of which any stretch is spread over the whole picture.
func (j *job) stripes() []stripe {
	length := min(max(4*j.budget.Window/refit.Size, 256), 1024)
	count := (j.blocks() + length - 1) / length
	width := bits.Len(uint(count - 1))
	var stripes []stripe
	for i := range uint64(1) << width {
		if n := int(bits.Reverse64(i) >> (64 - width)); n < count {
			stripes = append(stripes, stripe{n * length, min((n+1)*length, j.blocks())})
		}
	}
	return stripes
}

// estimate finds the level at which a sample of the blocks takes its share of the budget.
func (j *job) estimate(ctx context.Context) (level, error) {
	const (
		samples, length = 23, 32 // a prime, so that the samples fall in different columns
		coldStart       = 10     // the bytes that a sample loses by having no blocks before it
	)
	stripes := []stripe{{0, j.blocks()}}
	if j.blocks() > samples*length {
		stripes = make([]stripe, samples)
		for i := range stripes {
			start := (j.blocks() - length) * (2*i + 1) / (2 * samples)
			stripes[i] = stripe{start, start + length}
		}
	}
	share := int64(j.budget.Bytes) * int64(min(samples*length, j.blocks())) / int64(j.blocks())
	sizes := make([]int, len(stripes))
	// The first guess suits a photograph, and the first steps stay near it.
	over, under, guess := level(-1), topLevel, 9*doubling
	for step := 2 * doubling; under-over > 1; step *= 2 {
		err := parallel.For(ctx, len(stripes), func(i int) (err error) {
			_, sizes[i], err = j.encode(ctx, stripes[i], guess.lambda())
			return err
		})
		if err != nil {
			return 0, err
		}
		total := 0
		for _, size := range sizes {
			total += size - coldStart
		}
		if int64(total) > share {
			over, guess = guess, min(guess+step, (guess+under)/2)
		} else {
			under, guess = guess, max(guess-step, (guess+over)/2)
		}
	}
	return max(over, 0), nil
}

// redo returns a copy of data with some stripes encoded at a level.
func (j *job) redo(ctx context.Context, data []byte, stripes []stripe, at level) (draft, error) {
	data = slices.Clone(data)
	err := parallel.For(ctx, len(stripes), func(i int) error {
		blocks, _, err := j.encode(ctx, stripes[i], at.lambda())
		if err != nil {
			return err
		}
		j.polish(blocks, j.targets(stripes[i]))
		for n, b := range blocks {
			b.Store(data[(stripes[i].start+n)*refit.Size:])
		}
		return nil
	})
	if err != nil {
		return draft{}, err
	}
	return j.measure(data)
}

// search returns the best draft that fits or, if none does, the one made at the top level.
// After one pass at the estimate it moves the stripes to another level, a few at a time,
// until the size crosses the cap.
func (j *job) search(ctx context.Context) (draft, error) {
	at, err := j.estimate(ctx)
	if err != nil {
		return draft{}, err
	}
	stripes := j.stripes()
	present, err := j.redo(ctx, make([]byte, len(j.encoded.Data)), stripes, at)
	if err != nil {
		return draft{}, err
	}
	// One level changes a photograph's size by about a thirtieth. Two levels that lie far apart
	// would spend bytes unevenly, so the step is only just large enough.
	gap := int64(max(present.size-j.budget.Bytes, j.budget.Bytes-present.size))
	step := 1 + level(min(gap*30/int64(max(j.budget.Bytes, 1)), int64(topLevel)))
	if j.fits(present) {
		step = -step
	}
	for ; ; step *= 2 {
		next := min(max(at+step, 0), topLevel)
		if next == at {
			return present, nil
		}
		at = next
		for batch := range slices.Chunk(stripes, max(len(stripes)/8, 2)) {
			moved, err := j.redo(ctx, present.data, batch, at)
			switch {
			case err != nil:
				return draft{}, err
			case j.fits(moved) && !j.fits(present):
				return j.splice(ctx, moved, present, batch)
			case j.fits(present) && !j.fits(moved):
				return j.splice(ctx, present, moved, batch)
			}
			present = moved
		}
	}
}

// splice takes as many blocks from over as the cap allows. The two drafts differ in the batch alone.
func (j *job) splice(ctx context.Context, under, over draft, batch []stripe) (draft, error) {
	const closeEnough = refit.Size
	low, high := 0, 0
	for _, s := range batch {
		high += s.end - s.start
	}
	for high-low > 1 && j.budget.Bytes-under.size > closeEnough {
		if err := ctx.Err(); err != nil {
			return draft{}, err
		}
		middle, data := (low+high)/2, slices.Clone(under.data)
		left := middle
		for _, s := range batch {
			taken := min(left, s.end-s.start)
			copy(data[s.start*refit.Size:][:taken*refit.Size], over.data[s.start*refit.Size:])
			left -= taken
		}
		mixed, err := j.measure(data)
		switch {
		case err != nil:
			return draft{}, err
		case j.fits(mixed):
			low, under = middle, mixed
		default:
			high = middle
		}
	}
	return under, nil
}

// A block is matched against the nearest ones and, in a wide window, those most like it.
const (
	nearSources    = 8
	similarSources = 8
	farthestSource = 512
)

// stripe is a run of blocks that is encoded without regard to the others.
type stripe struct{ start, end int }

// reach returns how many blocks back a source may lie.
func (j *job) reach() int { return min(j.budget.Window/refit.Size, farthestSource) }

// encode returns the blocks of a stripe at one lambda, and about how many bytes they compress to.
func (j *job) encode(ctx context.Context, s stripe, lambda int64) ([]refit.Block, int, error) {
	targets := j.targets(s)
	outlines := make([]refit.Outline, len(targets))
	blocks := make([]refit.Block, 0, len(targets))
	c := chooser{parser: newParser(j.budget.Window), format: j.format, lambda: lambda}
	reach := j.reach()
	var backs []int
	for i := range targets {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if reach > nearSources {
			outlines[i] = targets[i].Outline()
		}
		backs = pickSources(backs[:0], outlines[max(i-reach, 0):i+1])
		c.sources = c.sources[:0]
		for _, back := range backs {
			from := source{block: blocks[i-back]}
			if back < i {
				from.open = blocks[i-back-1].Same(blocks[i-1])
			}
			c.sources = append(c.sources, from)
		}
		b := c.choose(refit.Load(j.encoded.Data[j.order[s.start+i].offset:]), &targets[i])
		c.write(b)
		blocks = append(blocks, b)
	}
	return blocks, c.size(), nil
}

// pickSources appends how far back each source lies for the last of the outlines.
func pickSources(backs []int, outlines []refit.Outline) []int {
	last := len(outlines) - 1
	for back := 1; back <= min(last, nearSources); back++ {
		backs = append(backs, back)
	}
	// Each key is a distance with its place in the low bits, so ties go to the nearer block.
	const places = 2 * farthestSource
	closest := make([]int64, 0, similarSources+1)
	for back := nearSources + 1; back <= last; back++ {
		key := outlines[last].Distance(outlines[last-back])*places + int64(back)
		if len(closest) < similarSources || key < closest[similarSources-1] {
			place, _ := slices.BinarySearch(closest, key)
			closest = slices.Insert(closest, place, key)[:min(len(closest)+1, similarSources)]
		}
	}
	for _, key := range closest {
		backs = append(backs, int(key%places))
	}
	return backs
}
