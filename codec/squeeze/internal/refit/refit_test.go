package refit

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/surface"
)

// decodedError weighs what the decoder shows for a block.
func decodedError(t *testing.T, format surface.Format, b Block, target *Target) (total int64) {
	var data [Size]byte
	b.Store(data[:])
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	require.NoError(t, bcn.Decode(picture, format, data[:]))
	for i, shown := range NewTarget(picture, 0, 0).pixels {
		total += target.miss(uint8(i), target.pixels[i], shown)
	}
	return total
}

func randomTarget(random *rand.Rand) *Target {
	picture := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(8), 1+random.IntN(8)))
	kinds := 1 + random.IntN(3)
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.Uint32())
		if i%4 == alpha {
			picture.Pix[i] = [3]uint8{255, 0, picture.Pix[i]}[random.IntN(kinds)]
		}
	}
	target := NewTarget(picture, 0, 0)
	return &target
}

func TestFitKeepsFixedBytesAndAgreesWithTheDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, format := range []surface.Format{surface.BC2, surface.BC3, surface.BC7} {
		for range 5000 {
			start := Block{(random.Uint64() | 1) << random.IntN(8), random.Uint64()}
			free, target := Bytes(random.Uint32()), randomTarget(random)
			fitted, miss := For(format).Fit(start, free, target, Unusable)
			require.Equal(t, All, fitted.Same(start)|free, "%s %x", format, start)
			require.Equal(t, decodedError(t, format, fitted, target), miss, "%s %x", format, start)
		}
	}
}

func TestAFreshBlockKeepsAlpha(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, format := range []surface.Format{surface.BC2, surface.BC3, surface.BC7} {
		for range 5000 {
			target, least := randomTarget(random), Unusable
			for b := range For(format).Fresh(target) {
				least = min(least, decodedError(t, format, b, target))
			}
			require.Less(t, least, int64(pinnedWeight), "%s %x", format, target.pixels)
		}
	}
}
