package model

import (
	"context"

	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/internal/progress"
	"texsmith/model/internal/launcher"
	"texsmith/model/internal/watch"
	"texsmith/model/source"
)

// Progress is how far a step has come.
type Progress = progress.Progress

// WithProgress returns a context whose calls report to tell, often and from any goroutine.
func WithProgress(ctx context.Context, tell func(Progress)) context.Context {
	return progress.With(ctx, tell)
}

// Install is a game that was found on this computer.
type Install = source.Install

// Installed looks in Steam's libraries and RPCS3's game list. It reads folders, so it may take a moment.
func Installed() []Install { return InstalledOf(builtin.All()) }

// InstalledOf is Installed for a program that brings its own games.
func InstalledOf(known []game.Game) []Install {
	return source.Games(known).Installed(launcher.UsualHomes())
}

// Watcher reports the pictures that are saved below a folder.
type Watcher = watch.Watcher

// Watch starts to watch a folder and all below it. Saves from now on are reported by Next.
func Watch(ctx context.Context, dir string) (*Watcher, error) { return watch.Start(ctx, dir) }

// RetryLocked has a watcher report again the files of a batch that were refused only because something was locked.
func RetryLocked(watcher *Watcher, batch *Batch) {
	for _, row := range batch.Rows {
		if Locked(row.Cause) {
			watcher.Retry(row.Path)
		}
	}
}
