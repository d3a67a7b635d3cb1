package mods

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/texmod"
	"texsmith/model/output"
)

// FileMod is the game's changed files, laid out for a player who copies them by hand.
type FileMod struct {
	// Files are sorted by Name, which is the path inside the mod.
	Files []ModFile
	// Bytes is their size before any compression.
	Bytes int64
	// Textures are the ids of the changed textures in them.
	Textures []string
	// Overrides is set if the files are members of the game's zips. The mod is then one more zip, placed beside the game's.
	Overrides bool
	// Extension is the usual extension for a zip of the files.
	Extension string
	// Note says what such a mod holds besides the changed textures, and Advice what a player does with it.
	Note, Advice string
	Warnings     []string

	gameTitle string
	layout    game.Layout
}

// ModFile is one file of a FileMod.
type ModFile struct {
	Name string
	Size int64

	open func() (archive.Blob, error)
}

// Layouts returns the folder layouts that a FileMod for this game can have, the default first.
func (m Mods) Layouts() []game.Layout {
	list := m.Listing()
	if list.Game == nil {
		return game.Base{}.Layouts("")
	}
	return list.Game.Layouts(filepath.ToSlash(list.Root))
}

// overrideLayout is for games that, like Quake III, load a file from the last zip that has it.
var overrideLayout = game.Layout{
	Install: "Put the zip beside the game's own, with their extension and under a name that sorts after theirs, such as zzz-mod.pk3.",
	Remove:  "Delete it again.",
}

// ChooseFiles lists the files of the edited textures in scope. An empty layoutName selects the default layout. Unless
// withMods is set, the files hold only the user's own edits.
func (m Mods) ChooseFiles(ctx context.Context, layoutName string, withMods bool) (*FileMod, error) {
	if err := m.Ready(); err != nil {
		return nil, err
	}
	c, layouts := m.Catalog, m.Layouts()
	chosen := slices.IndexFunc(layouts, func(l game.Layout) bool { return layoutName == "" || l.Name == layoutName })
	if chosen < 0 {
		return nil, fmt.Errorf("%s has no %s layout", c.Listing().Title(), layoutName)
	}
	mod := &FileMod{Extension: ".zip", gameTitle: c.Listing().Title(), layout: layouts[chosen]}
	edited := slices.DeleteFunc(slices.Clone(c.All()), func(t *catalog.Texture) bool { return !t.Modified || !slices.ContainsFunc(t.Files(), c.Shows) })
	if len(edited) == 0 {
		return nil, errors.New("no file differs from its original, so there is nothing to export")
	}
	packing := m.pack(edited, withMods)
	if len(packing.Textures) == 0 {
		return nil, ErrNoneOwn
	}
	own := ownFiles{m, withMods}
	whole, members := mod.take(c, packing)
	tables, err := c.Listing().TablesOf(whole)
	if err != nil {
		return nil, err
	}
	for _, name := range whole {
		data, err := own.file(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, as := range append(slices.Clone(c.Listing().LinksTo(name)), name) {
			mod.add(as, data)
		}
	}
	if err := errors.Join(mod.addTables(c, tables), mod.addMembers(ctx, own, members)); err != nil {
		return nil, err
	}
	mod.complete(len(whole))
	return mod, nil
}

// take returns the game files to include whole, and the zip members to include on their own, keyed by lower-case name.
func (mod *FileMod) take(c *catalog.Catalog, packing *Packing) (whole []string, members map[string]*catalog.Texture) {
	members = map[string]*catalog.Texture{}
	for _, t := range packing.Textures {
		mod.Textures = append(mod.Textures, t.ID)
		for _, stored := range t.Copies {
			record, _ := c.Ledger().Place(stored)
			name := strings.ToLower(stored.Name)
			switch other := members[name]; {
			case !record.Edited && packing.covered[t.ID].Hash == "":
			case !stored.Overridable || len(stored.Path) == 0:
				whole = append(whole, stored.File)
			case other == nil || other == t:
				members[name] = t
			default:
				members[name] = slices.MaxFunc([]*catalog.Texture{other, t}, catalog.ByLastCopy)
				mod.Warnings = append(mod.Warnings, fmt.Sprintf("Several edited textures are named %s. The mod has the one that a game loads last.", t.Name))
			}
		}
	}
	mod.Warnings = append(slices.Compact(mod.Warnings), packing.Warnings()...)
	return slices.Compact(slices.Sorted(slices.Values(whole))), members
}

func (mod *FileMod) add(name string, data archive.Blob) {
	mod.Files = append(mod.Files, ModFile{name, data.Size(), func() (archive.Blob, error) { return data, nil }})
}

// addTables adds the game's file tables, with the sizes of the mod's files and the original sizes of other edited files.
func (mod *FileMod) addTables(c *catalog.Catalog, tables []string) error {
	sizes := map[string]int64{}
	for name := range c.Ledger().Standings {
		if backup, err := c.Ledger().Backup(name); err == nil && c.Ledger().BackedUp(name) {
			sizes[name] = backup.Stamp.Size
		}
	}
	for _, f := range mod.Files {
		sizes[f.Name] = f.Size
	}
	corrected, err := c.Listing().ResizedTables(sizes)
	for _, name := range tables {
		file := c.Listing().File(name)
		data := archive.Section(file, file.Stamp.Size)
		if corrected[name] != nil {
			data = archive.Bytes(corrected[name])
		}
		mod.add(name, data)
	}
	return err
}

func (mod *FileMod) addMembers(ctx context.Context, own ownFiles, members map[string]*catalog.Texture) error {
	for _, key := range slices.Sorted(maps.Keys(members)) {
		t := members[key]
		inZips := slices.DeleteFunc(slices.Clone(t.Copies), func(stored game.Copy) bool { return len(stored.Path) == 0 })
		stored := inZips[max(0, slices.IndexFunc(inZips, func(stored game.Copy) bool {
			record, _ := own.Ledger().Place(stored)
			return record.Edited
		}))]
		if slices.ContainsFunc(mod.Files, func(f ModFile) bool { return strings.EqualFold(f.Name, stored.Name) }) {
			continue // a loose file has that name
		}
		if _, err := filepath.Localize(stored.Name); err != nil || human.Text(stored.Name) != stored.Name {
			return fmt.Errorf("%s has a member named %q, which cannot be a file of a mod", stored.File, stored.Name)
		}
		file, err := own.Listing().Present(t.Game)(stored.File)
		if err != nil {
			return err
		}
		if file.Err != nil {
			return file.Fault(file.Err)
		}
		if mod.Overrides = true; filetype.IsZip(stored.File) {
			mod.Extension = strings.ToLower(path.Ext(stored.File))
		}
		if changes, err := own.changes(ctx, t, stored.File); err != nil {
			return err
		} else if len(changes) > 0 {
			mod.add(stored.Name, changes[0].Data)
			continue
		}
		mod.Files = append(mod.Files, ModFile{stored.Name, file.Entries()[stored.Path[0]].Size, func() (archive.Blob, error) { return own.EntryBytes(stored.File, stored.Path) }})
	}
	return nil
}

func (mod *FileMod) complete(wholeFiles int) {
	if mod.Note = fmt.Sprintf("It holds %s of the game whole, and so more of the game than a .texmod, which has only the changed textures. "+
		"Copied by hand, it undoes any other mod of those files.", human.Count(wholeFiles, "file")); mod.Overrides {
		mod.Note, mod.layout = "It holds the changed pictures as whole files, and so may hold more of the game than a .texmod.", overrideLayout
	}
	if mod.Advice = mod.layout.Install; mod.layout.Caution != "" {
		mod.Warnings = append(mod.Warnings, mod.layout.Caution)
	}
	for i := range mod.Files {
		f := &mod.Files[i]
		f.Name, mod.Bytes = path.Join(mod.layout.Folder, f.Name), mod.Bytes+f.Size
	}
	slices.SortFunc(mod.Files, func(a, b ModFile) int { return strings.Compare(a.Name, b.Name) })
}

// readMe returns the text of the mod's README. It uses CRLF, which every editor can display.
func (mod *FileMod) readMe(name string) string {
	lines := []string{human.Text(name), "", "A texture mod for " + human.Text(mod.gameTitle) + ".", "", "To install it"}
	if !mod.Overrides {
		lines = append(lines, "First keep a copy of each file that is listed below. Any other mod of those files is lost.")
	}
	lines = append(lines, mod.layout.Install, "", "To remove it", mod.layout.Remove, "",
		"With Texsmith", "Drop this mod on its window. It then installs just the textures, beside other mods, and can take them out again.")
	if !mod.Overrides {
		lines = append(lines, "", "Files")
		for _, f := range mod.Files {
			lines = append(lines, f.Name)
		}
	}
	return strings.Join(lines, "\r\n") + "\r\n"
}

// contents returns the files plus README.txt. An override zip gets no README, since it would override the game's own.
func (mod *FileMod) contents(name string) []ModFile {
	all := FileMod{Files: slices.Clone(mod.Files)}
	if !mod.Overrides {
		all.add("README.txt", archive.Bytes([]byte(mod.readMe(name))))
	}
	return all.Files
}

func (f ModFile) writeTo(w io.Writer) error {
	data, err := f.open()
	if err == nil {
		_, err = data.WriteTo(w)
	}
	return err
}

// writeZip writes a mod to out as a zip. path gives the mod's name.
func writeZip(ctx context.Context, out io.Writer, mod *FileMod, path string) error {
	zipped, files := zip.NewWriter(out), mod.contents(nameOfModFile(path))
	zipped.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	advance := progress.Step(ctx, "Packing", len(files))
	for _, f := range files {
		member, err := zipped.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			err = f.writeTo(member)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		advance()
	}
	if mod.Overrides {
		if err := zipped.SetComment(mod.readMe(nameOfModFile(path))); err != nil {
			return err
		}
	}
	return zipped.Close()
}

// writeFolder writes a mod below dir. It overwrites nothing, since dir may be someone's game.
func writeFolder(ctx context.Context, mod *FileMod, dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files := mod.contents(filepath.Base(absolute))
	var tops []string
	for _, f := range files {
		top, _, _ := strings.Cut(f.Name, "/")
		tops = append(tops, top)
	}
	return disk.Fill(dir, slices.Compact(slices.Sorted(slices.Values(tops))), mod.Bytes, func(into disk.Folder) error {
		return progress.Each(ctx, "Writing", len(files), func(i int) error {
			return disk.WriteFile(into.Path(files[i].Name), func(w io.Writer) error { return files[i].writeTo(disk.Cancellable(ctx, w)) })
		})
	})
}

// Export writes a FileMod as a zip if path has a zip extension or is a pipe. Otherwise it writes into a folder, without
// overwriting anything. It returns the number of bytes written.
func (m Mods) Export(ctx context.Context, path string, mod *FileMod) (size int64, err error) {
	if extension := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".7z", ".rar", texmod.Extension}, extension) {
		return 0, fmt.Errorf("%s: the changed files go into a folder or a zip, not into a %s", path, extension)
	}
	if filetype.IsZip(path) || output.IsStream(path) {
		return m.Output.WriteFile(ctx, path, func(out io.Writer) error { return writeZip(ctx, out, mod, path) })
	}
	list := m.Listing()
	full, err := filepath.Abs(path)
	if err == nil && list.WholeFolder() && (disk.Within(list.Root, full) || disk.Within(list.ResolvedRoot(), disk.Resolved(full))) {
		return 0, fmt.Errorf("%s lies in the game, which would then have those files twice; choose another place", path)
	}
	if _, err := m.Output.Check(filepath.Join(path, "README.txt")); err != nil {
		return 0, err
	}
	return mod.Bytes, writeFolder(ctx, mod, path)
}
