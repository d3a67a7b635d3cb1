package main

import (
	"image"
	"image/color"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/cubemap"
	"texsmith/internal/testkit"
)

// quakeSide returns the direction at s, t from -1 to 1 of a side of a Quake sky, with t up, after st_to_vec in tr_sky.c.
// Z is up, and X ahead.
func quakeSide(ending string, s, t float64) vector {
	return map[string]vector{"rt": {1, -s, t}, "lf": {-1, s, t}, "bk": {s, 1, t}, "ft": {-s, -1, t}, "up": {-t, -s, 1}, "dn": {t, -s, -1}}[ending]
}

type skyInfo struct {
	Sky    string
	FitsAs string `json:"fits_as"`
	Faces  []string
	Seams  cubemap.Report
}

var quakeEndings = strings.Fields("rt lf bk ft up dn")

func drawnBy(width, height int, direction func(u, v float64) vector, tint int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		d := direction((float64(i%width)+0.5)/float64(width), (float64(i/width)+0.5)/float64(height))
		level := func(c int) uint8 { return uint8(float64(100+tint) + 90*d[c]/math.Sqrt(d.dot(d))) }
		img.SetNRGBA(i%width, i/width, color.NRGBA{level(0), level(1), level(2), 255})
	}
	return img
}

func sideOf(ending string, width, height, tint int) *image.NRGBA {
	return drawnBy(width, height, func(u, v float64) vector { return quakeSide(ending, 2*u-1, 1-2*v) }, tint)
}

// panoramaOf has the same world, with X in its middle.
func panoramaOf(tint int) *image.NRGBA {
	return drawnBy(128, 64, func(u, v float64) vector {
		sin, cos := math.Sincos(2 * math.Pi * (u - 0.5))
		return vector{cos * math.Sin(math.Pi*v), -sin * math.Sin(math.Pi*v), math.Cos(math.Pi * v)}
	}, tint)
}

// inSkyGame enters a folder whose "game" has the files of a sky, with the pictures that side returns.
func inSkyGame(t *testing.T, side func(ending string) *image.NRGBA) (id string) {
	ownCache(t)
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("game/env", 0o777))
	for _, ending := range quakeEndings {
		writePicture(t, "game/env/Dawn_"+ending+".png", side(ending))
	}
	return printedJSON[skyInfo](t, 0, "info", "game", "env/dawn_dn.png", "--json").Sky
}

func tidy(ending string) *image.NRGBA { return sideOf(ending, 32, 32, 0) }

func requireSides(t *testing.T, want func(ending string) *image.NRGBA, tolerance float64) {
	t.Helper()
	for _, ending := range quakeEndings {
		got := readImage(t, "game/env/Dawn_"+ending+".png")
		require.Equal(t, want(ending).Rect, got.Rect, ending)
		require.LessOrEqual(t, levelsOff(got, want(ending), 0, 1, 2), tolerance, ending)
	}
}

func TestAPanoramaGoesOntoASkyAsQuakeDrawsIt(t *testing.T) {
	untidy := func(tint int) func(string) *image.NRGBA {
		return func(ending string) *image.NRGBA {
			return sideOf(ending, 32, map[bool]int{false: 32, true: 31}[ending == "lf"], tint)
		}
	}
	sky := inSkyGame(t, untidy(0))
	before := testkit.Snapshot(t, "game")
	require.Contains(t, string(printed(t, 0, "info", "game", sky)), "All 12 edges match")
	succeed(t, "export", "game", sky, "-o", "out/panorama.png", "--layout", "panorama")
	require.Less(t, levelsOff(readImage(t, "out/panorama.png"), panoramaOf(0), 0, 1, 2), 1.0)
	for _, layout := range []string{"cross", "strip"} {
		succeed(t, "export", "game", sky, "-o", "out/"+layout+".png", "--layout", layout)
		require.Contains(t, string(printed(t, 0, "replace", "game", sky, "out/"+layout+".png")), "nothing was written")
	}
	require.Equal(t, image.Pt(192, 32), readImage(t, "out/strip.png").Rect.Size())

	writePicture(t, "new.png", panoramaOf(50))
	succeed(t, "replace", "game", sky, "new.png")
	requireSides(t, untidy(50), 1)
	succeed(t, "undo", "game")
	requireSides(t, untidy(0), 0)
	succeed(t, "restore", "game", sky, "--to", "1")
	requireSides(t, untidy(50), 1)
	succeed(t, "restore", "game", sky)
	after := testkit.Snapshot(t, "game")
	maps.DeleteFunc(after, func(name, _ string) bool { return strings.HasPrefix(name, ".texsmith") })
	require.Equal(t, before, after)
}

func TestSixFilesOfAnyNamesReplaceASky(t *testing.T) {
	for _, names := range []string{"rt lf bk ft up dn", "pz nz nx px py ny", "Front Back Left Right Top Bottom"} {
		sky := inSkyGame(t, tidy)
		args := []string{"replace", "game", sky, "--size", "image"}
		for i, name := range strings.Fields(names) {
			args = append(args, "new_"+name+".png")
			writePicture(t, args[len(args)-1], sideOf(quakeEndings[i], 48, 48, 50))
		}
		succeed(t, args...)
		requireSides(t, func(ending string) *image.NRGBA { return sideOf(ending, 48, 48, 50) }, 0)
	}
}

func TestASkyIsMendedInTheOneFileThatIsWrong(t *testing.T) {
	sky := inSkyGame(t, tidy)
	succeed(t, "adjust", "game", sky, "--face", "py", "--turn", "90")
	info := printedJSON[skyInfo](t, 0, "info", "game", sky, "--json")
	require.Equal(t, 4, info.Seams.BadEdges())
	require.Equal(t, "env/Dawn_up.png", info.Faces[2])
	require.NotContains(t, string(printed(t, 0, "adjust", "game", sky, "--fix-seams", "--dry-run")), "Dawn_rt.png ")
	succeed(t, "adjust", "game", sky, "--fix-seams")
	requireSides(t, tidy, 0)
}

func TestASkyOfAnotherEngineKeepsItsOrder(t *testing.T) {
	// Here the horizon runs ft, rt, bk, lf.
	inOrder := func(tint int) func(string) *image.NRGBA {
		return func(ending string) *image.NRGBA {
			return sideOf(strings.NewReplacer("ft", "rt", "rt", "ft", "bk", "lf", "lf", "bk").Replace(ending), 32, 32, tint)
		}
	}
	sky := inSkyGame(t, inOrder(0))
	fitting := printedJSON[skyInfo](t, 0, "info", "game", sky, "--json").FitsAs
	require.Equal(t, "sky.ft.rt.bk.lf:env/Dawn_rt.png", fitting)
	require.Contains(t, string(printed(t, 0, "info", "game", fitting)), "All 12 edges match")
	succeed(t, "export", "game", sky, "-o", "out/cross.png")
	require.Contains(t, string(printed(t, 0, "replace", "game", sky, "out/cross.png")), "nothing was written")

	writePicture(t, "new.png", panoramaOf(50))
	require.Contains(t, string(printed(t, 0, "replace", "game", sky, "new.png")), "--keep-order takes that back")
	requireSides(t, inOrder(50), 1)
	succeed(t, "replace", "game", sky, "new.png", "--keep-order")
	requireSides(t, func(ending string) *image.NRGBA { return sideOf(ending, 32, 32, 50) }, 1)
	printed(t, 1, "info", "game", "sky.ft.ft.bk.lf:env/Dawn_rt.png")
}

func TestWhichNamesMakeASky(t *testing.T) {
	for pattern, endings := range map[string]string{
		"%s.png": "px nx py ny pz nz", "desert%s.TGA": "rt lf up dn ft bk", "é/a b-%s.png": "Right1 Left2 Top3 Bottom4 Front5 Back6",
		"c_%s.png": "positive_x negative_x positive_y negative_y positive_z negative_z", "box%s.png": "+x -x +y -y +z -z", "five_%s.png": "rt lf up ft bk",
	} {
		ownCache(t)
		dir, name := t.TempDir(), ""
		for _, ending := range strings.Fields(endings) {
			name = strings.Replace(pattern, "%s", ending, 1)
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
			writePicture(t, filepath.Join(dir, name), tidy("up"))
		}
		require.Equal(t, len(strings.Fields(endings)) == 6, printedJSON[skyInfo](t, 0, "info", dir, name, "--json").Sky != "", pattern)
	}
}
