package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// StaleError reports files whose content is not what the save was planned for, although their stamps are unchanged.
type StaleError struct{ Files []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("%s: %v. Look at its textures before you try again", strings.Join(e.Files, ", "), disk.ErrChanged)
}

func (*StaleError) Unwrap() error { return disk.ErrChanged }

var errStale = errors.New("the file is not what the plan assumed")

// rewriteIfFresh returns errStale if a game update has changed a file without changing its size or time. The file's hash
// shows that only once the file has been copied from, so what was written may be void.
func (s *Save) rewriteIfFresh(ctx context.Context, name string) error {
	f := &examined{name: name, present: s.files.File(name), standing: s.before.Standings[name]}
	var err error
	if len(s.jobs[name]) > 0 {
		err = s.rewrite(ctx, f)
	}
	record := s.before.Record(name)
	if record == nil {
		return err
	}
	if unread := s.readThrough(ctx, f); unread != nil {
		return cmp.Or(err, unread)
	}
	if record.Standing(f.hash) != f.standing {
		return errStale
	}
	return err
}

// openFiles are the versions of one of the game's files that a rewrite has open.
type openFiles struct {
	name    string
	game    game.Game
	handles []disk.Handle
}

func (o *openFiles) open(file disk.File) (*archive.Node, error) {
	handle, err := file.Open()
	if err != nil {
		return nil, disk.About(o.name, err)
	}
	o.handles = append(o.handles, handle)
	node := archive.Open(o.name, archive.Section(handle, file.Stamp.Size), o.game.Open)
	node.Reused = true
	return node, nil
}

func (o *openFiles) close() {
	for _, handle := range o.handles {
		_ = handle.Close() // they were only read
	}
}

// rewrite writes the new version of one archive beside the old one, and reads it back to verify it.
func (s *Save) rewrite(ctx context.Context, f *examined) error {
	jobs := s.jobs[f.name]
	if err := s.findBackup(ctx, f); err != nil {
		return err
	}
	if f.losesAllEdits(jobs) {
		return s.restoreAll(ctx, f)
	}
	versions := &openFiles{name: f.name, game: jobs[0].Game}
	defer versions.close()
	present, err := versions.open(f.present)
	if err == nil && f.standing != ledger.Ours { // otherwise its hash will tell
		err = holdsCopies(ctx, present, jobs)
	}
	if err != nil {
		return err
	}
	var backup *archive.Node
	if f.backup != nil {
		if backup, err = versions.open(*f.backup); err != nil {
			return err
		}
	}
	// Patch the original, so that the result never depends on earlier edits.
	changes, changed, err := s.patchAll(ctx, f, cmp.Or(backup, present), present)
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		return s.keepRecord(ctx, f)
	}
	rebuilt, err := present.Rebuild(ctx, changes, backup, &s.spool)
	if err != nil {
		return err
	}
	written, err := s.writeRebuilt(ctx, f, rebuilt, versions, backup)
	if written.Changed = len(changes); err == nil && backup == nil {
		s.store.Scans.Note(ctx, versions.game, present, f.hash)
	}
	s.mu.Lock()
	s.receipt.Textures = append(s.receipt.Textures, changed...)
	s.mu.Unlock()
	return s.addToReceipt(written, err)
}

// holdsCopies rescans a file, and returns errStale if it lacks a copy that is to be replaced.
func holdsCopies(ctx context.Context, file *archive.Node, jobs []job) error {
	copies, _, err := jobs[0].Game.Scan(ctx, file)
	found := make(map[string]game.Copy, len(copies))
	for _, c := range copies {
		found[c.Path.String()] = c
	}
	if err == nil && slices.ContainsFunc(jobs, func(j job) bool {
		now := found[j.copy.Path.String()]
		return now.Key != j.copy.Key || !slices.EqualFunc(now.Parts, j.copy.Parts, slices.Equal)
	}) {
		return errStale
	}
	return err
}

// losesAllEdits reports whether the jobs only restore copies, and among those every one that is edited.
func (f *examined) losesAllEdits(jobs []job) bool {
	edited := maps.Clone(f.record.Places)
	maps.DeleteFunc(edited, func(_ string, at ledger.Place) bool { return !at.Edited })
	if f.standing != ledger.Ours || f.backup == nil || len(edited) == 0 {
		return false
	}
	for _, j := range jobs {
		if delete(edited, j.copy.Path.String()); j.Pixels != nil {
			return false
		}
	}
	return len(edited) == 0
}

// restoreAll puts the backup back for jobs of which losesAllEdits holds. No entry need be unpacked for that.
func (s *Save) restoreAll(ctx context.Context, f *examined) error {
	s.mu.Lock()
	for _, j := range s.jobs[f.name] {
		if f.record.Places[j.copy.Path.String()].Edited {
			s.receipt.Textures = append(s.receipt.Textures, j.ID)
		}
	}
	s.mu.Unlock()
	s.notePlaces(f, func(int) bool { return false })
	return s.addToReceipt(s.restoreFile(ctx, f))
}

// writeRebuilt makes rebuilt the new version of a file, and checks that this holds what the jobs ask for and is otherwise unchanged.
func (s *Save) writeRebuilt(ctx context.Context, f *examined, rebuilt *archive.Rebuilt, versions *openFiles, backup *archive.Node) (WrittenFile, error) {
	var written WrittenFile
	var err error
	after, unread := backup, map[int][]job{} // by the file's entry that has the copy
	for _, j := range s.jobs[f.name] {
		entry := append(slices.Clip(j.copy.Path), -1)[0]
		unread[entry] = append(unread[entry], j)
	}
	readBack := func(entry int) error {
		s.mu.Lock()
		jobs := unread[entry]
		delete(unread, entry)
		s.mu.Unlock()
		files := source.WithFile(s.files.Present(versions.game), after)
		return parallel.For(ctx, len(jobs), func(i int) error { return jobs[i].readBack(files, jobs[i].copy) })
	}
	if !rebuilt.Original { // otherwise Rebuild has just compared the two
		var version txn.Version
		if version, written, err = s.replaceFile(ctx, f, rebuilt.WriteBoth); err != nil {
			return written, err
		}
		if after, err = versions.open(version.File); err != nil {
			return written, err
		}
		if written.Unchanged, err = rebuilt.Compare(ctx, after, readBack); err != nil {
			return written, fmt.Errorf("reading back the new version of %w", err)
		}
		s.store.Scans.Note(ctx, versions.game, after, version.Hash)
	}
	entries := slices.Collect(maps.Keys(unread))
	if err := parallel.For(ctx, len(entries), func(i int) error { return readBack(entries[i]) }); err != nil || !rebuilt.Original {
		return written, err
	}
	versions.close() // Windows cannot change the times of an open file
	return s.restoreFile(ctx, f)
}
