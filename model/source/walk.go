package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
)

// Walk visits the root, named "", and each subfolder of a folder for which visit returns true. It skips hidden names. It follows links,
// since players move parts of a game to another disk, but only links that lead outside the root, and to each folder only once.
func Walk(ctx context.Context, files fs.FS, visit func(dir string, entries []fs.DirEntry, err error) (deeper bool)) error {
	var links *linkTargets
	if root, onDisk := diskFolder(files); onDisk {
		links = &linkTargets{root: root, covered: map[string]bool{}, above: map[string]bool{}}
		links.cover(disk.Resolved(string(root)))
	}
	var walk func(dir string) error
	walk = func(dir string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		entries, err := fs.ReadDir(files, path.Join(dir, "."))
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
		if links != nil {
			links.follow(dir, entries)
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

// diskFolder returns the folder on disk behind a file system, if there is one.
func diskFolder(files fs.FS) (root disk.Folder, onDisk bool) {
	if gapless, is := files.(txn.Gapless); is {
		return disk.Folder(gapless), true
	}
	root, onDisk = files.(disk.Folder)
	return root, onDisk
}

// linkTargets tracks the folders that a walk already covers.
type linkTargets struct {
	root disk.Folder
	// covered has those folders, and above has them and every folder above them.
	covered, above map[string]bool
}

// follow replaces each link in entries with its target, unless the walk already covers the target.
func (l *linkTargets) follow(dir string, entries []fs.DirEntry) {
	for i, entry := range entries {
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
			continue
		}
		link := l.root.Path(path.Join(dir, entry.Name()))
		if info, err := os.Stat(link); err == nil && l.isNew(disk.Resolved(link), info.IsDir()) {
			entries[i] = fs.FileInfoToDirEntry(info)
		}
	}
}

func (l *linkTargets) isNew(target string, isFolder bool) bool {
	for dir := range disk.UpFrom(target) {
		if l.covered[dir] {
			return false
		}
	}
	if l.above[target] {
		return false
	}
	if isFolder {
		l.cover(target)
	}
	return true
}

func (l *linkTargets) cover(folder string) {
	l.covered[folder] = true
	for dir := range disk.UpFrom(folder) {
		l.above[dir] = true
	}
}
