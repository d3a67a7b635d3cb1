package model

import (
	"fmt"
	"path/filepath"
	"testing"

	"texsmith/codec/bcn"
	"texsmith/codec/game/synth/reborngen"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

// BenchmarkOneLargeFile runs the commands on 20 and on 200 edited textures, all of one .dat. That has 4.4 and 44 MiB.
func BenchmarkOneLargeFile(b *testing.B) {
	for _, count := range []int{20, 200} {
		dir, work, mod := b.TempDir(), b.TempDir(), filepath.Join(b.TempDir(), "all"+texmod.Extension)
		var entries [][]byte
		for i := range count {
			entries = append(entries, reborngen.Texture{Name: fmt.Sprint("t", i), Width: 240, Height: 240, Seed: uint64(i)}.BTX())
			writePNG(b, filepath.Join(work, fmt.Sprint("t", i, ".png")), painting(240, 240, i))
		}
		testkit.WriteFile(b, filepath.Join(dir, "large.dat"), reborngen.Dat(reborngen.Pakd(entries...)))
		w := open(b, dir)
		w.StageBatch(must(folder.Prepare(b.Context(), w.View(), []string{work}, importer.Encoding{Quality: bcn.Fast})))
		save(b, w)
		must(w.CreateMod(b.Context(), mod, "", mods.ModInfo{}))
		for name, command := range map[string]func(w *Workspace){
			"create": func(w *Workspace) { must(w.CreateMod(b.Context(), mod, "", mods.ModInfo{})) },
			"read":   func(w *Workspace) { must(w.Mods().Read(b.Context(), mod)) },
			"export": func(w *Workspace) {
				must(w.Exporter.Folder(b.Context(), w.Catalog().Textures, work, folder.ExportOptions{Extension: ".png"}))
			},
			"import": func(w *Workspace) {
				must(folder.Prepare(b.Context(), w.View(), []string{work}, importer.Encoding{}))
			},
			"verify": func(w *Workspace) { must(w.Verify(b.Context())) },
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					command(open(b, dir))
				}
			})
		}
	}
}
