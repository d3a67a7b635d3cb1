package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source"
)

// nested is a .texsmith below the one that owns its files. It is read as a part of that, until a save takes it over.
type nested struct {
	dir string
	// offset is added to the numbers of its saves.
	offset int
}

// Nested names the folders of such ledgers, from the home.
func (s *State) Nested() (dirs []string) {
	for _, n := range s.nested {
		dirs = append(dirs, n.dir)
	}
	return dirs
}

// Takeover returns how the nested ledgers' files come into the home's: where each file to be written there is now, and the saves
// whose records are to be written.
func (s *State) Takeover() (moves map[string]string, saves []Entry) {
	first, _ := slices.BinarySearchFunc(s.Saves, s.nested[0].offset+1, func(e Entry, number int) int { return e.Number - number })
	return s.moved, s.Saves[first:]
}

// Redundant names the nested ledgers' other files that a takeover removes: their records, and what the home has already.
func (s *State) Redundant() []string { return s.redundant }

// absorbNested adds the ledgers between the home and the source's root, and those below the root.
func (s *State) absorbNested(list *source.Listing) error {
	dirs := below(s.Home.Way, list.Ledgers)
	for dir := s.Home.Way; dir != "" && dir != "."; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	slices.Sort(dirs)
	for _, dir := range dirs {
		if !disk.Exists(s.Home.Path(path.Join(dir, Name))) && !disk.Exists(s.Home.Path(path.Join(dir, Journal))) {
			continue
		}
		inner, err := Load(disk.Folder(s.Home.Path(dir)))
		if err == nil {
			err = s.absorb(dir, inner)
		}
		if err != nil {
			return fmt.Errorf("in %s: %w", dir, err)
		}
	}
	return nil
}

func (s *State) absorb(dir string, inner *Ledger) error {
	s.nested = append(s.nested, nested{dir, s.LastSave})
	s.redundant = append(s.redundant, path.Join(dir, Name))
	for _, entry := range inner.Saves {
		s.redundant = append(s.redundant, path.Join(dir, SaveName(entry.Number)))
		entry.Number += s.LastSave
		for i := range entry.Turns {
			entry.Turns[i] += s.LastSave
		}
		s.Saves = append(s.Saves, entry)
	}
	s.Subfolders, s.LastSave, s.Stacks = true, s.LastSave+inner.LastSave, append(s.Stacks, stacksBelow(dir, inner.Stacks)...)
	for _, mod := range inner.Mods {
		if !slices.ContainsFunc(s.Mods, func(other Mod) bool { return other.Name == mod.Name }) {
			s.Mods = append(s.Mods, mod)
		}
	}
	ours, oursErr := s.Kept(Superseded)
	theirs, theirsErr := filesBelow(s.Home.FS, path.Join(dir, Superseded))
	pictures, picturesErr := filesBelow(s.Home.FS, path.Join(dir, Pictures))
	outerOld, innerOld := map[string][]backup{}, map[string][]backup{}
	for name, info := range ours {
		_, file := SplitSuperseded(name)
		outerOld[file] = append(outerOld[file], backup{at: s.Locate(name), since: info.ModTime()})
	}
	for name, info := range theirs {
		hash, file := SplitSuperseded(strings.TrimPrefix(name, dir+"/"))
		file = path.Join(dir, file)
		s.moved[path.Join(Superseded, hash, file)], innerOld[file] = name, append(innerOld[file], backup{at: name, since: info.ModTime()})
	}
	for name := range pictures {
		s.moved[strings.TrimPrefix(name, dir+"/")], s.redundant = name, append(s.redundant, name)
	}
	spelt := map[string]string{}
	for name := range s.Files {
		spelt[strings.ToLower(name)] = name
	}
	for own, record := range inner.Files {
		name := path.Join(dir, own)
		if other := spelt[strings.ToLower(name)]; s.Files[name] == nil && other != "" && disk.Same(s.Home.Path(name), s.Home.Path(other)) {
			name = other
		}
		record.Twins = below(dir, record.Twins)
		if whole, is := record.Places[""]; is {
			whole.Root = path.Join(dir, whole.Root)
			record.Places[""] = whole
		}
		s.merge(name, claim{s.Files[name], s.Locate(Originals + "/" + name), outerOld[name]}, claim{record, path.Join(dir, Originals, own), innerOld[name]})
	}
	return errors.Join(oursErr, theirsErr, picturesErr)
}

// claim is what one ledger has of a file: its record, which may be nil, where its original lies, and the earlier ones that it has put aside.
type claim struct {
	*File
	at    string
	older []backup
}

type backup struct {
	at    string
	since time.Time
}

// merge makes one record of two ledgers' for a file. Each took the other's edits for the game's own, so the
// oldest backup is the true original. Any other backup is kept as superseded.
func (s *State) merge(name string, outer, inner claim) {
	first, last := outer, inner
	if outer.File != nil && outer.cameAfter(inner.File) {
		first, last = inner, outer
	}
	merged := *last.File
	merged.Places = maps.Clone(last.Places)
	at := last.at
	follows := first.File != nil && first.Original != "" && first.Written == cmp.Or(last.Original, last.Written)
	if follows {
		merged.Original, merged.Link, at = first.Original, first.Link, first.at
		merged.addPlaces(first.Places)
	}
	// A ledger put its backup aside, as after an update, once the other had written the file. Only a whole picture
	// can go back to such a backup, since the places in an archive may have moved.
	if _, whole := merged.Places[""]; whole && (follows && len(last.older) > 0 || first.File == nil && len(first.older) > 0) {
		oldest := slices.MinFunc(slices.Concat(outer.older, inner.older), func(a, b backup) int { return a.since.Compare(b.since) })
		if _, hash, err := disk.HashIn(context.Background(), s.Home.FS, oldest.at); err == nil {
			merged.Original, at, merged.Places[""] = hash, oldest.at, Place{Edited: hash != merged.Written}
		}
	}
	for _, each := range []claim{first, last} {
		if each.File != nil && each.Original != "" && each.at != at && disk.Exists(s.Home.Path(each.at)) {
			s.moved[SupersededName(name, each.Original)] = each.at
		}
	}
	own := Originals + "/" + name
	delete(s.moved, own)
	if s.Files[name] = &merged; merged.Original == "" || at == own || !disk.Exists(s.Home.Path(at)) {
		return
	}
	if s.moved[own] = at; outer.File == nil || outer.Original == "" {
		// A backup that has lost its record is still someone's only copy.
		if _, hash, err := disk.HashIn(context.Background(), s.Home.FS, own); err == nil {
			s.moved[SupersededName(name, hash)] = own
		}
	}
}

// cameAfter reports whether this record is of a later write than another of the same file.
func (f *File) cameAfter(other *File) bool {
	follows, leads := cmp.Or(f.Original, f.Written) == other.Written, cmp.Or(other.Original, other.Written) == f.Written
	switch {
	case follows != leads:
		return follows
	case f.Written == other.Written:
		return f.Original == "" // that one has been restored, to the other's edit
	}
	return f.Modified > other.Modified
}

// addPlaces takes in those of the record whose edits this one took for the original.
func (f *File) addPlaces(earlier map[string]Place) {
	if f.Places == nil {
		f.Places = map[string]Place{}
	}
	for at, place := range earlier {
		if later := f.Places[at]; later.Edited {
			place.Edited, place.Picture, place.Kept = true, later.Picture, later.Kept
		}
		f.Places[at] = place
	}
}

// SplitSuperseded is the reverse of SupersededName.
func SplitSuperseded(name string) (hash, file string) {
	hash, file, _ = strings.Cut(strings.TrimPrefix(name, Superseded+"/"), "/")
	return hash, file
}

// Locate returns where a file of .texsmith lies now, which is in a nested one until that is taken over.
func (s *State) Locate(name string) string { return cmp.Or(s.moved[name], name) }

// Kept lists the files in Originals, Superseded or Pictures.
func (s *State) Kept(folder string) (map[string]fs.FileInfo, error) {
	files, err := filesBelow(s.Home.FS, folder)
	for name, at := range s.moved {
		if info, err := fs.Stat(s.Home.FS, at); err == nil && strings.HasPrefix(name, folder+"/") {
			files[name] = info
		}
	}
	return files, err
}

// filesBelow leaves out the files of a save that is under way.
func filesBelow(dir fs.FS, folder string) (map[string]fs.FileInfo, error) {
	files := map[string]fs.FileInfo{}
	err := fs.WalkDir(dir, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !txn.IsTemporary(name) {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				files[name] = info
			}
		}
		if disk.Absent(err) {
			return nil
		}
		return err
	})
	return files, err
}
