package model

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/reborn"
	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

// claiming returns small files whose headers state a square of that side, by their extensions.
func claiming(t *testing.T, side int) map[string][]byte {
	const marker = 0x1A5 // a side that is found again in each header
	img, files := painting(marker, marker, 0), map[string][]byte{}
	for _, extension := range []string{".png", ".jpg", ".tif", ".bmp", ".tga"} {
		var file bytes.Buffer
		var order binary.AppendByteOrder = binary.LittleEndian
		switch extension {
		case ".png":
			check(t, png.Encode(&file, img))
			order = binary.BigEndian
		case ".jpg":
			check(t, jpeg.Encode(&file, img, nil))
			order = binary.BigEndian
		default:
			check(t, picture.Write(&file, extension, pixel.FromImage(img), picture.Selection{}))
		}
		data, start := file.Bytes(), 0
		if extension == ".tif" {
			start = int(binary.LittleEndian.Uint32(data[4:]))
		}
		copy(data[start:], bytes.Replace(data[start:], order.AppendUint16(nil, marker), order.AppendUint16(nil, uint16(side)), 2))
		if files[extension] = data; extension == ".png" {
			binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		}
	}
	return files
}

// These files would be refused as cut short if they were decoded.
func TestAHeaderDecidesBeforeDecoding(t *testing.T) {
	w := openSample(t, "shred")
	for _, c := range []struct {
		id   string
		side int
		size importer.Size
		want string
	}{
		{fence, 23000, "", "scale it down"}, {fence, 23000, importer.KeepSize, "scale it down"}, {fence, 16000, "", "16000×16000 and the texture 128×128"},
		{fence, 8192, importer.ImageSize, "4096"}, {"levels/textures/sky", 16000, "", "16000×16000 and the texture"},
	} {
		for extension, data := range claiming(t, c.side) {
			path := filepath.Join(t.TempDir(), filepath.Base(c.id)+extension)
			testkit.WriteFile(t, path, data)
			_, err := importer.ReadSourcesFor(t.Context(), w.View(), find(t, w, c.id), importer.Request{Encoding: importer.Encoding{Size: c.size}}, path)
			wantError(t, err, c.want)
			require.Contains(t, must(folder.Prepare(t.Context(), w.View(), []string{path}, importer.Encoding{Size: c.size})).Rows[0].Reason, c.want)
		}
	}
}

func TestALargeFileIsNotReadToLearnWhatItIs(t *testing.T) {
	for want, start := range map[string][]byte{"is not a PNG": []byte("\x00\x00\x00\x18ftypmp42"), "far larger": claiming(t, 64)[".png"], "cannot be read": []byte("\x89PNG")} {
		path := filepath.Join(t.TempDir(), "video.png")
		testkit.WriteFile(t, path, start)
		check(t, os.Truncate(path, 200<<20))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := importer.ReadSources(t.Context(), path)
		runtime.ReadMemStats(&after)
		wantError(t, err, want)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(50<<20))
	}
}

// countingGame counts how often a file is opened down to what its compression holds.
type countingGame struct {
	reborn.Game
	inflated *atomic.Int64
}

func (g countingGame) Open(n *archive.Node) (archive.Container, error) {
	if n.Parent != nil && n.Parent.Parent == nil {
		g.inflated.Add(1)
	}
	return g.Game.Open(n)
}

func TestEveryCommandOpensALargeFileAFewTimesHoweverManyTextures(t *testing.T) {
	if testing.Short() {
		t.Skip("it inflates gigabytes")
	}
	const perFile, files, mostOpens = 12, 2, 4
	dir, work := t.TempDir(), t.TempDir()
	for file := range files {
		entries := [][]byte{make([]byte, 50<<20)} // two of these are more than the cache keeps unasked
		for i := range perFile {
			entries = append(entries, reborngen.Texture{Name: fmt.Sprintf("t%02d-%d", i, file), Width: 4, Height: 4}.BTX())
		}
		testkit.WriteFile(t, filepath.Join(dir, fmt.Sprint(file, ".efz")), reborngen.MLZ0(reborngen.Pakd(entries...)))
	}
	counting := countingGame{inflated: new(atomic.Int64)}
	w, mod := openWith(t, dir, Options{Games: []game.Game{counting}}), filepath.Join(t.TempDir(), "all"+texmod.Extension)
	for _, texture := range w.Catalog().Textures {
		writePNG(t, filepath.Join(work, texture.ID+".png"), painting(4, 4, 1))
	}
	var plan *mods.ModPlan
	for i, command := range []func(){
		func() {
			w.StageBatch(must(folder.Prepare(t.Context(), w.View(), []string{work}, importer.Encoding{})))
		},
		func() { require.Len(t, save(t, w).Textures, perFile*files) },
		func() {
			must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, work, folder.ExportOptions{Extension: ".png"}))
		},
		func() {
			must(folder.Prepare(t.Context(), w.View(), []string{work}, importer.Encoding{}))
		},
		func() { must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{})) },
		func() { plan = must(w.Mods().Read(t.Context(), mod)) },
		func() { must(w.InstallMod(t.Context(), plan)) },
		func() { must(w.ReapplyMods(t.Context())) },
		func() { must(w.RemoveMod(t.Context(), "all")) },
	} {
		counting.inflated.Store(0)
		command()
		require.LessOrEqual(t, counting.inflated.Load(), int64(2*mostOpens*files), "command %d", i)
	}
}
