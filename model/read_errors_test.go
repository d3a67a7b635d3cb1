package model

import (
	"bytes"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
)

// flakyDisk fails reads of a game's files, as a loose cable or a network share does.
type flakyDisk struct {
	disk.Folder
	// fails is asked before each read at an offset.
	fails atomic.Pointer[func(name string) bool]
}

type flakyFile struct {
	disk.Handle
	name string
	on   *flakyDisk
}

func (d *flakyDisk) Open(name string) (fs.File, error) {
	file, err := d.Folder.Open(name)
	if err != nil {
		return nil, err
	}
	return flakyFile{file.(disk.Handle), name, d}, nil
}

func (f flakyFile) ReadAt(p []byte, at int64) (int, error) {
	if fails := f.on.fails.Load(); fails != nil && (*fails)(f.name) {
		return 0, &fs.PathError{Op: "read", Path: f.name, Err: syscall.EIO}
	}
	return f.Handle.ReadAt(p, at)
}

// failFrom fails count reads of a file, after some have succeeded. It returns whether any has failed yet.
func (d *flakyDisk) failFrom(file string, first, count int64) (failed func() bool) {
	var reads atomic.Int64
	d.fails.Store(new(func(name string) bool {
		if !strings.EqualFold(name, file) {
			return false
		}
		number := reads.Add(1) - 1
		return number >= first && number-first < count
	}))
	return func() bool { return reads.Load() > first }
}

func (d *flakyDisk) mend() { d.fails.Store(nil) }

// openFlaky opens a game, and does not scan it yet.
func openFlaky(t testing.TB, path string, options Options) (*Workspace, *flakyDisk) {
	w := must(Open(t.Context(), path, options))
	t.Cleanup(func() { check(t, w.Close()) })
	flaky := &flakyDisk{Folder: disk.Folder(w.Source.Root)}
	w.Source.FS = flaky
	return w, flaky
}

const always = math.MaxInt32

func TestAReadErrorIsNeverKeptInTheIndex(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		stock := open(t, testkit.Sample(sample))
		file := find(t, stock, first).Files()[1]
		for from := int64(0); ; from += 1 + from/2 {
			options := Options{CacheDir: t.TempDir()}
			w, flaky := openFlaky(t, stock.Source.Opened, options)
			failed := flaky.failFrom(file, from, always)
			if check(t, w.Scan(t.Context())); !failed() {
				require.Greater(t, from, int64(1))
				return
			}
			require.NotZero(t, must(w.Verify(t.Context())).Count(game.Damage), "from read %d", from)
			flaky.mend()
			check(t, w.Scan(t.Context()))
			for _, later := range []*Workspace{openWith(t, stock.Source.Opened, options), w} {
				require.Equal(t, ids(stock.Catalog().Textures), ids(later.Catalog().Textures), "from read %d", from)
				require.Equal(t, find(t, stock, first).Copies, find(t, later, first).Copies)
			}
		}
	})
}

func TestAReadErrorNeverLeavesACopyOld(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		edited := openSample(t, sample)
		file, d := find(t, edited, first).Files()[1], find(t, edited, first).Desc
		paintAndSave(t, edited, first, 1)
		for _, count := range []int64{1, always} {
			for from, met := int64(0), true; met; from += 1 + from/3 {
				dir := testkit.CopySample(t, sample)
				w, flaky := openFlaky(t, dir, Options{})
				failed := flaky.failFrom(file, from, count)
				check(t, w.Scan(t.Context()))
				imported, err := importer.Prepare(t.Context(), w.View(), w.Catalog().ByID(first), request(painting(d.Width, d.Height, 1), importer.Encoding{}))
				if err == nil {
					check(t, w.Stage(t.Context(), imported))
					_, err = w.Save(t.Context())
				}
				if met = failed(); err == nil {
					wantSameGame(t, dir, edited.Source.Opened)
				} else {
					wantSameGame(t, dir, testkit.Sample(sample))
				}
			}
		}
	})
}

func TestHasAlphaKeepsNoReadError(t *testing.T) {
	options := Options{CacheDir: t.TempDir()}
	want := ids(must(open(t, testkit.Sample("shred")).Filters.Find(t.Context(), open(t, testkit.Sample("shred")).Catalog(), "has:alpha")).Textures())
	w, flaky := openFlaky(t, testkit.Sample("shred"), options)
	check(t, w.Scan(t.Context()))
	flaky.failFrom("flash/menu.pak", 0, always)
	_, err := w.Filters.Find(t.Context(), w.Catalog(), "has:alpha")
	require.ErrorIs(t, err, syscall.EIO)
	flaky.mend()
	for _, later := range []*Workspace{openWith(t, w.Source.Opened, options), w} {
		require.Equal(t, want, ids(filtered(t, later, "has:alpha")))
	}
}

func TestASheetIsNotShownGreyForAReadError(t *testing.T) {
	w, flaky := openFlaky(t, testkit.Sample("reborn"), Options{})
	check(t, w.Scan(t.Context()))
	flaky.failFrom(bankFile, 0, 1)
	_, err := w.View().Load(t.Context(), find(t, w, "Knight"))
	require.ErrorIs(t, err, syscall.EIO)
	require.Equal(t, load(t, open(t, w.Source.Opened), "Knight"), load(t, w, "Knight"))
}

func TestHasAlphaFollowsThePaletteBank(t *testing.T) {
	options := Options{CacheDir: t.TempDir()}
	w := openWith(t, testkit.CopySample(t, "reborn"), options)
	hasAlpha := func(w *Workspace) bool {
		return slices.Contains(ids(filtered(t, w, "has:alpha")), "Knight")
	}
	solid := load(t, w, "Knight").Picture(surface.Plane{})
	solid.Data = bytes.Repeat([]byte{1}, len(solid.Data))
	stageRequest(t, w, "Knight", importer.Request{Sources: []pixel.Source{{Surface: solid}}})
	save(t, w)
	require.False(t, hasAlpha(w))

	must(w.StagePalettes(t.Context(), "Recolour", find(t, w, "Knight"), map[int]surface.Palette{0: {{}, {R: 255, A: 100}}}))
	require.True(t, hasAlpha(w))
	save(t, w)
	require.True(t, hasAlpha(openWith(t, w.Source.Opened, options)))
	require.True(t, hasAlpha(w))
}
