package ui

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/shell"
)

// drops takes dropped files to their dialog. A drop keeps its turn in the queue meanwhile, since
// the keys that answer that dialog may come before it does.
type drops struct {
	*frame
	opener  *opener
	display *display
	latest  *drop
}

type drop struct {
	paths []string
	// onto is nil for a drop that waits for the command line's texture.
	onto  *browse.Node
	part  inspect.Selection
	kind  dropKind
	known bool
	// measured is what the header of a single file states.
	measured surface.Desc
	// photograph is its picture, if it fell on what a lookup table does and is no table itself.
	photograph *surface.Surface
	// sought says that it fell on the filter box.
	sought bool
}

func (s *drops) dropped(at fyne.Position, paths []string) {
	if len(paths) == 0 {
		return
	}
	d, onCanvas := &drop{}, false
	if s.opener.game != nil && s.opener.opening == nil {
		d.onto, d.part = s.targetAt(at)
		d.sought, onCanvas = s.browser.IsOnFilter(at), !s.isOnTree(at)
	}
	s.flow.Do(func() {
		s.latest = d
		var open *model.Workspace
		if s.opener.game != nil {
			open = s.opener.game.Workspace
		}
		s.flow.Reserve(func() { s.route(d) })
		shell.Run(s.flow.Shell, "Looking at the drop", func(ctx context.Context) (about []string, err error) {
			d.kind, about, err = identify(ctx, paths, s.games, open)
			if len(paths) == 1 && d.kind == droppedPictures {
				if d.measured = picture.Measure(paths[0]); d.part.LooksUp && onCanvas {
					d.photograph = photographIn(ctx, paths[0], d.onto.Texture.Desc)
				}
			}
			return about, errors.Join(err, ctx.Err())
		}, func(about []string, err error) {
			if d != s.latest || !s.flow.Reserved() {
				return
			}
			if s.flow.ShowError("Cannot read what was dropped", err) {
				s.flow.Abandon()
			}
			d.paths, d.known = about, true
			s.deliver()
		})
	})
}

func (s *drops) isOnTree(at fyne.Position) bool {
	return !s.browser.Alone() && at.X < s.browser.Side().Size().Width
}

// targetAt returns the row or thumbnail at a position, or else what is selected.
func (s *drops) targetAt(at fyne.Position) (*browse.Node, inspect.Selection) {
	selected := s.browser.Selected()
	if s.opener.game.wanted != "" && !s.isOnTree(at) {
		return nil, inspect.Selection{} // the thumbnails only stand in for it
	}
	if n := s.browser.NodeAt(at); n != nil {
		return n, s.display.part(n)
	}
	if placeOf(selected) == s.display.inViewer {
		part, _ := s.display.viewer.SelectionAt(at)
		return selected, part
	}
	return selected, inspect.Selection{}
}

// deliver hands the drop on, if its files and its target are known by now.
func (s *drops) deliver() {
	d := s.latest
	if d == nil || !d.known {
		return
	}
	targetToCome := s.opener.opening != nil || d.onto == nil && s.opener.game != nil && s.opener.game.wanted != ""
	if d.kind == droppedGame || !targetToCome {
		s.latest = nil
		s.flow.Redeem()
	}
}

func (s *drops) route(d *drop) {
	switch {
	case d.photograph != nil:
		s.display.viewer.SetLookupPicture(d.photograph)
	case s.takePalette(d):
	case d.kind == droppedMod && len(d.paths) > 1:
		s.flow.ShowProblem("One mod at a time", "each mod is shown before it is installed, and lies on top of the earlier ones; drop them one by one")
	case d.kind == droppedMod:
		s.flow.InstallMod(d.paths[0])
	case d.sought && d.kind == droppedPictures && len(d.paths) == 1:
		s.flow.FindFile(d.paths[0])
	case d.kind != droppedGame && s.opener.game != nil:
		s.importOnto(cmp.Or(d.onto, s.browser.Selected()), d)
	default:
		s.opener.open(flow.PlaceOf(d.paths), "") // if it is no picture, its own findings say more than a refusal could
	}
}

func (s *drops) importOnto(n *browse.Node, d *drop) {
	if n.Texture == nil || d.kind != droppedPictures {
		s.flow.ImportBatch(d.paths...)
		return
	}
	c := s.opener.game.Catalog()
	t, part := s.display.target(n, d.part)
	switch sky := s.display.skies.of(c, n.Texture); {
	case sky != nil && areSky(d.paths, d.measured, n.Texture):
		s.flow.Import(sky, inspect.Selection{}, d.paths...)
	case makeUp(d.paths, t, c):
		s.flow.Import(t, part, d.paths...)
	default:
		s.flow.ImportBatch(d.paths...)
	}
}

// makeUp reports whether files are meant for one texture: a picture, a cube's faces, an array's layers or a
// volume's slices. Several that are all named after textures are a batch wherever they fall.
func makeUp(paths []string, t *catalog.Texture, c *catalog.Catalog) bool {
	if len(paths) == 1 {
		return true
	}
	if d := t.Desc; d.Kind != surface.Volume && len(paths) != d.Faces() && len(paths) != d.Array {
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

// typeInField gives a command's key to the text field that has the focus, and reports whether it was meant for that.
// A menu's shortcuts come before a field's own.
func (cs *commands) typeInField(c *command) bool {
	common := &cs.common
	field, ok := cs.window.Canvas().Focused().(fyne.Shortcutable)
	switch {
	case !ok:
		return false
	case c == common.paste && cs.browser.FilterHasFocus() && !cs.flow.DialogUp():
		cs.flow.FindPasted(func() { field.TypedShortcut(c.shortcut()) })
	case c == common.paste, c == common.copy, c == common.pickAll, c == common.undo, c == common.redo:
		field.TypedShortcut(c.shortcut())
	default:
		return false
	}
	return true
}

// orFind makes a paste with no texture to paste into a search.
func (cs *commands) orFind(paste *command) {
	into := *paste
	paste.when = cs.isOpen
	paste.do = func() {
		if into.applies() {
			into.do()
		} else {
			cs.flow.FindPasted(func() { cs.flow.Say("There is no picture to paste") })
		}
	}
}
