package mods

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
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
	// packs are the names of the packs that an override zip will lie beside. contested are those that have one of its pictures.
	packs, contested []string
}

// ModFile is one file of a FileMod.
type ModFile struct {
	Name string
	Size int64

	open func() (archive.Blob, error)
	// stored is the name as the game's zip has it, if the file is a member of one.
	stored archive.StoredName
}

// Layouts returns the folder layouts that a FileMod for this game can have, the default first.
func (m Mods) Layouts() []game.Layout {
	list := m.Listing()
	if list.Game == nil {
		return game.Base{}.Layouts("")
	}
	return list.Game.Layouts(filepath.ToSlash(list.Root))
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

// take returns the game files to include whole. If a zip's member is edited, it returns the members of an override zip instead.
func (mod *FileMod) take(c *catalog.Catalog, packing *Packing) (whole []string, members []member) {
	var edited []member
	for _, t := range packing.Textures {
		mod.Textures = append(mod.Textures, t.ID)
		for _, stored := range t.Copies {
			if record, _ := c.Ledger().Place(stored); record.Edited || packing.covered[t.ID].Hash != "" {
				edited = append(edited, member{texture: t, stored: stored})
			}
		}
	}
	mod.Overrides = slices.ContainsFunc(edited, member.inZip)
	for _, m := range edited {
		if mod.Overrides && m.stored.Overridable {
			members = append(members, m)
		} else {
			whole = append(whole, m.stored.File)
		}
	}
	mod.Warnings = packing.Warnings()
	return slices.Compact(slices.Sorted(slices.Values(whole))), members
}

func (mod *FileMod) add(name string, data archive.Blob) {
	mod.Files = append(mod.Files, ModFile{Name: name, Size: data.Size(), open: func() (archive.Blob, error) { return data, nil }})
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

func (mod *FileMod) complete(wholeFiles int) {
	if mod.Note = fmt.Sprintf("It holds %s of the game whole, and so more of the game than a .texmod, which has only the changed textures. "+
		"Copied by hand, it undoes any other mod of those files.", human.Count(wholeFiles, "file")); mod.Overrides {
		mod.Note, mod.layout = "It holds the changed pictures as whole files, and so may hold more of the game than a .texmod.", mod.overrideLayout()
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
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Now()}
		if f.stored.Bytes != "" { // a game compares the bytes
			header.Name, header.NonUTF8 = f.stored.Bytes, !f.stored.UTF8
		}
		packed, err := zipped.CreateHeader(header)
		if err == nil {
			err = f.writeTo(packed)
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
