package source

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/filename"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source/internal/launcher"
	"texsmith/model/source/iso"
)

// Locator finds what a path on disk leads to.
type Locator struct {
	Games Games
	// KeepsBackups reports whether a folder has originals, or a save to undo.
	KeepsBackups func(dir string) bool
}

// Locate finds the game at, above or below a path, or in a disc image.
func (l Locator) Locate(ctx context.Context, path string) (*Source, error) {
	opened, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := txn.Gapless("").Stat(opened)
	if err != nil {
		return nil, disk.About(path, err)
	}
	if !info.IsDir() && !heldfile.IsOrdinary(info.Mode()) {
		return nil, fmt.Errorf("%s is neither a file nor a folder", path)
	}
	if file := (disk.File{FS: disk.Folder(""), Path: opened, Stamp: disk.StampOf(info)}); !info.IsDir() && iso.Detect(file) {
		s, err := l.Games.onDisc(ctx, file)
		if err != nil {
			return nil, disk.About(path, err)
		}
		return s, nil
	}
	s, err := l.onDisk(ctx, opened, info.IsDir())
	if err != nil {
		return nil, err
	}
	s.FS, s.Opened, s.Games = disk.Folder(s.Root), opened, l.Games
	if err := disk.Writable(s.Root); err != nil {
		s.ReadOnly = fmt.Sprintf("%s cannot be written to (%v); copy the game to a folder of your own to edit it", s.Root, err)
	}
	return s, nil
}

func (l Locator) onDisk(ctx context.Context, opened string, isDir bool) (*Source, error) {
	loose := &Source{Root: opened}
	if !isDir {
		loose = ofOneFile(opened)
	}
	// A link inside a game belongs to that game. A link outside belongs to the game that it points into.
	around := l.above(opened)
	if around == nil {
		around = l.above(disk.Resolved(opened))
	}
	if around != nil && around.Scope == "" {
		return around, nil
	}
	if dir := l.foreignAbove(opened, around); dir != "" {
		loose.ReadOnly = dir + " holds spare copies or another tool's copies of the game's files, which Texsmith leaves alone"
		return loose, nil
	}
	var below []root
	if isDir {
		var err error
		if below, err = l.Games.search(ctx, txn.Gapless(opened), opened); err != nil {
			return nil, err
		}
	}
	switch {
	case len(below) == 1 && (around == nil || around.Game == nil || around.Game.Key() != below[0].game.Key()):
		return &Source{Root: disk.Folder(opened).Path(below[0].dir), Game: below[0].game}, nil
	case around != nil:
		return around, nil
	case len(below) == 0:
		return loose, nil
	}
	names := collect.Map(below, func(r root) string { return fmt.Sprintf("%s (%s)", disk.Folder(opened).Path(r.dir), r.game.Title()) })
	return nil, fmt.Errorf("%s holds several games; open one of them: %s", opened, strings.Join(names, ", "))
}

// ofOneFile returns the source for a file outside any game. Engines load all of a folder's .pk3 or .pk4 files together.
func ofOneFile(path string) *Source {
	s := &Source{Root: filepath.Dir(path), Scope: filepath.Base(path), single: true}
	if extension := strings.ToLower(filepath.Ext(path)); (extension == ".pk3" || extension == ".pk4") && !filename.IsSpareFile(s.Scope) {
		s.single, s.family = false, extension
	}
	return s
}

// IsArchive reports whether a file on disk is an archive below the root of any of the games.
func (games Games) IsArchive(path string, size int64) bool {
	for dir := range disk.UpFrom(filepath.Dir(path)) {
		if g := games.rootedAt(folderAt(dir)); g != nil {
			file, _ := disk.Stat(path)
			head, _ := archive.Section(file, size).Head(game.HeadSize) // if it cannot be read, the name decides
			return g.Claims(filepath.Base(path), size, head, false)
		}
	}
	return false
}

// above returns the nearest game root at or above a path. Release 1.0.0 accepted folders that only look like a root, so
// such a folder remains the root of its loose files while it has their backups.
func (l Locator) above(path string) *Source {
	for dir := range disk.UpFrom(path) {
		here := folderAt(dir)
		if g := l.Games.rootedAt(here); g != nil || l.Games.resembledBy(here) && l.KeepsBackups(dir) {
			return &Source{Root: dir, Game: g, Scope: strings.Trim(filepath.ToSlash(strings.TrimPrefix(path, dir)), "/")}
		}
	}
	return nil
}

// foreignAbove returns the spare folder or other tool's folder that contains a path, or "". around may be nil.
func (l Locator) foreignAbove(path string, around *Source) string {
	for dir := range disk.UpFrom(path) {
		if around != nil && dir == around.Root {
			break
		}
		here := folderAt(dir)
		if l.Games.foreign(here, around) || around != nil && around.Game != nil && !here.empty && filename.IsSpareFolder(filepath.Base(dir)) {
			return dir
		}
	}
	return ""
}

// Install is a game that was found on this computer.
type Install struct {
	Title string
	Path  string
}

// Installed looks for the games in Steam's libraries and RPCS3's list. It reads folders, so it may take a moment.
func (games Games) Installed() []Install { return games.installedIn(launcher.UsualHomes()) }

func (games Games) installedIn(homes launcher.Homes) []Install {
	var found []Install
	seen := map[string]bool{}
	for _, place := range homes.GameFolders() {
		if seen[disk.Resolved(place)] {
			continue
		}
		seen[disk.Resolved(place)] = true
		if file, err := disk.Stat(place); err == nil && strings.EqualFold(filepath.Ext(place), ".iso") {
			if s, err := games.onDisc(context.Background(), file); err == nil {
				found = append(found, Install{s.Game.Title(), place})
			}
		}
		// A root is at most two folders down.
		_ = Walk(context.Background(), txn.Gapless(place), func(dir string, entries []fs.DirEntry, _ error) bool {
			here := folderIn(txn.Gapless(place), place, dir, entries)
			g := games.rootedAt(here)
			if g != nil {
				found = append(found, Install{g.Title(), here.path})
			}
			return g == nil && !strings.Contains(dir, "/")
		})
	}
	return found
}
