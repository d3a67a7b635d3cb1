package model

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
)

// walkFolders visits root and the folders below it, named from root, for as long as visit
// asks to go deeper. Hidden names are left out. Links are followed, since players move
// parts of a game to another disk, but only once each and only where they lead outside.
func walkFolders(ctx context.Context, root string, visit func(dir string, entries []fs.DirEntry, err error) (deeper bool)) error {
	links := linkTargets{folders: []string{resolved(root)}, files: map[string]bool{}}
	var walk func(dir string) error
	walk = func(dir string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		abs := filepath.Join(root, filepath.FromSlash(dir))
		entries, err := os.ReadDir(abs)
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
		for i, entry := range entries {
			if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
				continue
			}
			link := filepath.Join(abs, entry.Name())
			if info, err := os.Stat(link); err == nil && links.isNew(resolved(link), info.IsDir()) {
				entries[i] = fs.FileInfoToDirEntry(info)
			}
		}
		if !visit(dir, entries, err) {
			return nil
		}
		for _, entry := range entries {
			if entry.IsDir() {
				if err := walk(path.Join(dir, entry.Name())); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return walk("")
}

// linkTargets is what a walk covers already.
type linkTargets struct {
	folders []string
	files   map[string]bool
}

func (l *linkTargets) isNew(target string, isFolder bool) bool {
	overlaps := func(folder string) bool { return within(folder, target) || within(target, folder) }
	if l.files[target] || slices.ContainsFunc(l.folders, overlaps) {
		return false
	}
	if isFolder {
		l.folders = append(l.folders, target)
	} else {
		l.files[target] = true
	}
	return true
}

// resolved returns where a path leads, or the path itself where that cannot be told.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// listing is the regular files below a folder, and the names that could not be read.
type listing struct {
	stamps map[string]disk.Stamp
	failed map[string]error
}

func listFiles(ctx context.Context, root string) (listing, error) {
	list := listing{map[string]disk.Stamp{}, map[string]error{}}
	err := walkFolders(ctx, root, func(dir string, entries []fs.DirEntry, err error) bool {
		if err != nil {
			list.failed[path.Join(dir, ".")] = err
		}
		for _, entry := range entries {
			if !entry.Type().IsRegular() {
				continue
			}
			name := path.Join(dir, entry.Name())
			if info, err := entry.Info(); err != nil {
				list.failed[name] = err
			} else {
				list.stamps[name] = disk.StampOf(info)
			}
		}
		return true
	})
	return list, err
}
