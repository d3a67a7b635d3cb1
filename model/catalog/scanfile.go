package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/texmod"
	"texsmith/model/source"
)

// scannedFile is the result of scanning one file.
type scannedFile struct {
	Stamp disk.Stamp
	// Game is the key of the game that claimed the file, or empty.
	Game     string
	Copies   []game.Copy
	Palettes []game.Copy
	Findings []game.Finding
	// Spare is the file or folder whose name marks this file as the user's spare copy. Spare copies are not scanned.
	Spare string
	// Failed is set if the file could not be read in full. The next scan tries it again.
	Failed bool
	// HidesCopies is set if the failed file is an archive, so it may hold copies that were not found.
	HidesCopies bool
}

// damaged reports whether the scan met an error. Such a result is never cached.
func (f *scannedFile) damaged() bool {
	return f.Failed || slices.ContainsFunc(f.Findings, func(found game.Finding) bool { return found.Severity == game.Damage })
}

// readWhole is the size up to which a file that is checked in full is read into memory, once.
const readWhole = 128 << 20

var wholeFiles = sync.Pool{New: func() any { return new([]byte) }}

// fileScan lists the textures in one file.
type fileScan struct {
	list *source.Listing
	as   reading
	name string
	then Visitor // or nil
	// known may have the result under hash.
	known source.Scans
	hash  string
}

func (f fileScan) run(ctx context.Context) *scannedFile {
	list, as, name := f.list, f.as, f.name
	stamp := list.Stamps[name]
	var fault atomic.Pointer[disk.ReadError]
	file := &scannedFile{Stamp: stamp}
	handle, err := list.File(name).Open()
	if err == nil {
		defer handle.Close()
		data := archive.Section(disk.Watched(handle, func(err disk.ReadError) { fault.Store(&err) }), stamp.Size)
		if f.then != nil && stamp.Size <= readWhole {
			content := wholeFiles.Get().(*[]byte)
			defer wholeFiles.Put(content)
			*content = slices.Grow((*content)[:0], int(stamp.Size))[:stamp.Size]
			if _, err := data.ReadAt(*content, 0); err == nil { // otherwise the scan says what cannot be read
				data = archive.Bytes(*content)
			}
		}
		file, err = f.scan(ctx, data)
	}
	if err != nil {
		file = unreadable(name, stamp, err)
	} else if fault.Load() != nil {
		err = *fault.Load()
		file.Findings = append(file.Findings, unreadable(name, stamp, err).Findings...)
	}
	if file.Failed = err != nil; file.Failed && !errors.Is(err, fs.ErrPermission) && filetype.ByName(name) == "" && list.Spare(name) == "" {
		g, _ := claimant(list.Source, as, name, stamp.Size, nil)
		file.HidesCopies = g != nil || file.Game != ""
	}
	return file
}

func (f fileScan) scan(ctx context.Context, data archive.Blob) (*scannedFile, error) {
	list, as, name, then := f.list, f.as, f.name, f.then
	file := &scannedFile{Stamp: list.Stamps[name]}
	head, err := data.Head(game.HeadSize)
	if err != nil {
		return nil, err
	}
	g, sure := claimant(list.Source, as, name, data.Size(), head)
	if g == nil {
		return file, nil
	}
	if spare := list.Spare(name); spare != "" && (spare != name || !g.NamesTexture(name)) {
		if file.Spare = spare; g.Claims(name, data.Size(), head, false) {
			file.Findings = leftAlone(name, "by its name it is a spare copy of yours")
		}
		return file, nil
	}
	var node *archive.Node
	var known bool
	if file.Copies, known = f.known.Get(g, name, f.hash); !known {
		node = archive.Open(name, data, g.Open)
		node.Reused = then != nil
		if file.Copies, file.Findings, err = g.Scan(ctx, node); err != nil {
			return nil, err
		}
	}
	for _, stored := range file.Copies {
		if stored.IsPalette() {
			file.Palettes = append(file.Palettes, stored)
		}
	}
	file.Copies = slices.DeleteFunc(file.Copies, game.Copy.IsPalette)
	if !sure && len(file.Copies)+len(file.Palettes)+len(file.Findings) == 0 {
		return file, nil
	}
	if file.Game = g.Key(); then != nil {
		then(list, g, node, file.Copies, file.Findings)
	}
	return file, nil
}

// markEmptied marks truncated files as damaged. Only the game's file tables can tell a truncated file
// from one that the game ships empty.
func markEmptied(list *source.Listing, files map[string]*scannedFile, fresh []string) {
	for _, name := range fresh {
		file := files[name]
		if file.Game == "" || file.Stamp.Size >= game.HeadSize || len(file.Findings) > 0 {
			continue
		}
		tables, _ := list.ResizedTables(map[string]int64{name: file.Stamp.Size}) // a damaged table is reported separately
		for table := range tables {
			files[name] = unreadable(name, file.Stamp, fmt.Errorf("it has only %s, and %s lists another size", human.Count(int(file.Stamp.Size), "byte"), table))
		}
	}
}

func unreadable(name string, stamp disk.Stamp, err error) *scannedFile {
	return &scannedFile{Stamp: stamp, Failed: true, Findings: []game.Finding{{Severity: game.Damage, File: name, Text: err.Error()}}}
}

// Visitor is given a file that has just been scanned, while it is open. It must keep none of the file's bytes.
type Visitor func(list *source.Listing, g game.Game, root *archive.Node, copies []game.Copy, findings []game.Finding)

// Rescan scans a file again and calls visit for it. It returns the number of copies in the file, and its findings.
func (c *Catalog) Rescan(ctx context.Context, name string, visit Visitor) (int, []game.Finding) {
	file := fileScan{list: c.list, as: c.readAs, name: name, then: visit}.run(ctx)
	return len(file.Copies), file.Findings
}

// reading says which games scan the files. If loose files hold no game's textures, the fallback games scan them again.
type reading uint8

const (
	asGames reading = iota
	asFallback
	readings
)

// claimant returns the game that should scan a file. sure is false if the game only tries because the user chose the file.
func claimant(s *source.Source, as reading, name string, size int64, head []byte) (g game.Game, sure bool) {
	if s.Game != nil {
		if s.Game.Claims(name, size, head, true) {
			return s.Game, true
		}
		return nil, false
	}
	var candidates []game.Game
	for _, g := range s.Games {
		switch isFallback := g.IsFallback(); {
		case isFallback == (as == asFallback):
			candidates = append(candidates, g)
		case !isFallback && g.Claims("", size, head, false):
			return g, true // matched by content alone, so a damaged archive is reported but an unrelated file is not
		}
	}
	if as == asFallback && texmod.IsName(name) {
		return nil, false // a mod is a zip too, but its pictures are not textures
	}
	for _, expected := range []bool{false, s.Chose(name)} {
		for _, g := range candidates {
			if g.Claims(name, size, head, expected) {
				return g, !expected
			}
		}
	}
	return nil, false
}

// yield ranks the result of a reading by the best thing found in any file.
type yield uint8

const (
	foundNothing yield = iota
	foundArchives
	foundFaults
	foundTextures
)

func yieldOf(files map[string]*scannedFile) (best yield) {
	for _, file := range files {
		switch {
		case len(file.Copies) > 0:
			return foundTextures
		case len(file.Findings) > 0:
			best = foundFaults
		case file.Game != "":
			best = max(best, foundArchives)
		}
	}
	return best
}
