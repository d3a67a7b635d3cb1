package diff

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"texsmith/codec/surface"
)

// A few hundred bytes can hold a picture that takes gigabytes to decode, so a mod may enlarge a texture only so far.
const (
	anySide   = 8192 // always allowed
	maxGrowth = 4    // of each side
	maxSide   = 16384
)

// CheckSize refuses a picture that is too large to be decoded for a texture. own is zero if the game has no such texture.
func CheckSize(other, own surface.Desc) error {
	if other.Pixels() > max(own.Pixels(), maxSide*maxSide*other.Faces()) {
		return fmt.Errorf("its picture is %s, past the limit of as many pixels as %d×%d has", other.Dimensions(), maxSide, maxSide)
	}
	return nil
}

// checkGrowth is CheckSize for a mod's own files, which may be packed far tighter than a .texmod's pixels.
func checkGrowth(other, own surface.Desc) error {
	if err := CheckSize(other, own); err != nil || other.Pixels() <= max(anySide*anySide, maxGrowth*maxGrowth*own.Pixels()) {
		return err
	}
	return fmt.Errorf("its picture is %s, past the limit for a mod: as many pixels as %d×%d has, or %d times the texture's",
		other.Dimensions(), anySide, anySide, maxGrowth*maxGrowth)
}

// checkFileSize refuses a picture file that is far larger than its pixels need, since it would be read whole.
func checkFileSize(size int64, d surface.Desc) error {
	const spare, perPixel = 128 << 20, 32
	if size > spare+perPixel*int64(d.Pixels()) {
		return fmt.Errorf("its file is far larger than a picture of %s needs", d.Dimensions())
	}
	return nil
}

// Gate lets small pictures be worked on side by side, and large ones only in turn.
type Gate struct{ pixels *semaphore.Weighted }

// NewGate returns an empty gate.
func NewGate() Gate { return Gate{semaphore.NewWeighted(anySide * anySide)} }

// Enter waits until there is room for a picture.
func (g Gate) Enter(d surface.Desc) (leave func()) {
	weight := int64(min(d.Pixels(), anySide*anySide))
	_ = g.pixels.Acquire(context.Background(), weight) // the work that it waits for is what an interrupt stops
	return func() { g.pixels.Release(weight) }
}
