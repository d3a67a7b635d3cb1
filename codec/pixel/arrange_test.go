package pixel_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// layOut draws faces by their number into a grid. A letter is a face on its head, "f" for 5.
func layOut(sky *surface.Surface, rows ...string) *surface.Surface {
	side := sky.Width
	return paint(side*len(rows[0]), side*len(rows), func(x, y int) rgba {
		switch cell := rows[y/side][x/side]; {
		case cell == '.':
			return grey(255)
		case cell >= 'a':
			return decode(sky, surface.Plane{Face: surface.Face(cell - 'a')}).NRGBAAt(side-1-x%side, side-1-y%side)
		default:
			return decode(sky, surface.Plane{Face: surface.Face(cell - '0')}).NRGBAAt(x%side, y%side)
		}
	})
}

func TestCubeFromOnePicture(t *testing.T) {
	sky := noise(cube(surface.RGBA, 3, 1), 1)
	for rows, wantHow := range map[string]string{
		".2.. 1405 .3..": "a 4 × 3 cross", "..2. 5140 ..3.": "a 4 × 3 cross",
		".2. 140 .3. .f.": "a 3 × 4 cross", ".f. .2. 140 .3.": "a 3 × 4 cross",
		"012345": "a strip of six faces, left to right", "0 1 2 3 4 5": "a strip of six faces, top to bottom",
	} {
		got, how, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: layOut(sky, strings.Fields(rows)...)}}, cube(surface.BC1, 64, 7), pixel.Part{})
		if err != nil || how != wantHow || !got.Equal(sky) {
			t.Errorf("%s: read as %q, error %v", rows, how, err)
		}
	}
}

func TestCubeFromAPanorama(t *testing.T) {
	colour := func(dir [3]float64) rgba {
		scale := 100 / math.Sqrt(dir[0]*dir[0]+dir[1]*dir[1]+dir[2]*dir[2])
		return rgbaOf(byte(128.5+dir[0]*scale), byte(128.5+dir[1]*scale), byte(128.5+dir[2]*scale), 255)
	}
	got := arrange(t, paint(128, 64, func(x, y int) rgba {
		east, north := (float64(x)-63.5)*math.Pi/64, (31.5-float64(y))*math.Pi/64
		return colour([3]float64{math.Sin(east) * math.Cos(north), math.Sin(north), math.Cos(east) * math.Cos(north)})
	}), cube(surface.BC1, 8, 1))
	for p := range got.Planes() {
		want := paint(32, 32, func(x, y int) rgba {
			return colour(cubemap.Direction(p.Face, (float64(x)+0.5)/32, (float64(y)+0.5)/32))
		})
		if psnr := pixel.PSNR(decode(got, p), mip(want, 0)); psnr < 52 {
			t.Errorf("face %s: %.1f dB", p.Face, psnr)
		}
	}
}

// named gives each layer a name from the list, and returns them last first.
func named(pattern, labels string, layer func(i int) *surface.Surface) (files []pixel.Source) {
	for i, label := range strings.Fields(labels) {
		files = append(files, pixel.Source{Name: fmt.Sprintf(pattern, label), Surface: layer(i)})
	}
	slices.Reverse(files)
	return files
}

func TestCubeFromSixFiles(t *testing.T) {
	sky := noise(cube(surface.BC1, 8, 4), 2)
	for pattern, labels := range map[string]string{
		"sky_%s.dds": "px nx py ny pz nz", "%s.PNG": "POSX NEGX POSY NEGY POSZ NEGZ", "sky-%s.png": "+x -x +y -y +z -z",
		"back_alley_%s_1024px.tga": "Right Left Top Bottom Front Back", "rooftop%s": "ft bk up dn rt lf",
		"ciel é %s.png": "X+ X- Y+ Y- Z+ Z-", "c.%s": "0_pos-x 1_neg-x 2_pos-y 3_neg-y 4_pos-z 5_neg-z",
		"%s": "a_px.png b_nx.tga c_py.png d_ny.png e_pz.png f_nz.png",
	} {
		files := named(pattern, labels, func(i int) *surface.Surface { return sky.Chain(surface.Face(i), 0) })
		if got, _, err := pixel.Arrange(t.Context(), files, sky.Desc, pixel.Part{}); err != nil || !got.Equal(sky) {
			t.Errorf("%s: error %v", pattern, err)
		}
	}
}

func TestVolumeArrangements(t *testing.T) {
	smoke := noise(volume(surface.RGBA, 4, 2, 11, 1), 3)
	slice := func(i int) *surface.Surface { return smoke.Picture(surface.Plane{Slice: i}) }
	for wantHow, files := range map[string][]pixel.Source{
		"a strip of 11 slices, left to right": {{Surface: pixel.FromImage(must(pixel.Flatten(smoke, 0, pixel.Look{})))}},
		"a strip of 11 slices, top to bottom": {{Surface: must(surface.Wrap(flat(surface.RGBA, 4, 22, 1), smoke.Data))}},
		"11 numbered slices":                  named("v2_%s_4x2.png", "1 2 3 4 5 6 7 8 9 10 11", slice),
		"":                                    {{Surface: smoke}},
	} {
		got, how, err := pixel.Arrange(t.Context(), files, volume(surface.BC1, 16, 8, 4, 1), pixel.Part{})
		if err != nil || how != wantHow || !got.Equal(smoke) {
			t.Errorf("%s: read as %q, error %v", wantHow, how, err)
		}
	}
}

func TestOneFaceOfACubeFile(t *testing.T) {
	sky := noise(cube(surface.BC1, 8, 4), 4)
	got, how, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: sky}}, sky.Desc, pixel.Part{Face: new(surface.NegX)})
	if err != nil || how != "face -X of a cube" || string(got.Data) != string(sky.Data[56:112]) {
		t.Errorf("read as %q, error %v", how, err)
	}
}

func TestArrangeRefusals(t *testing.T) {
	sky, smoke := cube(surface.BC1, 8, 1), volume(surface.BC1, 8, 8, 4, 1)
	files := func(labels string) []pixel.Source {
		return named("%s.png", labels, func(i int) *surface.Surface { return filled(4+i/5, 4, grey(0)) })
	}
	for want, c := range map[string]struct {
		files []pixel.Source
		like  surface.Desc
	}{
		"no picture":                      {nil, sky},
		"4×4 picture is not a whole cube": {files("a"), sky},
		"one file or six, not 2":          {files("px nx"), sky},
		`"other.png" does not say`:        {files("s_px s_nx s_py other s_pz s_nz"), sky},
		"both named as face +X":           {files("px nx py ny pz right"), sky},
		"all must have one size":          {files("px nx py ny pz nz"), sky},
		"use 32×8 or 8×32":                {files("a"), smoke},
		`between "2.png" and "4.png"`:     {files("1 2 4"), smoke},
		"the same number":                 {files("1 01"), smoke},
		`"b.png" has no number`:           {files("1 b"), smoke},
		"2 files cannot replace one":      {files("1 2"), flat(surface.BC1, 4, 4, 1)},
		"is a cube, and the texture is a": {[]pixel.Source{{Surface: noise(sky, 1)}}, smoke},
	} {
		_, _, err := pixel.Arrange(t.Context(), c.files, c.like, pixel.Part{})
		wantError(t, err, want)
	}
}
