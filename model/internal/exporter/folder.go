package exporter

import (
	"bytes"
	"context"
	"io"
	"os"
	"path"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/unpainted"
)

// Options is the choices for an export of many textures.
type Options struct {
	// Extension is such as ".png".
	Extension string
	// Original takes each texture as it was before its edits.
	Original bool
	// ByCategory puts each file into a folder that is named after its texture's first category, in a game that has them.
	ByCategory bool
}

// Result is what an export of many textures has done.
type Result struct {
	Written  int
	Failures []error
	// Replaced has the painted files that were in the way, by their new paths below the folder, with forward slashes.
	// It is set even beside an error.
	Replaced []string
}

// Folder writes one file for each texture below dir.
func (e Exporter) Folder(ctx context.Context, textures []*catalog.Texture, dir string, options Options) (Result, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Result{}, err
	}
	textures, err := e.Textures.SettleAll(ctx, textures)
	if err != nil {
		return Result{}, err
	}
	defer e.Unpainted.Keep()
	c, failures, replaced := e.Textures.Current(), make([]error, len(textures)), make([]string, len(textures))
	err = c.EachByFile(ctx, "Exporting", textures, func(i int) error {
		name := c.Stem(textures[i]) + options.Extension
		if options.ByCategory {
			name = inCategory(textures[i], name)
		}
		if replaced[i], failures[i] = e.renew(ctx, textures[i], options.Original, disk.Folder(dir), name); disk.Full(failures[i]) {
			return failures[i]
		}
		return ctx.Err()
	})
	replaced = slices.DeleteFunc(replaced, func(name string) bool { return name == "" })
	if err != nil {
		return Result{Replaced: replaced}, err
	}
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	return Result{len(textures) - len(failures), failures, replaced}, nil
}

func inCategory(t *catalog.Texture, name string) string {
	if categories := t.Categories(); len(categories) > 0 {
		return path.Join(filename.Segment(categories[0]), name)
	}
	return name
}

// read returns a texture as it is to be exported, and its version where that is what the game has.
func (e Exporter) read(ctx context.Context, t *catalog.Texture, original bool) (s *surface.Surface, v unpainted.Version, err error) {
	if original {
		s, err = e.Textures.Original(ctx, t)
	} else if s, v = e.Unpainted.Read(t); s == nil {
		s, err = e.Load(ctx, t)
	}
	return s, v, err
}

// renew writes a texture's file. Where a painted one is in the way, it returns where that has gone.
func (e Exporter) renew(ctx context.Context, t *catalog.Texture, original bool, dir disk.Folder, name string) (replaced string, err error) {
	file := dir.Path(name)
	if err := e.checkOutside(file); err != nil {
		return "", err
	}
	s, version, err := e.read(ctx, t, original)
	if err != nil {
		return "", err
	}
	write := func(out io.Writer) error { return encode(disk.Cancellable(ctx, out), t, s, file, picture.Selection{}) }
	if info, err := os.Lstat(file); err == nil && !info.IsDir() {
		fresh, err := contents(ctx, t, s, file)
		if err == nil && e.isPainted(ctx, t, file, fresh) {
			replaced, err = moveAside(dir, name)
		}
		if err != nil {
			return "", err
		}
		write = func(out io.Writer) error {
			_, err := out.Write(fresh)
			return err
		}
	}
	var sum func() unpainted.Sum
	err = disk.WriteFile(file, func(out io.Writer) error {
		out, sum = unpainted.Summing(out)
		return write(out)
	})
	if err == nil {
		e.Unpainted.Note(version, sum())
	}
	return replaced, err
}

// contents returns the file that an export would write.
func contents(ctx context.Context, t *catalog.Texture, s *surface.Surface, file string) ([]byte, error) {
	var data bytes.Buffer
	err := encode(disk.Cancellable(ctx, &data), t, s, file, picture.Selection{})
	return data.Bytes(), err
}
