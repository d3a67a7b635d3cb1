package catalog

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"

	"texsmith/model/internal/cache"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Config is what a Scanner uses besides its source.
type Config struct {
	Cache cache.Cache
	// OnPublish, unless nil, hears that Current has a new value, also while a first scan fills it in.
	OnPublish func()
	Notice    func(text string)
	Hashes    cache.Hashes
}

// Scanner owns a source's catalogue. Any goroutine may use it, but only one may Scan at a time.
type Scanner struct {
	source  *source.Source
	config  Config
	current atomic.Pointer[Snapshot]
	stale   []string // files that the next scan reads whatever their stamps say

	mu      sync.Mutex       // guards the rest, and is held while a catalogue is built
	apart   map[place]string // copies whose pixels turned out to differ, with their group's key
	settled map[string]bool  // keys of the textures whose copies have been compared
}

// survey is what a scan has found, from which a catalogue is built.
type survey struct {
	list  *source.Listing
	saved *ledger.State
	// rekeyed has, by file, the keys that stand in for recorded ones.
	rekeyed map[string]string
	// files is the one of byReading that is shown. The other spares the next scan its work.
	files     map[string]*scannedFile
	readAs    reading
	byReading [readings]map[string]*scannedFile
}

// NewScanner returns one whose catalogue is empty.
func NewScanner(from *source.Source, config Config) *Scanner {
	s := &Scanner{source: from, config: config, apart: map[place]string{}, settled: map[string]bool{}}
	list := from.NewListing()
	s.rebuild(survey{list: list, saved: ledger.Empty(list)}, false)
	return s
}

// Current returns the textures found so far.
func (s *Scanner) Current() *Snapshot { return s.current.Load() }

// Ready says why nothing can be edited yet.
func (s *Scanner) Ready() error {
	if !s.Current().Complete {
		return errors.New("the game is still being read; every copy of a texture must be known before it is changed")
	}
	return nil
}

// Scan brings the catalogue up to date, reading only files that are new or changed.
func (s *Scanner) Scan(ctx context.Context) error {
	list, err := s.source.List(ctx)
	if err := cmp.Or(err, list.Failed["."]); err != nil {
		return err
	}
	before, found := s.Current(), survey{list: list}
	defer s.config.Hashes.Flush(nil)
	if found.saved, err = ledger.Read(ctx, list, s.config.Hashes); err != nil {
		return err
	}
	changed := !before.Complete || !found.saved.Same(before.saved) || !list.Equal(before.list)
	for as := range readings {
		if as == asFallback && (list.Game != nil || yieldOf(found.files) == foundTextures) {
			break
		}
		files, differs, err := s.read(ctx, as, found)
		if err != nil {
			return err
		}
		changed, found.byReading[as] = changed || differs, files
		if yieldOf(files) >= yieldOf(found.files) {
			found.files, found.readAs = files, as
		}
	}
	if s.stale = nil; changed {
		found.files = found.withoutSpares()
		if found.rekeyed, err = s.rekey(ctx, found); err != nil {
			return err
		}
		if s.config.OnPublish != nil {
			found.saved.Turnable() // it may read files, and a window asks on its own thread
		}
		s.publish(found, true)
	}
	return nil
}

// Distrust has the next Scan read files that have changed without their stamps telling. It counts as a scan.
func (s *Scanner) Distrust(names []string) {
	s.stale = names
	for _, name := range names {
		s.source.Forget(name)
	}
}

func (s *Scanner) publish(found survey, complete bool) {
	s.mu.Lock()
	clear(s.settled)
	// In a file that another program has changed, a place may now hold anything.
	before := s.Current().files
	maps.DeleteFunc(s.apart, func(at place, _ string) bool { return found.files[at.file] != before[at.file] })
	s.rebuild(found, complete)
	s.mu.Unlock()
	s.published()
}

func (s *Scanner) published() {
	if s.config.OnPublish != nil {
		s.config.OnPublish()
	}
}

func (s *Scanner) rebuild(found survey, complete bool) {
	next := &Snapshot{Catalog{Complete: complete, survey: found, cache: s.config.Cache}}
	next.build(s.apart)
	s.current.Store(next)
}
