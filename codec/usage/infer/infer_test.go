package infer

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

const side = 128

func painted(paint func(x, y int) color.NRGBA) *surface.Surface {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetNRGBA(i%side, i/side, paint(i%side, i/side))
	}
	return pixel.FromImage(img)
}

// waves returns a random surface that tiles, with values from about -1 to 1.
func waves(seed uint64) func(x, y int) float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	var each [12][3]float64
	for i := range each {
		each[i] = [3]float64{float64(random.IntN(25) - 12), float64(random.IntN(25) - 12), random.Float64()}
	}
	return func(x, y int) (height float64) {
		for _, wave := range each {
			height += math.Sin(2*math.Pi*((wave[0]*float64(x)+wave[1]*float64(y))/side+wave[2])) / 8
		}
		return min(max(height, -1), 1)
	}
}

func normalMap(seed uint64, packing usage.Packing, green usage.Green) *surface.Surface {
	height, level := waves(seed), func(v float64) byte { return byte(128 + 127*v) }
	return painted(func(x, y int) color.NRGBA {
		across, down := height(x-1, y)-height(x+1, y), height(x, y-1)-height(x, y+1)
		if green == usage.GreenUp {
			down = -down
		}
		length := math.Sqrt(across*across + down*down + 1)
		r, g, b := level(across/length), level(down/length), level(1/length)
		return map[usage.Packing]color.NRGBA{usage.RGB: {r, g, b, 255}, usage.RG: {r, g, 0, 255}, usage.AG: {255, g, 0, r}}[packing]
	})
}

func usageOf(t *testing.T, hint usage.Hint, name string, s *surface.Surface) usage.Usage {
	t.Helper()
	u, err := Usage(t.Context(), hint, name, s)
	require.NoError(t, err)
	return u
}

func TestAnyReliefShowsItsPackingAndGreen(t *testing.T) {
	for seed := range uint64(24) {
		packing, green := usage.RGB+usage.Packing(seed%3), usage.GreenUp+usage.Green(seed%2)
		u := usageOf(t, usage.Hint{}, "", normalMap(seed, packing, green))
		require.Equal(t, []any{usage.Normal, packing, green, usage.X | usage.Y}, []any{u.Role, u.Packing, u.Green, u.Tiles}, "seed %d", seed)
	}
}

func TestUnrelatedSlopesShowNoGreen(t *testing.T) {
	for seed := range uint64(24) {
		across, down := waves(seed), waves(seed+100)
		u := usageOf(t, usage.Hint{Role: usage.Normal}, "", painted(func(x, y int) color.NRGBA {
			return color.NRGBA{byte(128 + 40*across(x, y)), byte(128 + 40*down(x, y)), 250, 255}
		}))
		require.False(t, u.GreenShown, "seed %d", seed)
	}
}

func TestBluePicturesAreColour(t *testing.T) {
	for seed := range uint64(12) {
		clouds := waves(seed)
		u := usageOf(t, usage.Hint{}, "", painted(func(x, y int) color.NRGBA {
			white := 50 * clouds(x, y)
			return color.NRGBA{byte(110 + white), byte(float64(130+5*seed) + white), 240, 255}
		}))
		require.Equal(t, usage.Color, u.Role, "seed %d", seed)
	}
}

func TestEvidenceIsWeighedInOrder(t *testing.T) {
	normals, grey := normalMap(1, usage.RGB, usage.GreenUp), painted(func(x, _ int) color.NRGBA { return color.NRGBA{byte(x), byte(x), byte(x), 255} })
	heights := &surface.Surface{Desc: grey.Desc, Data: make([]byte, 2*side*side)}
	heights.Format = surface.R16
	require.Equal(t, usage.Color, usageOf(t, usage.Hint{Role: usage.Color}, "a_n", normals).Role, "the game over the pixels")
	require.Equal(t, usage.Data, usageOf(t, usage.Hint{}, "a_diffuse", heights).Role, "the format over the name")
	require.Equal(t, usage.Normal, usageOf(t, usage.Hint{}, "a_diffuse", normals).Role, "the pixels over the name")
	require.Equal(t, usage.Data, usageOf(t, usage.Hint{}, "a_mask", grey).Role)
	require.Equal(t, usage.Color, usageOf(t, usage.Hint{}, "a", grey).Role)
}

func TestNames(t *testing.T) {
	for want, names := range map[usage.Role][]string{
		usage.Normal: {"levels/textures/brick_n", "Brick_Normal.PNG", "brickNormalMap", "rock_nrm_02", `maps\normal.dds`},
		usage.Data:   {"knight_mask", "floor-spec2.tga", "rock_spec.png.cached.dds"},
		usage.Color:  {"rock_albedo.png"},
		0:            {"brick", "normal_button", "noise/wall", "mask", ""},
	} {
		for _, name := range names {
			require.Equal(t, want, named(name), name)
		}
	}
}

func TestTilesByAxis(t *testing.T) {
	pattern := waves(3)
	for _, want := range []usage.Axes{0, usage.X, usage.Y, usage.X | usage.Y} {
		look, err := Look(painted(func(x, y int) color.NRGBA {
			c := color.NRGBA{0, 0, byte(128 + 40*pattern(x, y)), 255}
			if want&usage.X == 0 {
				c.R = byte(x)
			}
			if want&usage.Y == 0 {
				c.G = byte(y)
			}
			return c
		}))
		require.NoError(t, err)
		require.Equal(t, want, look.Tiles())
		require.Equal(t, (usage.X|usage.Y)&^want, look.Seams(usage.X|usage.Y))
	}
}
