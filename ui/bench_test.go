package ui

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/ui/internal/browse"
)

// These run the whole window under Fyne's test driver, so they leave out only what OpenGL does.

// madeUpGame writes one PAK for each list of textures.
func madeUpGame(b *testing.B, paks ...[]shredgen.Texture) string {
	dir := b.TempDir()
	for i, textures := range paks {
		path := filepath.Join(dir, "USRDIR", fmt.Sprintf("levels/zone_%d/part_%d.pak", i/10, i))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, shredgen.PAK(textures...), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

func windowOn(b *testing.B, dir string) *user {
	u := newUser(b, "")
	u.start(dir, "")
	u.runner.Drain()
	if u.opener.game == nil || len(u.opener.game.Catalog().Textures) == 0 {
		b.Fatalf("%s has no textures", dir)
	}
	return u
}

func benchGame(b *testing.B) string {
	dir := os.Getenv("TEXSMITH_BENCH_GAME")
	if dir == "" {
		b.Skip("TEXSMITH_BENCH_GAME names no game")
	}
	return dir
}

// BenchmarkFilterKeystroke types a query and takes it back, letter by letter. One keystroke covers
// the filter, the tree and the grid; thumbnails are made between keystrokes, off the clock.
func BenchmarkFilterKeystroke(b *testing.B) {
	for _, count := range []int{3_000, 30_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			tiny := shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 4, Height: 4, Depth: 1, Mips: 1}, 1)
			paks := make([][]shredgen.Texture, count/100)
			for i := range count {
				name := fmt.Sprintf("levels/textures/set_%d/%s_%d_diffuse", i/20, []string{"brick", "concrete", "metal"}[i%3], i)
				paks[i/100] = append(paks[i/100], shredgen.Texture{Name: name, Surface: tiny, Sections: []string{"MAIN"}})
			}
			u := windowOn(b, madeUpGame(b, paks...))
			b.Run("words", func(b *testing.B) { typeAndErase(b, u, "te bri 12") })
			u.browser.SetOrder(browse.Memory)
			b.Run("sorted", func(b *testing.B) { typeAndErase(b, u, "in:lev s*1*d|melb -zz qq") })
		})
	}
	b.Run("game", func(b *testing.B) { typeAndErase(b, windowOn(b, benchGame(b)), "e t 12") })
}

func typeAndErase(b *testing.B, u *user, query string) {
	u.browser.SetFilter("")
	u.ctrl(fyne.KeyF)
	box, slowest := u.Canvas().Focused(), time.Duration(0)
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		if at := i % (2 * len(query)); at < len(query) {
			box.TypedRune(rune(query[at]))
		} else {
			box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
		}
		slowest = max(slowest, time.Since(start))
		b.StopTimer()
		u.runner.Drain()
		b.StartTimer()
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(len(u.opener.game.Catalog().Textures)), "textures")
}

// BenchmarkSelectToShown goes from one 2048² texture with mips to another: read, decoded and
// drawn into the canvas. The details follow, off the clock.
func BenchmarkSelectToShown(b *testing.B) {
	for _, c := range []struct {
		format     surface.Format
		compressed bool
	}{{surface.BC1, false}, {surface.BC3, false}, {surface.ARGB, false}, {surface.BC1, true}, {surface.BC3, true}, {surface.ARGB, true}} {
		b.Run(fmt.Sprintf("%s/compressed=%t", c.format, c.compressed), func(b *testing.B) {
			desc := surface.Desc{Format: c.format, Width: 2048, Height: 2048, Depth: 1, Mips: 12}
			textures := []shredgen.Texture{
				{Name: "one", Surface: shredgen.Noise(desc, 1), Compressed: c.compressed},
				{Name: "two", Surface: shredgen.Noise(desc, 2), Compressed: c.compressed},
			}
			u := windowOn(b, madeUpGame(b, textures))
			for i := 0; b.Loop(); i++ {
				u.browser.SelectTexture(textures[i%2].Name, "")
				u.timeUntilShown(b)
			}
			u.sees(u.display.details.pane, "2048×2048", "What may change")
		})
	}
}

// timeUntilShown stops the clock once the picture is on the canvas, and starts it again when all else is done.
func (u *user) timeUntilShown(b *testing.B) {
	// Reading the details starts when the picture is decoded.
	for !u.display.inspecting.Busy() {
		if !u.runner.Step() {
			b.Fatal("the texture was not shown")
		}
	}
	raster := rasterIn(u.display.viewer)
	raster.Generator(int(raster.Size().Width), int(raster.Size().Height))
	b.StopTimer()
	u.runner.Drain()
	b.StartTimer()
}

// BenchmarkStepToShown steps through a folder of 2048² pictures, one of which is open alone, with and without reading ahead.
func BenchmarkStepToShown(b *testing.B) {
	const files = 6
	noise := shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 2048, Height: 2048, Depth: 1, Mips: 12}, 1)
	for _, extension := range []string{".dds", ".png", ".jpg"} {
		var file bytes.Buffer
		require.NoError(b, picture.Write(&file, extension, noise, picture.Selection{}))
		dir := b.TempDir()
		for i := range files {
			testkit.WriteFile(b, filepath.Join(dir, fmt.Sprint(i, extension)), file.Bytes())
		}
		for _, ahead := range []bool{true, false} {
			b.Run(fmt.Sprintf("%s/ahead=%t", extension[1:], ahead), func(b *testing.B) {
				u := windowOn(b, filepath.Join(dir, "0"+extension))
				for b.Loop() {
					b.StopTimer()
					if u.display.album.at() == files-1 {
						u.press(fyne.KeyHome)
					}
					if !ahead {
						u.display.album.dropAhead()
					}
					u.runner.Drain()
					b.StartTimer()
					u.strike(fyne.KeyRight, 0)
					u.timeUntilShown(b)
				}
			})
		}
	}
}

func rasterIn(object fyne.CanvasObject) *canvas.Raster {
	raster, _ := object.(*canvas.Raster)
	for _, child := range childrenOf(object) {
		if raster == nil {
			raster = rasterIn(child)
		}
	}
	return raster
}

// BenchmarkScrollAllThumbnails waits for every page of a game's thumbnails, and reports the peak
// resident memory of the process. Run it alone, with -benchtime=1x.
func BenchmarkScrollAllThumbnails(b *testing.B) {
	u := windowOn(b, benchGame(b))
	all := u.browser.Textures(u.browser.Selected())
	grid := u.browser.Grid()
	corner := middleOf(grid).AddXY(70-grid.Size().Width/2, grid.Size().Height/2-2)
	for b.Loop() {
		test.Scroll(u.Canvas(), middleOf(grid), 0, 1e9)
		pages := 0
		for last := u.browser.NodeAt(corner); ; pages++ {
			test.Scroll(u.Canvas(), middleOf(grid), 0, 40-grid.Size().Height)
			u.runner.Drain()
			now := u.browser.NodeAt(corner)
			if now == last {
				break
			}
			last = now
		}
		if name := all[len(all)-1].Name; pages < len(all)/50 {
			b.Fatalf("%d pages cannot have reached %s", pages, name)
		}
	}
	b.ReportMetric(float64(len(all)), "textures")
	status, err := os.ReadFile("/proc/self/status")
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); err == nil && peak != nil {
		kilobytes, _ := strconv.ParseFloat(string(peak[1]), 64)
		b.ReportMetric(kilobytes*1024/1e6, "peak-MB")
	}
}
