package store

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"texsmith/model/internal/disk"
)

// putLinksBack makes each restored file that was a symbolic link that link again, if it still leads to the original's bytes.
func (s *Save) putLinksBack(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(s.unlinked)) {
		target := s.unlinked[name]
		leadsTo := target
		if !filepath.IsAbs(target) {
			leadsTo = filepath.Join(disk.Resolved(filepath.Dir(s.files.PathOf(name))), target)
		}
		if _, hash, _ := disk.HashIn(ctx, disk.Folder(""), leadsTo); hash != s.record(name).Written {
			s.Warn("%s was a symbolic link to %s, which has changed or is gone. It is restored as a real file.", name, target)
			continue
		}
		if err := s.tx.Link(s.before.FromHome(name), target); err != nil {
			return err
		}
	}
	return ctx.Err()
}
