package jpegfile

import (
	"bytes"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
)

// Noise of two extremes has the largest coefficients, and a lone spot the longest runs of zeros.
func TestAnyPictureComesBackClosely(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		s, err := surface.New(surface.FlatDesc([]surface.Format{surface.L8, surface.RGB}[i%2], 1+r.IntN(40), 1+r.IntN(40)))
		require.NoError(t, err)
		size := s.Format.BlockBytes()
		for at := range s.Data {
			x, y := at/size%s.Width, at/size/s.Width
			s.Data[at] = []byte{byte(r.IntN(2) * 255), byte(3*x + 2*y + 20*(at%size)), byte((x + y) % 2 * 8), byte((x/8 + y/8) % 2 * 255), 255}[i/2%5]
		}
		img, err := jpeg.Decode(bytes.NewReader(Encode(s, Profile{})))
		require.NoError(t, err, s.Desc)
		var squares float64
		for at, want := range s.Data {
			red, green, blue, _ := img.At(at/size%s.Width, at/size/s.Width).RGBA()
			squares += math.Pow(float64([]uint32{red, green, blue}[at%size]>>8)-float64(want), 2)
		}
		require.Less(t, math.Sqrt(squares/float64(len(s.Data))), []float64{5, 1.5, 4, 1, 0.1}[i/2%5], "picture %d, %s", i, s.Desc)
	}
}
