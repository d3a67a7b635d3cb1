package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/progress"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/search"
)

func bestMatch(t testing.TB, w *Workspace, img *image.NRGBA) search.Match {
	t.Helper()
	return must(w.Finder.ByPicture(t.Context(), img, w.Catalog().Textures))[0]
}

func wantFound(t testing.TB, w *Workspace, img *image.NRGBA, id string) {
	t.Helper()
	if best := bestMatch(t, w, img); best.Texture.ID != id || best.Score < 0.9 {
		t.Fatalf("got %s with %v, want %s", best.Texture.ID, best.Score, id)
	}
}

// wantIndexed updates the index, and counts the textures that are read for it.
func wantIndexed(t testing.TB, w *Workspace, count int) {
	t.Helper()
	var total atomic.Int64
	check(t, w.Finder.Update(progress.With(t.Context(), func(p progress.Progress) { total.Store(int64(p.Total)) })))
	if int(total.Load()) != count {
		t.Fatalf("%d textures were read, want %d", total.Load(), count)
	}
}

func slabsPNG(seed int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, slabs(seed)) // a buffer takes anything
	return file.Bytes()
}

func slabs(seed int) *image.NRGBA { return shotgen.Texture(64, 64, uint64(seed)) }

// slabGame writes a zip of pictures that are named after their seeds.
func slabGame(t testing.TB, count int) (dir string, options Options) {
	var members []zipgen.Member
	for i := range count {
		members = append(members, zipgen.Deflated(fmt.Sprint(i, ".png"), slabsPNG(i)))
	}
	dir = t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "pak.zip"), zipgen.Of(members...))
	return dir, Options{CacheDir: t.TempDir()}
}

func TestEveryPlaneOfTheSamplesFindsItsTexture(t *testing.T) {
	testkit.SkipIfShort(t)
	eachSample(t, func(t *testing.T, sample, _, _ string) {
		w := openWith(t, testkit.CopySample(t, sample), Options{CacheDir: t.TempDir()})
		for _, texture := range w.Catalog().Textures {
			s := load(t, w, texture.ID)
			last := surface.Plane{Face: surface.Face(s.Faces() - 1), Slice: s.Depth - 1}
			queries := []*image.NRGBA{must(pixel.Flatten(s, 0, pixel.Look{}))}
			if last != (surface.Plane{}) || len(s.Palettes) > 1 {
				queries = append(queries, must(pixel.Decode(s, last, pixel.Look{Palette: max(len(s.Palettes)-1, 0)})))
			}
			for i, query := range queries {
				matches := must(w.Finder.ByPicture(t.Context(), query, w.Catalog().Textures))
				own := matches[slices.IndexFunc(matches, func(m search.Match) bool { return m.Texture.ID == texture.ID })]
				if own.Score < max(matches[0].Score, 0.95) {
					t.Errorf("%s, query %d: %v, and %s has %v", texture.ID, i, own.Score, matches[0].Texture.ID, matches[0].Score)
				}
			}
		}
		if !maps.Equal(testkit.Snapshot(t, w.Source.Opened), testkit.Snapshot(t, testkit.Sample(sample))) {
			t.Error("the game was written to")
		}
	})
}

func TestTheIndexFollowsEdits(t *testing.T) {
	dir, options := slabGame(t, 6)
	w := openWith(t, dir, options)
	wantIndexed(t, w, 6)
	stageRequest(t, w, "2.png", request(slabs(20), importer.Encoding{}))
	wantIndexed(t, w, 1)
	wantFound(t, w, slabs(20), "2.png")
	w.Undo()
	wantIndexed(t, w, 0)
	wantFound(t, w, slabs(2), "2.png")
	w.Redo()
	save(t, w)
	wantIndexed(t, openWith(t, dir, options), 1)
	wantIndexed(t, w, 0) // the other has stored it
	wantFound(t, w, slabs(20), "2.png")
	must(w.RestoreAll(t.Context()))
	wantFound(t, w, slabs(2), "2.png")
}

func TestTheIndexNoticesPixelsUnderAnUnchangedHeader(t *testing.T) {
	dir, options := testkit.CopySample(t, "shred"), Options{CacheDir: t.TempDir()}
	check(t, openWith(t, dir, options).Finder.Update(t.Context()))
	other, img := open(t, dir), shotgen.Texture(320, 180, 1)
	stageRequest(t, other, "flash/menu/loading", request(img, importer.Encoding{}))
	save(t, other)
	check(t, os.RemoveAll(pathIn(other, ".texsmith")))
	w := openWith(t, dir, options)
	wantIndexed(t, w, 3) // those of its file
	wantFound(t, w, img, "flash/menu/loading")
}

func TestTheIndexNoticesAPaletteBank(t *testing.T) {
	w := openSample(t, "reborn")
	bank := pathIn(w, "battle/battle_data_release.dat")
	palettes := testkit.ReadFile(t, bank)
	sheet := func() *image.NRGBA { return must(pixel.Decode(load(t, w, "Knight"), surface.Plane{}, pixel.Look{})) }
	coloured := sheet()
	check(t, os.Remove(bank))
	check(t, w.Scan(t.Context()))
	without := bestMatch(t, w, coloured).Score
	testkit.WriteFile(t, bank, palettes)
	check(t, w.Scan(t.Context()))
	wantIndexed(t, w, 1)
	if best := bestMatch(t, w, coloured); best.Texture.ID != "Knight" || best.Score < 0.99 || without > 0.95 {
		t.Fatalf("got %s with %v, and %v without the bank", best.Texture.ID, best.Score, without)
	}
}

func TestAFaultyIndexIsRebuilt(t *testing.T) {
	dir, options := slabGame(t, 3)
	wantIndexed(t, openWith(t, dir, options), 3)
	path := must(filepath.Glob(filepath.Join(options.CacheDir, "pictures", "*")))[0]
	sound := testkit.ReadFile(t, path)
	flipped := slices.Clone(sound)
	flipped[len(sound)/2] ^= 1
	for _, faulty := range [][]byte{nil, sound[:len(sound)/2], flipped, slabsPNG(1)} {
		testkit.WriteFile(t, path, faulty)
		wantIndexed(t, openWith(t, dir, options), 3)
		wantIndexed(t, openWith(t, dir, options), 0)
	}
	w := openWith(t, dir, Options{CacheDir: filepath.Join(path, "below a file")})
	wantFound(t, w, slabs(1), "1.png")
	wantIndexed(t, w, 0)
}

func TestACancelledIndexKeepsItsWork(t *testing.T) {
	const count = 200
	dir, options := slabGame(t, count)
	ctx, cancel := context.WithCancel(t.Context())
	var done atomic.Int64
	err := openWith(t, dir, options).Finder.Update(progress.With(ctx, func(p progress.Progress) {
		if p.Done > 0 && done.Add(1) == 5 {
			cancel()
		}
	}))
	if cancel(); !errors.Is(err, context.Canceled) || done.Load() == count {
		t.Fatalf("got %v after %d", err, done.Load())
	}
	wantIndexed(t, openWith(t, dir, options), count-int(done.Load()))
}

func TestAnUnreadableTextureIsToldOfOnce(t *testing.T) {
	dir, _ := slabGame(t, 3)
	testkit.WriteFile(t, filepath.Join(dir, "cut.png"), slabsPNG(9)[:200])
	testkit.WriteFile(t, filepath.Join(dir, "twin.png"), slabsPNG(1))
	w := open(t, dir)
	for _, notices := range []int{1, 0} {
		matches, told := must(w.Finder.Similar(t.Context(), find(t, w, "1.png"), w.Catalog().Textures)), w.TakeNotices()
		if len(matches) != 3 || matches[0].Texture.ID != "twin.png" {
			t.Fatalf("got %v", matches)
		}
		if len(told) != notices || notices > 0 && !strings.Contains(told[0], "cut.png") {
			t.Fatalf("got notices %q", told)
		}
	}
}

func TestSearchesGoOnDuringSaves(t *testing.T) {
	dir, options := slabGame(t, 40)
	w := openWith(t, dir, options)
	all := w.Catalog().Textures
	var group sync.WaitGroup
	for i := range 3 {
		group.Go(func() {
			for range 3 {
				matches, err := w.Finder.ByPicture(t.Context(), slabs(i), all)
				if err != nil || len(matches) != len(all) || matches[0].Texture.ID != fmt.Sprint(i, ".png") {
					t.Errorf("got %d matches: %v", len(matches), err)
				}
			}
		})
	}
	for seed := range 3 {
		stageRequest(t, w, "9.png", request(slabs(100+seed), importer.Encoding{}))
		save(t, w)
	}
	group.Wait()
}
