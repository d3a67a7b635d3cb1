package flow

import (
	"context"
	"image"
	"path/filepath"

	"fyne.io/fyne/v2/container"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/search"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ChooseToFind asks for a picture, and goes on as FindFile does.
func (f *Flow) ChooseToFind() {
	f.act(func(*session) { f.Pick(pick.Request{Title: "Find by a picture", Filters: pick.Pictures()}, f.FindFile) })
}

// FindFile lets the user mark the part of a picture that matters, and shows the textures in order of their likeness to it.
func (f *Flow) FindFile(path string) {
	f.act(func(s *session) {
		shell.Change(s.Shell, "Reading", func(ctx context.Context) (*image.NRGBA, error) {
			sources, err := importer.ReadSources(ctx, path)
			if err != nil {
				return nil, err
			}
			return search.PictureOf(sources[0].Surface)
		}, func(picture *image.NRGBA, err error) {
			if !s.ShowError("Cannot read the picture", err) {
				askWhichPart(s, filepath.Base(path), picture, picture.Rect)
			}
		})
	})
}

// FindPasted is FindFile for the picture on the clipboard. It calls otherwise where there is none.
func (f *Flow) FindPasted(otherwise func()) {
	f.act(func(s *session) {
		f.readClipboard(func(picture *image.NRGBA, files []string) {
			switch {
			case picture != nil:
				askWhichPart(s, "the pasted picture", picture, picture.Rect)
			case len(files) > 0 && filetype.ByName(files[0]) != "":
				s.Runner.Post(func() { f.FindFile(files[0]) })
			default:
				otherwise()
			}
		})
	})
}

// FindSimilar shows the other textures in order of their likeness to one.
func (f *Flow) FindSimilar(t *catalog.Texture) {
	f.act(func(s *session) {
		s.search(browse.Likeness{Title: "Like " + t.ID}, func(ctx context.Context) (*surface.Surface, []search.Match, error) {
			own, err := s.game.View().Load(ctx, t)
			if err != nil {
				return nil, nil, err
			}
			matches, err := s.game.Finder.Similar(ctx, t, s.game.Catalog().Textures)
			return own, matches, err
		})
	})
}

// askWhichPart has the index built meanwhile, so that the first search of a game waits less.
func askWhichPart(s *session, name string, picture *image.NRGBA, part image.Rectangle) {
	cropper, whole := inspect.NewCropper(s.Runner), pixel.FromImage(picture)
	p := s.NewPrompt("Find by picture", "Find", func(p *shell.Prompt) {
		p.Close()
		likeness := browse.Likeness{Title: "Like " + name, Change: func() { s.Do(func() { askWhichPart(s, name, picture, part) }) }}
		s.search(likeness, func(ctx context.Context) (*surface.Surface, []search.Match, error) {
			cut, _ := picture.SubImage(part).(*image.NRGBA)
			matches, err := s.game.Finder.ByPicture(ctx, cut, s.game.Catalog().Textures)
			return pixel.FromImage(cut), matches, err
		})
	})
	var mark func(image.Rectangle)
	mark = func(frame image.Rectangle) {
		part = frame
		cropper.Set(inspect.Crop{Picture: whole, Frame: frame, Free: true, OnMoved: mark}, pixel.Look{})
	}
	mark(part)
	p.Offer("Whole picture", func() { mark(picture.Rect) })
	hint := modal.NewLine("Drag a rectangle around the part that matters: one texture, seen as squarely as can be.")
	hint.Color = modal.Dim
	p.Subtitle, p.Width, p.Height = name, 1240, 860
	p.Body = container.NewBorder(hint, nil, nil, nil, cropper.View)
	stop := shell.Run(s.Shell, "Indexing", scanned(s.game, func(ctx context.Context) (none, error) { return none{}, s.game.Finder.Update(ctx) }),
		func(none, error) {}) // the search meets any fault again, and tells of it
	p.WhenClosed(func() {
		stop()
		cropper.Set(inspect.Crop{}, pixel.Look{})
	})
	p.Show()
}

// search runs in the background, in place of the last. find returns what was looked for, and the matches.
func (s *session) search(likeness browse.Likeness, find func(context.Context) (*surface.Surface, []search.Match, error)) {
	s.stopSearch()
	_, checker := style.Well()
	wanted := true
	cancel := shell.Run(s.Shell, "Searching", scanned(s.game, func(ctx context.Context) (browse.Likeness, error) {
		query, matches, err := find(ctx)
		if err != nil {
			return likeness, err
		}
		likeness.Matches = matches
		likeness.Picture, err = render.Thumbnail(query, 2*browse.LikenessSide, checker)
		return likeness, err
	}), func(likeness browse.Likeness, err error) {
		if wanted && !s.ShowError("Cannot search by this picture", err) {
			s.found(&likeness)
			s.showNotices()
		}
	})
	s.stopSearch = func() {
		wanted = false
		cancel()
	}
}
