package resample

import (
	"math/rand/v2"
	"testing"

	"texsmith/codec/surface"

	"github.com/stretchr/testify/require"
)

func TestALevelThatIsNotKeptGivesTheSameMips(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for _, size := range [][3]int{{64, 64, 1}, {37, 22, 1}, {1, 19, 1}, {12, 10, 7}, {700, 400, 1}} {
		top := blank(size[0], size[1], size[2])
		_, _ = random.Read(top.Data)
		keeping, sparing := NewMipMaker(top, Colour().ByAlpha(true), false), NewMipMaker(top, Colour().ByAlpha(true), false)
		sparing.nextBox = boxesBelow[uint64](top, sparing.Blending, top.Pixels()/40)
		for range top.FullChain() - 1 {
			want, err := keeping.Next(t.Context())
			require.NoError(t, err)
			got, err := sparing.Next(t.Context())
			require.NoError(t, err)
			require.True(t, want.Equal(got), "%v at %s", size, want.Dimensions())
			clear(got.Data)
		}
	}
}

func blank(width, height, depth int) *surface.Surface {
	return &surface.Surface{Desc: levelDesc(surface.RGBA, width, height, depth), Data: make([]byte, 4*width*height*depth)}
}
