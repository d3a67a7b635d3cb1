package ledger

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
	"texsmith/model/internal/source"
)

// Standing is how a file relates to the ledger's record of it.
type Standing uint8

// The standings.
const (
	Unrecorded Standing = iota
	Ours                // as Texsmith left it
	Reverted            // put back to its original by another program
	Replaced            // replaced by another program, such as a game update
	Absent              // not there now, and perhaps back later
)

// Standing judges a file by its hash.
func (f *File) Standing(hash string) Standing {
	switch {
	case hash == f.Written:
		return Ours
	case hash == f.Original && hash != "":
		return Reverted
	}
	return Replaced
}

// State is a ledger, held against the files of one listing. It never changes.
type State struct {
	*Ledger
	Standings map[string]Standing
	// Fault says why the ledger could not be read this time. It is then empty.
	Fault string
}

// LoadFor is Load, with the files named in the letter case that a listing has.
func LoadFor(list *source.Listing) (*Ledger, error) {
	l, err := Load(list.FS)
	if err != nil {
		return nil, err
	}
	l.storedAs = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		spelt, _ := list.Spelling(name)
		// Release 1.0.0 may have recorded a file under both names.
		if other := l.Files[spelt]; spelt != name && (other == nil || other.Original == "" && l.Files[name].Original != "") {
			l.Files[spelt], l.storedAs[spelt] = l.Files[name], name
			delete(l.Files, name)
		}
	}
	return l, nil
}

// Read loads the ledger, and sees by their content which files are still as the saves left them.
func Read(ctx context.Context, list *source.Listing, hashes *index.Hashes) (*State, error) {
	book, err := LoadFor(list)
	if err != nil {
		return &State{Ledger: New(), Fault: fmt.Sprintf("the record of backups cannot be read, and a save could harm them (%v)", err)}, nil
	}
	defer hashes.Keep()
	names := slices.Collect(maps.Keys(book.Files))
	names = slices.DeleteFunc(names, func(name string) bool { return list.Single() && !list.Has(name) })
	standings := make([]Standing, len(names))
	err = parallel.For(ctx, len(names), func(i int) error {
		if standings[i] = Absent; list.Has(names[i]) {
			standings[i] = book.Files[names[i]].judge(ctx, list.File(names[i]), hashes)
		}
		return ctx.Err()
	})
	state := &State{Ledger: book, Standings: map[string]Standing{}}
	for i, name := range names {
		state.Standings[name] = standings[i]
	}
	return state, err
}

func (f *File) judge(ctx context.Context, file disk.File, hashes *index.Hashes) Standing {
	hash, err := hashes.Of(ctx, file)
	if err != nil && file.Stamp.Size == f.Size && file.Stamp.Modified == f.Modified {
		return Ours // it is locked, perhaps; a save will read it
	}
	return f.Standing(hash)
}

// FilesWith maps each key to the files in which a copy with it was ever replaced.
func (s *State) FilesWith() map[string][]string {
	files := map[string][]string{}
	for name, file := range s.Files {
		for _, place := range file.Places {
			files[place.Key] = append(files[place.Key], name)
		}
	}
	return files
}

// BackedUp reports whether a file is as a save left it, and has its original kept.
func (s *State) BackedUp(name string) bool {
	return s.Standings[name] == Ours && s.Files[name].Original != ""
}

// Superseded reports whether a file has a backup that is older than the file.
func (s *State) Superseded(name string) bool {
	return s.Standings[name] == Replaced && s.Files[name].Original != ""
}

// Place returns the record of a copy that was ever replaced.
func (s *State) Place(stored game.Copy) (Place, bool) {
	if s.Standings[stored.File] != Ours {
		return Place{}, false
	}
	record, ok := s.Files[stored.File].Places[stored.Path.String()]
	return record, ok
}

// LostBackup stops a save, which would otherwise take the edited file for the original.
func LostBackup(name string) error {
	return fmt.Errorf("the backup of %s is missing or damaged; get that file from the game's store or disc again, "+
		"or drop the backups to go on from the game as it is", name)
}

// UpdatedText tells the user of a superseded backup.
func UpdatedText(name string) string {
	return name + " has been replaced since Texsmith wrote it, probably by a game update. " +
		"Its backup is from the older game, and is not put over it."
}
