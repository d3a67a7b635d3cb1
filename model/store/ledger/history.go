package ledger

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"
)

// Entry is the ledger's summary of one save. The details are in a separate file, which never changes.
type Entry struct {
	Number  int       `json:"number"`
	Time    time.Time `json:"time"`
	Summary string    `json:"summary"`
	// Turns has an element for each undo and redo of this save, alternately: the number of the newest save at that time.
	Turns []int `json:"turns,omitempty"`
}

func (e Entry) equal(other Entry) bool {
	return e.Number == other.Number && e.Time.Equal(other.Time) && e.Summary == other.Summary && slices.Equal(e.Turns, other.Turns)
}

// Undone reports whether the save is currently undone.
func (e Entry) Undone() bool { return len(e.Turns)%2 == 1 }

// StoodAt reports whether this save was in effect (made and not undone) just after the save with the given number.
func (e Entry) StoodAt(number int) bool {
	earlier, _ := slices.BinarySearch(e.Turns, number)
	return e.Number <= number && earlier%2 == 0
}

// SaveName returns the name of the file that records a save.
func SaveName(number int) string { return fmt.Sprintf("%s/%d.json", History, number) }

// Save is what one save did.
type Save struct {
	Changes []Change `json:"changes,omitempty"`
	// Before has the stacks that the save removed or replaced, and After the stacks that it put in their place.
	Before Side `json:"before,omitzero"`
	After  Side `json:"after,omitzero"`
}

// Side is the part of the ledger that a save changed, before or after it. Mods is empty on both sides if no mod changed.
type Side struct {
	Mods   []Mod   `json:"mods,omitempty"`
	Stacks []Stack `json:"stacks,omitempty"`
}

// Change is a new picture for a texture in some of its files. A nil picture is the game's original.
type Change struct {
	Texture Ref      `json:"texture"`
	Before  *Picture `json:"before,omitempty"`
	After   *Picture `json:"after,omitempty"`
}

// IsEmpty reports whether the save did nothing.
func (s *Save) IsEmpty() bool {
	return len(s.Changes)+len(s.Before.Stacks)+len(s.After.Stacks)+len(s.Before.Mods)+len(s.After.Mods) == 0
}

// Reversed returns the save that undoes s.
func (s *Save) Reversed() *Save {
	reversed := &Save{Before: s.After, After: s.Before}
	for _, change := range s.Changes {
		reversed.Changes = append(reversed.Changes, Change{change.Texture, change.After, change.Before})
	}
	return reversed
}

// Pictures returns the hashes of all the pictures that the save refers to.
func (s *Save) Pictures() map[string]bool {
	hashes := PicturesIn(slices.Concat(s.Before.Stacks, s.After.Stacks))
	for _, change := range s.Changes {
		for _, picture := range []*Picture{change.Before, change.After} {
			if picture != nil {
				hashes[picture.Hash] = true
			}
		}
	}
	return hashes
}

// Write writes the save as JSON.
func (s *Save) Write(w io.Writer) error { return json.NewEncoder(w).Encode(s) }

func parseSave(data []byte) (*Save, error) {
	s := new(Save)
	if err := json.Unmarshal(data, s); err != nil {
		return nil, err
	}
	for hash := range s.Pictures() {
		if !isHash(hash) {
			return nil, fmt.Errorf("%q is no picture's hash", hash)
		}
	}
	return s, checkStacks(slices.Concat(s.Before.Stacks, s.After.Stacks))
}

// ReadSave returns what one of the ledger's saves did. The result must not be changed.
func (s *State) ReadSave(number int) (*Save, error) {
	if known, ok := s.saves.Load(number); ok {
		return known.(*Save), nil
	}
	from := nested{}
	for _, n := range s.nested {
		if number > n.offset {
			from = n
		}
	}
	name := path.Join(from.dir, SaveName(number-from.offset))
	data, err := fs.ReadFile(s.Home.FS, name)
	if err != nil {
		return nil, fmt.Errorf("the record of save %d cannot be read: %w", number, err)
	}
	save, err := parseSave(data)
	if err != nil {
		return nil, fmt.Errorf("%s, the record of save %d, is damaged: %w", name, number, err)
	}
	if from.dir != "" {
		save.Before.Stacks, save.After.Stacks = stacksBelow(from.dir, save.Before.Stacks), stacksBelow(from.dir, save.After.Stacks)
		for i, change := range save.Changes {
			save.Changes[i].Texture = change.Texture.below(from.dir)
		}
	}
	s.saves.Store(number, save)
	return save, nil
}

// Reaches reports whether some, and whether all, of a save's changes are in files that the source includes.
// An unreadable save counts as all, so that trying to use it reports the error.
func (s *State) Reaches(number int) (some, all bool) {
	if s.Whole() {
		return true, true
	}
	save, err := s.ReadSave(number)
	if err != nil {
		return true, true
	}
	all = true
	look := func(ref Ref) {
		local, inside := s.LocalRef(ref)
		some, all = some || inside, all && inside && len(local.Files) == len(ref.Files)
	}
	for _, change := range save.Changes {
		look(change.Texture)
	}
	for _, stack := range slices.Concat(save.Before.Stacks, save.After.Stacks) {
		look(stack.Texture)
	}
	return some || all, all
}

// Turnable returns the next save to undo and the next to redo, or nil. A new save makes earlier undone saves impossible to redo.
func (s *State) Turnable() (undo, redo *Entry) {
	s.turnable.Do(func() {
		newest := 0
		for i := len(s.Saves) - 1; i >= 0 && s.undo == nil; i-- {
			entry := &s.Saves[i]
			if some, _ := s.Reaches(entry.Number); !some {
				continue
			}
			if newest = max(newest, entry.Number); !entry.Undone() {
				s.undo = entry
			} else if entry.Turns[len(entry.Turns)-1] >= newest {
				s.redo = entry
			}
		}
	})
	return s.undo, s.redo
}
