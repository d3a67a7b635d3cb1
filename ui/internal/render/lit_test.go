package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"texsmith/codec/surface"
)

// chainOf returns a layer with the given mips, from number first on.
func chainOf(t *testing.T, first int, mips ...Source) *Layer {
	t.Helper()
	picture, err := LoadMips(t.Context(), mips, first)
	require.NoError(t, err)
	return &Layer{Size: mips[0].Size, Picture: picture}
}

// painted has 40 times its number in the red of each mip, which no filter would give.
func painted(side, count int) (mips []Source) {
	for mip := range count {
		mips = append(mips, solid(side>>mip, rgb(uint8(40*mip), 0, 0)))
	}
	return mips
}

func sampled(layer *Layer, anisotropic bool, f footprint) texel {
	s := newSampler(layer, anisotropic)
	return s.read(new(s.plan(&f)))
}

func TestBilinearSamplesLieBetweenTexelCentresAndWrap(t *testing.T) {
	reds := [2][3]uint8{{0, 100, 200}, {40, 40, 40}}
	layer := chainOf(t, 0, sourceOf(paint(3, 2, func(x, y int) color.NRGBA { return rgb(reds[y][x], 7, 9) })))
	for _, c := range []struct {
		x, y float64 // in texels
		want uint8
	}{
		{1.5, 0.5, 100},
		{1.75, 0.5, 125},  // a quarter of the way to 200
		{1, 1, 45},        // (0 + 100 + 40 + 40) / 4
		{0, 0.5, 100},     // half of the last column and half of the first
		{2.5, 0.25, 160},  // a quarter of the bottom row
		{-4.5, 20.5, 100}, // other tiles
	} {
		require.Equal(t, texel{c.want, 7, 9, 255}, sampled(layer, false, footprint{u: c.x / 3, v: c.y / 2}), "at %v, %v", c.x, c.y)
	}
}

func TestTrilinearBlendsTheStoredMipsByTheLongerSideOfAPixel(t *testing.T) {
	layer := chainOf(t, 0, painted(64, 4)...)
	for _, c := range []struct {
		across, down float64 // texels for a pixel
		want         uint8
	}{{0.3, 0.3, 0}, {1, 1, 0}, {math.Sqrt2, 1, 20}, {2, 2, 40}, {1, 3, 63}, {4, 1, 80}, {64, 64, 120}} { // 40 × log₂ 3 is 63.4
		require.Equal(t, c.want, sampled(layer, false, footprint{dudx: c.across / 64, dvdy: c.down / 64}).r, "%v × %v", c.across, c.down)
	}
	require.EqualValues(t, 93, sampled(layer, false, footprint{dudx: 3. / 64, dvdx: 4. / 64}).r, "a slanted side of 5 is mip 2.32")
	require.EqualValues(t, 80, sampled(chainOf(t, 1, painted(64, 4)...), false, footprint{dudx: 4. / 64}).r, "without its top mip")
}

func TestAnisotropyTakesFinerSamplesAlongTheLongerSide(t *testing.T) {
	layer := chainOf(t, 0, painted(256, 6)...)
	for down, want := range map[float64]uint8{2: 40, 8: 40, 32: 40, 64: 80, 7: 32} { // at most 16 samples; 7 in 4 samples is mip 0.81
		require.Equal(t, want, sampled(layer, true, footprint{dudx: 2. / 256, dvdy: down / 256}).r, "2 × %v", down)
	}
	// Four samples lie 0.4 and 1.2 texels from the middle of a bright row. Two get 0.6 of it.
	row := chainOf(t, 0, sourceOf(paint(8, 8, func(_, y int) color.NRGBA { return rgb(map[int]uint8{3: 200}[y], 0, 0) })))
	require.EqualValues(t, 60, sampled(row, true, footprint{v: 3.5 / 8, dudx: 1. / 8, dvdy: 4. / 8}).r)
	require.EqualValues(t, 200, sampled(row, true, footprint{v: 3.5 / 8, dudx: 4. / 8, dvdy: 1. / 8}).r)
}

func TestMipsAreMadeForAPictureWithoutAny(t *testing.T) {
	stripes := chainOf(t, 0, sourceOf(paint(8, 8, func(x, _ int) color.NRGBA { return rgb(uint8(x%2*200), 0, 0) })))
	require.EqualValues(t, 200, sampled(stripes, false, footprint{u: 1.5 / 8, dudx: 1. / 8}).r)
	require.EqualValues(t, 100, sampled(stripes, false, footprint{u: 1.5 / 8, dudx: 2. / 8}).r)
}

func TestTapsAreTheSameOnEveryCPU(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, 9).Draw(r, "width"), rapid.IntRange(1, 9).Draw(r, "height")
		img, err := noise(9, false).Read(t.Context(), image.Rect(0, 0, width, height))
		require.NoError(r, err)
		level, word := mipLevelOf(img), rapid.Uint32()
		along := taps{word.Draw(r, "u"), word.Draw(r, "v"), word.Draw(r, "du"), word.Draw(r, "dv"), rapid.IntRange(1, maxAnisotropy).Draw(r, "count"), 0}
		require.Equal(r, sumTapsGo(&level, &along), sumTaps(&level, &along))
	})
}

// ownColour is a light whose height is 0.8, which with the ambient 0.2 shows a plane's own colours.
var ownColour = Point{X: 0.6}

func colourAlone(layer *Layer) Material { return Material{Colour: layer, Lead: layer} }

func TestEachShapeShowsThePictureUprightAndUnmirrored(t *testing.T) {
	layer := chainOf(t, 0, sourceOf(paint(100, 100, numbered)))
	// From 2.2 and 2.6 away, a screen of 220 or 260 pixels gives a tile 100 of them.
	wall := new(Frame).Lit(image.Pt(220, 220), colourAlone(layer), Rig{Shape: Wall, Light: ownColour}, plain)
	expect(t, wall, 60+13, 60+71, rgb(13, 71, 0))
	expect(t, wall, 160+13, 60+71-100, rgb(13, 71, 0))
	floor := new(Frame).Lit(image.Pt(260, 260), colourAlone(layer), Rig{Shape: Floor, Gaze: Gaze{Pitch: -math.Pi / 2}, Light: ownColour}, plain)
	expect(t, floor, 80+13, 80+71, rgb(13, 71, 0))

	// 22.5° to the right of the sphere's middle, and as far below it, lies a quarter of a tile on.
	l, h := Sphere.lens(Gaze{}, benchScreen), hit{}
	sin, cos := math.Sincos(math.Pi / 8)
	at, _ := l.project(vector{sin * cos, -sin, -cos * cos})
	Sphere.trace(&h, &l, l.ray(at), Sphere.reach(&l, l.ray(at)), Sphere.tiling(layer.Size))
	require.InDeltaSlice(t, []float64{0.75, 0.75}, []float64{h.u, h.v}, 1e-9)
}

func TestAFootprintIsTheWayToTheNextPixel(t *testing.T) {
	for _, shape := range []Shape{Floor, Wall, Sphere} {
		l := shape.lens(shape.Orbit(shape.Home(), Point{X: 90}, 0, benchScreen), benchScreen)
		trace := func(x, y float64) (h hit) {
			ray := l.ray(Point{x, y})
			shape.trace(&h, &l, ray, shape.reach(&l, ray), shape.tiling(image.Pt(64, 32)))
			return h
		}
		const little = 1e-3
		h, right, below := trace(720, 510), trace(720+little, 510), trace(720, 510+little)
		require.InDeltaSlice(t, []float64{right.u - h.u, right.v - h.v, below.u - h.u, below.v - h.v},
			[]float64{h.dudx * little, h.dvdx * little, h.dudy * little, h.dvdy * little}, 1e-10, "shape %d", shape)
	}
}

func TestTheFloorReadsSmallerMipsTowardsTheHorizon(t *testing.T) {
	// The eye is 2.6 from the middle, and looks down by 30°. On a screen of 2.6 × 64 pixels one of them covers a texel
	// across there, and 1 / sin 30° texels in depth. A coarse frame reads the same.
	layer, screen := chainOf(t, 0, painted(65, 4)...), image.Pt(169, 169)
	rig := Rig{Shape: Floor, Gaze: Gaze{Pitch: -math.Pi / 6}, Light: ownColour}
	expect(t, new(Frame).Lit(screen, colourAlone(layer), rig, plain), 84, 84, rgb(40, 0, 0))
	rig.Anisotropic = true
	expect(t, new(Frame).Lit(screen, colourAlone(layer), rig, plain), 84, 84, rgb(0, 0, 0))
	rig.Anisotropic, rig.Coarse = false, true
	require.InDelta(t, 40, new(Frame).Lit(screen, colourAlone(layer), rig, plain).RGBAAt(42, 42).R, 1)
	rig.Gaze.Pitch = -0.1
	expect(t, new(Frame).Lit(screen, colourAlone(layer), rig, plain), 42, 0, plain.Surround)
}

func TestLighting(t *testing.T) {
	of := func(c color.NRGBA) *Layer { return chainOf(t, 0, solid(2, c)) }
	colour := of(rgb(128, 128, 128))    // 0.2159 in linear light
	toRight := of(rgb(204, 128, 230))   // 0.6, 0, 0.8
	greenHigh := of(rgb(128, 204, 230)) // up in OpenGL's terms
	specular := of(rgb(128, 128, 128))  // the same as the colour
	glass := of(color.NRGBA{200, 200, 200, 100})
	for name, c := range map[string]struct {
		Material
		light Point
		want  uint8
	}{
		"from the front, × 1.2":          {Material{Colour: colour}, Point{}, 139},
		"along the wall, × 0.2":          {Material{Colour: colour}, Point{X: 1}, 59},
		"a slope that faces it, × 1.2":   {Material{Colour: colour, Normals: toRight}, Point{X: 0.6}, 139},
		"one that does not, × 0.48":      {Material{Colour: colour, Normals: toRight}, Point{X: -0.6}, 91},
		"green up, lit from above":       {Material{Colour: colour, Normals: greenHigh}, Point{Y: -0.6}, 139},
		"green down, lit from above":     {Material{Colour: colour, Normals: greenHigh, GreenDown: true}, Point{Y: -0.6}, 91},
		"the highlight's peak, × 2.2":    {Material{Colour: colour, Specular: specular}, Point{}, 183},
		"beside it, × (1 + 0.9¹⁶)":       {Material{Colour: colour, Specular: specular}, ownColour, 138},
		"normals alone, 0.35 × 0.48":     {Material{Normals: toRight}, Point{X: -0.6}, 114},
		"alpha 100 passes a test of 100": {Material{Colour: glass, Threshold: 100}, ownColour, 200},
		"and fails one of 101":           {Material{Colour: glass, Threshold: 101}, ownColour, 0},
		"or blends over black":           {Material{Colour: glass}, ownColour, 78},
	} {
		c.Lead = cmp.Or(c.Colour, c.Normals)
		got := new(Frame).Lit(image.Pt(11, 11), c.Material, Rig{Shape: Wall, Light: c.light}, plain).RGBAAt(5, 5)
		require.InDelta(t, c.want, got.G, 1, name)
	}
}

func TestATintStandsForTheMipThatIsRead(t *testing.T) {
	// A tile of 400 texels on 100 pixels reads mip 2, which is black here. Half of the tint's light is 176, 165, 19.
	mips := []Source{solid(400, white), solid(200, white), solid(100, black), solid(50, white)}
	for first := range 3 {
		img := new(Frame).Lit(image.Pt(220, 220), colourAlone(chainOf(t, first, mips...)), Rig{Shape: Wall, Light: ownColour, Tinted: true}, plain)
		expect(t, img, 110, 110, rgb(176, 165, 19))
	}
}

func TestFinerMipsAreLoadedOnlyOnceTheyCanBeSeen(t *testing.T) {
	layer := Layer{Size: image.Pt(8192, 8192), Picture: &Picture{shift: 2}}
	need, _ := Wall.Missing(layer, Gaze{}, benchScreen) // a tile has 364 pixels
	require.Equal(t, NoDetail, need)
	need, shift := Wall.Missing(layer, Gaze{Closer: 3}, benchScreen) // 2,909
	require.Equal(t, []any{OtherDetail, 1}, []any{need, shift})
	layer.Detail = &Picture{shift: 1}
	need, _ = Wall.Missing(layer, Gaze{Closer: 3}, benchScreen)
	require.Equal(t, SameDetail, need)
}

func TestAMirrorBallShowsWhatIsBehindTheEye(t *testing.T) {
	var faces []Layer
	for face := range uint8(6) {
		faces = append(faces, layerOf(t, solid(4, rgb(face, 0, 0)), 0))
	}
	img := new(Frame).Mirror(image.Pt(200, 200), faces, Gaze{}, false, plain)
	// A ray turns by a right angle where the ball slopes by 37°, which is 67 pixels from its middle.
	for at, face := range map[image.Point]surface.Face{
		{100, 100}: surface.NegZ, {167, 100}: surface.PosX, {33, 100}: surface.NegX, {100, 33}: surface.PosY, {100, 167}: surface.NegY, {2, 2}: surface.PosZ,
	} {
		expect(t, img, at.X, at.Y, rgb(uint8(face), 0, 0))
	}
}

func TestABoxShowsItsCutAndWhatShinesThrough(t *testing.T) {
	var slices []Layer
	for _, c := range []color.NRGBA{rgb(10, 0, 0), {200, 0, 0, 128}, {}, rgb(0, 100, 0)} {
		slices = append(slices, layerOf(t, solid(4, c), 0))
	}
	screen := image.Pt(101, 101)
	for cut, want := range []color.NRGBA{rgb(10, 0, 0), rgb(101, 50, 0), rgb(0, 100, 0)} {
		expect(t, new(Frame).Volume(screen, slices, cut, Gaze{}, false, plain), 50, 50, want)
	}
	expect(t, new(Frame).Volume(screen, slices, 0, Gaze{Yaw: math.Pi}, false, plain), 50, 50, rgb(0, 100, 0))
	expect(t, new(Frame).Volume(screen, slices, 0, Gaze{}, false, plain), 1, 1, plain.Surround)

	front := new(Frame).Volume(screen, []Layer{layerOf(t, sourceOf(paint(4, 4, numbered)), 0)}, 0, Gaze{}, false, plain)
	expect(t, front, 28, 57, rgb(0, 2, 0))
}
