package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/reborn"
	"texsmith/codec/game/shred"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/mods"
	"texsmith/model/source"
	"texsmith/model/store"
)

// toy is a game that a program might bring. Its files are rows of 2 × 2 RGBA pictures, and each field gives it a fault.
type toy struct {
	game.Base
	patchesWrongly, rebuildsWrongly bool
	auditErrors                     []error // also makes the type one that cannot be compared
}

const toyBytes = 16

var toyDesc = surface.Desc{Format: surface.RGBA, Width: 2, Height: 2, Depth: 1, Mips: 1}

func (toy) Key() string   { return "toy" }
func (toy) Title() string { return "Toy" }

func (toy) Claims(file string, _ int64, _ []byte, _ bool) bool {
	return strings.HasSuffix(file, ".toy")
}

func (g toy) Open(n *archive.Node) (archive.Container, error) {
	if n.Parent != nil {
		return nil, nil
	}
	return toyRow{n.Data, g.rebuildsWrongly}, nil
}

func (toy) Scan(_ context.Context, file *archive.Node) (copies []game.Copy, _ []game.Finding, _ error) {
	for i := range file.Entries() {
		name := fmt.Sprint("toy", i)
		copies = append(copies, game.Copy{Name: name, Key: name, Desc: toyDesc, File: file.File, Path: archive.Path{i}, Parts: []archive.Path{{i}}})
	}
	return copies, nil, nil
}

func (toy) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	return surface.Wrap(toyDesc, must(must(must(files(c.File)).At(c.Path)).Data.Bytes()))
}

func (toy) Fields(game.Files, game.Copy) ([]game.Field, error) { return nil, nil }

func (toy) Limits(files game.Files, copies []game.Copy) (game.Limits, error) {
	if len(must(files(copies[0].File)).Entries()) > 3 {
		return game.Limits{Present: toyDesc, ReadOnly: "its row is too long"}, nil
	}
	return game.Limits{Present: toyDesc, SameShape: "it is a toy"}, nil
}

func (g toy) Patch(_ game.Files, c game.Copy, s *surface.Surface) ([]archive.Change, error) {
	data := slices.Clone(s.Data)
	if g.patchesWrongly {
		data[0]++
	}
	return []archive.Change{{Path: c.Path, Data: archive.Bytes(data)}}, nil
}

func (g toy) Audit(context.Context, game.Files, *archive.Node, []game.Copy) ([]game.Finding, error) {
	return nil, errors.Join(g.auditErrors...)
}

type toyRow struct {
	data            archive.Blob
	rebuildsWrongly bool
}

func (toyRow) Kind() string { return "row" }

func (r toyRow) Entries() []archive.Entry {
	return slices.Repeat([]archive.Entry{{Size: toyBytes}}, int(r.data.Size()/toyBytes))
}

func (r toyRow) Open(i int) (archive.Blob, error) { return r.data.Slice(int64(i)*toyBytes, toyBytes) }

func (r toyRow) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	data := slices.Clone(must(r.data.Bytes()))
	for i, entry := range changed {
		copy(data[i*toyBytes:], must(entry.Bytes()))
	}
	if r.rebuildsWrongly {
		data[len(data)-1]++
	}
	_, err := w.Write(data)
	return err
}

var threeToys = bytes.Repeat([]byte{7}, 3*toyBytes)

func openToy(t *testing.T, g toy, cacheDir string) *Workspace {
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "a.toy"), threeToys)
	return openWith(t, dir, Options{Games: []game.Game{g}, CacheDir: cacheDir})
}

func TestAProgramBringsItsOwnGame(t *testing.T) {
	cache, mod := t.TempDir(), filepath.Join(t.TempDir(), "a.texmod")
	author, player := openToy(t, toy{}, cache), openToy(t, toy{}, cache)
	require.Empty(t, openWith(t, author.Source.Opened, Options{CacheDir: cache}).Catalog().Textures, "another list has another index")
	painted := paintAndSave(t, author, "toy1", 1)
	must(author.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
	install(t, player, mod)
	require.Equal(t, slices.Concat(threeToys[:toyBytes], painted.Data, threeToys[:toyBytes]), testkit.ReadFile(t, pathIn(player, "a.toy")))
	require.Empty(t, openWith(t, testkit.Sample("shred"), Options{Games: []game.Game{toy{}}}).Catalog().Textures)
}

func TestAFileThatDoesNotReadBackIsNotSaved(t *testing.T) {
	for want, g := range map[string]toy{
		"toy0 does not read back":         {patchesWrongly: true},
		"entry 2 changed, and was not to": {rebuildsWrongly: true},
	} {
		w := openToy(t, g, "")
		paint(t, w, "toy0", 1)
		_, err := w.Save(t.Context())
		wantError(t, err, want, "No file was changed")
		require.Equal(t, map[string]string{"a.toy": string(threeToys)}, gameFiles(t, w.Source.Opened))
	}
}

func TestAnEditIsCheckedAgainstTheFileAsItIsNow(t *testing.T) {
	w := openToy(t, toy{}, "")
	paint(t, w, "toy0", 1)
	testkit.WriteFile(t, pathIn(w, "a.toy"), slices.Concat(threeToys, threeToys))
	_, err := w.Save(t.Context())
	require.ErrorIs(t, err, store.ErrChanged)
	_, err = w.Save(t.Context())
	wantError(t, err, "its row is too long")
}

func TestVerifyReportsAnAuditThatFailed(t *testing.T) {
	report := must(openToy(t, toy{auditErrors: []error{errors.New("bad sector")}}, "").Verify(t.Context()))
	require.Equal(t, []game.Finding{{Severity: game.Damage, File: "a.toy", Text: "it could not be checked in full: bad sector"}}, report.Findings)
}

func TestAGameNeedNotBeOnDisk(t *testing.T) {
	for sample, g := range map[string]game.Game{"shred": shred.Game{}, "reborn": reborn.Game{}} {
		onDisk, files := openSample(t, sample), fstest.MapFS{}
		id := samples[sample][0]
		original, painted := load(t, onDisk, id), paintAndSave(t, onDisk, id, 1)
		for name, content := range testkit.Snapshot(t, onDisk.Source.Root) {
			files[name] = &fstest.MapFile{Data: []byte(content)}
		}
		w := join(&source.Source{FS: files, Root: "nowhere", Game: g, Games: source.Games{g}, ReadOnly: "it is in memory"}, Options{})
		require.Equal(t, must(onDisk.Verify(t.Context())), must(w.Verify(t.Context())))
		require.Equal(t, ids(onDisk.Catalog().Textures), ids(w.Catalog().Textures))
		require.True(t, painted.Equal(load(t, w, id)))
		require.True(t, original.Equal(must(w.Catalog().Original(t.Context(), find(t, w, id)))))
		paint(t, w, id, 2)
		_, err := w.Save(t.Context())
		wantError(t, err, "it is in memory")
	}
}
