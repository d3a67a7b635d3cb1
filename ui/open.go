package ui

import (
	"cmp"
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/source"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/scratch"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/work"
)

// opener owns the open game: it opens, reads and closes it.
type opener struct {
	*frame
	options model.Options
	// onGame is called when game has changed, and onRecent when the list of recent games has.
	// onDropTarget is called when the game or texture that a drop is waiting for may have arrived.
	onGame, onRecent, onDropTarget func()
	// selectUnlisted shows a palette on one of its sheets, or a sky on one of its files, and reports whether it could.
	selectUnlisted func(*catalog.Texture) bool

	samples scratch.Keeper
	game    *openGame // nil with nothing open
	opening func()    // cancels the opening of the next, if that is under way
}

// openGame is a workspace, and how far the window is with reading it.
type openGame struct {
	*model.Workspace
	stopScan  func() // nil unless one is under way
	scanAgain bool
	lastFault string // why the last scan failed
	// scratch is nil unless this is a copy of a sample, of which nothing is remembered.
	scratch *scratch.Copy
	// wanted is the texture that the command line names, until it is selected or given up. It is
	// looked up once the scan is complete, since a namesake may be in the last file.
	wanted  string
	finding bool
	entered bool // the tree has shown the whole game
	// decoded is its one texture, from when that has been read ahead until it is shown. shown says that one has been.
	decoded *decoded
	shown   bool
}

type decoded struct {
	texture *catalog.Texture
	subject inspect.Subject
}

// Close closes the workspace, and only then lets its scratch copy go, since Windows cannot delete open files.
func (g *openGame) Close() error {
	defer g.scratch.Release()
	return g.Workspace.Close()
}

// location gives the path to open, after making it if need be, and the scratch copy that it lies in, or nil.
type location func(*scratch.Keeper) (string, *scratch.Copy, error)

func pathOf(path string) location {
	return func(samples *scratch.Keeper) (string, *scratch.Copy, error) { return path, samples.Join(path), nil }
}

func (o *opener) openSample(folder string) {
	o.openFrom(func(samples *scratch.Keeper) (string, *scratch.Copy, error) {
		return samples.Make(folder)
	}, func(*openGame) {})
}

// sweepSamples does not trouble the user with a failure, since the next start tries again.
func (o *opener) sweepSamples() {
	work.Go(o.runner, func(context.Context) (struct{}, error) { return struct{}{}, scratch.Sweep() }, func(_ struct{}, err error) {
		if err != nil {
			fyne.LogError("Cannot remove old copies of the samples", err)
		}
	})
}

// load blocks while it finds the game. A picture is also read, so that the window knows at once that it needs no tree.
func (o *opener) load(ctx context.Context, from location) (*openGame, error) {
	path, held, err := from(&o.samples)
	if err != nil {
		return nil, err
	}
	options := o.options
	if held != nil {
		options.CacheDir, options.DraftDir, options.FavoritesDir = "", "", "" // what is kept there would outlive the copy
	}
	ws, err := model.Open(ctx, path, options)
	if ws == nil {
		held.Release()
		return nil, err
	}
	if err == nil && ws.Source.Single() && ws.Source.Games.NameTexture(path) {
		_ = ws.Scan(ctx) // the window's own scan follows, and tells of any fault
	}
	return &openGame{Workspace: ws, scratch: held}, err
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

// openFrom asks about the edits of what is open, and remembers the next among the recent games.
func (o *opener) openFrom(from location, then func(*openGame)) {
	o.flow.Leave(func() {
		o.begin(func(ctx context.Context) (*openGame, error) { return o.load(ctx, from) }, func(g *openGame) {
			if g.scratch == nil {
				o.remember(g.Source.Title(), g.Source.Opened)
			}
			then(g)
		})
	})
}

// remember keeps only the latest of the pictures that were opened alone, or they would soon push the games out.
func (o *opener) remember(title, path string) {
	if isPicture := source.Games(o.games).NameTexture; isPicture(path) {
		o.settings.Recent = slices.DeleteFunc(o.settings.Recent, func(other settings.Game) bool { return isPicture(other.Path) })
	}
	o.settings.Remember(settings.Game{Title: title, Path: path})
	o.onRecent()
}

// begin is called from Leave. It keeps what is open, with its edits, until load has found the next.
func (o *opener) begin(load func(context.Context) (*openGame, error), then func(*openGame)) {
	if o.opening != nil {
		o.opening()
	}
	if o.game == nil {
		collectSeldomAwhile()
	}
	givenUp := o.unsavedRevisions()
	superseded := false
	cancel := shell.Run(o.flow.Shell, "Opening", load, func(g *openGame, err error) {
		if g != nil {
			o.flow.ShowNotices(g.Workspace) // such as a save that was undone, whatever becomes of the opening
		}
		if superseded || err != nil {
			o.release(g)
		}
		if superseded {
			return
		}
		o.opening = nil
		if o.flow.ShowError("Cannot open it", err) {
			o.flow.Abandon()
			return
		}
		enter := func() { o.enter(g, then) }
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
}

func (o *opener) unsavedRevisions() (revisions []string) {
	if o.game != nil {
		edits := o.game.View().Edits
		for _, id := range edits.IDs() {
			revisions = append(revisions, id, edits[id].Hash)
		}
	}
	return revisions
}

func (o *opener) enter(g *openGame, then func(*openGame)) {
	o.setGame(g)
	o.scan()
	then(o.game)
	o.onDropTarget()
}

func (o *opener) closeGame() { o.flow.Leave(func() { o.setGame(nil) }) }

func (o *opener) setGame(next *openGame) {
	if last := o.game; last != nil {
		if last.stopScan != nil {
			last.stopScan()
		}
		o.release(last)
	}
	o.game = next
	entering := cmp.Or(next, &openGame{})
	o.flow.SetWorkspace(entering.Workspace, entering.scratch)
	o.onGame()
	o.browser.SetWorkspace(entering.Workspace)
	o.sync()
}

// release closes a game in the background, since that waits for its scan to stop.
func (o *opener) release(g *openGame) {
	if g != nil {
		work.Go(o.runner, func(context.Context) (struct{}, error) { return struct{}{}, g.Close() }, func(_ struct{}, err error) {
			o.flow.ShowError("Cannot clear up after "+g.Source.Title(), err)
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
func (o *opener) texture() *catalog.Texture {
	if n := o.selected(); n != nil {
		return n.Texture
	}
	return nil
}
