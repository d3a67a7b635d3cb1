package mods

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/texmod"
	"texsmith/model/output"
)

// readMe has Windows' line ends, which every editor shows.
func (mod *FileMod) readMe(name string) string {
	lines := []string{human.Text(name), "", "A texture mod for " + human.Text(mod.gameTitle) + ".", "", "To install it"}
	if !mod.Overrides {
		lines = append(lines, "First keep a copy of each file that is listed below. Any other mod of those files is lost.")
	}
	lines = append(lines, mod.layout.Install, "", "To remove it", mod.layout.Remove, "",
		"With Texsmith", "Drop this mod on its window. It then installs just the textures, beside other mods, and can take them out again.")
	if !mod.Overrides {
		lines = append(lines, "", "Files")
		for _, f := range mod.Files {
			lines = append(lines, f.Name)
		}
	}
	return strings.Join(lines, "\r\n") + "\r\n"
}

// contents adds the read-me, but not among overrides, where a game would take it for its own.
func (mod *FileMod) contents(name string) []ModFile {
	all := FileMod{Files: slices.Clone(mod.Files)}
	if !mod.Overrides {
		all.add("README.txt", archive.Bytes([]byte(mod.readMe(name))))
	}
	return all.Files
}

func (f ModFile) writeTo(w io.Writer) error {
	data, err := f.open()
	if err == nil {
		_, err = data.WriteTo(w)
	}
	return err
}

// writeZip writes a mod as the zip that is to lie at path.
func writeZip(ctx context.Context, out io.Writer, mod *FileMod, path string) error {
	zipped, files := zip.NewWriter(out), mod.contents(nameOfModFile(path))
	zipped.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	advance := progress.Step(ctx, "Packing", len(files))
	for _, f := range files {
		member, err := zipped.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			err = f.writeTo(member)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		advance()
	}
	if mod.Overrides {
		if err := zipped.SetComment(mod.readMe(nameOfModFile(path))); err != nil {
			return err
		}
	}
	return zipped.Close()
}

// writeFolder writes a mod below dir. It overwrites nothing, since dir may be someone's game.
func writeFolder(ctx context.Context, mod *FileMod, dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files := mod.contents(filepath.Base(absolute))
	var tops []string
	for _, f := range files {
		top, _, _ := strings.Cut(f.Name, "/")
		tops = append(tops, top)
	}
	return disk.Fill(dir, slices.Compact(slices.Sorted(slices.Values(tops))), mod.Bytes, func(into disk.Folder) error {
		return progress.Each(ctx, "Writing", len(files), func(i int) error {
			return disk.WriteFile(into.Path(files[i].Name), func(w io.Writer) error { return files[i].writeTo(disk.Cancellable(ctx, w)) })
		})
	})
}

// Export writes a FileMod as a zip, where path is named as one or is a pipe, and otherwise into a folder, in which it
// overwrites nothing. It returns the size of what it wrote.
func (m Mods) Export(ctx context.Context, path string, mod *FileMod) (size int64, err error) {
	if extension := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".7z", ".rar", texmod.Extension}, extension) {
		return 0, fmt.Errorf("%s: the changed files go into a folder or a zip, not into a %s", path, extension)
	}
	if filetype.IsZip(path) || output.IsStream(path) {
		return m.Output.WriteFile(ctx, path, func(out io.Writer) error { return writeZip(ctx, out, mod, path) })
	}
	list := m.Listing()
	full, err := filepath.Abs(path)
	if err == nil && list.WholeFolder() && (disk.Within(list.Root, full) || disk.Within(list.ResolvedRoot(), disk.Resolved(full))) {
		return 0, fmt.Errorf("%s lies in the game, which would then have those files twice; choose another place", path)
	}
	if _, err := m.Output.Check(filepath.Join(path, "README.txt")); err != nil {
		return 0, err
	}
	return mod.Bytes, writeFolder(ctx, mod, path)
}
