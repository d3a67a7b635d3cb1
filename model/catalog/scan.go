package catalog

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"texsmith/internal/progress"
	"texsmith/model/internal/cache"
	"texsmith/model/source"
)

// fillInterval is the least time between two showings of what a first scan has found.
const fillInterval = 400 * time.Millisecond

// read scans the listed files that are new or changed. A first scan shows them, in soFar, as it goes.
func (s *Scanner) read(ctx context.Context, as reading, soFar survey) (files map[string]*scannedFile, changed bool, err error) {
	list := soFar.list
	before := s.Current()
	index, key := s.index(as, list)
	known := before.byReading[as]
	if !before.Complete {
		known = cache.Load[map[string]*scannedFile](index, key)
	}
	files, fresh := reuse(known, list, s.stale)
	// What is shown comes first, so that a narrow PATH fills in at once.
	slices.SortStableFunc(fresh, func(a, b string) int { return compareBool(s.source.Shows(b), s.source.Shows(a)) })
	var mu sync.Mutex
	nextShow := time.Now().Add(fillInterval / 2)
	err = progress.Each(ctx, "Reading", len(fresh), func(i int) error {
		file := scanFile(ctx, list, as, fresh[i], nil)
		if file.Failed { // many faults pass at once
			file = scanFile(ctx, list, as, fresh[i], nil)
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
			// Grouping grows with the game, and gets a tenth of the time at most.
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
	// What a cancelled scan has read is kept too.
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

// worthAnIndex is the size from which a file that is opened alone gets one, so that not every picture leaves one behind.
const worthAnIndex = 32 << 20

// index returns where the results of a reading are kept between runs.
func (s *Scanner) index(as reading, list *source.Listing) (cache.Cache, cache.Key) {
	if !s.source.WholeFolder() && list.Size() < worthAnIndex {
		return cache.Cache{}, ""
	}
	var games []string
	for _, g := range s.source.Games {
		games = append(games, g.Key())
	}
	return s.config.Cache, cache.KeyOf("index", s.source.Name(), games, as, cache.Build())
}

// reuse takes over what is known of unchanged files, and names the others, which get a blank.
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
