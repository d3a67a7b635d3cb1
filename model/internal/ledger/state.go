package ledger

import (
	"context"
	"fmt"

	"texsmith/codec/game"
	"texsmith/model/internal/source"
)

// Standing is how a file relates to the ledger's record of it.
type Standing uint8

// The standings.
const (
	Unrecorded Standing = iota
	Ours                // as Texsmith left it
	Reverted            // put back to its original by another program
	Replaced            // replaced or removed by another program, such as a game update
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

// Read loads the ledger, and sees which files are still as the saves left them.
func Read(ctx context.Context, list *source.Listing) (*State, error) {
	book, err := Load(list.FS)
	if err != nil {
		return &State{Ledger: New(), Fault: fmt.Sprintf("the record of backups cannot be read, and a save could harm them (%v)", err)}, nil
	}
	standings := map[string]Standing{}
	for name, record := range book.Files {
		stamp, listed := list.Stamps[name]
		switch {
		case !listed && list.Single():
		case !listed:
			standings[name] = Replaced
		case stamp.Size == record.Size && stamp.Modified == record.Modified:
			standings[name] = Ours
		default:
			// A file that cannot be hashed counts as replaced, which leaves it alone.
			hash, _ := list.File(name).Hash(ctx)
			standings[name] = record.Standing(hash)
		}
	}
	return &State{Ledger: book, Standings: standings}, ctx.Err()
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
	return name + " has been replaced or removed since Texsmith wrote it, probably by a game update. " +
		"Its backup is from the older game, and is not put over it."
}
