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

// nested is a .texsmith below the home. It is read as part of the home's ledger until a save takes it over.
type nested struct {
	dir string
	// offset is added to the numbers of its saves.
	offset int
}

// Nested returns the folders that have a nested ledger, relative to the home.
func (s *State) Nested() (dirs []string) {
	for _, n := range s.nested {
		dirs = append(dirs, n.dir)
	}
	return dirs
}

// Takeover returns what merging the nested ledgers must write into the home. moves maps each new file to where
// its content is now, and saves are the saves whose records must be written.
func (s *State) Takeover() (moves map[string]string, saves []Entry) {
	first, _ := slices.BinarySearchFunc(s.Saves, s.nested[0].offset+1, func(e Entry, number int) int { return e.Number - number })
	return s.moved, s.Saves[first:]
}

// Redundant returns the other files that a takeover removes: the nested ledgers' records, and their kept pictures.
func (s *State) Redundant() []string { return s.redundant }

// absorbNested merges in the ledgers between the home and the source's root, and the ledgers below the root.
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

// claim is one ledger's knowledge of a file: its record (possibly nil), the path of its backup, and its superseded backups.
type claim struct {
	*File
	at    string
	older []backup
}

type backup struct {
	at    string
	since time.Time
}

// merge combines two ledgers' records of one file. Each ledger mistook the other's edits for the game's own content,
// so the oldest backup is the true original. Any other backup is kept as superseded.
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
	// One ledger superseded its backup because the other's write looked like a game update. That backup can be reinstated
	// only for a file that is a single picture, since the entries of an archive may have moved.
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
		// A backup without a record may still be the user's only copy.
		if _, hash, err := disk.HashIn(context.Background(), s.Home.FS, own); err == nil {
			s.moved[SupersededName(name, hash)] = own
		}
	}
}

// cameAfter reports whether f records a later write than other, which is a record of the same file.
func (f *File) cameAfter(other *File) bool {
	follows, leads := cmp.Or(f.Original, f.Written) == other.Written, cmp.Or(other.Original, other.Written) == f.Written
	switch {
	case follows != leads:
		return follows
	case f.Written == other.Written:
		return f.Original == "" // f has been restored, and its "original" was other's edit
	}
	return f.Modified > other.Modified
}

// addPlaces merges in the places of an earlier record, whose edits f mistook for the original.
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

// Locate returns the current path of a file of .texsmith, which may be in a nested .texsmith until the takeover.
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

// filesBelow lists the files below a folder, except the temporary files of a save in progress.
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
