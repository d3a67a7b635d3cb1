package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/progress"
	"texsmith/model/internal/cache"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Config holds a Scanner's caches and callbacks.
type Config struct {
	Cache cache.Cache
	// OnPublish, unless nil, is called whenever Current has a new value, including partial results of a first scan.
	OnPublish func()
	Notice    func(text string)
	Hashes    cache.Hashes
	Scans     source.Scans
}

// Scanner owns a source's current catalogue. Any goroutine may use it, but only one may Scan at a time.
type Scanner struct {
	source *source.Source
	config Config
	latest atomic.Pointer[scan]
	stale  []string // files that the next scan reads even if their stamps are unchanged
}

// survey is the result of a scan, from which catalogues are built.
type survey struct {
	list  *source.Listing
	saved *ledger.State
	// rekeyed maps a file to the key to use instead of the one in the ledger. See rekey.
	rekeyed map[string]string
	// files is the entry of byReading that the catalogue uses. The other entry is kept so that the next scan can reuse it.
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
func (s *Scanner) Scan(ctx context.Context) error { return s.ScanAndVisit(ctx, nil) }

// ScanAndVisit is Scan, and calls visit, unless nil, for the files in the scope that it has to read. That may be more than once for one.
func (s *Scanner) ScanAndVisit(ctx context.Context, visit Visitor) error {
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
		files, differs, err := s.read(ctx, as, found, visit)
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
			found.saved.Turnable() // warm its cache: it may read files, and the window calls it on the UI thread
		}
		s.publish(found, true)
	}
	return nil
}

// Distrust makes the next Scan reread files that have changed although their stamps have not. It must not run during a Scan.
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

// fillInterval is the minimum time between two partial results of a first scan.
const fillInterval = 400 * time.Millisecond

// read scans the listed files that are new or changed. A first scan publishes partial results, based on soFar, as it goes.
func (s *Scanner) read(ctx context.Context, as reading, soFar survey, visit Visitor) (files map[string]*scannedFile, changed bool, err error) {
	list := soFar.list
	before := s.Current()
	index, key := s.index(as, list)
	known := before.byReading[as]
	if !before.Complete {
		known = cache.Load[map[string]*scannedFile](index, key)
	}
	files, fresh := reuse(known, list, s.stale)
	// Scan the files in the scope first, so that opening a small part of a game shows its textures at once.
	slices.SortStableFunc(fresh, func(a, b string) int { return compareBool(s.source.Shows(b), s.source.Shows(a)) })
	var mu sync.Mutex
	nextShow := time.Now().Add(fillInterval / 2)
	err = progress.Each(ctx, "Reading", len(fresh), func(i int) error {
		job := fileScan{list: list, as: as, name: fresh[i]}
		if visit != nil && s.source.Shows(job.name) {
			job.then = visit
		} else if soFar.saved.Standings[job.name] == ledger.Ours && !slices.Contains(s.stale, job.name) {
			job.known, job.hash = s.config.Scans, soFar.saved.Record(job.name).Written
		}
		file := job.run(ctx)
		if file.Failed { // many read errors are gone on a second try
			file = job.run(ctx)
		}
		mu.Lock()
		files[fresh[i]] = file
		shown := soFar
		shown.files, shown.readAs = nil, as
		if !before.Complete && s.config.OnPublish != nil && time.Now().After(nextShow) {
			shown.files, nextShow = maps.Clone(files), time.Now().Add(time.Hour)
		}
		mu.Unlock()
		if shown.files != nil {
			// Grouping is slow in a large game, so limit it to a tenth of the time.
			start := time.Now()
			shown.byReading[as] = shown.files
			s.publish(shown, false)
			mu.Lock()
			nextShow = time.Now().Add(max(fillInterval, 10*time.Since(start)))
			mu.Unlock()
		}
		return ctx.Err()
	})
	markEmptied(list, files, fresh)
	// Cache what was read even if the scan was cancelled.
	changed = len(fresh) > 0 || len(files) != len(known)
	if changed {
		sound := maps.Clone(files)
		maps.DeleteFunc(sound, func(_ string, file *scannedFile) bool { return file.damaged() })
		if !maps.Equal(sound, known) {
			cache.Store(index, key, sound)
		}
	}
	return files, changed, err
}

// worthAnIndex is the minimum size for caching the scan of a single opened file, so that not every picture leaves an index.
const worthAnIndex = 32 << 20

// index returns the cache and key under which a reading's results are kept between runs.
func (s *Scanner) index(as reading, list *source.Listing) (cache.Cache, cache.Key) {
	if !s.source.WholeFolder() && list.Size() < worthAnIndex {
		return cache.Cache{}, ""
	}
	games := collect.Map(s.source.Games, game.Game.Key)
	return s.config.Cache, cache.KeyOf("index", s.source.Name(), games, as, cache.Build())
}

// reuse copies the known results of unchanged files. The other files get a placeholder, and are listed in fresh.
func reuse(known map[string]*scannedFile, list *source.Listing, stale []string) (files map[string]*scannedFile, fresh []string) {
	files = make(map[string]*scannedFile, len(list.Stamps))
	for name, stamp := range list.Stamps {
		if !list.Covers(name) {
			continue
		}
		if err := list.Failed[name]; err != nil {
			files[name] = unreadable(name, stamp, err)
		} else if file := known[name]; file != nil && file.Stamp == stamp && !file.Failed && (file.Spare == "" || file.Spare == list.Spare(name)) && !slices.Contains(stale, name) {
			files[name] = file
		} else {
			files[name] = &scannedFile{Stamp: stamp, Failed: true}
			fresh = append(fresh, name)
		}
	}
	slices.Sort(fresh)
	return files, fresh
}
