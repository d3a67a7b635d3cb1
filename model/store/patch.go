package store

import (
	"context"
	"fmt"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// patch is what a job does to its file.
type patch struct {
	changes []archive.Change // only the changes that differ from the current bytes
	edited  bool             // the result differs from the original
}

// patchAll returns what a file's jobs change in it, and the ids of the textures that change. It updates the places in f's record.
func (s *Save) patchAll(ctx context.Context, f *examined, original, present *archive.Node) (changes []archive.Change, changed []string, err error) {
	jobs := s.jobs[f.name]
	originals, patches := source.WithFile(s.files.Present(jobs[0].Game), original), make([]patch, len(jobs))
	err = parallel.For(ctx, len(jobs), func(i int) (err error) {
		patches[i], err = s.patch(jobs[i], originals, original, present)
		return err
	})
	for i, j := range jobs {
		if changes = append(changes, patches[i].changes...); len(patches[i].changes) > 0 {
			changed = append(changed, j.ID)
		}
	}
	s.notePlaces(f, func(i int) bool { return patches[i].edited })
	return changes, changed, err
}

// notePlaces updates the places in f's record, given which of its jobs leave a copy edited.
func (s *Save) notePlaces(f *examined, edits func(job int) bool) {
	for i, j := range s.jobs[f.name] {
		place := ledger.Place{Key: j.Key, Edited: edits(i), Picture: j.picture(), Kept: true}
		if len(j.copy.Path) == 0 {
			place.Root = s.before.Home.Way
		}
		f.record.Places[j.copy.Path.String()] = place
	}
	for _, kept := range s.keys[f.name] {
		if _, recorded := f.record.Places[kept.path]; !recorded {
			f.record.Places[kept.path] = ledger.Place{Key: kept.key}
		}
	}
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
		isOriginal := isPresent || j.Pixels == nil
		if original != present && j.Pixels != nil {
			if isOriginal, err = holds(original, change); err != nil {
				return result, err
			}
		}
		result.edited = result.edited || !isOriginal
		if isPresent {
			continue
		}
		if change.Data.InMemory() {
			if change.Data, err = s.spool.Keep(change.Data); err != nil {
				return result, err
			}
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
