package cubemap

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestDirectionOfEachTopLeftCorner(t *testing.T) {
	want := [6][3]float64{{1, 1, 1}, {-1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {-1, 1, 1}, {1, 1, -1}}
	for face := range surface.Face(6) {
		if got := Direction(face, 0, 0); got != want[face] {
			t.Errorf("%s starts at %v, want %v", face, got, want[face])
		}
		dir := Direction(face, 0.25, 0.875)
		if got, u, v := Locate([3]float64{3 * dir[0], 3 * dir[1], 3 * dir[2]}); got != face || u != 0.25 || v != 0.875 {
			t.Errorf("%s 0.25, 0.875 is located at %s %v, %v", face, got, u, v)
		}
	}
}

func TestNeighboursInTheCrossShareAnEdge(t *testing.T) {
	touching := 0
	for a := range surface.Face(6) {
		for b := range surface.Face(6) {
			switch CrossCell(b).Sub(CrossCell(a)) {
			case image.Pt(1, 0):
				touching++
				if Direction(a, 1, 0.25) != Direction(b, 0, 0.25) {
					t.Errorf("%s does not continue to the right as %s", a, b)
				}
			case image.Pt(0, 1):
				touching++
				if Direction(a, 0.25, 1) != Direction(b, 0.25, 0) {
					t.Errorf("%s does not continue downwards as %s", a, b)
				}
			}
		}
	}
	if touching != 5 {
		t.Errorf("%d pairs touch, want 5", touching)
	}
}

// sky is a seamless cube whose colour is its direction, under grain of the given strength.
func sky(side, grain int) (faces [6]*image.NRGBA) {
	random := rand.New(rand.NewPCG(1, 2))
	for face := range surface.Face(6) {
		faces[face] = image.NewNRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			for x := range side {
				d := Direction(face, (float64(x)+0.5)/float64(side), (float64(y)+0.5)/float64(side))
				level := func(axis int) uint8 {
					return uint8(128 + int(80*d[axis]/math.Sqrt(d[0]*d[0]+d[1]*d[1]+d[2]*d[2])) + random.IntN(2*grain+1) - grain)
				}
				faces[face].SetNRGBA(x, y, color.NRGBA{level(0), level(1), level(2), 255})
			}
		}
	}
	return faces
}

func remap(src *image.NRGBA, from func(x, y, last int) (int, int)) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			dst.SetNRGBA(x, y, src.NRGBAAt(from(x, y, src.Rect.Dx()-1)))
		}
	}
	return dst
}

func clockwise(x, y, last int) (int, int)     { return y, last - x }
func anticlockwise(x, y, last int) (int, int) { return last - y, x }
func halfTurn(x, y, last int) (int, int)      { return last - x, last - y }
func mirror(x, y, last int) (int, int)        { return last - x, y }
func upsideDown(x, y, last int) (int, int)    { return x, last - y }
func transpose(x, y, _ int) (int, int)        { return y, x }

func TestSeamlessCubesPassAtEverySize(t *testing.T) {
	for _, side := range []int{1, 2, 3, 4, 8, 33, 48, 128} {
		for _, grain := range []int{0, 40} {
			if report := CheckSeams(sky(side, grain)); report.BadEdges() != 0 || report.Advice != nil || report.TooSmall != (side < 8) {
				t.Errorf("side %d, grain %d: %+v", side, grain, report.Edges)
			}
		}
	}
}

func TestAdviceUndoesEachMistakeOnEachFace(t *testing.T) {
	mistakes := map[string]func(x, y, last int) (int, int){
		"turned 90° anticlockwise": clockwise,
		"turned 90° clockwise":     anticlockwise,
		"turned 180°":              halfTurn,
		"flipped left to right":    mirror,
		"flipped top to bottom":    upsideDown,
		"flipped left to right, then turned 90° anticlockwise": transpose,
	}
	good := sky(128, 20)
	for words, mistake := range mistakes {
		for face := range surface.Face(6) {
			faces := good
			faces[face] = remap(faces[face], mistake)
			report := CheckSeams(faces)
			if want := fmt.Sprintf("%s would fit if %s.", face, words); !slices.Equal(report.Advice, []string{want}) {
				t.Errorf("got %q, want %q", report.Advice, want)
			}
			for _, edge := range report.Edges {
				if touches := edge.A.Face == face || edge.B.Face == face; edge.Bad != touches {
					t.Errorf("%s to be %s: %+v", face, words, edge)
				}
			}
		}
	}
}

func TestAdviceOnSeveralFaces(t *testing.T) {
	type faces = [6]*image.NRGBA
	for want, spoil := range map[string]func(f *faces){
		"+X and -X would fit if swapped.": func(f *faces) { f[0], f[1] = f[1], f[0] },
		"+X and +Z would fit if swapped.": func(f *faces) { f[0], f[4] = f[4], f[0] },
		"+Y and -Y would fit if swapped; the picture now at +Y must also be turned 180°.": func(f *faces) {
			f[2], f[3] = remap(f[3], halfTurn), f[2]
		},
		"+X would fit if turned 180°. +Y would fit if turned 90° anticlockwise.": func(f *faces) {
			f[0], f[2] = remap(f[0], halfTurn), remap(f[2], clockwise)
		},
		"": func(f *faces) { draw.Draw(f[3], f[3].Rect, image.White, image.Point{}, draw.Src) },
	} {
		spoilt := sky(64, 0)
		spoil(&spoilt)
		report := CheckSeams(spoilt)
		slices.Sort(report.Advice)
		if got := strings.Join(report.Advice, " "); got != want || report.BadEdges() < 4 {
			t.Errorf("%s Got %q, want %q", report, got, want)
		}
	}
}

func TestReportAsJSON(t *testing.T) {
	var faces [6]*image.NRGBA
	for i := range faces {
		faces[i] = image.NewNRGBA(image.Rect(5, 5, 13, 13))
	}
	draw.Draw(faces[0], faces[0].Rect, image.NewUniform(color.NRGBA{A: 100}), image.Point{}, draw.Src)
	report := CheckSeams(faces)
	text, err := json.Marshal(report)
	want := `{"edges":[{"a":{"face":"+X","side":"top"},"b":{"face":"+Y","side":"right"},"error":100,"tolerance":8,"bad":true},`
	if err != nil || !strings.HasPrefix(string(text), want) || report.String() != "4 of 12 edges show a seam." {
		t.Fatalf("%s %s, %v", report, text, err)
	}
	var back Report
	if err := json.Unmarshal(text, &back); err != nil || back.Edges != report.Edges {
		t.Errorf("read back as %+v, %v", back.Edges, err)
	}
}

func TestSampleSky(t *testing.T) {
	dir := t.TempDir()
	testkit.CheckGame(t, testkit.Sample("shred"), "--list", "--png", dir)
	for mip := range 9 {
		var faces [6]*image.NRGBA
		for face := range surface.Face(6) {
			faces[face] = readPNG(t, filepath.Join(dir, "*sky*", fmt.Sprintf("face%s_mip%d_slice0.png", strings.ToLower(face.String()), mip)))
		}
		if report := CheckSeams(faces); report.BadEdges() != 0 {
			t.Errorf("mip %d: %+v", mip, report.Edges)
		}
		for face := range surface.Face(6) {
			turned := faces
			turned[face] = remap(faces[face], clockwise)
			want := []string{face.String() + " would fit if turned 90° anticlockwise."}
			if got := CheckSeams(turned).Advice; mip <= 3 && !slices.Equal(got, want) {
				t.Errorf("mip %d: got %q, want %q", mip, got, want)
			}
		}
	}
}

func readPNG(t *testing.T, pattern string) *image.NRGBA {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf("%s matches %q", pattern, paths)
	}
	file, err := os.Open(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	src, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	dst := image.NewNRGBA(src.Bounds())
	draw.Draw(dst, dst.Rect, src, image.Point{}, draw.Src)
	return dst
}
