package catalog

import (
	"cmp"
	"context"

	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// rekey recomputes the original key of each picture file that was last saved while a different folder was open.
// A picture's key depends on its path relative to the opened folder.
func (s *Scanner) rekey(ctx context.Context, found survey) (map[string]string, error) {
	var copies []game.Copy
	for name := range found.saved.Standings {
		if file := found.files[name]; file != nil && len(file.Copies) == 1 && len(file.Copies[0].Path) == 0 {
			if record, written := found.saved.Place(file.Copies[0]); written && (record.Key == "" || record.Root != found.saved.Home.Way) {
				copies = append(copies, file.Copies[0])
			}
		}
	}
	keys := make([]string, len(copies))
	err := parallel.For(ctx, len(copies), func(i int) error {
		name := copies[i].File
		if keys[i] = hashKey(copies[i].Key); !found.saved.BackedUp(name) {
			return nil
		}
		backup, err := found.saved.Backup(name)
		if err != nil {
			return nil //nolint:nilerr // fall back to the current key; a save will report the lost backup
		}
		key, err := s.config.Hashes.Compute(backup, func() (string, error) {
			g := s.source.Games.ByKey(found.files[name].Game)
			original, _, err := g.Scan(ctx, source.OpenNode(name, backup, g))
			if err != nil || len(original) != 1 {
				return "", cmp.Or(err, ledger.LostBackup(name))
			}
			return hashKey(original[0].Key), nil
		})
		if err == nil {
			keys[i] = key
		}
		return ctx.Err()
	})
	rekeyed := map[string]string{}
	for i, stored := range copies {
		rekeyed[stored.File] = keys[i]
	}
	return rekeyed, err
}
