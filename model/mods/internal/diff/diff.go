// Package diff finds the differences between a game and another copy of its files, either a whole game or a mod's few
// files. It keeps no state.
package diff

import (
	"context"
	"maps"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/internal/memory"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/model/mods/internal/bundle"
)

// Differ compares files with one game.
type Differ struct {
	View edit.View
	// Base gives the version of the game's files to compare with.
	Base func(game.Game) game.Files
	// OnlyListed skips the files that the game's tables do not list, since the game never reads them.
	OnlyListed bool

	gate memory.Gate
}

// Result is what differs. Its texts are free of control characters.
type Result struct {
	// Changed has a texture once for each copy of it that differs.
	Changed []Change
	// Added has the copies that only the other files hold. Their textures are in no catalogue.
	Added []Change
	// Paired has the key of each texture in the compared files, and says whether the other side has a copy of it.
	Paired map[string]bool
	// Pictures has the keys of the textures for which the other side has a picture file of their own, changed or not.
	Pictures []string
	// Others describes the differences outside textures' pixels.
	Others []string
	// Unlisted names the files skipped because of OnlyListed.
	Unlisted []string
	// Untouched is set if any of the other side's files is identical to the game's original.
	Untouched bool
}

// Change is the other side's version of one copy.
type Change struct {
	Texture *catalog.Texture
	// Picture is nil if the copy cannot be read, and Fault is then the error.
	Picture *edit.Edit
	Fault   error
	// Tail is set if the copy has only the smaller mips.
	Tail bool
	// Converted is set if Picture was imported from a file of another type.
	Converted bool
	importer.Remarks
}

// Run compares each pair of files.
func (d Differ) Run(ctx context.Context, b *bundle.Bundle, pairs []Pair) (*Result, error) {
	var files []bundle.File
	var starts []int // where each file's pairs begin
	for i, pair := range pairs {
		if i == 0 || !pair.converted || pair.File.Name != pairs[i-1].File.Name {
			files, starts = append(files, pair.File), append(starts, i)
		}
	}
	d.gate, starts = memory.NewGate(), append(starts, len(pairs))
	results := make([]Result, len(pairs))
	err := b.Each(ctx, "Comparing files", files, func(file int, data archive.Blob) (err error) {
		for i := starts[file]; i < starts[file+1] && err == nil; i++ {
			if err = d.compare(ctx, pairs[i], data, &results[i]); filetype.ByName(pairs[i].Name) != "" {
				results[i].Pictures = slices.Collect(maps.Keys(results[i].Paired))
			}
		}
		return err
	})
	all := &Result{Paired: map[string]bool{}}
	for _, result := range results {
		all.add(&result)
	}
	return all, err
}

func (r *Result) add(more *Result) {
	r.Changed, r.Added, r.Others = append(r.Changed, more.Changed...), append(r.Added, more.Added...), append(r.Others, more.Others...)
	r.Unlisted, r.Untouched = append(r.Unlisted, more.Unlisted...), r.Untouched || more.Untouched
	r.Pictures = append(r.Pictures, more.Pictures...)
	for key, paired := range more.Paired {
		r.Paired[key] = r.Paired[key] || paired
	}
}

func (d Differ) compare(ctx context.Context, pair Pair, data archive.Blob, result *Result) error {
	if err := pair.check(data); err != nil {
		return err
	}
	f := &fileDiff{Differ: d, Result: result, pair: pair, game: pair.Game, theirs: archive.Open(pair.Name, data, opener(pair.Game))}
	result.Paired = map[string]bool{}
	if pair.In == "" {
		head, err := data.Head(game.HeadSize)
		if pair.Game == nil || !pair.Game.Claims(pair.Name, data.Size(), head, d.View.Listing().Game != nil) {
			return err
		}
		return f.compareTextures(ctx, nil, nil)
	}
	defer d.View.Listing().Hold([]string{pair.In})()
	if pair.converted {
		return f.convert(ctx, data)
	}
	ours, err := d.node(pair)
	if err != nil {
		return err
	}
	same, err := ours.Data.Equal(data)
	if err != nil {
		return err
	}
	if same {
		f.Untouched = len(pair.At) > 0 || !d.View.Ledger().BackedUp(pair.In)
		f.meetAll()
		return nil
	}
	if d.OnlyListed && pair.tabled {
		if tables, err := d.View.Listing().TablesOf([]string{pair.In}); len(tables) == 0 {
			result.Unlisted = []string{human.Text(pair.File.Name)}
			return err
		}
	}
	var differences []difference
	if err := walk(ctx, ours, f.theirs, &differences); err != nil {
		return err
	}
	return f.compareTextures(ctx, ours, differences)
}

// node returns the game's side of a pair, even if it is damaged.
func (d Differ) node(pair Pair) (*archive.Node, error) {
	if pair.Game == nil { // no save ever writes such a file
		file := d.View.Listing().File(pair.In)
		return archive.Open(pair.In, archive.Section(file, file.Stamp.Size), opener(nil)), nil
	}
	file, err := d.Base(pair.Game)(pair.In)
	if err != nil || len(pair.At) == 0 {
		return file, err
	}
	return file.At(pair.At)
}

func opener(g game.Game) archive.Opener {
	if g == nil {
		return func(*archive.Node) (archive.Container, error) { return nil, nil }
	}
	return g.Open
}
