package mods

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/catalog"
)

// An override zip is for games that, like Quake III, load a file from the last zip that has it.

// member is an edited copy that goes into an override zip.
type member struct {
	texture *catalog.Texture
	stored  game.Copy
}

func (m member) inZip() bool { return m.stored.Overridable && len(m.stored.Path) > 0 }

// addMembers adds one file for each name that a game would ask for, and notes what the zip is up against.
func (mod *FileMod) addMembers(ctx context.Context, own ownFiles, members []member) error {
	if len(members) == 0 {
		return nil
	}
	zip := members[slices.IndexFunc(members, member.inZip)].stored.File
	if filetype.IsZip(zip) {
		mod.Extension = strings.ToLower(path.Ext(zip))
	}
	dir := path.Dir(zip)
	byName := mod.lastOfEachName(members, dir)
	for _, key := range slices.Sorted(maps.Keys(byName)) {
		m := byName[key]
		name := catalog.NameInPack(m.stored, dir)
		if err := mod.addMember(ctx, own, m, name); err != nil {
			return err
		}
		for _, hider := range own.Hiders(m.texture) {
			_, included := byName[strings.ToLower(catalog.NameInPack(hider.Loaded, dir))]
			if hider.Why == catalog.IsLoose || hider.Why == catalog.ExtensionFirst && !included {
				mod.Warnings = append(mod.Warnings, name+": "+hider.Warning())
			}
		}
		mod.noteContested(own.Catalog, m.texture, dir)
	}
	return mod.notePacks(own.Catalog, dir)
}

// lastOfEachName returns the members by their lower-case names in a zip in dir.
func (mod *FileMod) lastOfEachName(members []member, dir string) map[string]member {
	byName := map[string]member{}
	for _, m := range members {
		name := catalog.NameInPack(m.stored, dir)
		other, taken := byName[strings.ToLower(name)]
		if taken && other.texture != m.texture {
			warning := fmt.Sprintf("Several edited textures are named %s. The mod has the one that a game loads last.", name)
			if !slices.Contains(mod.Warnings, warning) {
				mod.Warnings = append(mod.Warnings, warning)
			}
		}
		if !taken || catalog.ByLastCopy(m.texture, other.texture) > 0 {
			byName[strings.ToLower(name)] = m
		}
	}
	return byName
}

func (mod *FileMod) addMember(ctx context.Context, own ownFiles, m member, name string) error {
	stored := m.stored
	if _, err := filepath.Localize(name); err != nil || human.Text(name) != name {
		return fmt.Errorf("%s has a member named %q, which cannot be a file of a mod", stored.File, name)
	}
	if !m.inZip() {
		data, err := own.file(ctx, stored.File)
		mod.add(name, data)
		return err
	}
	file, err := own.Listing().Present(m.texture.Game)(stored.File)
	if err != nil {
		return err
	}
	if file.Err != nil {
		return file.Fault(file.Err)
	}
	changes, err := own.changes(ctx, m.texture, stored.File)
	if err != nil {
		return err
	}
	added := ModFile{Name: name, Size: file.Entries()[stored.Path[0]].Size}
	added.open = func() (archive.Blob, error) { return own.EntryBytes(stored.File, stored.Path) }
	if len(changes) > 0 {
		added.Size, added.open = changes[0].Data.Size(), func() (archive.Blob, error) { return changes[0].Data, nil }
	}
	if zip, keeps := file.Container.(archive.NameKeeper); keeps {
		added.stored = zip.StoredName(stored.Path[0])
	}
	mod.Files = append(mod.Files, added)
	return nil
}

// noteContested notes the packs that have a picture of t's name and extension, in dir or beside one of t's own.
func (mod *FileMod) noteContested(c *catalog.Catalog, t *catalog.Texture, dir string) {
	for _, rival := range append(c.Rivals(t), t) {
		for _, stored := range rival.Copies {
			pack := catalog.PackOf(stored)
			if pack == "" || !strings.EqualFold(path.Ext(rival.Name), path.Ext(t.Name)) || rival != t && path.Dir(pack) != dir {
				continue
			}
			if !slices.Contains(mod.contested, path.Base(pack)) {
				mod.contested = append(mod.contested, path.Base(pack))
			}
		}
	}
}

// notePacks notes the packs in dir, with or without pictures. It reads the folder, since a game that was opened by one of its zips
// lists no other folders.
func (mod *FileMod) notePacks(c *catalog.Catalog, dir string) error {
	entries, err := fs.ReadDir(c.Listing().FS, dir)
	mod.packs = slices.Clone(mod.contested)
	for _, entry := range entries {
		name := entry.Name()
		if catalog.IsPackFolder(name) || strings.EqualFold(path.Ext(name), mod.Extension) && c.Listing().Has(path.Join(dir, name)) {
			mod.packs = append(mod.packs, name)
		}
	}
	return err
}

func (mod *FileMod) overrideLayout() game.Layout {
	return game.Layout{
		Install: "Put the zip beside the game's own. It needs their extension and a name that loads after theirs, such as " +
			mod.ZipName("mod") + ".",
		Remove: "Delete it again.",
	}
}

// ZipName returns the file name for the zip of a mod. An override zip gets a prefix, if it needs one to load after the game's packs
// and after most that a player may have added.
func (mod *FileMod) ZipName(name string) string {
	const usualPrefix, longestName = "zzz-", 255
	file := name + mod.Extension
	// A pack of the very name is an earlier export, which this one replaces.
	isLast := func(file string) bool {
		return catalog.ComparePacks(file, usualPrefix) > 0 &&
			!slices.ContainsFunc(mod.packs, func(pack string) bool { return catalog.ComparePacks(file, pack) < 0 })
	}
	if !mod.Overrides || isLast(file) {
		return file
	}
	// Braces and the tilde follow the letters in either case. A leading tilde is the last resort, since it can mean a home folder.
	bare, prefixes := strings.TrimPrefix(file, usualPrefix), []string{usualPrefix, "z~", "z~~", "{z}", "{z~}"}
	for tildes := 1; tildes+len(bare) <= longestName; tildes++ {
		prefixes = append(prefixes, strings.Repeat("~", tildes))
	}
	return prefixes[max(0, slices.IndexFunc(prefixes, func(prefix string) bool { return isLast(prefix + bare) }))] + bare
}

// NameDoubt says why an override zip would not show in the game under some name.
type NameDoubt struct {
	Text string
	// Better is a path in the same folder, with a name that loads last.
	Better string
}

// DoubtName returns nil unless file is an override zip whose name would keep one of its pictures from showing.
func (mod *FileMod) DoubtName(file string) *NameDoubt {
	if !mod.Overrides || !filetype.IsZip(file) {
		return nil
	}
	name, extension := filepath.Base(file), filepath.Ext(file)
	better := mod.ZipName(strings.TrimSuffix(name, extension))
	doubt := &NameDoubt{Better: filepath.Join(filepath.Dir(file), better)}
	switch last := slices.MaxFunc(mod.contested, catalog.ComparePacks); {
	case strings.EqualFold(name, better):
		return nil
	case !strings.EqualFold(extension, mod.Extension) && mod.Extension != ".zip":
		doubt.Text = fmt.Sprintf("The game does not load %s, since its zips end in %s.", name, mod.Extension)
	case catalog.ComparePacks(name, last) <= 0:
		doubt.Text = fmt.Sprintf("%s does not load after %s, whose pictures the game would show instead.", name, human.Text(last))
	default:
		return nil
	}
	return doubt
}
