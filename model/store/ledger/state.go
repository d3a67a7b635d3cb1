package ledger

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
)

// Standing is how a file relates to the ledger's record of it.
type Standing uint8

// The standings.
const (
	Unrecorded Standing = iota
	Ours                // as Texsmith left it
	Reverted            // put back to its original by another program
	Replaced            // replaced by another program, such as a game update
	Absent              // missing now, but may come back
)

// Standing returns the standing of a file whose content has the given hash.
func (f *File) Standing(hash string) Standing {
	switch {
	case hash == f.Written:
		return Ours
	case hash == f.Original && hash != "":
		return Reverted
	}
	return Replaced
}

// State is a ledger together with the standings of one listing's files. It is immutable.
// Its methods take file names relative to the listing's root, which may be below the ledger's home.
type State struct {
	*Ledger
	Home Home
	// Standings has every recorded file that the source includes, even if it is missing.
	Standings map[string]Standing
	// Fault says why the ledger could not be read. Ledger is then empty.
	Fault string

	list *source.Listing
	// storedAs maps each name in Standings to its name in the ledger.
	storedAs  map[string]string
	nested    []nested
	moved     map[string]string // see Takeover
	redundant []string

	saves      sync.Map // caches ReadSave, by number
	turnable   sync.Once
	undo, redo *Entry
}

// Empty returns the state of a game that was never edited.
func Empty(list *source.Listing) *State {
	return &State{
		Ledger: New(), Home: Home{list.Root, list.FS, ""}, Standings: map[string]Standing{},
		list: list, storedAs: map[string]string{}, moved: map[string]string{},
	}
}

// Read loads the ledger that owns a listing's files, and hashes the recorded files to find their standings.
func Read(ctx context.Context, list *source.Listing, hashes cache.Hashes) (*State, error) {
	s, home := Empty(list), HomeOf(list.Source)
	book, err := Load(home.FS)
	if s.Home = home; err == nil {
		s.Ledger = book
		err = s.absorbNested(list)
	}
	if err != nil {
		s = Empty(list)
		s.Home, s.Fault = home, fmt.Sprintf("the record of backups cannot be read, and a save could harm them (%v)", err)
		return s, nil
	}
	for _, stored := range slices.Sorted(maps.Keys(s.Files)) {
		// Release 1.0.0 may have recorded a file under two spellings. Prefer the record with a backup, and then the current spelling.
		name, included := s.Local(stored)
		record, other := s.Files[stored], s.Record(name)
		if included && (other == nil || other.Original == "" && record.Original != "" ||
			(other.Original == "") == (record.Original == "") && stored == s.FromHome(name)) {
			s.storedAs[name] = stored
		}
	}
	names := slices.Collect(maps.Keys(s.storedAs))
	standings := make([]Standing, len(names))
	err = parallel.For(ctx, len(names), func(i int) error {
		if standings[i] = Absent; list.Has(names[i]) {
			standings[i] = s.Record(names[i]).judge(ctx, list.File(names[i]), hashes)
		}
		return ctx.Err()
	})
	for i, name := range names {
		s.Standings[name] = standings[i]
	}
	return s, err
}

// Same reports whether nothing has changed between two states.
func (s *State) Same(other *State) bool {
	return s.Fault == other.Fault && s.Home.Dir == other.Home.Dir && s.Equal(other.Ledger) &&
		maps.Equal(s.Standings, other.Standings) && slices.Equal(s.nested, other.nested)
}

// Whole reports whether the source includes every file that the ledger may have.
func (s *State) Whole() bool { return s.Home.Way == "" && s.list.WholeFolder() }

// FromHome returns a file's path relative to the ledger's home.
func (s *State) FromHome(name string) string { return path.Join(s.Home.Way, name) }

// StoredName returns the name that a file is, or will be, recorded under. A record keeps its first letter case.
func (s *State) StoredName(name string) string { return cmp.Or(s.storedAs[name], s.FromHome(name)) }

// Local is the reverse of StoredName, and reports whether the source includes that file.
func (s *State) Local(stored string) (name string, included bool) {
	name, below := s.Home.fromRoot(stored)
	if !below || !filepath.IsLocal(stored) || !s.list.Includes(name) {
		return "", false
	}
	spelt, listed := s.list.Spelling(name)
	if !listed || spelt == name {
		return name, true
	}
	if record := s.Files[stored]; record != nil && slices.Contains(record.Twins, s.FromHome(spelt)) || s.Home.apart(stored, s.FromHome(spelt)) {
		return name, !s.list.Single()
	}
	return spelt, true
}

// LocalRef translates a stored reference to this source's root. included is false if all its files are outside the source.
func (s *State) LocalRef(ref Ref) (local Ref, included bool) {
	local = ref
	local.Files, local.Root = nil, s.Home.Way
	for _, stored := range ref.Files {
		if name, included := s.Local(stored); included {
			local.Files = append(local.Files, name)
		}
	}
	if own := path.Join(ref.Root, ref.Name); ref.Root != s.Home.Way && slices.Contains(ref.Files, own) {
		// A picture file's name and key depend on which folder was opened.
		if name, included := s.Local(own); included {
			local.ID, local.Name, local.Key, local.Namesakes = name, name, "", nil
		}
	}
	return local, len(local.Files) > 0 || len(ref.Files) == 0
}

// Record returns the ledger's record of a file, or nil.
func (s *State) Record(name string) *File { return s.Files[s.storedAs[name]] }

// OriginalName returns the path for a file's backup, relative to the home.
func (s *State) OriginalName(name string) string { return Originals + "/" + s.StoredName(name) }

// Backup returns a file's backup, with its current stamp.
func (s *State) Backup(name string) (disk.File, error) {
	return disk.StatIn(s.Home.FS, s.Locate(s.OriginalName(name)))
}

// BackedUp reports whether a file is as a save left it, and has a backup on record.
func (s *State) BackedUp(name string) bool {
	return s.Standings[name] == Ours && s.Record(name).Original != ""
}

// Superseded reports whether another program has replaced a file since it was backed up.
func (s *State) Superseded(name string) bool {
	return s.Standings[name] == Replaced && s.Record(name).Original != ""
}

// Away reports whether an edited file is currently missing.
func (s *State) Away(name string) bool {
	return s.Standings[name] == Absent && s.Record(name).Original != ""
}

// Place returns the record of a copy that was ever replaced, provided that its file is still as a save left it.
func (s *State) Place(stored game.Copy) (Place, bool) {
	if s.Standings[stored.File] != Ours {
		return Place{}, false
	}
	record, ok := s.Record(stored.File).Places[stored.Path.String()]
	return record, ok
}

func (f *File) judge(ctx context.Context, file disk.File, hashes cache.Hashes) Standing {
	hash, err := hashes.Of(ctx, file)
	if err != nil && file.Stamp.Size == f.Size && file.Stamp.Modified == f.Modified {
		return Ours // the file may be locked; a save will hash it again
	}
	return f.Standing(hash)
}

// LostBackup returns the error for a missing or damaged backup. Saving anyway would mistake the edited file for the original.
func LostBackup(name string) error {
	return fmt.Errorf("the backup of %s is missing or damaged; get that file from the game's store or disc again, "+
		"or drop the backups to go on from the game as it is", name)
}

// UpdatedText returns the message that tells the user about a superseded backup.
func UpdatedText(name string) string {
	return name + " has been replaced since Texsmith wrote it, probably by a game update. " +
		"Its backup is from the older game, and is not put over it."
}
