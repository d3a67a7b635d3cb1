package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Save is one transaction on the game. It is planned first, and then run with Write and Commit.
type Save struct {
	// Ledger is the ledger as it will be after the save. The caller may change its mods, stacks and saves until Write.
	Ledger *ledger.Ledger
	// Record, unless nil, is stored as the details of the ledger's newest save.
	Record *ledger.Save
	// Number is copied to the Receipt.
	Number int
	// Expired has the hashes of the kept pictures to delete.
	Expired []string

	store  *Store
	files  *source.Listing
	before *ledger.State

	jobs     map[string][]job        // by file; one that is only checked has none
	keys     map[string][]keptKey    // by file
	reverts  []string                // files to restore from their backups
	pictures map[string]archive.Blob // the bytes of new versions, by hash
	unknown  map[string]bool         // the reverts whose edits the history cannot keep

	absent map[string][]string // missing edited files, by the keys of their textures

	unlinked map[string]string // restored files that used to be symbolic links, with the links' targets
	tx       *txn.Tx
	spool    archive.Spool
	mu       sync.Mutex // guards Ledger and the other fields while files are written
	receipt  Receipt
}

// job is one copy's replacement.
type job struct {
	*Replacement
	copy game.Copy
}

// Begin starts planning a save. To run the save, the caller must hold the lock, and have read files and before under it.
func (s *Store) Begin(files *source.Listing, before *ledger.State) (*Save, error) {
	if before.Fault != "" {
		return nil, errors.New(before.Fault)
	}
	absent := map[string][]string{}
	for name := range before.Standings {
		if before.Away(name) {
			for _, place := range before.Record(name).Places {
				absent[place.Key] = append(absent[place.Key], name)
			}
		}
	}
	return &Save{
		Ledger: before.Clone(), store: s, files: files, before: before, absent: absent, unlinked: map[string]string{}, unknown: map[string]bool{},
		jobs: map[string][]job{}, keys: map[string][]keptKey{}, pictures: map[string]archive.Blob{}, spool: archive.Spool{Dir: s.SpoolDir},
	}, nil
}

// Replace adds a replacement to the plan.
func (s *Save) Replace(r *Replacement) {
	for _, name := range s.absent[r.Key] {
		s.Warn("%s is not there, and so keeps its earlier edits. Once it is back, apply the mods and edits again, or restore its textures.", name)
	}
	for _, stored := range r.Copies {
		s.jobs[stored.File] = append(s.jobs[stored.File], job{r, stored})
	}
}

// Check plans to check by its content that a file is as the scan has found it, even if the save leaves it alone.
func (s *Save) Check(name string) {
	if s.jobs[name] == nil {
		s.jobs[name] = []job{}
	}
}

type keptKey struct{ path, key string }

// KeepKey plans to record the key of copies that are not replaced themselves, but whose key a replacement would change.
func (s *Save) KeepKey(key string, copies []game.Copy) {
	for _, stored := range copies {
		s.keys[stored.File] = append(s.keys[stored.File], keptKey{stored.Path.String(), key})
	}
}

// KeepPicture plans to store a version's bytes. They are written only if the final stacks or Record refer to them.
func (s *Save) KeepPicture(hash string, data archive.Blob) { s.pictures[hash] = data }

// NewPictures returns the size, by hash, of each picture from KeepPicture that the stacks or Record refer to.
func (s *Save) NewPictures() map[string]int64 {
	needed, sizes := ledger.PicturesIn(s.Ledger.Stacks), map[string]int64{}
	if s.Record != nil {
		maps.Copy(needed, s.Record.Pictures())
	}
	for hash, data := range s.pictures {
		if needed[hash] {
			sizes[hash] = data.Size()
		}
	}
	return sizes
}

// Planned returns the files that will be restored from their backups, and the warnings so far.
func (s *Save) Planned() (reverts, warnings []string) {
	return s.reverts, slices.Compact(slices.Sorted(slices.Values(s.receipt.Warnings)))
}

// record returns a file's record in the new ledger, or nil.
func (s *Save) record(name string) *ledger.File { return s.Ledger.Files[s.before.StoredName(name)] }

// Warn adds a warning to the receipt.
func (s *Save) Warn(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Warnings = append(s.receipt.Warnings, fmt.Sprintf(format, args...))
}

// Write puts each new file beside the old one and reads it back. It does not change the game's files yet.
// It returns a *StaleError if a file's content is not what the plan assumed.
func (s *Save) Write(ctx context.Context) (err error) {
	defer s.spool.Close()
	if s.tx, err = txn.Begin(s.before.Home.Dir, ledger.Journal, s.neededSpace(), s.store.Hook); err != nil {
		return err
	}
	if err := s.write(ctx); err != nil {
		_, err = s.abort(err)
		return err
	}
	return nil
}

// Commit renames the files from Write into place. After an error it puts the old files back.
func (s *Save) Commit() (*Receipt, error) {
	if err := s.tx.Commit(); err != nil {
		undone, abortErr := s.abort(err)
		if undone && !errors.Is(err, disk.ErrChanged) {
			s.acceptOwnRenames()
		}
		return nil, abortErr
	}
	s.receipt.Textures = slices.Compact(slices.Sorted(slices.Values(s.receipt.Textures)))
	s.receipt.Warnings = slices.Compact(slices.Sorted(slices.Values(s.receipt.Warnings)))
	s.receipt.Number = s.Number
	s.noteHashes()
	slices.SortFunc(s.receipt.Files, func(a, b WrittenFile) int { return strings.Compare(a.Name, b.Name) })
	return new(s.receipt), nil
}

// abort undoes the transaction, and adds the outcome to the error that stopped it.
func (s *Save) abort(cause error) (undone bool, err error) {
	if err := s.tx.Abort(); err != nil {
		return false, fmt.Errorf("%w. Undoing the save failed too (%w); do not start the game until Texsmith has opened it again", cause, err)
	}
	return true, fmt.Errorf("%w. No file was changed", cause)
}

// acceptOwnRenames accepts the stamps of files that a failed commit moved aside and back, so that Confirm does not refuse them.
func (s *Save) acceptOwnRenames() {
	for name := range s.jobs {
		if file, err := disk.StatIn(s.files.FS, name); err == nil {
			s.store.accept(map[string]disk.Stamp{name: file.Stamp})
		}
	}
}

// noteHashes caches the hashes and scans of the written files, so that the next scan need not read them.
func (s *Save) noteHashes() {
	for _, written := range s.receipt.Files {
		record := s.record(written.Name)
		if file, err := disk.StatIn(s.files.FS, written.Name); err == nil && file.Stamp.Size == record.Size && file.Stamp.Modified == record.Modified {
			s.store.Hashes.Note(file, record.Written)
		}
	}
	recorded := map[string]bool{}
	for _, record := range s.Ledger.Files {
		recorded[record.Written], recorded[record.Original] = true, true
	}
	s.store.Scans.Flush(recorded)
}

// Replacement is new content for the copies of one texture.
type Replacement struct {
	ID, Key string
	Game    game.Game
	Copies  []game.Copy
	// Bytes is the size of one copy afterwards, before any compression.
	Bytes int
	// Pixels is nil for a restore, which copies the texture's entries from the backup.
	Pixels *payload.Spooled
}

// Changes returns the new entries for copy c. originals are the game's original files, and original is the one that holds c.
func (r *Replacement) Changes(originals game.Files, original *archive.Node, c game.Copy) ([]archive.Change, error) {
	if r.Pixels != nil && r.Pixels.IsJPEG {
		return []archive.Change{{Path: c.Path, Data: r.Pixels.Data}}, nil
	}
	if r.Pixels != nil {
		s, err := r.Pixels.Surface()
		if err != nil {
			return nil, err
		}
		return r.Game.Patch(originals, c, s)
	}
	changes := make([]archive.Change, len(c.Parts))
	for i, part := range c.Parts {
		leaf, err := original.At(part)
		if err != nil {
			return nil, err
		}
		changes[i] = archive.Change{Path: part, Data: leaf.Data}
	}
	return changes, nil
}

// readBack checks that a copy in the newly written files loads as the pixels that were asked for.
func (r *Replacement) readBack(written game.Files, c game.Copy) error {
	if r.Pixels == nil || r.Pixels.IsJPEG {
		return nil // the entries are the original's own bytes, or the very file that the pixels were decoded from
	}
	want, wantErr := r.Pixels.Surface()
	got, gotErr := r.Game.Load(written, c)
	if err := errors.Join(wantErr, gotErr); err != nil {
		return fmt.Errorf("%s: %s: %w", c.File, r.ID, err)
	}
	if !want.EndsWith(got) {
		return fmt.Errorf("%s: %s does not read back as it was written; please report this", c.File, r.ID)
	}
	return nil
}

// picture returns the short hash that the ledger records for the new pixels. It is empty for a restore.
func (r *Replacement) picture() string {
	if r.Pixels == nil {
		return ""
	}
	return ledger.PictureOf(r.Pixels.Hash)
}
