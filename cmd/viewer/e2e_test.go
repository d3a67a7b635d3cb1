//go:build linux

package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"texsmith"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/catalog"
)

// The halves of the dropped picture. Every format holds both, to within one step.
var left, right = color.NRGBA{255, 0, 255, 255}, color.NRGBA{0, 255, 0, 255}

func TestRealWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the window with OpenGL")
	}
	d := newDesktop(t)
	viewer := filepath.Join(t.TempDir(), "viewer")
	// No tags, whatever GOFLAGS says: with "ci" there would be no window.
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-tags=", "-o", viewer, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	t.Run("flags", func(t *testing.T) { checkFlags(t, d, viewer) })
	t.Run("no display", func(t *testing.T) { checkNoDisplay(t, viewer) })
	t.Run("clipboard", func(t *testing.T) { pasteAndCopy(t, d, viewer) })
	for game, texture := range map[string]string{"shred": "levels/textures/brick", "reborn": "portrait_12"} {
		t.Run(game, func(t *testing.T) {
			dir := testkit.CopySample(t, game)
			dropAndSave(t, d, viewer, dir, texture)
			for _, file := range filesOf(t, dir, texture) {
				checkPicture(t, file, texture)
			}
			t.Run("checker", func(t *testing.T) {
				testkit.CheckGame(t, dir, "--against", testkit.Sample(game), "--changed", texture)
			})
		})
	}
}

func checkNoDisplay(t *testing.T, viewer string) {
	for _, display := range []string{"", "nonsense"} {
		cmd := exec.CommandContext(t.Context(), viewer)
		cmd.Env = append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=", "LC_ALL=C.UTF-8")
		output, _ := cmd.CombinedOutput()
		if text := string(output); cmd.ProcessState.ExitCode() != exitFailed || strings.Count(text, "\n") != 1 || !strings.Contains(text, "display") {
			t.Errorf("with DISPLAY=%q it prints %q and ends with %v", display, text, cmd.ProcessState)
		}
	}
}

func checkFlags(t *testing.T, d *desktop, viewer string) {
	for flag, want := range map[string]string{"--version": texsmith.App().Version, "--help": "--select=TEXTURE"} {
		if got := d.try(t, viewer, flag); !strings.Contains(got, want) {
			t.Errorf("%s prints %q, without %q", flag, got, want)
		}
	}
	for _, wrong := range []string{"--colour", "--select=brick"} {
		if exit, ok := errors.AsType[*exec.ExitError](d.command(t, viewer, wrong).Run()); !ok || exit.ExitCode() != exitWrongCall {
			t.Errorf("%s ends with %v, want status %d", wrong, exit, exitWrongCall)
		}
	}
}

func (d *desktop) startViewer(t *testing.T, viewer, dir, texture string) (window string, ended <-chan error) {
	ended = d.start(t, nil, viewer, dir, "--select", texture)
	await(t, "the window", func() bool {
		if len(ended) > 0 {
			t.Fatalf("the viewer ended: %v", <-ended)
		}
		window = d.try(t, "xdotool", "search", "--onlyvisible", "--name", "Texsmith")
		return window != ""
	})
	return window, ended
}

// dropAndSave waits for nothing between the window's first showing and the last key.
func dropAndSave(t *testing.T, d *desktop, viewer, dir, texture string) {
	picture := writePicture(t)
	ws, found := open(t, dir, texture)
	archive := filepath.Join(ws.Source.Root, found.Copies[0].File)
	before, err := os.Stat(archive)
	if err != nil {
		t.Fatal(err)
	}
	window, ended := d.startViewer(t, viewer, dir, texture)
	d.run(t, "testdata/drop-files", window, "640", "400", picture)
	d.run(t, "xdotool", "windowactivate", "--sync", window, "key", "Return", "ctrl+s", "Return")

	await(t, "the save", func() bool {
		// Once the archive has changed, the title loses its unsaved mark only when the save is complete.
		now, err := os.Stat(archive)
		return err == nil && !os.SameFile(before, now) && strings.HasPrefix(d.try(t, "xdotool", "getwindowname", window), texture+" - ")
	})
	d.run(t, "xdotool", "key", "ctrl+q")
	await(t, "the viewer to end", func() bool { return len(ended) > 0 })
	if err := <-ended; err != nil {
		t.Errorf("the viewer ended with %v", err)
	}
}

// writePicture gives the file a name that must be escaped on its way through a drop.
func writePicture(t *testing.T) string {
	img := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	draw.Draw(img, img.Rect, image.NewUniform(right), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, 128, 256), image.NewUniform(left), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	path := filepath.Join(t.TempDir(), "née 100% #1.png")
	if err := errors.Join(png.Encode(&encoded, img), os.WriteFile(path, encoded.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, path, texture string) (*model.Workspace, *catalog.Texture) {
	t.Helper()
	ws, err := model.Open(t.Context(), path, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ws.Close() })
	if err := ws.Scan(t.Context()); err != nil {
		t.Fatal(err)
	}
	found, err := ws.Catalog().Find(t.Context(), texture)
	if err != nil {
		t.Fatal(err)
	}
	return ws, found
}

// filesOf returns copies of the archives that hold a texture, outside the game, so that each is read by itself.
func filesOf(t *testing.T, dir, texture string) (alone []string) {
	ws, found := open(t, dir, texture)
	if len(found.Files()) != 2 {
		t.Fatalf("%s is in %q, want two files", texture, found.Files())
	}
	for _, file := range found.Files() {
		data, err := os.ReadFile(filepath.Join(ws.Source.Root, file))
		path := filepath.Join(t.TempDir(), filepath.Base(file))
		if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
			t.Fatal(err)
		}
		alone = append(alone, path)
	}
	return alone
}

func checkPicture(t *testing.T, file, texture string) {
	ws, found := open(t, file, texture)
	s, err := ws.View().Load(t.Context(), found)
	if err != nil {
		t.Fatal(err)
	}
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	if err != nil {
		t.Fatal(err)
	}
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for x, want := range map[int]color.NRGBA{s.Width / 4: left, 3 * s.Width / 4: right} {
		if got := img.NRGBAAt(x, s.Height/2); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
			t.Errorf("%s has %v at x = %d, want %v", filepath.Base(file), got, x, want)
		}
	}
}
