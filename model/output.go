package model

import (
	"context"
	"fmt"
	"os"

	"texsmith/codec/game/builtin"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/source"
	"texsmith/model/source/iso"
	"texsmith/model/store/ledger"
)

// OutputWithoutGame returns the writer for a command that opens no game. It still refuses to write over any game's files.
func OutputWithoutGame(options Options, notice func(text string)) output.Writer {
	return output.Writer{Protects: anyGames(builtin.All()), Force: options.Force, Cache: cache.Open(options.CacheDir), Notice: notice}
}

// ExtractDisc writes all the files of a disc image below dir, where they can be edited and played. It first checks the
// free space, and overwrites nothing. After an error it leaves no file behind.
func (w *Workspace) ExtractDisc(ctx context.Context, dir string) (iso.Extracted, error) {
	if w.Source.Disc == nil {
		return iso.Extracted{}, fmt.Errorf("%s is not a disc image", w.Source.Opened)
	}
	if _, err := w.Output.Check(dir); err != nil {
		return iso.Extracted{}, err
	}
	return w.Source.Disc.Extract(ctx, dir)
}

// protects reports whether a path is one of this game's files or backups, or one of another game's.
func (w *Workspace) protects(path string) bool {
	c := w.Catalog()
	return c.Protects(path) || disk.Within(disk.Resolved(c.Ledger().Home.Path(ledger.Folder)), disk.Resolved(path)) || anyGames(w.Source.Games)(path)
}

// anyGames returns the guard for the files of games that are not open.
func anyGames(known source.Games) func(path string) bool {
	return func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && heldfile.IsOrdinary(info.Mode()) &&
			(ledger.HasBackupOf(disk.Resolved(path)) || filetype.ByName(path) == "" && known.IsArchive(disk.Resolved(path), info.Size()))
	}
}
