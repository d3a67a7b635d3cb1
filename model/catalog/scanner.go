package catalog

import (
	"cmp"
	"context"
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

// Scanner owns a source's current catalogue. Any goroutine may use it, but only one may Scan at a time.
type Scanner struct {
	source *source.Source
	config Config
	latest atomic.Pointer[scan]
	stale  []string // files that the next scan reads even if their stamps are unchanged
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

// NewScanner returns a Scanner whose catalogue is empty.
func NewScanner(from *source.Source, config Config) *Scanner {
	s, list := &Scanner{source: from, config: config}, from.NewListing()
	s.latest.Store(newScan(survey{list: list, saved: ledger.Empty(list)}, config, map[place]string{}, false))
	return s
}

// Current returns the textures found so far. An operation calls it once, and works with that catalogue to its end.
func (s *Scanner) Current() *Catalog { return s.latest.Load().catalog.Load() }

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
	s.latest.Store(newScan(found, s.config, s.latest.Load().splitsThatHoldIn(found), complete))
	s.config.announce()
}

func (c Config) announce() {
	if c.OnPublish != nil {
		c.OnPublish()
	}
}
