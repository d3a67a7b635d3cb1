package memory

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// gatePixels is how many may be worked on at once.
const gatePixels = 8192 * 8192

// Gate lets small pictures be worked on side by side, and large ones only in turn.
type Gate struct{ pixels *semaphore.Weighted }

// NewGate returns an empty gate.
func NewGate() Gate { return Gate{semaphore.NewWeighted(gatePixels)} }

// Enter waits until there is room for a picture.
func (g Gate) Enter(pixels int) (leave func()) {
	weight := int64(min(pixels, gatePixels))
	_ = g.pixels.Acquire(context.Background(), weight) // the work that it waits for is what an interrupt stops
	return func() { g.pixels.Release(weight) }
}
