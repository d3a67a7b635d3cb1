package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// rewrite writes the new version of one archive beside the old one, and reads it back to verify it.
func (s *Save) rewrite(ctx context.Context, name string) error {
	f, jobs := s.examined[name], s.jobs[name]
	g := jobs[0].Game
	files, present := s.files.Present(g), source.OpenNode(name, f.present, g)
	// Patch the original, so that the result never depends on earlier edits.
	original := present
	var backup *archive.Node
	if f.backup != nil {
		backup = source.OpenNode(name, *f.backup, g)
		original = backup
	}
	patches := make([]patch, len(jobs))
	err := parallel.For(ctx, len(jobs), func(i int) (err error) {
		patches[i], err = s.patch(jobs[i], source.WithFile(files, original), original, present)
		return err
	})
	if err != nil {
		return err
	}
	var changes []archive.Change
	for i, j := range jobs {
		changes = append(changes, patches[i].changes...)
		place := ledger.Place{Key: j.Key, Edited: patches[i].edited, Picture: j.picture(), Kept: true}
		if len(j.copy.Path) == 0 {
			place.Root = s.before.Home.Way
		}
		f.record.Places[j.copy.Path.String()] = place
	}
	for _, kept := range s.keys[name] {
		if _, recorded := f.record.Places[kept.path]; !recorded {
			f.record.Places[kept.path] = ledger.Place{Key: kept.key}
		}
	}
	if len(changes) == 0 {
		return s.keepRecord(ctx, f)
	}
	rebuilt, err := present.Rebuild(ctx, changes, backup, &s.spool)
	if err != nil {
		return err
	}
	version, written, err := s.replaceFile(ctx, f, rebuilt.Write)
	if err != nil {
		return err
	}
	after := source.OpenNode(name, version.File, g)
	written.Changed = len(changes)
	if written.Unchanged, err = present.Compare(ctx, after, changes); err != nil {
		return fmt.Errorf("reading back the new version of %w", err)
	}
	err = parallel.For(ctx, len(jobs), func(i int) error { return jobs[i].readBack(source.WithFile(files, after), jobs[i].copy) })
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Files = append(s.receipt.Files, written)
	for i, j := range jobs {
		if len(patches[i].changes) > 0 {
			s.receipt.Textures = append(s.receipt.Textures, j.ID)
		}
	}
	return nil
}

// patch is what a job does to its file.
type patch struct {
	changes []archive.Change // only the changes that differ from the current bytes
	edited  bool             // the result differs from the original
}

func (s *Save) patch(j job, originals game.Files, original, present *archive.Node) (result patch, err error) {
	changes, err := j.Changes(originals, original, j.copy)
	if err != nil {
		return result, fmt.Errorf("%s: %w", j.ID, err)
	}
	for _, change := range changes {
		isPresent, err := holds(present, change)
		if err != nil {
			return result, err
		}
		isOriginal := isPresent
		if original != present {
			if isOriginal, err = holds(original, change); err != nil {
				return result, err
			}
		}
		result.edited = result.edited || !isOriginal
		if isPresent {
			continue
		}
		if change.Data, err = s.spool.Keep(change.Data); err != nil {
			return result, err
		}
		result.changes = append(result.changes, change)
	}
	return result, nil
}

func holds(file *archive.Node, change archive.Change) (bool, error) {
	leaf, err := file.At(change.Path)
	if err != nil {
		return false, err
	}
	return leaf.Data.Equal(change.Data)
}

// StaleError reports files whose content is not what the save was planned for, although their stamps are unchanged.
type StaleError struct{ Files []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("%s: %v. Nothing was written. Look at its textures before you try again", strings.Join(e.Files, ", "), disk.ErrChanged)
}

func (*StaleError) Unwrap() error { return disk.ErrChanged }

// Check reads each file that will be rewritten, and fails if its content is not what the plan assumed. A game
// update can change a file without changing its size or time.
func (s *Save) Check(ctx context.Context) error {
	names := slices.Sorted(maps.Keys(s.jobs))
	files, fresh := make([]*examined, len(names)), make([]bool, len(names))
	err := progress.Each(ctx, "Checking files", len(names), func(i int) (err error) {
		if files[i], err = s.examine(ctx, names[i]); err == nil && files[i].standing == s.before.Standings[names[i]] {
			fresh[i], err = s.holdsItsCopies(ctx, names[i])
		}
		return about(names[i], err)
	})
	if err != nil {
		return fmt.Errorf("%w. No file was changed", err)
	}
	var stale []string
	s.examined = map[string]*examined{}
	for i, name := range names {
		if s.examined[name] = files[i]; !fresh[i] {
			stale = append(stale, name)
		}
	}
	if len(stale) > 0 {
		return &StaleError{stale}
	}
	return nil
}

// holdsItsCopies rescans a file, and reports whether it still has the copies that are to be replaced.
func (s *Save) holdsItsCopies(ctx context.Context, name string) (bool, error) {
	file := s.files.File(name)
	handle, err := file.Open()
	if err != nil {
		return false, disk.About(name, err)
	}
	defer handle.Close()
	g := s.jobs[name][0].Game
	copies, _, err := g.Scan(ctx, archive.Open(name, archive.Section(handle, file.Stamp.Size), g.Open))
	found := make(map[string]game.Copy, len(copies))
	for _, c := range copies {
		found[c.Path.String()] = c
	}

	return !slices.ContainsFunc(s.jobs[name], func(j job) bool {
		now := found[j.copy.Path.String()]
		return now.Key != j.copy.Key || !slices.EqualFunc(now.Parts, j.copy.Parts, slices.Equal)
	}), err
}
