package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
)

// Locate finds the game at, above or below a path on disk.
func Locate(ctx context.Context, path string, games Games) (*Source, error) {
	s, err := games.locate(ctx, path)
	if err != nil {
		return nil, err
	}
	s.FS, s.Games = disk.Folder(s.Root), games
	if err := disk.Writable(s.Root); err != nil {
		s.ReadOnly = fmt.Sprintf("%s cannot be written to (%v); copy the game to a folder of your own to edit it", s.Root, err)
	}
	return s, nil
}

func (games Games) locate(ctx context.Context, path string) (*Source, error) {
	opened, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(opened)
	if err != nil {
		return nil, disk.About(path, err)
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a file nor a folder", path)
	}
	// A link in a game belongs to that game; one outside belongs where it leads.
	for _, start := range []string{opened, Resolved(opened)} {
		if found := games.above(start); found != nil {
			found.Opened = opened
			return found, nil
		}
	}
	if !info.IsDir() {
		return &Source{Opened: opened, Root: filepath.Dir(opened), Scope: filepath.Base(opened)}, nil
	}
	return games.below(ctx, opened)
}

func (games Games) above(path string) *Source {
	for dir := path; ; dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // a file, or a folder that cannot be read, is no root
		if g := games.rootedAt(dir, entries); g != nil {
			scope := strings.Trim(filepath.ToSlash(strings.TrimPrefix(path, dir)), "/")
			return &Source{Root: dir, Game: g, Scope: scope}
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

func (games Games) below(ctx context.Context, opened string) (*Source, error) {
	var found []*Source
	err := Walk(ctx, disk.Folder(opened), func(dir string, entries []fs.DirEntry, _ error) bool {
		root := filepath.Join(opened, filepath.FromSlash(dir))
		g := games.rootedAt(root, entries)
		if g != nil {
			found = append(found, &Source{Opened: opened, Root: root, Game: g})
		}
		return g == nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return &Source{Opened: opened, Root: opened}, nil
	case len(found) == 1:
		return found[0], nil
	}
	names := make([]string, len(found))
	for i, s := range found {
		names[i] = fmt.Sprintf("%s (%s)", s.Root, s.Game.Title())
	}
	return nil, fmt.Errorf("%s holds several games; open one of them: %s", opened, strings.Join(names, ", "))
}

func (games Games) rootedAt(dir string, entries []fs.DirEntry) game.Game {
	if len(entries) == 0 {
		return nil
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, entry.Name())
		}
	}
	for _, g := range games {
		if g.IsRoot(filepath.Base(dir), files) {
			return g
		}
	}
	return nil
}
