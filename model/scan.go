package model

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
	"texsmith/model/internal/ledger"
)

// fillInterval is the least time between two showings of what a first scan has found.
const fillInterval = 400 * time.Millisecond

// Scan brings the catalogue up to date with the disk, reading only files that are new or changed.
// A file that cannot be read is among the catalogue's findings, and does not stop the rest.
func (w *Workspace) Scan(ctx context.Context) error {
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.busy.Release(1)
	return w.scan(ctx)
}

// survey is what a scan has found, from which a catalogue is built.
type survey struct {
	// files is the one of byReading that is shown. The other spares the next scan its work.
	files     map[string]*index.File
	readAs    reading
	byReading [readings]map[string]*index.File

	ledger    *ledger.Ledger
	standings map[string]standing
}

func (w *Workspace) scan(ctx context.Context) error {
	list, err := w.list(ctx)
	if err != nil {
		return err
	}
	before := w.Catalog()
	var found survey
	if found.ledger, found.standings, err = w.readLedger(ctx, list); err != nil {
		return err
	}
	changed := !before.Complete || !found.ledger.Equal(before.ledger)
	for as := range readings {
		if as == asPictures && (w.site.game != nil || yieldOf(found.files) == foundTextures) {
			break
		}
		files, differs, err := w.read(ctx, list, as, found)
		if err != nil {
			return err
		}
		if changed, found.byReading[as] = changed || differs, files; yieldOf(files) >= yieldOf(found.files) {
			found.files, found.readAs = files, as
		}
	}
	if !changed {
		return nil
	}
	w.mu.Lock()
	clear(w.settled)
	// In a file that another program has changed, a place may now hold anything.
	maps.DeleteFunc(w.apart, func(at place, _ string) bool { return found.files[at.file] != before.files[at.file] })
	w.mu.Unlock()
	w.publish(found, true)
	return nil
}

// read scans the listed files that are new or changed. A first scan shows them, in soFar, as it goes.
func (w *Workspace) read(ctx context.Context, list listing, as reading, soFar survey) (files map[string]*index.File, changed bool, err error) {
	before, indexPath := w.Catalog(), w.indexPath(as, list)
	known := before.byReading[as]
	if !before.Complete && indexPath != "" {
		known = index.Load(indexPath)
	}
	files, fresh := reuse(known, list)
	// What is shown comes first, so that a narrow PATH fills in at once.
	slices.SortStableFunc(fresh, func(a, b string) int { return compareBool(w.site.shows(b), w.site.shows(a)) })
	var mu sync.Mutex
	nextShow := time.Now().Add(fillInterval / 2)
	err = forEach(ctx, "Reading", len(fresh), func(i int) error {
		file := w.scanFile(ctx, as, fresh[i], list.stamps[fresh[i]], nil)
		mu.Lock()
		files[fresh[i]] = file
		shown := soFar
		shown.files, shown.readAs = nil, as
		if !before.Complete && w.options.OnCatalog != nil && time.Now().After(nextShow) {
			shown.files, nextShow = maps.Clone(files), time.Now().Add(time.Hour)
		}
		mu.Unlock()
		if shown.files != nil {
			// Grouping grows with the game, and gets a tenth of the time at most.
			start := time.Now()
			shown.byReading[as] = shown.files
			w.publish(shown, false)
			mu.Lock()
			nextShow = time.Now().Add(max(fillInterval, 10*time.Since(start)))
			mu.Unlock()
		}
		return ctx.Err()
	})
	w.markEmptied(files, fresh)
	// What a cancelled scan has read is kept too.
	changed = len(fresh) > 0 || len(files) != len(known)
	if changed && indexPath != "" {
		_ = index.Store(indexPath, files) // without it the next open is only slower
	}
	return files, changed, err
}

// worthAnIndex is the size from which a file that is opened alone gets one, so that not every picture leaves one behind.
const worthAnIndex = 32 << 20

func (w *Workspace) indexPath(as reading, list listing) string {
	key := w.site.root
	if w.site.single() {
		key = w.abs(w.site.scope)
	}
	switch {
	case w.options.CacheDir == "" || w.site.single() && list.stamps[w.site.scope].Size < worthAnIndex:
		return ""
	case as == asPictures:
		key += "\x00pictures"
	}
	return index.Path(w.options.CacheDir, key)
}

func (w *Workspace) list(ctx context.Context) (listing, error) {
	if !w.site.single() {
		list, err := listFiles(ctx, w.site.root)
		if err == nil {
			err = list.failed["."]
		}
		return list, err
	}
	file, err := disk.Stat(w.abs(w.site.scope))
	return listing{stamps: map[string]disk.Stamp{w.site.scope: file.Stamp}}, err
}

// reuse takes over what is known of unchanged files, and names the others, which get a blank.
func reuse(known map[string]*index.File, list listing) (files map[string]*index.File, fresh []string) {
	files = make(map[string]*index.File, len(list.stamps))
	for name, stamp := range list.stamps {
		if file := known[name]; file != nil && file.Stamp == stamp && !file.Failed {
			files[name] = file
		} else {
			files[name] = &index.File{Stamp: stamp, Failed: true}
			fresh = append(fresh, name)
		}
	}
	for name, err := range list.failed {
		files[name] = unreadable(name, disk.Stamp{}, err)
	}
	slices.Sort(fresh)
	return files, fresh
}

// readLedger loads the record of earlier saves, and sees which files are still as they left them.
func (w *Workspace) readLedger(ctx context.Context, list listing) (*ledger.Ledger, map[string]standing, error) {
	book, err := ledger.Load(w.site.root)
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.readOnly = fmt.Sprintf("the record of backups cannot be read, and a save could harm them (%v)", err)
		return ledger.New(), nil, nil
	}
	standings := map[string]standing{}
	for name, record := range book.Files {
		stamp, listed := list.stamps[name]
		switch {
		case !listed && w.site.single():
		case !listed:
			standings[name] = replaced
		case stamp.Size == record.Size && stamp.Modified == record.Modified:
			standings[name] = ours
		default:
			// A file that cannot be hashed counts as replaced, which leaves it alone.
			hash, _ := disk.File{Path: w.abs(name), Stamp: stamp}.Hash(ctx)
			standings[name] = standingOf(record, hash)
		}
	}
	return book, standings, ctx.Err()
}

func (w *Workspace) publish(found survey, complete bool) {
	w.regrouped(func(*Catalog) *Catalog { return &Catalog{Complete: complete, survey: found} })
}

// republish groups the same files again.
func (w *Workspace) republish() {
	w.regrouped(func(c *Catalog) *Catalog { return &Catalog{Complete: c.Complete, survey: c.survey} })
}

// regrouped builds and stores the catalogue that next makes from the present one.
func (w *Workspace) regrouped(next func(*Catalog) *Catalog) {
	w.grouping.Lock()
	w.mu.Lock()
	apart := maps.Clone(w.apart)
	w.mu.Unlock()
	catalog := next(w.Catalog())
	catalog.build(w.site, apart)
	w.catalog.Store(catalog)
	w.grouping.Unlock()
	if w.options.OnCatalog != nil {
		w.options.OnCatalog()
	}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
