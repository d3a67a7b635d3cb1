package flow

import (
	"context"
	"image"

	"texsmith/model"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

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
			if thumbnail, err := render.Thumbnail(s, p.side, checker); err == nil {
				pictures[i] = thumbnail
			}
		}
		return pictures, nil
	}, func(pictures beforeAndAfter, _ error) {
		p.made.Put(key, pictures, len(pictures)*4*p.side*p.side)
		p.onMade()
	})
}

func (p *rowPictures) stop() { p.backlog.Clear() }
