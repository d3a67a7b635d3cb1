package ui

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
)

// arrival is a drop on its way to a dialog, and what the user has done since. The keys that
// answer that dialog may come before it does, and must not be lost.
type arrival struct {
	drop  *drop // nil where there is none
	later []func()
}

type drop struct {
	paths []string
	// onto is nil for a drop that waits for the command line's texture.
	onto  *browse.Node
	part  inspect.Selection
	kind  dropKind
	known bool
}

// inTurn does what the user asks now, or after the drop that came before it.
func (w *window) inTurn(action func()) {
	if w.arrival.drop == nil {
		action()
		return
	}
	w.arrival.later = append(w.arrival.later, action)
}

func (w *window) abandonDrop() { w.arrival = arrival{} }

func (w *window) dropped(at fyne.Position, paths []string) {
	if len(paths) == 0 {
		return
	}
	d := &drop{paths: paths}
	if w.game != nil && w.opening == nil {
		d.onto, d.part = w.targetAt(at)
	}
	w.inTurn(func() {
		w.arrival.drop = d
		flow.Run(w.flow, "Looking at the drop", func(ctx context.Context) (about []string, err error) {
			d.kind, about, err = identify(ctx, paths)
			return about, errors.Join(err, ctx.Err())
		}, func(about []string, err error) {
			switch {
			case w.arrival.drop != d:
			case err != nil:
				w.abandonDrop()
				w.flow.ShowError("Cannot read what was dropped", err)
			default:
				d.paths, d.known = about, true
				w.deliverDrop()
			}
		})
	})
}

// targetAt returns the row or thumbnail at a position, or else what is selected.
func (w *window) targetAt(at fyne.Position) (*browse.Node, inspect.Selection) {
	selected := w.browser.Selected()
	if onTree := at.X < w.browser.Side().Size().Width; w.game.wanted != "" && !onTree {
		return nil, inspect.Selection{} // the thumbnails only stand in for it
	}
	if n := w.browser.NodeAt(at); n != nil {
		return n, w.part(n)
	}
	if placeOf(selected) == w.shown.inViewer {
		part, _ := w.viewer.SelectionAt(at)
		return selected, part
	}
	return selected, inspect.Selection{}
}

// deliverDrop hands the drop on, if its files and its target are known by now.
func (w *window) deliverDrop() {
	d, later := w.arrival.drop, w.arrival.later
	if d == nil || !d.known || d.kind != droppedGame && (w.opening != nil || d.onto == nil && w.game != nil && w.game.wanted != "") {
		return
	}
	w.abandonDrop()
	if !w.route(d) {
		return
	}
	for _, action := range later {
		w.inTurn(action)
	}
}

// route reports whether the drop led anywhere.
func (w *window) route(d *drop) bool {
	switch {
	case d.kind == droppedGame:
		w.flow.Do(func() { w.open(d.paths[0], "") })
		return true
	case d.kind == droppedMod && len(d.paths) > 1:
		w.flow.ShowError("One mod at a time", errors.New("each mod is shown before it is installed, and lies on top of the earlier ones; drop them one by one"))
		return false
	case d.kind == droppedMod:
		w.flow.InstallMod(d.paths[0])
		return w.game != nil
	case w.game == nil && len(d.paths) > 1:
		w.open(filepath.Dir(d.paths[0]), "") // one place is open at a time
		return true
	case w.game == nil:
		w.open(d.paths[0], "") // if it is no picture, its own findings say more than a refusal could
		return true
	}
	if d.onto == nil {
		d.onto = w.browser.Selected()
	}
	if t := d.onto.Texture; t != nil && d.kind == droppedPictures && makeUp(d.paths, t, w.game.Catalog()) {
		w.flow.Import(t, d.part, d.paths...)
	} else {
		w.flow.ImportBatch(d.paths...)
	}
	return true
}

// makeUp reports whether files are meant for one texture: a picture, a cube's faces or a
// volume's slices. Several that are all named after textures are a batch wherever they fall.
func makeUp(paths []string, t *model.Texture, c *model.Catalog) bool {
	if len(paths) == 1 {
		return true
	}
	if t.Desc.Kind == surface.Flat || t.Desc.Kind == surface.Cube && len(paths) != t.Desc.Faces() {
		return false
	}
	unnamed := map[string]bool{}
	for _, file := range paths {
		unnamed[strings.ToLower(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))] = true
	}
	for _, other := range c.Textures {
		delete(unnamed, strings.ToLower(path.Base(other.Name)))
	}
	return len(unnamed) > 0
}
