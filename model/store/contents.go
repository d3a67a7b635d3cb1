package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
)

// StaleError refuses a save that was planned for other files than are there, although their stamps are the same.
type StaleError struct{ Files []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("%s: %v. Nothing was written. Look at its textures before you try again", strings.Join(e.Files, ", "), disk.ErrChanged)
}

func (*StaleError) Unwrap() error { return disk.ErrChanged }

// Check reads each file that is to be rewritten, and fails if it is not what the plan took it for. An update
// of the game can change a file without changing its size and time.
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

// holdsItsCopies scans a file afresh, and looks for the copies that are to be replaced.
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
