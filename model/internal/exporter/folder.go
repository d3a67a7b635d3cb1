package exporter

import (
	"bytes"
	"context"
	"io"
	"os"
	"path"
	"slices"

	"texsmith/codec/picture"
	"texsmith/internal/filename"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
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
	if options.Original {
		e.Load = e.Textures.Original
	}
	c, failures, replaced := e.Textures.Current(), make([]error, len(textures)), make([]string, len(textures))
	err = c.EachByFile(ctx, "Exporting", textures, func(i int) error {
		name := c.Stem(textures[i]) + options.Extension
		if options.ByCategory {
			name = inCategory(textures[i], name)
		}
		if replaced[i], failures[i] = e.renew(ctx, textures[i], disk.Folder(dir), name); disk.Full(failures[i]) {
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

// renew writes a texture's file. Where a painted one is in the way, it returns where that has gone.
func (e Exporter) renew(ctx context.Context, t *catalog.Texture, dir disk.Folder, name string) (replaced string, err error) {
	file := dir.Path(name)
	if info, err := os.Lstat(file); err != nil || info.IsDir() {
		return "", e.One(ctx, e.Load, t, file, picture.Selection{})
	}
	if err := e.checkOutside(file); err != nil {
		return "", err
	}
	fresh, err := contents(ctx, e.Load, t, file)
	if err != nil {
		return "", err
	}
	if e.isPainted(ctx, t, file, fresh) {
		if replaced, err = moveAside(dir, name); err != nil {
			return "", err
		}
	}
	return replaced, disk.WriteFile(file, func(out io.Writer) error {
		_, err := out.Write(fresh)
		return err
	})
}

// contents returns the file that an export would write.
func contents(ctx context.Context, load Loader, t *catalog.Texture, file string) ([]byte, error) {
	s, err := load(ctx, t)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = encode(disk.Cancellable(ctx, &data), t, s, file, picture.Selection{})
	return data.Bytes(), err
}
