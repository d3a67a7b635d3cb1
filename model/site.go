package model

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/plain"
	"texsmith/codec/reborn"
	"texsmith/codec/shred"
	"texsmith/model/internal/disk"
)

// games lists the games that Texsmith knows by their own formats.
var games = []game.Game{shred.Game{}, reborn.Game{}}

// pictureFiles is the game for whatever holds no texture of those.
var pictureFiles game.Game = plain.Game{}

func gameByKey(key string) game.Game {
	for _, g := range append([]game.Game{pictureFiles}, games...) {
		if g.Key() == key {
			return g
		}
	}
	return nil
}

// site is where a path led.
type site struct {
	opened string
	root   string
	game   game.Game // nil for loose files
	// scope is the file or folder that is shown, named from the root; empty for all.
	scope string
}

// single reports whether the site is one file that belongs to no game.
func (s site) single() bool { return s.game == nil && s.scope != "" }

func (s site) shows(file string) bool {
	// Case is ignored, as the path that the user typed may have had another than the disk's.
	return s.scope == "" || len(file) >= len(s.scope) && strings.EqualFold(file[:len(s.scope)], s.scope) &&
		(len(file) == len(s.scope) || file[len(s.scope)] == '/')
}

func locate(ctx context.Context, path string) (site, error) {
	opened, err := filepath.Abs(path)
	if err != nil {
		return site{}, err
	}
	info, err := os.Stat(opened)
	if err != nil {
		return site{}, disk.About(path, err)
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return site{}, fmt.Errorf("%s is neither a file nor a folder", path)
	}
	// A link in a game belongs to that game; one outside belongs where it leads.
	target, err := filepath.EvalSymlinks(opened)
	if err != nil {
		target = opened // some Windows drives cannot be resolved
	}
	for _, start := range []string{opened, target} {
		if found, ok := gameAbove(start); ok {
			found.opened = opened
			return found, nil
		}
	}
	if !info.IsDir() {
		return site{opened: opened, root: filepath.Dir(opened), scope: filepath.Base(opened)}, nil
	}
	return gameBelow(ctx, opened)
}

func gameAbove(path string) (site, bool) {
	for dir := path; ; dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // a file, or a folder that cannot be read, is no root
		if g := gameAt(dir, entries); g != nil {
			scope := strings.Trim(filepath.ToSlash(strings.TrimPrefix(path, dir)), "/")
			return site{root: dir, game: g, scope: scope}, true
		}
		if dir == filepath.Dir(dir) {
			return site{}, false
		}
	}
}

func gameBelow(ctx context.Context, opened string) (site, error) {
	var found []site
	err := walkFolders(ctx, opened, func(dir string, entries []fs.DirEntry, _ error) bool {
		root := filepath.Join(opened, filepath.FromSlash(dir))
		g := gameAt(root, entries)
		if g != nil {
			found = append(found, site{opened: opened, root: root, game: g})
		}
		return g == nil
	})
	switch {
	case err != nil:
		return site{}, err
	case len(found) == 0:
		return site{opened: opened, root: opened}, nil
	case len(found) == 1:
		return found[0], nil
	}
	names := make([]string, len(found))
	for i, s := range found {
		names[i] = fmt.Sprintf("%s (%s)", s.root, s.game.Title())
	}
	return site{}, fmt.Errorf("%s holds several games; open one of them: %s", opened, strings.Join(names, ", "))
}

func gameAt(dir string, entries []fs.DirEntry) game.Game {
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
