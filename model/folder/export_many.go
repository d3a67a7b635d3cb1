package folder

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/picture"
	"texsmith/internal/filename"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/output/exports"
)

// ExportOptions is the choices for an export of many textures.
type ExportOptions struct {
	// Extension is such as ".png".
	Extension string
	// Original takes each texture as it was before its edits.
	Original bool
	// ByCategory puts each file into a folder that is named after its texture's first category, in a game that has them.
	ByCategory bool
}

// Exported is what an export of many textures has done.
type Exported struct {
	Written  int
	Failures []error
	// Replaced has the user's files that were in the way, by their new paths below the folder, with forward slashes.
	// It is set even beside an error.
	Replaced []string
}

// Folder writes one file for each texture below dir, named by Catalog.Stem. A copy that turns out to
// have other pixels gets a file too. A texture that fails does not stop the others.
func (e Exporter) Folder(ctx context.Context, textures []*catalog.Texture, dir string, options ExportOptions) (Exported, error) {
	record, err := e.Output.Check(filepath.Join(dir, exports.RecordName))
	if err != nil {
		return Exported{}, err
	}
	c := e.Stage.View().Catalog
	to, err := e.into(filepath.Dir(record), options.Original)
	if err == nil {
		textures, err = c.SettleAll(ctx, textures)
	}
	if err != nil {
		return Exported{}, err
	}
	c, names := c.Regrouped(), make([]string, len(textures))
	for i, t := range textures {
		if names[i] = c.Stem(t) + options.Extension; options.ByCategory {
			names[i] = inCategory(t, names[i])
		}
	}
	made := foldersToMake(to.Dir, names)
	if err := os.MkdirAll(to.Dir, 0o777); err != nil {
		return Exported{}, err
	}
	if err := to.recordFolders(made...); err != nil {
		return Exported{}, err
	}
	failures, replaced := make([]error, len(textures)), make([]string, len(textures))
	err = c.EachByFile(ctx, "Exporting", textures, func(i int) error {
		written, err := to.write(ctx, textures[i], names[i], picture.Selection{})
		replaced[i] = filepath.ToSlash(strings.TrimPrefix(written.Replaced, to.Dir+string(filepath.Separator)))
		if failures[i] = err; disk.Full(err) {
			return err
		}
		return ctx.Err()
	})
	replaced = slices.DeleteFunc(replaced, func(name string) bool { return name == "" })
	if err != nil {
		return Exported{Replaced: replaced}, err
	}
	if len(to.Entries) > 0 {
		_ = exports.Compact(to.Dir) // a record with old lines only takes longer to read
	}
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	return Exported{len(textures) - len(failures), failures, replaced}, nil
}

// foldersToMake returns the outermost folders that the named files need and dir lacks. An empty dir counts as made itself.
func foldersToMake(dir string, names []string) (made []string) {
	if entries, _ := os.ReadDir(dir); len(entries) == 0 {
		return []string{"."}
	}
	seen := map[string]bool{".": true}
	for _, name := range names {
		for folder := path.Dir(name); !seen[folder]; folder = path.Dir(folder) {
			if seen[folder] = true; !disk.Exists(disk.Folder(dir).Path(folder)) && disk.Exists(disk.Folder(dir).Path(path.Dir(folder))) {
				made = append(made, folder)
			}
		}
	}
	return made
}

func inCategory(t *catalog.Texture, name string) string {
	if categories := t.Categories(); len(categories) > 0 {
		return path.Join(filename.Segment(categories[0]), name)
	}
	return name
}
