package source

import (
	"fmt"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// faults records the failed reads of a source's cached nodes.
type faults struct {
	mu     sync.Mutex
	count  int
	latest map[string]fault // by a file's name in lower case
}

type fault struct {
	number int
	err    error
}

func (f *faults) note(name string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.count++; f.latest == nil {
		f.latest = map[string]fault{}
	}
	f.latest[strings.ToLower(name)] = fault{f.count, fmt.Errorf("%s: %w", name, err)}
}

// Strictly calls read with some of the source's files, and fails if the system failed to read any that it opened.
// A game may carry on without a file, as a sprite sheet does in grey without its palettes, and that result must not be kept.
func Strictly[T any](s *Source, files game.Files, read func(game.Files) (T, error)) (result T, err error) {
	f := &s.faults
	f.mu.Lock()
	before := f.count
	f.mu.Unlock()
	var opened []string
	result, err = read(func(name string) (*archive.Node, error) {
		f.mu.Lock()
		opened = append(opened, name)
		f.mu.Unlock()
		return files(name)
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	for i := 0; i < len(opened) && f.count > before; i++ {
		if latest := f.latest[strings.ToLower(opened[i])]; latest.number > before {
			return *new(T), latest.err
		}
	}
	return result, err
}
