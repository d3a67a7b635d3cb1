package ui

import (
	"context"
	"errors"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/store"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// staleFor is how long the last texture may stay up, which spares a flicker when the next is quick.
const staleFor = 150 * time.Millisecond

// display owns the middle and the right of the window, which show the selection.
type display struct {
	*frame
	opener  *opener
	viewer  *inspect.Viewer
	details *details
	page    *container.Scroll // for what is neither a texture nor thumbnails
	panes   *panes

	version                        version // of the texture in the viewer, or on its way there
	inViewer                       string  // the place of what the viewer holds now
	loading, inspecting, recalling *work.Slot
	relating                       *work.Slot
	// wantedPalette is to be shown once the texture that is on its way is there.
	wantedPalette *catalog.PaletteInfo
}

func newDisplay(f *frame, o *opener) *display {
	d := &display{
		frame: f, opener: o, viewer: inspect.NewViewer(f.runner), page: container.NewVScroll(style.VBox(0)),
		details: newDetails(func(t *catalog.Texture) { f.browser.SelectTexture(t.ID, "") }),
		loading: f.runner.NewSlot(), inspecting: f.runner.NewSlot(), recalling: f.runner.NewSlot(), relating: f.runner.NewSlot(),
	}
	d.viewer.OnChanged, d.viewer.OnPickPicture = f.sync, d.chooseLookupPicture
	d.details.onVersion, d.details.onAllVersions = f.flow.GoBack, f.flow.Versions
	d.details.onOutside = func(t *catalog.Texture) { o.open(o.game.Source.Root, t.ID) }
	d.details.onMaterial = func(id string) { f.browser.SetFilter("material:" + id) }
	d.details.onMoreCompanions = func() { d.relate(o.game, d.details.texture) }
	middle := container.NewStack(f.browser.Grid(), d.viewer, d.page)
	d.panes = newPanes(f.browser.Side(), middle, d.details.pane, &f.settings.TreeWidth, &f.settings.DetailsWidth)
	return d
}

// version changes whenever a texture's pixels may have.
type version struct {
	place    string // not the id, which may change during a first scan
	revision string
	firstMip int
	complete *catalog.Catalog // nil during a first scan, whose catalogues all have the same files
}

func placeOf(n *browse.Node) string { return n.File + "#" + n.Path.String() }

// part returns the face, slice or palette that is being looked at, if the viewer shows this node.
func (d *display) part(n *browse.Node) inspect.Selection {
	if placeOf(n) != d.inViewer {
		return inspect.Selection{}
	}
	return d.viewer.Selection()
}

// showSelection fills the middle and the right of the window.
func (d *display) showSelection() {
	switch n := d.browser.Selected(); {
	case n.Texture != nil:
		d.showTexture(n)
	case n.ShowsGrid():
		d.clearTexture()
		d.showMiddle(d.browser.Grid())
	default:
		d.clearTexture()
		d.showPage(d.describe(n)...)
	}
	d.sync()
	d.opener.selectWanted()
}

func (d *display) showMiddle(chosen fyne.CanvasObject) {
	d.panes.showRight(d.opener.texture() != nil && !d.settings.HideDetails)
	for _, pane := range []fyne.CanvasObject{d.browser.Grid(), d.viewer, d.page} {
		style.SetVisible(pane, pane == chosen)
	}
}

func (d *display) clearTexture() {
	if d.version == (version{}) {
		return
	}
	d.loading.Cancel()
	d.inspecting.Cancel()
	d.recalling.Cancel()
	d.relating.Cancel()
	d.version = version{}
	d.view(inspect.Subject{})
	d.details.show(nil, nil)
}

func (d *display) view(subject inspect.Subject) {
	d.inViewer = subject.ID
	d.viewer.SetSubject(subject)
}

func (d *display) showTexture(n *browse.Node) {
	g, t := d.opener.game, n.Texture
	d.details.setFavorite(g.Favorites.All()[t.ID])
	v := g.View()
	desc, staged := v.Describe(t), v.Of(t) != nil
	next := version{place: placeOf(n), revision: v.EditRevision(t), firstMip: t.FirstMip}
	if c := d.browser.Catalog(); c.Complete {
		next.complete = c
	}
	if next != d.version {
		d.version = next
		d.load(g, t, staged)
		d.showMiddle(d.viewer)
	} else if t == d.details.texture {
		return
	}
	var edit *surface.Desc
	if staged {
		edit = &desc
	}
	d.details.show(t, edit)
}

func (d *display) load(g *openGame, t *catalog.Texture, staged bool) {
	wanted := d.version
	d.wantedPalette = nil
	d.inspecting.Cancel()
	d.recalling.Cancel()
	d.relating.Cancel()
	work.Latest(d.loading, func(ctx context.Context) (subject inspect.Subject, err error) {
		v := g.View()
		subject.ID = wanted.place
		if subject.Current, err = v.Load(ctx, t); err != nil {
			return subject, err
		}
		if !staged {
			subject.FirstMip = t.FirstMip
		}
		subject.Palettes = flow.PalettesOf(g.Workspace, t)
		if staged || t.Modified || isRecoloured(subject.Palettes) {
			// Without its backup the edit can still be shown.
			if original, err := v.Original(ctx, t); err == nil && !looksSame(original, subject) {
				subject.Original = original
			}
		}
		return subject, nil
	}, func(subject inspect.Subject, err error) {
		if errors.Is(err, store.ErrChanged) {
			d.opener.scan()
		}
		if err != nil {
			d.view(inspect.Subject{})
			d.showPage(failure("Cannot show "+t.Name, err)...)
			return
		}
		d.view(subject)
		d.showWantedPalette()
		d.details.setPalettes(subject.Palettes)
		d.details.setFlips(subject.Original != nil && !subject.Original.Equal(subject.Current))
		d.viewer.WhenShown(func() {
			if d.version == wanted {
				d.relate(g, t)
				d.inspect(g, t)
				d.recall(g, t)
			}
		})
	})
	var stop func()
	stop = d.runner.Every(staleFor, func() {
		stop()
		if d.version == wanted && d.loading.Busy() && d.inViewer != wanted.place {
			d.view(inspect.Subject{})
		}
	})
}

// inspect reads every copy, which can take a while and so comes after the picture.
func (d *display) inspect(g *openGame, t *catalog.Texture) {
	work.Latest(d.inspecting, func(ctx context.Context) (*catalog.Details, error) { return g.Catalog().Inspect(ctx, t) }, func(inspected *catalog.Details, err error) {
		if errors.Is(err, store.ErrChanged) {
			d.opener.scan()
		}
		d.details.complete(inspected, err)
		d.flow.ShowNotices(g.Workspace)
	})
}

// relate works out how the game uses a texture. Where that fails, the details go without it.
func (d *display) relate(g *openGame, t *catalog.Texture) {
	most := d.details.mostCompanions
	_, checker := style.Well()
	work.Latest(d.relating, func(ctx context.Context) (uses, error) {
		return readUses(ctx, g.View(), t, most, checker)
	}, func(u uses, _ error) { d.details.setUses(u) })
}

// recall reads a texture's history. Texture > Versions says why, where that fails.
func (d *display) recall(g *openGame, t *catalog.Texture) {
	earlier := d.details.past
	_, checker := style.Well()
	work.Latest(d.recalling, func(ctx context.Context) (pastVersions, error) {
		return readVersions(ctx, g.Workspace, t, earlier, checker)
	}, func(past pastVersions, _ error) { d.details.setVersions(past) })
}

func (d *display) editsChanged() {
	if d.opener.game == nil {
		return
	}
	if d.browser.Catalog() != d.opener.game.Catalog() {
		// After a save everything follows the new catalogue; the old would show the old picture meanwhile.
		d.browser.Update()
		d.sync()
		return
	}
	d.browser.EditsChanged()
	d.showSelection()
	if len(d.details.uses.shown) > 0 && !d.loading.Busy() {
		d.relate(d.opener.game, d.details.texture) // a companion's thumbnail may be out of date
	}
}

func (d *display) selectEdited(id string) {
	n := d.browser.Selected()
	if n == nil {
		return
	}
	switch t := d.browser.Catalog().ByID(id); {
	case !d.browser.Catalog().Complete && n.Texture == nil:
		d.opener.game.wanted = id // a draft's edits may be there before the tree is
	case t != nil && t.Palette != nil:
		d.selectPalette(t)
	case n.Texture == nil || n.Texture.ID != id:
		d.browser.SelectTexture(id, n.File)
	}
}

func (d *display) chooseLookupPicture() {
	d.flow.Pick(pick.Request{Title: "Choose a picture to try the table on", Filters: pick.Pictures()}, func(path string) {
		shell.Run(d.flow.Shell, "Reading", func(ctx context.Context) (*surface.Surface, error) {
			sources, err := importer.ReadSources(ctx, path)
			if err != nil {
				return nil, err
			}
			return sources[0].Surface, nil
		}, func(picture *surface.Surface, err error) {
			if !d.flow.ShowError("Cannot read the picture", err) {
				d.viewer.SetLookupPicture(picture)
			}
		})
	})
}

func (d *display) toggleDetails() {
	d.settings.HideDetails = !d.settings.HideDetails
	d.panes.showRight(!d.settings.HideDetails)
}
