package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"texsmith/model/catalog"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// spare returns the size, by hash, of each kept picture that is in none of stacks, and so is neither in the game nor in a mod.
func spare(saved *ledger.State, stacks []ledger.Stack) (map[string]int64, error) {
	files, err := saved.Kept(ledger.Pictures)
	needed, sizes := ledger.PicturesIn(stacks), map[string]int64{}
	for name, info := range files {
		if hash := path.Base(name); !needed[hash] && (ledger.Picture{Hash: hash}).Name() == name {
			sizes[hash] = info.Size()
		}
	}
	return sizes, err
}

func total(sizes map[string]int64) (bytes int64) {
	for _, size := range sizes {
		bytes += size
	}
	return bytes
}

// trim expires the oldest spare pictures until the rest fit the limit. It always keeps the user's latest edit of each texture.
func (s *Save) trim() error {
	sizes, err := spare(s.saved, s.Ledger.Stacks)
	needed := ledger.PicturesIn(s.Ledger.Stacks)
	for hash, size := range s.NewPictures() {
		if !needed[hash] {
			sizes[hash] = size
		}
	}
	over := total(sizes) - s.limit
	if err != nil || over <= 0 {
		return err
	}
	lastUse, latest := map[string]int{}, map[[2]string]string{}
	for _, entry := range s.Ledger.Saves {
		record := s.Record
		if entry.Number <= s.saved.LastSave {
			if record, err = s.saved.ReadSave(entry.Number); err != nil {
				s.Warn("No old version was dropped: %v.", err)
				return nil
			}
		}
		for hash := range record.Pictures() {
			lastUse[hash] = entry.Number
		}
		noteOwnEdits(record, latest)
	}
	for _, hash := range latest {
		delete(sizes, hash)
	}
	for _, hash := range slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(lastUse[a]-lastUse[b], strings.Compare(a, b)) }) {
		if over > 0 {
			over, s.Expired = over-sizes[hash], append(s.Expired, hash)
		}
	}
	return nil
}

// noteOwnEdits updates latest from one save. latest maps a texture's id and key to the hash of the user's newest edit of it.
func noteOwnEdits(record *ledger.Save, latest map[[2]string]string) {
	note := func(ref ledger.Ref, p *ledger.Picture, isNew bool) {
		if texture := [2]string{ref.ID, ref.Key}; p != nil && p.From == "" && (isNew || latest[texture] == "") {
			latest[texture] = p.Hash
		}
	}
	for _, stack := range record.Before.Stacks {
		for _, layer := range slices.Backward(stack.Layers) {
			note(stack.Texture, &layer.Picture, false)
		}
	}
	for _, change := range record.Changes {
		note(change.Texture, change.Before, false)
		note(change.Texture, change.After, true)
	}
}

// Room is what dropping the source's history would free.
type Room struct {
	// Saves has the numbers of the saves that changed no file outside the source.
	Saves map[int]bool
	// Pictures has the hashes of the versions that no stack and no other save needs. Bytes is their total size.
	Pictures []string
	Bytes    int64
}

// RoomOf works out what dropping the history would free.
func RoomOf(saved *ledger.State) (Room, error) {
	sizes, err := spare(saved, saved.Stacks)
	room := Room{Saves: map[int]bool{}}
	for _, entry := range saved.Saves {
		if _, all := saved.Reaches(entry.Number); all {
			room.Saves[entry.Number] = true
		} else if record, err := saved.ReadSave(entry.Number); err == nil {
			for hash := range record.Pictures() {
				delete(sizes, hash)
			}
		}
	}
	room.Pictures, room.Bytes = slices.Sorted(maps.Keys(sizes)), total(sizes)
	return room, err
}

// Backups returns the disk space that a game's originals and history take.
func Backups(c *catalog.Catalog) (store.Backups, error) {
	backups, backupsErr := store.Measure(c.Ledger())
	room, roomErr := RoomOf(c.Ledger())
	backups.Saves, backups.HistoryBytes = len(room.Saves), room.Bytes
	return backups, cmp.Or(backupsErr, roomErr)
}
