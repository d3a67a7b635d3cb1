package ui

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/store"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// staleFor is how long the last texture may stay up, which spares a flicker when the next is quick.
const staleFor = 150 * time.Millisecond

// display owns the middle and the right of the window, which show the selection.
type display struct {
	*frame
	opener  *opener
	album   *album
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
	skies         skies
}

func newDisplay(f *frame, o *opener) *display {
	d := &display{
		frame: f, opener: o, album: &album{frame: f, opener: o, listing: f.runner.NewSlot()},
		viewer: inspect.NewViewer(f.runner), page: container.NewVScroll(style.VBox(0)),
		details: newDetails(func(t *catalog.Texture) { f.browser.SelectTexture(t.ID, "") }),
		loading: f.runner.NewSlot(), inspecting: f.runner.NewSlot(), recalling: f.runner.NewSlot(), relating: f.runner.NewSlot(),
	}
	d.viewer.OnChanged, d.viewer.OnPickPicture = f.sync, d.chooseLookupPicture
	d.viewer.OnSky, d.viewer.OnReorder = d.showWholeSky, d.reorderSky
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
	sky      string           // the id of the one that is shown in the texture's place
	complete *catalog.Catalog // nil during a first scan, whose catalogues all have the same files
}

func placeOf(n *browse.Node) string { return n.File + "#" + n.Path.String() }

// target returns a node's texture, or its sky while that is shown, and the part of it that is being looked at.
func (d *display) target(n *browse.Node, looked inspect.Selection) (*catalog.Texture, inspect.Selection) {
	switch {
	case placeOf(n) != d.inViewer:
		return n.Texture, inspect.Selection{}
	case d.skies.inViewer != nil:
		return d.skies.inViewer, looked
	}
	return n.Texture, looked
}

// part returns the face, slice or palette that is being looked at, if the viewer shows this node.
func (d *display) part(n *browse.Node) inspect.Selection {
	_, part := d.target(n, d.viewer.Selection())
	return part
}

// showSelection fills the middle and the right of the window.
func (d *display) showSelection() {
	d.album.follow()
	d.panes.showLeft(!d.browser.Alone())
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
	d.view("", nil, inspect.Subject{})
	d.details.show(nil, nil)
}

// view shows the subject for the texture at a place. sky is nil unless the subject is that texture's sky.
func (d *display) view(place string, sky *catalog.Texture, subject inspect.Subject) {
	d.inViewer, d.skies.inViewer = place, sky
	d.viewer.Set(0, subject)
}

func (d *display) showTexture(n *browse.Node) {
	g, t := d.opener.game, n.Texture
	d.details.setFavorite(g.Favorites.All()[t.ID])
	d.details.star.Hidden = d.browser.Alone()
	v := g.View()
	desc, staged := v.Describe(t), v.Of(t) != nil
	next := version{place: placeOf(n), revision: v.EditRevision(t), firstMip: t.FirstMip}
	if c := d.browser.Catalog(); c.Complete {
		next.complete = c
	}
	sky := d.skies.of(v.Catalog, t)
	if sky != nil && d.skies.whole {
		next.sky, next.revision = sky.ID, v.EditRevision(sky)
	}
	if next != d.version {
		d.version = next
		d.load(g, t, sky)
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

// subjectOf reads a texture, with its original if it is edited.
func subjectOf(ctx context.Context, g *openGame, t *catalog.Texture) (inspect.Subject, error) {
	v := g.View()
	subject, err := flow.LoadSubject(ctx, g.Workspace, t)
	if err != nil {
		return inspect.Subject{}, err
	}
	if subject.Palettes = flow.PalettesOf(g.Workspace, t); v.Of(t) == nil {
		subject.FirstMip = t.FirstMip
	}
	if v.IsEdited(t) || isRecoloured(subject.Palettes) {
		// Without its backup the edit can still be shown.
		if original, err := v.Original(ctx, t); err == nil && !looksSame(original, subject) {
			subject.Original = original
		}
	}
	return subject, nil
}

// load shows a texture, which may be in a sky, as d.version has it.
func (d *display) load(g *openGame, t, sky *catalog.Texture) {
	wanted, inSky := d.version, sky != nil
	if d.wantedPalette = nil; wanted.sky == "" {
		sky = nil
	}
	d.inspecting.Cancel()
	d.recalling.Cancel()
	d.relating.Cancel()
	ahead := g.decoded
	g.decoded = nil
	work.Latest(d.loading, func(ctx context.Context) (subject inspect.Subject, err error) {
		if ahead != nil && ahead.texture == t {
			subject = ahead.subject
		} else {
			subject, err = subjectOf(ctx, g, cmp.Or(sky, t))
		}
		if subject.ID, subject.InSky = wanted.place, inSky; sky != nil {
			subject.ID = sky.Name
		}
		return subject, err
	}, func(subject inspect.Subject, err error) {
		if err != nil && sky != nil && d.flow.ShowError("Cannot show the sky "+sky.Name, err) {
			d.showWholeSky(false)
			return
		}
		if errors.Is(err, store.ErrChanged) {
			d.opener.scan()
		}
		if err != nil {
			d.view("", nil, inspect.Subject{})
			d.showPage(failure("Cannot show "+t.Name, err)...)
			return
		}
		d.view(wanted.place, sky, subject)
		d.showWantedPalette()
		d.details.setPalettes(subject.Palettes)
		d.details.setSRGB(subject.Current.SRGB)
		d.details.setFlips(subject.Original != nil && !subject.Original.Equal(subject.Current))
		d.viewer.WhenShown(func() {
			if d.version == wanted {
				d.relate(g, t)
				d.inspect(g, t)
				d.recall(g, t)
				g.shown = true
				d.album.readAhead()
			}
		})
	})
	var stop func()
	stop = d.runner.Every(staleFor, func() {
		stop()
		if d.version == wanted && d.loading.Busy() && d.inViewer != wanted.place {
			d.view("", nil, inspect.Subject{})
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
	if !d.loading.Busy() {
		d.viewer.ReadCompanyAgain()
	}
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
	case t == nil && n.Texture != nil && d.skies.adopt(d.browser.Catalog(), n.Texture, id):
		d.showSelection()
	case t != nil && t.Palette != nil:
		d.selectPalette(t)
	case n.Texture == nil || n.Texture.ID != id:
		d.browser.SelectTexture(id, n.File)
	}
}

func (d *display) toggleDetails() {
	d.settings.HideDetails = !d.settings.HideDetails
	d.panes.showRight(!d.settings.HideDetails)
}
