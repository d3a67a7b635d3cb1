package model

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/dds"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
)

// spooledIn adds up the files in a folder that this process holds open, deleted or not.
func spooledIn(dir string) (bytes int64) {
	for _, handle := range must(filepath.Glob("/proc/self/fd/*")) {
		target, _ := os.Readlink(handle)
		if info, err := os.Stat(handle); err == nil && strings.HasPrefix(target, dir) {
			bytes += info.Size()
		}
	}
	return bytes
}

func TestTheSpoolShrinks(t *testing.T) {
	const editBytes = 36 << 20 // too large to stay in memory
	var blank bytes.Buffer
	check(t, dds.Encode(&blank, must(surface.New(surface.Desc{Format: surface.RGBA, Width: 4096, Height: 2304, Depth: 1, Mips: 1}))))
	path, cache := filepath.Join(t.TempDir(), "a.dds"), t.TempDir()
	testkit.WriteFile(t, path, blank.Bytes())
	w := openWith(t, path, Options{CacheDir: cache})
	mark := func(value byte) {
		img := image.NewNRGBA(image.Rect(0, 0, 4096, 2304))
		img.Pix[0] = value
		stageRequest(t, w, "a.dds", request(img, importer.Encoding{}))
	}
	shrinksTo := func(most int64) {
		t.Helper()
		require.Eventually(t, func() bool { runtime.GC(); return spooledIn(cache) <= most }, 20*time.Second, time.Millisecond)
	}
	mark(1)
	mark(2)
	mark(3)
	w.Undo()
	w.Undo()
	runtime.GC()
	require.EqualValues(t, 3*editBytes, spooledIn(cache), "Redo needs them")
	mark(4)
	shrinksTo(2 * editBytes)
	w.Undo()
	require.EqualValues(t, 1, load(t, w, "a.dds").Data[0])
	save(t, w)
	shrinksTo(0)
}
