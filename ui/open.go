package ui

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"texsmith/model"
	"texsmith/resources"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/work"
)

// opener owns the open game: it opens, reads and closes it.
type opener struct {
	*frame
	options model.Options
	// onGame hears that game is another, onRecent that it is remembered, and onSettled that a drop may have found its target.
	onGame, onRecent, onSettled func()
	// selectPalette shows a palette on one of its sheets, and reports whether it could.
	selectPalette func(*model.Texture) bool

	game    *openGame // nil with nothing open
	opening func()    // cancels the opening of the next, if that is under way
}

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
func (o *opener) openSample(folder string) {
	o.openFrom(func() (string, bool, error) {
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

func (o *opener) chooseFolder() {
	o.flow.Pick(pick.Request{Kind: pick.Folder, Title: "Open a game's folder"}, func(path string) { o.open(path, "") })
}

func (o *opener) chooseFile() {
	o.flow.Pick(pick.Request{Title: "Open an archive, a disc image, a texture or a picture"}, func(path string) { o.open(path, "") })
}

func (o *opener) open(path, texture string) {
	o.openFrom(pathOf(path), func(g *openGame) { g.wanted = texture })
}

// openFrom keeps what is open, with its edits, until the next has been found.
func (o *opener) openFrom(from source, then func(*openGame)) {
	o.flow.Leave(func() {
		if o.opening != nil {
			o.opening()
		}
		if o.game == nil {
			collectSeldomAwhile()
		}
		givenUp := o.unsavedRevisions()
		var lasting, superseded bool
		cancel := shell.Run(o.flow.Shell, "Opening", func(ctx context.Context) (*model.Workspace, error) {
			path, remember, err := from()
			if err != nil {
				return nil, err
			}
			lasting = remember
			return model.Open(ctx, path, o.options)
		}, func(ws *model.Workspace, err error) {
			if ws != nil {
				o.flow.ShowNotices(ws) // such as a save that was undone, whatever becomes of the opening
			}
			if superseded || err != nil {
				o.release(ws)
			}
			if superseded {
				return
			}
			o.opening = nil
			if o.flow.ShowError("Cannot open it", err) {
				o.flow.Abandon()
				return
			}
			enter := func() { o.enter(ws, lasting, then) }
			if o.game != nil && (o.flow.DialogUp() || !slices.Equal(givenUp, o.unsavedRevisions())) {
				o.flow.Leave(enter) // the user has gone on working meanwhile
				return
			}
			enter()
		})
		o.opening = func() {
			superseded = true
			cancel()
		}
	})
}

func (o *opener) unsavedRevisions() (revisions []string) {
	if o.game != nil {
		for _, id := range o.game.Unsaved() {
			_, revision, _ := o.game.Staged(id)
			revisions = append(revisions, id, revision)
		}
	}
	return revisions
}

func (o *opener) enter(ws *model.Workspace, remember bool, then func(*openGame)) {
	o.setGame(&openGame{Workspace: ws, scratch: !remember})
	if remember {
		o.settings.Remember(settings.Game{Title: ws.Title(), Path: ws.Path()})
		o.onRecent()
	}
	o.scan()
	then(o.game)
	o.onSettled()
}

func (o *opener) closeGame() { o.flow.Leave(func() { o.setGame(nil) }) }

func (o *opener) setGame(next *openGame) {
	if last := o.game; last != nil {
		if last.stopScan != nil {
			last.stopScan()
		}
		o.release(last.Workspace)
	}
	o.game = next
	var ws *model.Workspace
	if next != nil {
		ws = next.Workspace
	}
	o.flow.SetWorkspace(ws)
	o.onGame()
	o.browser.SetWorkspace(ws)
	o.sync()
}

// release closes a workspace in the background, since that waits for its scan to stop.
func (o *opener) release(ws *model.Workspace) {
	if ws != nil {
		work.Go(o.runner, func(context.Context) (struct{}, error) { return struct{}{}, ws.Close() }, func(_ struct{}, err error) {
			o.flow.ShowError("Cannot clear up after "+ws.Title(), err)
		})
	}
}

// selected returns the selected node, or nil. The browser's outlasts a game that is being closed.
func (o *opener) selected() *browse.Node {
	if o.game == nil {
		return nil
	}
	return o.browser.Selected()
}

// target returns what a command is meant for, or nil.
func (o *opener) target() *browse.Node {
	if o.game == nil {
		return nil
	}
	return o.browser.Target()
}

// texture returns the selected texture, or nil.
func (o *opener) texture() *model.Texture {
	if n := o.selected(); n != nil {
		return n.Texture
	}
	return nil
}
