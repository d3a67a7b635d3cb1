package source

import (
	"context"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/cache"
)

// Scans keeps the copies that saves have found in a file, by the file's hash. A save has the file unpacked anyway, and
// the scan after it, or after switching a mod off, then need not unpack it again. The zero value keeps nothing.
type Scans struct{ table *cache.Table[[]game.Copy] }

// NewScans returns the Scans of the game at root.
func NewScans(c cache.Cache, root string) Scans {
	return Scans{cache.NewTable[[]game.Copy](c, "scans", root)}
}

func scanKey(g game.Game, name, hash string) string { return hash + " " + g.Key() + " " + name }

// Note scans a file that has that hash, and keeps the result if nothing is wrong with it.
func (s Scans) Note(ctx context.Context, g game.Game, file *archive.Node, hash string) {
	if _, known := s.Get(g, file.File, hash); known || s.table == nil {
		return
	}
	if copies, findings, err := g.Scan(ctx, file); err == nil && len(findings) == 0 {
		s.table.Set(scanKey(g, file.File, hash), copies)
	}
}

// Get returns the copies of a sound file, in a slice that the caller owns.
func (s Scans) Get(g game.Game, name, hash string) (copies []game.Copy, known bool) {
	if s.table == nil || hash == "" {
		return nil, false
	}
	copies, known = s.table.Get(scanKey(g, name, hash))
	return slices.Clone(copies), known
}

// Flush stores the scans whose hashes are still needed.
func (s Scans) Flush(needed map[string]bool) {
	if s.table != nil {
		s.table.Flush(func(key string) bool {
			hash, _, _ := strings.Cut(key, " ")
			return !needed[hash]
		})
	}
}
