//go:build linux

package main

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

// pasteAndCopy takes translucent noise in and out again. X11 passes so large a picture in pieces.
func pasteAndCopy(t *testing.T, d *desktop, viewer string) {
	write := func(path string, seed byte) *image.NRGBA {
		noise := image.NewNRGBA(image.Rect(0, 0, 640, 480))
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(noise.Pix) // it cannot fail
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, noise))
		testkit.WriteFile(t, path, file.Bytes())
		return noise
	}
	dir, pasted := t.TempDir(), filepath.Join(t.TempDir(), "pasted.png")
	write(filepath.Join(dir, "sign.png"), 1)
	want := write(pasted, 2)
	replaced := d.start(t, nil, "xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", "-i", pasted)
	window, _ := d.startViewer(t, viewer, dir, "sign.png")
	title := func(start string) func() bool {
		return func() bool { return strings.HasPrefix(d.try(t, "xdotool", "getwindowname", window), start) }
	}
	await(t, "the texture", title("sign.png - "))
	d.run(t, "xdotool", "windowactivate", "--sync", window, "key", "ctrl+v")
	await(t, "the edit", func() bool {
		d.run(t, "xdotool", "key", "Return")
		return title("*")()
	})
	d.run(t, "xdotool", "key", "ctrl+c")
	await(t, "the copy", func() bool { return len(replaced) > 0 })

	copied, err := d.command(t, "xclip", "-selection", "clipboard", "-t", "image/png", "-o").Output()
	require.NoError(t, err)
	got, err := png.Decode(bytes.NewReader(copied))
	require.NoError(t, err)
	require.True(t, bytes.Equal(want.Pix, got.(*image.NRGBA).Pix), "the picture has changed on its way")
	// With no unsaved edit, the next window has no draft to offer.
	d.run(t, "xdotool", "key", "ctrl+z")
	await(t, "the undo", title("sign.png - "))
}
