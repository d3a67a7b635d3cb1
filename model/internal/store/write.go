package store

import (
	"context"
	"io"
	"maps"
	"slices"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/progress"
)

// neededSpace is an upper estimate: every new file stands beside its old one until the end.
func (s *Save) neededSpace() int64 {
	const forRecords = 1 << 20
	need := int64(forRecords)
	for name, jobs := range s.jobs {
		size := s.files.Stamps[name].Size
		need += size
		if !s.before.BackedUp(name) {
			need += size
		}
		for _, j := range jobs {
			need += int64(max(j.Bytes-j.copy.Desc.Bytes(), 0))
		}
	}
	for _, name := range s.reverts {
		if backup, err := disk.StatIn(s.files.FS, s.Ledger.OriginalName(name)); err == nil {
			need += backup.Stamp.Size
		}
	}
	for _, data := range s.layers {
		need += data.Size()
	}
	return need
}

func (s *Save) write(ctx context.Context) error {
	rewritten := slices.Sorted(maps.Keys(s.jobs))
	names := slices.Concat(rewritten, s.reverts)
	announced := slices.Concat(names, slices.Collect(maps.Keys(s.layers)), []string{ledger.Name})
	for _, name := range names {
		announced = append(announced, s.Ledger.OriginalName(name))
	}
	if err := s.tx.Prepare(announced...); err != nil {
		return err
	}
	err := progress.Each(ctx, "Writing", len(names), func(i int) error {
		if i < len(rewritten) {
			return s.rewrite(ctx, names[i])
		}
		return s.revert(ctx, names[i])
	})
	if err != nil {
		return err
	}
	if err := s.writeTables(ctx); err != nil {
		return err
	}
	if err := s.putLinksBack(ctx); err != nil {
		return err
	}
	if err := s.writeLayers(ctx); err != nil {
		return err
	}
	if s.Ledger.Equal(s.before.Ledger) {
		return nil
	}
	_, err = s.tx.Write(ctx, ledger.Name, s.Ledger.Write)
	return err
}

// writeLayers stores the layers that are new, and removes those that nothing needs any more.
func (s *Save) writeLayers(ctx context.Context) error {
	had, needed := s.before.LayerNames(), s.Ledger.LayerNames()
	for name, data := range s.layers {
		if !needed[name] {
			continue
		}
		_, err := s.tx.Write(ctx, name, func(w io.Writer) error {
			_, err := data.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	maps.DeleteFunc(had, func(name string, _ bool) bool { return needed[name] })
	unneeded := slices.Collect(maps.Keys(had))
	if err := s.tx.Prepare(unneeded...); err != nil {
		return err
	}
	for _, name := range unneeded {
		if err := s.tx.Remove(name); err != nil {
			return err
		}
	}
	return nil
}
