package ui

import (
	"context"
	"errors"
	"time"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// staleFor is how long the last texture may stay up, which spares a flicker when the next is quick.
const staleFor = 150 * time.Millisecond

// shown is the texture in the viewer, or on its way there.
type shown struct {
	version
	inViewer            string // the place of what the viewer holds now
	loading, inspecting *work.Slot
}

// version changes whenever a texture's pixels may have.
type version struct {
	place    string // not the id, which may change during a first scan
	revision string
	firstMip int
	complete *model.Catalog // nil during a first scan, whose catalogues all have the same files
}

// selected returns the selected node, or nil. The browser's outlasts a game that is being closed.
func (w *window) selected() *browse.Node {
	if w.game == nil {
		return nil
	}
	return w.browser.Selected()
}

// texture returns the selected texture, or nil.
func (w *window) texture() *model.Texture {
	if n := w.selected(); n != nil {
		return n.Texture
	}
	return nil
}

func placeOf(n *browse.Node) string { return n.File + "#" + n.Path.String() }

// part returns the face, slice or palette that is being looked at, if the viewer shows this node.
func (w *window) part(n *browse.Node) inspect.Selection {
	if placeOf(n) != w.shown.inViewer {
		return inspect.Selection{}
	}
	return w.viewer.Selection()
}

// showSelection fills the middle and the right of the window.
func (w *window) showSelection() {
	switch n := w.browser.Selected(); {
	case n.Texture != nil:
		w.showTexture(n)
	case n.ShowsGrid():
		w.clearTexture()
		w.showMiddle(w.browser.Grid())
	default:
		w.clearTexture()
		w.showPage(w.describe(n)...)
	}
	w.sync()
	w.selectWanted()
}

func (w *window) showMiddle(chosen fyne.CanvasObject) {
	w.panes.showRight(w.texture() != nil && !w.settings.HideDetails)
	for _, pane := range []fyne.CanvasObject{w.browser.Grid(), w.viewer, w.page} {
		style.SetVisible(pane, pane == chosen)
	}
}

func (w *window) clearTexture() {
	if w.shown.version == (version{}) {
		return
	}
	w.shown.loading.Cancel()
	w.shown.inspecting.Cancel()
	w.shown.version = version{}
	w.view(inspect.Subject{})
	w.details.show(nil, nil)
}

func (w *window) view(subject inspect.Subject) {
	w.shown.inViewer = subject.ID
	w.viewer.SetSubject(subject)
}

func (w *window) showTexture(n *browse.Node) {
	g, t := w.game, n.Texture
	desc, revision, staged := g.Staged(t.ID)
	next := version{place: placeOf(n), revision: revision, firstMip: t.FirstMip}
	if c := w.browser.Catalog(); c.Complete {
		next.complete = c
	}
	if next != w.shown.version {
		w.shown.version = next
		w.load(g, t, staged)
		w.showMiddle(w.viewer)
	} else if t == w.details.texture {
		return
	}
	var edit *surface.Desc
	if staged {
		edit = &desc
	}
	w.details.show(t, edit)
}

func (w *window) load(g *openGame, t *model.Texture, staged bool) {
	wanted := w.shown.version
	w.shown.inspecting.Cancel()
	work.Latest(w.shown.loading, func(ctx context.Context) (subject inspect.Subject, err error) {
		subject.ID = wanted.place
		if subject.Current, err = g.Load(ctx, t); err != nil {
			return subject, err
		}
		if !staged {
			subject.FirstMip = t.FirstMip
		}
		if staged || t.Modified {
			// Without its backup the edit can still be shown.
			if original, err := g.Original(ctx, t); err == nil && !original.Equal(subject.Current) {
				subject.Original = original
			}
		}
		return subject, nil
	}, func(subject inspect.Subject, err error) {
		if errors.Is(err, model.ErrChanged) {
			w.scan()
		}
		if err != nil {
			w.view(inspect.Subject{})
			w.showPage(failure("Cannot show "+t.Name, err)...)
			return
		}
		w.view(subject)
		w.details.setFlips(subject.Original != nil)
		w.viewer.WhenShown(func() {
			if w.shown.version == wanted {
				w.inspect(g, t)
			}
		})
	})
	var stop func()
	stop = w.runner.Every(staleFor, func() {
		if stop(); w.shown.version == wanted && w.shown.loading.Busy() && w.shown.inViewer != wanted.place {
			w.view(inspect.Subject{})
		}
	})
}

// inspect reads every copy, which can take a while and so comes after the picture.
func (w *window) inspect(g *openGame, t *model.Texture) {
	work.Latest(w.shown.inspecting, func(ctx context.Context) (*model.Details, error) { return g.Inspect(ctx, t) }, func(inspected *model.Details, err error) {
		if errors.Is(err, model.ErrChanged) {
			w.scan()
		}
		w.details.complete(inspected, err)
		w.flow.ShowNotices()
	})
}

func (w *window) editsChanged([]string) {
	if w.game == nil {
		return
	}
	if w.browser.Catalog() != w.game.Catalog() {
		// After a save everything follows the new catalogue; the old would show the old picture meanwhile.
		w.browser.Update()
		w.sync()
		return
	}
	w.browser.EditsChanged()
	w.showSelection()
}

func (w *window) selectEdited(id string) {
	if n := w.browser.Selected(); n != nil && (n.Texture == nil || n.Texture.ID != id) {
		w.browser.SelectTexture(id, n.File)
	}
}

func (w *window) chooseLookupPicture() {
	w.flow.Pick(pick.Request{Title: "Choose a picture to try the table on", Filters: pick.Pictures()}, func(path string) {
		flow.Run(w.flow, "Reading", func(ctx context.Context) (*surface.Surface, error) {
			sources, err := model.ReadSources(ctx, path)
			if err != nil {
				return nil, err
			}
			return sources[0].Surface, nil
		}, func(picture *surface.Surface, err error) {
			if w.flow.ShowError("Cannot read the picture", err); err == nil {
				w.viewer.SetLookupPicture(picture)
			}
		})
	})
}
