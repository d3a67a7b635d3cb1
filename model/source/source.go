// Package source knows where a game is, and reads its files. It knows nothing of textures.
package source

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/source/iso"
)

// Source is what an opened path led to: a game, or some loose files.
type Source struct {
	// FS has the files by their names from the root. Each must be an io.ReaderAt.
	FS fs.FS
	// Opened is the path that the user chose, and Root is the path of FS's root.
	Opened, Root string
	// Scope is the file or folder that is shown, relative to the root. It is empty for everything.
	Scope string
	Game  game.Game // nil for loose files
	Games Games
	// ReadOnly says why the files cannot be written. It is empty if they can.
	ReadOnly string
	// Disc is the image that holds the files, or nil. Root is then that file.
	Disc *iso.Image

	// For a file opened outside any game, either single is set, or family is the extension of the sibling files loaded with it.
	single bool
	family string
	nodes  nodeCache
	faults faults

	resolveOnce sync.Once
	resolved    string
}

// Games is a list of the games to recognise.
type Games []game.Game

// ByKey returns a game, or nil.
func (games Games) ByKey(key string) game.Game {
	for _, g := range games {
		if g.Key() == key {
			return g
		}
	}
	return nil
}

// NameTexture reports whether a file is named as a texture of any of the games, as a picture is.
func (games Games) NameTexture(file string) bool {
	return slices.ContainsFunc(games, func(g game.Game) bool { return g.NamesTexture(filepath.ToSlash(file)) })
}

// Title returns the game's title or, for loose files, the name of the opened file or folder.
func (s *Source) Title() string {
	if s.Game == nil {
		return filepath.Base(s.Opened)
	}
	return s.Game.Title()
}

// Single reports whether the source is one file that belongs to no game.
func (s *Source) Single() bool { return s.single }

// ResolvedRoot returns the root's path without links.
func (s *Source) ResolvedRoot() string {
	s.resolveOnce.Do(func() { s.resolved = disk.Resolved(s.Root) })
	return s.resolved
}

// WholeFolder reports whether the source is everything below its root.
func (s *Source) WholeFolder() bool { return !s.single && s.family == "" }

// Chose reports whether the user opened just this file, outside any game's root.
func (s *Source) Chose(name string) bool { return !s.WholeFolder() && s.Shows(name) }

// Includes reports whether a file with this name would belong to the source.
func (s *Source) Includes(name string) bool {
	return s.WholeFolder() || s.Shows(name) || s.family != "" && !strings.Contains(name, "/") && strings.EqualFold(path.Ext(name), s.family)
}

// Name returns a string that identifies the source.
func (s *Source) Name() string {
	if s.Game != nil || s.family != "" {
		return s.Root + s.family
	}
	return s.Opened
}

// Shows reports whether a file is in the scope.
func (s *Source) Shows(file string) bool {
	// Ignore case, since the path that the user typed may differ in case from the disk's.
	return s.Scope == "" || len(file) >= len(s.Scope) && strings.EqualFold(file[:len(s.Scope)], s.Scope) &&
		(len(file) == len(s.Scope) || file[len(s.Scope)] == '/')
}

// Writable returns ReadOnly as an error, or nil.
func (s *Source) Writable() error {
	switch {
	case s.Disc != nil:
		return ErrDisc
	case s.ReadOnly != "":
		return errors.New(s.ReadOnly)
	}
	return nil
}
