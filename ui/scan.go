package ui

import (
	"context"
	"errors"

	"texsmith/model/catalog"
	"texsmith/model/store"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/work"
)

// scan brings the catalogue up to date with the disk.
func (o *opener) scan() {
	g := o.game
	if g.stopScan != nil {
		g.scanAgain = true
		return
	}
	g.stopScan = shell.Run(o.flow.Shell, "Reading", func(ctx context.Context) (struct{}, error) { return struct{}{}, g.Scan(ctx) }, func(_ struct{}, err error) {
		again := g.scanAgain
		g.stopScan, g.scanAgain = nil, false
		if g != o.game {
			return
		}
		o.scanEnded(g, err)
		if again && err == nil {
			o.scan()
		}
		o.sync()
	})
	o.sync()
}

func (o *opener) scanEnded(g *openGame, err error) {
	o.flow.ShowNotices(g.Workspace)
	if err == nil {
		g.lastFault = ""
		o.flow.Scanned()
		return
	}
	if g.wanted != "" {
		g.wanted = ""
		o.flow.Abandon()
	}
	// A game that has gone must not raise a dialog each time the window gets the focus.
	if !errors.Is(err, context.Canceled) && shell.Cause(err) != g.lastFault {
		g.lastFault = shell.Cause(err)
		o.flow.ShowError("Cannot read "+g.Source.Title(), err)
	}
}

func (o *opener) regainedFocus() {
	if g := o.game; g != nil && g.stopScan == nil && g.Catalog().Complete {
		o.scan()
	}
}

// readFailed reads a file again that another program has changed, and otherwise tells the user.
func (o *opener) readFailed(title string, err error) {
	if errors.Is(err, store.ErrChanged) {
		o.scan()
		return
	}
	o.flow.ShowError(title, err)
}

// selectWanted selects the texture that the command line names, once the tree shows the whole game.
func (o *opener) selectWanted() {
	g := o.game
	if o.texture() != nil && !o.flow.Reserved() {
		g.wanted = "" // the user has chosen for themselves meanwhile
	}
	if c := o.browser.Catalog(); c.Complete && !g.entered {
		g.entered = true
		if g.wanted == "" && len(c.Textures) == 1 {
			g.wanted = c.Textures[0].ID // there is nothing to choose from
		}
	}
	if g.wanted == "" || g.finding || !o.browser.Catalog().Complete {
		return
	}
	g.finding = true
	name := g.wanted
	work.Go(o.runner, func(ctx context.Context) (*catalog.Texture, error) { return g.Catalog().Find(ctx, name) }, func(t *catalog.Texture, err error) {
		g.finding = false
		if g != o.game || g.wanted == "" {
			return
		}
		if err == nil && o.browser.Catalog() != g.Catalog() {
			return // a copy was split off; this is called again when the tree has it
		}
		g.wanted = ""
		if err == nil && !o.browser.SelectTexture(t.ID, "") && !o.selectUnlisted(t) {
			err = errors.New("it is in " + t.Copies[0].File + ", which is outside what was opened")
		}
		o.flow.ShowError("Cannot select "+name, err)
		o.onDropTarget()
	})
}

func (o *opener) reload() {
	o.game.lastFault = ""
	o.scan()
}
