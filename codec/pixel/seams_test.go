package pixel_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	xdraw "golang.org/x/image/draw"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/resample"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// soundSky is a seamless cube whose colour is its direction.
func soundSky(side int) *surface.Surface {
	sky := must(surface.New(cube(surface.RGBA, side, 1)))
	for face := range surface.Face(6) {
		copy(sky.LevelData(face, 0), paint(side, side, func(x, y int) rgba {
			d := cubemap.Direction(face, (float64(x)+0.5)/float64(side), (float64(y)+0.5)/float64(side))
			scale := 90 / math.Sqrt(d[0]*d[0]+d[1]*d[1]+d[2]*d[2])
			return rgbaOf(byte(140+d[0]*scale), byte(140+d[1]*scale), byte(140+d[2]*scale), 255)
		}).Data)
	}
	return sky
}

// upscale does what most upscalers do: it drops alpha, and filters across the cells.
func upscale(cross *image.NRGBA, times int, filter xdraw.Interpolator) *surface.Surface {
	for i := 3; i < len(cross.Pix); i += 4 {
		cross.Pix[i] = 255
	}
	large := image.NewNRGBA(image.Rectangle{Max: cross.Rect.Max.Mul(times)})
	filter.Scale(large, large.Rect, cross, cross.Rect, draw.Src, nil)
	return pixel.FromImage(large)
}

func TestDarkLinesAreSeenAndMended(t *testing.T) {
	sky := soundSky(32)
	for name, filter := range map[string]xdraw.Interpolator{"bilinear": xdraw.BiLinear, "bicubic": xdraw.CatmullRom} {
		for _, times := range []int{2, 3, 4, 8} {
			what := fmt.Sprint(name, " ×", times)
			lined := arrange(t, upscale(must(pixel.Flatten(sky, 0, pixel.Look{})), times, filter), sky.Desc)
			report := must(pixel.Seams(lined))
			// Four edges have blank cells on both sides, and two on one.
			wantEqual(t, what, strings.Join(report.Advice, ""), "A dark line runs along 6 edges, and would go if the colours beside it were drawn over it.")
			wantEqual(t, what, report.BadEdges(), 6)
			mended := mend(t, lined)
			wantEqual(t, what+" mended", must(pixel.Seams(mended)).BadEdges(), 0)
			if psnr := pixel.PSNR(must(pixel.Flatten(mended, 0, pixel.Look{})), must(pixel.Flatten(soundSky(32*times), 0, pixel.Look{}))); psnr < 46 {
				t.Errorf("%s: %.1f dB", what, psnr)
			}

			bled := must(pixel.Flatten(sky, 0, pixel.Look{}))
			layout.Bleed(pixel.FromImage(bled))
			wantEqual(t, what+" with the edges' colours", must(pixel.Seams(arrange(t, upscale(bled, times, filter), sky.Desc))).BadEdges(), 0)
		}
	}
}

func TestADarkFaceIsNoLine(t *testing.T) {
	// The ground starts two rows above the bottom face.
	sky := soundSky(64)
	for face := range surface.Face(6) {
		img := resample.ImageOf(sky, surface.Plane{Face: face})
		ground := map[surface.Face]int{surface.PosY: 64, surface.NegY: 0}
		top, ok := ground[face]
		if !ok {
			top = 62
		}
		draw.Draw(img, image.Rect(0, top, 64, 64), image.NewUniform(grey(30)), image.Point{}, draw.Src)
	}
	wantEqual(t, "bad edges", must(pixel.Seams(sky)).BadEdges(), 0)
}

func TestMendingMovedFacesGivesTheirBlocksBack(t *testing.T) {
	sky := build(t, pixel.Job{Source: soundSky(64), Target: cube(surface.BC1, 64, 3)}).Surface
	face := func(f surface.Face, pose surface.Pose) []byte {
		return must(pixel.Posed(t.Context(), sky.Chain(f, 0), pose)).Data
	}
	for pose := range surface.Pose(8) {
		spoilt := must(surface.Wrap(sky.Desc, slices.Concat(face(1, pose), face(0, 0), face(2, 0), face(3, 0), face(4, 0), face(5, 0))))
		report := must(pixel.Seams(spoilt))
		if report.Cure == nil || !mend(t, spoilt).Equal(sky) {
			t.Errorf("%s: %q", pose, report.Advice)
		}
	}
	wantEqual(t, "a sound cube's cure", must(pixel.Seams(sky)).Cure, nil)
}

func TestTheEdgesAndTheBlankCellsTellALayout(t *testing.T) {
	sky := soundSky(16)
	for rows, wantHow := range map[string]string{
		"2... 4051 3...": "a 4 × 3 tee", ".2.. 1405 .3..": "a 4 × 3 cross", "..2. 5140 ..3.": "a 4 × 3 cross",
		".2. 140 .3. .5.": "a 3 × 4 cross with -Z upright", ".2. 140 .3. .f.": "a 3 × 4 cross", ".5. .2. 140 .3.": "a 3 × 4 cross with -Z upright",
	} {
		grain := noise(flat(surface.RGBA, 64, 64, 1), 1)
		for name, blank := range map[string]func(x, y int) rgba{
			"clear": func(_, _ int) rgba { return rgba{} }, "black": func(_, _ int) rgba { return grey(0) }, "grey": func(_, _ int) rgba { return grey(140) },
			"hidden noise": func(x, y int) rgba { return rgbaOf(grain.Data[4*(64*y+x)], 0, 0, 0) },
		} {
			cells := strings.Fields(rows)
			faces := mip(layOut(sky, cells...), 0)
			picture := paint(faces.Rect.Dx(), faces.Rect.Dy(), func(x, y int) rgba {
				if cells[y/16][x/16] == '.' {
					return blank(x, y)
				}
				return faces.NRGBAAt(x, y)
			})
			got, how, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: picture}}, sky.Desc, pixel.Part{})
			if err != nil || how != wantHow || !bytes.Equal(got.Data, sky.Data) {
				t.Errorf("%s on %s: read as %q, error %v", rows, name, how, err)
			}
		}
	}
}

func mend(t *testing.T, cube *surface.Surface) *surface.Surface {
	t.Helper()
	mended, advice, err := pixel.Mend(t.Context(), cube, cube)
	if err != nil || advice == nil {
		t.Fatalf("there is no cure (%v)", err)
	}
	return mended
}
