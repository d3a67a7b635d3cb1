package picture

import (
	"bytes"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture/jpegfile"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func TestANarrowDecodeHasTheSamePixelsAndTheSameFaults(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	for round := range 150 {
		s, err := surface.New(surface.FlatDesc(surface.RGB, 1+random.IntN(40), 1+random.IntN(200)))
		require.NoError(t, err)
		_, _ = source.Read(s.Data)
		var png, subsampled bytes.Buffer
		require.NoError(t, Write(&png, ".png", s, Selection{}))
		img, _ := Image(s, Selection{})
		require.NoError(t, jpeg.Encode(&subsampled, img, nil))
		own := jpegfile.Encode(s, jpegfile.Profile{})
		require.Equal(t, (s.Height+63)/64, jpegfile.Cut(own).Count())
		for _, file := range [][]byte{png.Bytes(), subsampled.Bytes(), own} {
			switch at := len(file)/2 + random.IntN(len(file)/2); round % 3 {
			case 1:
				file[at] ^= byte(1 + random.IntN(255))
			case 2:
				file = file[:at]
			}
			wide, wideErr := Decode(file)
			narrow, err := DecodeNarrow(file)
			if require.Equal(t, wideErr, err); err == nil {
				want, _ := pixel.Convert(wide, surface.RGB, pixel.Look{})
				require.True(t, want.Equal(narrow), "round %d", round)
			}
		}
	}
}
