package ui

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"texsmith/model"
	"texsmith/resources"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/work"
)

// openGame is a workspace, and how far the window is with reading it.
type openGame struct {
	*model.Workspace
	stopScan  func() // nil unless one is under way
	scanAgain bool
	lastFault string // why the last scan failed
	scratch   bool   // a copy of a sample, which is not remembered
	// wanted is the texture that the command line names, until it is selected or given up. It is
	// looked up once the scan is complete, since a namesake may be in the last file.
	wanted  string
	finding bool
	entered bool // the tree has shown the whole game
}

// source gives the path to open, after making it if need be, and says whether it is worth remembering.
type source func() (path string, lasting bool, err error)

func pathOf(path string) source { return func() (string, bool, error) { return path, true, nil } }

// openSample leaves its copy to the system to clear away, since the user may put files of their own in it.
func (w *window) openSample(folder string) {
	w.openFrom(func() (string, bool, error) {
		files, err := fs.Sub(resources.Samples, folder)
		if err != nil {
			return "", false, err
		}
		dir, err := os.MkdirTemp("", "texsmith-sample-")
		if err != nil {
			return "", false, err
		}
		dir = filepath.Join(dir, folder)
		return dir, false, os.CopyFS(dir, files)
	}, func(*openGame) {})
}

func (w *window) chooseFolder() {
	w.flow.Pick(pick.Request{Kind: pick.Folder, Title: "Open a game's folder"}, func(path string) { w.open(path, "") })
}

func (w *window) chooseFile() {
	w.flow.Pick(pick.Request{Title: "Open an archive, a texture or a picture"}, func(path string) { w.open(path, "") })
}

func (w *window) open(path, texture string) {
	w.openFrom(pathOf(path), func(g *openGame) { g.wanted = texture })
}

// openFrom keeps what is open, with its edits, until the next has been found.
func (w *window) openFrom(from source, then func(*openGame)) {
	w.flow.Leave(func() {
		if w.opening != nil {
			w.opening()
		}
		options := model.Options{CacheDir: w.cacheDir, DraftDir: w.folder("drafts"), OnCatalog: func() { w.runner.Post(w.browser.Update) }}
		givenUp := w.unsavedRevisions()
		var lasting, superseded bool
		cancel := flow.Run(w.flow, "Opening", func(ctx context.Context) (*model.Workspace, error) {
			path, remember, err := from()
			if lasting = remember; err != nil {
				return nil, err
			}
			return model.Open(ctx, path, options)
		}, func(ws *model.Workspace, err error) {
			if superseded || err != nil {
				w.release(ws)
			}
			if superseded {
				return
			}
			if w.opening = nil; err != nil {
				w.abandonDrop()
				w.flow.ShowError("Cannot open it", err)
				return
			}
			enter := func() { w.enter(ws, lasting, then) }
			if w.game != nil && (w.flow.DialogUp() || !slices.Equal(givenUp, w.unsavedRevisions())) {
				w.abandonDrop()
				w.flow.Leave(enter) // the user has gone on working meanwhile
				return
			}
			enter()
		})
		w.opening = func() {
			superseded = true
			cancel()
		}
	})
}

func (w *window) unsavedRevisions() (revisions []string) {
	if w.game != nil {
		for _, id := range w.game.Unsaved() {
			_, revision, _ := w.game.Staged(id)
			revisions = append(revisions, id, revision)
		}
	}
	return revisions
}

func (w *window) enter(ws *model.Workspace, remember bool, then func(*openGame)) {
	w.setGame(&openGame{Workspace: ws, scratch: !remember})
	if remember {
		w.settings.Remember(settings.Game{Title: ws.Title(), Path: ws.Path()})
		w.recentChanged()
	}
	w.scan()
	then(w.game)
	w.deliverDrop()
}

func (w *window) closeGame() { w.flow.Leave(func() { w.setGame(nil) }) }

func (w *window) setGame(next *openGame) {
	if last := w.game; last != nil {
		if last.stopScan != nil {
			last.stopScan()
		}
		w.release(last.Workspace)
	}
	w.Canvas().Unfocus()
	w.clearTexture()
	var ws *model.Workspace
	if w.game = next; next != nil {
		ws = next.Workspace
	}
	w.flow.SetWorkspace(ws)
	w.showScreen()
	w.browser.SetWorkspace(ws)
	w.sync()
}

// release closes a workspace in the background, since that waits for its scan to stop.
func (w *window) release(ws *model.Workspace) {
	if ws != nil {
		work.Go(w.runner, func(context.Context) (struct{}, error) { return struct{}{}, ws.Close() }, func(_ struct{}, err error) {
			w.flow.ShowError("Cannot clear up after "+ws.Title(), err)
		})
	}
}

func (w *window) recentChanged() {
	w.keepSettings()
	w.listGames()
	w.buildMenus()
}
