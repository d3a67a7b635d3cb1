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
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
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

// IsZipName reports whether a file is named as a zip.
func IsZipName(name string) bool {
	return slices.Contains([]string{".zip", ".pk3", ".pk4"}, strings.ToLower(filepath.Ext(name)))
}

// WriteZip writes a mod as the zip that is to lie at path.
func WriteZip(ctx context.Context, out io.Writer, mod *FileMod, path string) error {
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

// WriteFolder writes a mod below dir. It overwrites nothing, since dir may be someone's game.
func WriteFolder(ctx context.Context, mod *FileMod, dir string) error {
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
