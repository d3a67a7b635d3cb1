package model

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
	"texsmith/model/mods"
	"texsmith/model/store/ledger"
)

var stories = flag.Uint64("stories", 1, "how many seeds the random test takes")

// version is a picture in the stack that docs/mods.md describes. The user's own has no mod.
type version struct {
	mod     string
	picture *surface.Surface
}

// story is a game that is modded, updated and disturbed at random, with what it should then be.
type story struct {
	*testing.T
	*rand.Rand
	w *Workspace
	// stock is the game without our edits.
	stock *Workspace
	// Of these textures we change the first two. An update changes the third, in a file of theirs, and another tool the fourth.
	ids      [4]string
	mods     map[string]string
	pictures map[[2]string]*surface.Surface // by mod and id
	stacks   map[string][]version
	off      map[string]bool
	told     string

	// past has what each save that can be undone started from, and future what each that can be redone led to.
	past, future []moment
	// painted has every picture that was saved, by id.
	painted  map[string][][]byte
	exported string
	cacheDir string
	flaky    *flakyDisk
}

type moment struct {
	stacks map[string][]version
	off    map[string]bool
}

func (s *story) now() moment {
	m := moment{map[string][]version{}, maps.Clone(s.off)}
	for id, stack := range s.stacks {
		m.stacks[id] = slices.Clone(stack)
	}
	return m
}

// undoable notes where a step started from, if it makes a save.
func (s *story) undoable(do func(step int)) func(int) {
	return func(step int) {
		before, saves := s.now(), s.w.Catalog().Ledger().LastSave
		if do(step); s.w.Catalog().Ledger().LastSave > saves {
			s.past, s.future = append(s.past, before), nil
		}
	}
}

func (s *story) turn(from, to *[]moment, redo bool) {
	if last := len(*from) - 1; last >= 0 {
		s.tell("turn:", fmt.Sprint(redo))
		_, err := turn(s, s.w, redo)
		require.NoError(s, err, s.told)
		*to = append(*to, s.now())
		s.stacks, s.off, *from = (*from)[last].stacks, (*from)[last].off, (*from)[:last]
	}
}

func (s *story) undo(int) { s.turn(&s.past, &s.future, false) }
func (s *story) redo(int) { s.turn(&s.future, &s.past, true) }

// staleExport imports the folder that was exported some steps ago, and now and then exports it again.
func (s *story) staleExport(int) {
	s.tell("import")
	_, changed := importFolder(s, s.w, s.exported, importer.Encoding{})
	require.Empty(s, changed, s.told)
	if s.IntN(2) == 0 {
		s.export()
	}
}

func (s *story) export() {
	textures := []*catalog.Texture{find(s, s.w, s.ids[0]), find(s, s.w, s.ids[1]), find(s, s.w, s.ids[2])}
	require.Empty(s, must(s.w.Exporter.Folder(s.Context(), textures, s.exported, folder.ExportOptions{Extension: ".dds"})).Replaced)
}

// reopen goes on through another path into the game, with the same cache.
func (s *story) reopen(int) {
	file := s.path(find(s, s.stock, s.ids[s.IntN(2)]).Copies[0].File)
	opened := []string{file, filepath.Dir(file), s.w.Source.Root}[s.IntN(3)]
	s.tell("open:", filepath.Base(opened))
	s.w, s.flaky = openFlaky(s, opened, Options{CacheDir: s.cacheDir})
}

// readError has a file fail from some read on, while the game is scanned and searched.
func (s *story) readError(step int) {
	file := find(s, s.stock, s.ids[0]).Files()[s.IntN(2)]
	s.tell("fail:", file)
	check(s, os.Chtimes(s.path(file), time.Time{}, time.Now()))
	s.reopen(step)
	s.flaky.failFrom(file, s.Int64N(6), always)
	check(s, s.w.Scan(s.Context()))
	_, _ = s.w.Filters.Find(s.Context(), s.w.Catalog(), "has:alpha")
	s.reopen(step)
}

func TestRandomEditsModsAndUpdatesKeepStacksTableAndOriginals(t *testing.T) {
	others := map[string][2]string{"shred": {fence, "flash/menu/button"}, "reborn": {"cursor", "modes"}}
	eachSample(t, func(t *testing.T, sample, first, second string) {
		mods, pictures := map[string]string{}, map[[2]string]*surface.Surface{}
		for mod, ids := range map[string][]string{"A": {first}, "B": {first, second}, "C": {second}} {
			var theirs *Workspace
			mods[mod], theirs = author(t, sample, mod, int(mod[0]), ids...)
			for _, id := range ids {
				pictures[[2]string{mod, id}] = load(t, theirs, id)
			}
		}
		for seed := range *stories {
			s := &story{
				T: t, Rand: rand.New(rand.NewPCG(seed, 1)), w: openSample(t, sample), stock: openSample(t, sample),
				ids: [4]string{first, second, others[sample][0], others[sample][1]}, mods: mods, pictures: pictures, stacks: map[string][]version{}, off: map[string]bool{},
				painted: map[string][][]byte{}, exported: t.TempDir(), cacheDir: t.TempDir(),
			}
			s.w = openWith(t, s.w.Source.Opened, Options{CacheDir: s.cacheDir})
			s.export()
			steps := []func(step int){s.undo, s.undo, s.undo, s.redo, s.redo, s.staleExport, s.reopen, s.readError, s.update, s.otherTool, s.rename, s.absence}
			for _, saves := range []func(int){s.edit, s.edit, s.edit, s.restore, s.toggleMod, s.toggleMod, s.toggleMod, s.switchMod, s.switchMod, s.moveToTop} {
				steps = append(steps, s.undoable(saves))
			}
			for step := range 90 {
				steps[s.IntN(len(steps))](step)
				s.check()
			}
			must(s.w.RestoreAll(t.Context()))
			for name, content := range gameFiles(t, s.stock.Source.Root) {
				require.True(t, content == string(testkit.ReadFile(t, s.path(name))), "%s differs after%s", name, s.told)
			}
		}
	})
}

func (s *story) tell(step string, about ...string) { s.told += " " + step + strings.Join(about, ",") }

// path returns where a file is now, in whatever letter case.
func (s *story) path(name string) string {
	return pathIn(s.w, filename.Spelt(disk.Folder(s.w.Source.Root), name))
}

func (s *story) check() {
	check(s, s.w.Scan(s.Context()))
	for _, id := range s.ids {
		original := load(s, s.stock, id)
		want := append([]version{{"", original}}, s.stacks[id]...)
		require.True(s, load(s, s.w, id).Equal(want[1+s.top(id)].picture), "%s is wrong after%s", id, s.told)
		require.True(s, must(s.w.Catalog().Original(s.Context(), find(s, s.w, id))).Equal(original), "the original of %s is wrong after%s", id, s.told)
	}
	for id, all := range s.painted {
		kept := keptVersions(s, s.w, id)
		for _, data := range all {
			require.True(s, slices.ContainsFunc(kept, func(other []byte) bool { return bytes.Equal(data, other) }), "a version of %s is lost after%s", id, s.told)
		}
	}
	require.Len(s, find(s, s.w, s.ids[0]).Copies, len(find(s, s.stock, s.ids[0]).Copies), s.told)
	require.Empty(s, s.w.Catalog().LostEdits(), s.told)
	wantRightTable(s.T, s.w)
	files := map[string]string{}
	for name, content := range testkit.Snapshot(s, s.w.Source.Root) {
		files[strings.ToLower(name)] = content
	}
	for name, content := range gameFiles(s, s.stock.Source.Root) {
		kept := content == files[strings.ToLower(name)] || content == files[strings.ToLower(ledger.Originals+"/"+name)]
		require.True(s, kept || name == table, "%s is lost after%s", name, s.told)
	}
	for _, mod := range mods.Installed(s.w.Catalog()) {
		require.Zero(s, mod.Lost, s.told)
	}
}

func (s *story) edit(step int) {
	id := s.ids[s.IntN(2)]
	s.tell("edit:", id)
	if top := s.top(id); top >= 0 && s.stacks[id][top].mod == "" {
		s.stacks[id] = slices.Delete(s.stacks[id], top, top+1)
	}
	picture := paintAndSave(s, s.w, id, step)
	s.stacks[id], s.painted[id] = append(s.stacks[id], version{"", picture}), append(s.painted[id], picture.Data)
}

func (s *story) restore(int) {
	if id := s.ids[s.IntN(2)]; find(s, s.w, id).Modified {
		s.tell("restore:", id)
		restore(s.T, s.w, id)
		s.stacks[id] = slices.DeleteFunc(s.stacks[id], func(v version) bool { return !s.off[v.mod] })
	}
}

func (s *story) toggleMod(int) {
	mod, keep := string(rune('A'+s.IntN(3))), s.IntN(4) == 0
	if s.w.Catalog().Stacks().ModIndex(mod) >= 0 {
		s.tell("-", mod)
		delete(s.off, mod)
		must(s.w.RemoveMod(s.Context(), mod))
		for id := range s.stacks {
			s.stacks[id] = slices.DeleteFunc(s.stacks[id], func(v version) bool { return v.mod == mod })
		}
		return
	}
	s.tell("+", mod, fmt.Sprint(keep))
	plan := must(s.w.Mods().Read(s.Context(), s.mods[mod]))
	for i, row := range plan.Rows {
		at := len(s.stacks[row.ID])
		if plan.Rows[i].KeepPresent = keep; keep && s.top(row.ID) >= 0 {
			at = s.top(row.ID)
		}
		s.stacks[row.ID] = slices.Insert(s.stacks[row.ID], at, version{mod, s.pictures[[2]string{mod, row.ID}]})
	}
	must(s.w.InstallMod(s.Context(), plan))
}

// top returns which of a texture's versions shows, or -1.
func (s *story) top(id string) int {
	top := len(s.stacks[id]) - 1
	for top >= 0 && s.off[s.stacks[id][top].mod] {
		top--
	}
	return top
}

func (s *story) switchMod(int) {
	if mods := mods.Installed(s.w.Catalog()); len(mods) > 0 {
		change := ledger.ModChange{Name: mods[s.IntN(len(mods))].Name, Action: ledger.EnableMod}
		if s.off[change.Name] = !s.off[change.Name]; s.off[change.Name] {
			change.Action = ledger.DisableMod
		}
		s.tell("switch:", change.Name)
		must(s.w.ArrangeMods(s.Context(), change))
	}
}

func (s *story) moveToTop(int) {
	mods := mods.Installed(s.w.Catalog())
	if len(mods) == 0 {
		return
	}
	mod := mods[s.IntN(len(mods))].Name
	s.tell("top:", mod)
	must(s.w.ArrangeMods(s.Context(), ledger.ModChange{Name: mod, Action: ledger.MoveMod, To: len(mods)}))
	for _, stack := range s.stacks {
		at := slices.IndexFunc(stack, func(v version) bool { return v.mod == mod })
		for above := at + 1; at >= 0 && above < len(stack); above++ {
			if stack[above].mod != "" {
				stack[at], stack[above], at = stack[above], stack[at], above
			}
		}
	}
}

// changeStock gives a texture of the stock game a new size, and returns its file.
func (s *story) changeStock(id string, step int) (name string, data []byte) {
	resize(s.T, s.stock, id, step)
	save(s, s.stock)
	name = find(s, s.stock, id).Copies[0].File
	return name, testkit.ReadFile(s, pathIn(s.stock, name))
}

// update brings a new file and the stock table. The player then writes the mods and edits again.
func (s *story) update(step int) {
	s.tell("update")
	name, data := s.changeStock(s.ids[2], step)
	testkit.WriteFile(s, s.path(name), data)
	if listed, err := os.ReadFile(pathIn(s.stock, table)); err == nil {
		testkit.WriteFile(s, s.path(table), listed)
	}
	must(s.w.ReapplyMods(s.Context()))
	s.past, s.future = nil, nil
}

func (s *story) otherTool(step int) {
	s.tell("tool")
	name, data := s.changeStock(s.ids[3], step)
	swap(s.T, s.w, filename.Spelt(disk.Folder(s.w.Source.Root), name), data)
}

// rename changes the letter case of an edited file, or of its folder.
func (s *story) rename(int) {
	name := find(s, s.stock, s.ids[s.IntN(2)]).Copies[0].File
	if s.IntN(2) == 0 {
		name = path.Dir(name)
	}
	s.tell("rename:", name)
	dir, base := filepath.Split(s.path(name))
	other := strings.ToUpper(base)
	if other == base {
		other = strings.ToLower(base)
	}
	recase(s, dir+base, dir+other)
}

// absence restores the game while a folder is away, and again when it is back.
func (s *story) absence(int) {
	s.tell("absence")
	dir, away := s.path(path.Dir(find(s, s.stock, s.ids[1]).Copies[0].File)), filepath.Join(s.TempDir(), "away")
	check(s, os.Rename(dir, away))
	must(s.w.RestoreAll(s.Context()))
	wantRightTable(s.T, s.w)
	check(s, os.Rename(away, dir))
	must(s.w.RestoreAll(s.Context()))
	clear(s.stacks)
	clear(s.off)
	s.past, s.future = nil, nil
}
