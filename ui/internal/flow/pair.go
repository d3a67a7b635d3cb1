package flow

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// loader gives one version of a texture, or nil where there is none.
type loader func(context.Context) (*surface.Surface, error)

// presentOf loads a texture as the user sees it. The texture may be nil.
func presentOf(w *model.Workspace, t *catalog.Texture) loader {
	if t == nil {
		return nil
	}
	return func(ctx context.Context) (*surface.Surface, error) { return w.View().Load(ctx, t) }
}

// versions are two of one texture. A loader may be nil.
type versions struct {
	texture *catalog.Texture
	load    [2]loader
}

// read returns them as a person can judge them, and what keeps either from being shown.
func (v versions) read(ctx context.Context, w *model.Workspace) (pair [2]*surface.Surface, faults [2]error) {
	for i, load := range v.load {
		if load != nil {
			pair[i], faults[i] = load(ctx)
			pair[i] = w.View().Illustrate(ctx, v.texture, pair[i])
		}
	}
	return pair, faults
}

// pairView shows the two versions of a table's selected row.
type pairView struct {
	*inspect.Viewer
	game    *model.Workspace
	loading *work.Slot
}

func newPairView(s *session, first, second string) *pairView {
	return &pairView{inspect.NewViewer(s.Runner, first, second), s.game, s.Runner.NewSlot()}
}

// show loads the versions. absent is what a pane says where it has none.
func (p *pairView) show(v versions, absent [2]string) {
	work.Latest(p.loading, func(ctx context.Context) (subjects [2]inspect.Subject, _ error) {
		var subject inspect.Subject
		if v.texture != nil && v.texture.Palette == nil {
			subject = subjectOf(ctx, p.game, v.texture, nil)
		} else if v.texture != nil {
			subject.ID = v.texture.ID
		}
		pair, faults := v.read(ctx, p.game)
		for pane, fault := range faults {
			if subjects[pane] = inVersion(subject, pair[pane]); fault != nil {
				absent[pane] = shell.Sentence(fault.Error())
			}
		}
		return subjects, nil
	}, func(subjects [2]inspect.Subject, _ error) {
		for pane, subject := range subjects {
			if subject.Current == nil {
				p.SetMessage(pane, absent[pane])
			} else {
				p.Set(pane, subject)
			}
		}
	})
}

func (p *pairView) stop() {
	p.loading.Cancel()
	p.Clear()
}

// headingOf names a texture. Of a palette it also says which sheet stands for it.
func headingOf(w *model.Workspace, id string) []fyne.CanvasObject {
	t := w.Catalog().ByID(id)
	if t == nil {
		return []fyne.CanvasObject{modal.Heading(id)}
	}
	heading := []fyne.CanvasObject{modal.Heading(t.Title())}
	if sheets := w.Catalog().ColouredBy(t); len(sheets) > 0 {
		heading = append(heading, modal.Paragraph("This palette colours "+human.Count(len(sheets), "sheet")+", and is shown on "+sheets[0].ID+".", modal.Dim))
	}
	return heading
}

// fillWith lays a dialog out as a list beside the view of its selected row.
func fillWith(d *modal.Dialog, listWidth float32, list, view fyne.CanvasObject) {
	d.Body = style.Beside(listWidth, list, style.Indent(14, view))
	d.Width, d.Height = modal.Fill, modal.Fill
}

const (
	// mostWaiting is more rows than a screen shows. Those that were scrolled past are forgotten.
	mostWaiting  = 64
	picturesRoom = 16 << 20
)

// beforeAndAfter has nil for a picture that is not there, or not yet.
type beforeAndAfter [2]image.Image

// rowPictures makes the thumbnails of a table's rows in the background, the newest request first.
type rowPictures struct {
	game    *model.Workspace
	side    int
	backlog *work.Backlog[rowVersion]
	onMade  func()
	made    *work.Cache[rowVersion, beforeAndAfter]
}

type rowVersion struct{ id, revision string }

func newRowPictures(s *session, side float32, onMade func()) *rowPictures {
	const sharpness = 2 // for a screen of twice the density
	return &rowPictures{
		game: s.game, side: int(side * sharpness), onMade: onMade,
		backlog: work.NewBacklog[rowVersion](s.Runner, mostWaiting), made: work.NewCache[rowVersion, beforeAndAfter](picturesRoom),
	}
}

// of returns the thumbnails that have been made under a key, and otherwise asks for them.
func (p *rowPictures) of(key rowVersion, v versions) beforeAndAfter {
	pictures, made := p.made.Get(key)
	if !made && key.id != "" {
		p.request(key, v)
	}
	return pictures
}

func (p *rowPictures) request(key rowVersion, v versions) {
	_, checker := style.Well()
	work.Request(p.backlog, key, func(ctx context.Context) (pictures beforeAndAfter, _ error) {
		// What cannot be shown is left blank: the row itself says what is wrong.
		pair, _ := v.read(ctx, p.game)
		for i, s := range pair {
			if s == nil {
				continue
			}
			if small, err := p.game.Catalog().ThumbnailOf(ctx, v.texture, s, false, p.side); err == nil {
				pictures[i] = render.Mounted(small, s.Kind, p.side, checker)
			}
		}
		return pictures, nil
	}, func(pictures beforeAndAfter, _ error) {
		p.made.Put(key, pictures, len(pictures)*4*p.side*p.side)
		p.onMade()
	})
}

func (p *rowPictures) stop() { p.backlog.Clear() }
