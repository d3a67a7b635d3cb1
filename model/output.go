package model

import (
	"context"
	"io"
	"os"

	"texsmith/internal/filetype"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// WriteFile writes a file for the user, but never one of a game's or its backups. A file of the user's
// that is in the way is kept, and a notice says where.
func (w *Workspace) WriteFile(ctx context.Context, path string, write func(io.Writer) error) (size int64, err error) {
	written, err := w.output.Write(ctx, output.File{Path: path}, write)
	w.notices.add(written.Notice(path))
	return written.Size, err
}

func (w *Workspace) protects(path string) bool {
	c := w.textures.Current()
	return c.Protects(path) || disk.Within(disk.Resolved(c.Saved().Home.Path(ledger.Folder)), disk.Resolved(path)) || anyGames(w.source.Games)(path)
}

// anyGames returns the guard for the files of games that are not open.
func anyGames(known source.Games) func(path string) bool {
	return func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular() &&
			(ledger.HasBackupOf(disk.Resolved(path)) || filetype.ByName(path) == "" && known.IsArchive(disk.Resolved(path), info.Size()))
	}
}
