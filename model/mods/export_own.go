package mods

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"texsmith/codec/archive"
	"texsmith/internal/heldfile"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
)

// ownFiles rebuilds the game's files with only the user's own edits. If withMods is set, it leaves them as they are.
type ownFiles struct {
	Mods
	withMods bool
}

// changes returns the archive changes that replace a mod's picture in one file with the user's own edit, or else the original.
func (o ownFiles) changes(ctx context.Context, t *catalog.Texture, name string) (changes []archive.Change, err error) {
	mod, own := o.authorOf(t)
	if o.withMods || mod == "" || !t.Modified {
		return nil, nil
	}
	e := &edit.Edit{Restore: true}
	if own != nil {
		pixels, keptErr := o.Kept(t, *own)
		original, originalErr := o.Original(ctx, t)
		if err := cmp.Or(keptErr, originalErr); err != nil {
			return nil, err
		}
		if e, err = o.Readmit(t, pixels, original); err != nil {
			return nil, err
		}
	}
	originals := o.Originals(t.Game)
	r, replacementErr := o.Replacement(ctx, t, e)
	original, originalErr := originals(name)
	if err := cmp.Or(replacementErr, originalErr); err != nil {
		return nil, err
	}
	for _, stored := range t.Copies {
		if stored.File != name {
			continue
		}
		more, err := r.Changes(originals, original, stored)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.ID, err)
		}
		changes = append(changes, more...)
	}
	return changes, nil
}

// file returns the contents of a game file. A rebuilt file is kept in a temporary file until the Blob is garbage collected.
func (o ownFiles) file(ctx context.Context, name string) (archive.Blob, error) {
	spool := &archive.Spool{Dir: o.TempDir()}
	defer spool.Close()
	var all []archive.Change
	seen := map[*catalog.Texture]bool{}
	for _, t := range o.In(name, nil) {
		if seen[t] || !t.Modified {
			continue
		}
		seen[t] = true
		changes, err := o.changes(ctx, t, name)
		for i := 0; i < len(changes) && err == nil; i++ {
			changes[i].Data, err = spool.Keep(changes[i].Data)
		}
		if err != nil {
			return archive.Blob{}, err
		}
		all = append(all, changes...)
	}
	if file := o.Listing().File(name); len(all) == 0 {
		return archive.Section(file, file.Stamp.Size), nil
	}
	present, presentErr := o.Listing().Present(o.Reader(name))(name)
	original, originalErr := o.Originals(o.Reader(name))(name)
	if err := cmp.Or(presentErr, originalErr); err != nil {
		return archive.Blob{}, err
	}
	rebuilt, err := present.Rebuild(ctx, all, original, spool)
	if err != nil {
		return archive.Blob{}, err
	}
	scratch, err := heldfile.Scratch(o.TempDir())
	if err != nil {
		return archive.Blob{}, err
	}
	buffered := bufio.NewWriter(scratch)
	err = cmp.Or(rebuilt.Write(disk.Cancellable(ctx, buffered)), buffered.Flush())
	size, seekErr := scratch.Seek(0, io.SeekCurrent)
	return archive.Section(scratch, size), cmp.Or(err, seekErr)
}
