package resample

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"texsmith/codec/usage"
)

func TestVectorKernelsMatchThePortableOnes(t *testing.T) {
	vector := kernels
	defer func() { kernels = vector }()
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	for round := range 200 {
		src := blank(1+random.IntN(40), 1+random.IntN(40), 1)
		_, _ = source.Read(src.Data)
		for i := 3; i < len(src.Data); i += 4 {
			src.Data[i] = []byte{0, 0, 255, src.Data[i]}[random.IntN(1+round%4)]
		}
		width, height, blend := 1+random.IntN(60), 1+random.IntN(60), Colour().ByAlpha(round%3 != 0)
		blend.Wrap = usage.Axes(round / 3 % 4)
		var results [2][]byte
		for i, set := range []kernelSet{vector, portableKernels} {
			kernels = set
			dst, err := Scale(t.Context(), src, width, height, 1, blend)
			if err != nil {
				t.Fatal(err)
			}
			results[i] = dst.Data
		}
		if !bytes.Equal(results[0], results[1]) {
			t.Fatalf("round %d: %s to %d×%d differs", round, src.Dimensions(), width, height)
		}
	}
}
