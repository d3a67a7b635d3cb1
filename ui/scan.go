package ui

import (
	"context"
	"errors"

	"texsmith/model"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/work"
)

// scan brings the catalogue up to date with the disk.
func (w *window) scan() {
	g := w.game
	if g.stopScan != nil {
		g.scanAgain = true
		return
	}
	g.stopScan = flow.Run(w.flow, "Reading", func(ctx context.Context) (struct{}, error) { return struct{}{}, g.Scan(ctx) }, func(_ struct{}, err error) {
		again := g.scanAgain
		if g.stopScan, g.scanAgain = nil, false; g != w.game {
			return
		}
		w.scanEnded(g, err)
		if again && err == nil {
			w.scan()
		}
		w.sync()
	})
	w.sync()
}

func (w *window) scanEnded(g *openGame, err error) {
	if err == nil {
		g.lastFault = ""
		w.flow.Scanned()
		return
	}
	if g.wanted != "" {
		g.wanted = ""
		w.abandonDrop()
	}
	// A game that has gone must not raise a dialog each time the window gets the focus.
	if !errors.Is(err, context.Canceled) && err.Error() != g.lastFault {
		g.lastFault = err.Error()
		w.flow.ShowError("Cannot read "+g.Title(), err)
	}
}

func (w *window) regainedFocus() {
	if g := w.game; g != nil && g.stopScan == nil && g.Catalog().Complete {
		w.scan()
	}
}

// readFailed reads a file again that another program has changed, and otherwise tells the user.
func (w *window) readFailed(title string, err error) {
	if errors.Is(err, model.ErrChanged) {
		w.scan()
		return
	}
	w.flow.ShowError(title, err)
}

// warning returns the banner's text.
func (w *window) warning() string {
	switch g := w.game; {
	case g == nil:
		return ""
	case g.ReadOnly() != "":
		return "Read-only: " + g.ReadOnly() + "."
	case g.lastFault != "":
		return "The game cannot be read: " + g.lastFault + ". F5 tries again."
	case g.stopScan == nil && !g.Catalog().Complete:
		return "Reading was stopped, so only a part of the game is shown. F5 reads it all."
	}
	return ""
}

// selectWanted selects the texture that the command line names, once the tree shows the whole game.
func (w *window) selectWanted() {
	g := w.game
	if w.texture() != nil && w.arrival.drop == nil {
		g.wanted = "" // the user has chosen for themselves meanwhile
	}
	if c := w.browser.Catalog(); c.Complete && !g.entered {
		if g.entered = true; g.wanted == "" && len(c.Textures) == 1 {
			g.wanted = c.Textures[0].ID // there is nothing to choose from
		}
	}
	if g.wanted == "" || g.finding || !w.browser.Catalog().Complete {
		return
	}
	g.finding = true
	name := g.wanted
	work.Go(w.runner, func(ctx context.Context) (*model.Texture, error) { return g.Find(ctx, name) }, func(t *model.Texture, err error) {
		if g.finding = false; g != w.game || g.wanted == "" {
			return
		}
		if err == nil && w.browser.Catalog() != g.Catalog() {
			return // a copy was split off; this is called again when the tree has it
		}
		if g.wanted = ""; err == nil && !w.browser.SelectTexture(t.ID, "") {
			err = errors.New("it is in " + t.Copies[0].File + ", which is outside what was opened")
		}
		if err != nil {
			w.abandonDrop()
			w.flow.ShowError("Cannot select "+name, err)
		}
		w.deliverDrop()
	})
}
