package flow

import (
	"context"
	"image"
	"slices"

	"texsmith/codec/surface"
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

// rowPictures makes the thumbnails of a batch's rows in the background, the latest wanted first.
type rowPictures struct {
	game    *model.Workspace
	side    int
	slot    *work.Slot
	onMade  func()
	made    map[rowVersion]beforeAndAfter
	waiting []*model.BatchRow
}

type rowVersion struct{ id, revision string }

func versionOf(row *model.BatchRow) rowVersion {
	if row.Status != model.Changed {
		return rowVersion{id: row.ID}
	}
	return rowVersion{row.ID, row.Revision()}
}

func newRowPictures(s *session, side float32, onMade func()) *rowPictures {
	const sharpness = 2 // for a screen of twice the density
	return &rowPictures{game: s.game, side: int(side * sharpness), slot: s.Runner.NewSlot(), onMade: onMade, made: map[rowVersion]beforeAndAfter{}}
}

func (p *rowPictures) of(row *model.BatchRow) beforeAndAfter {
	pictures, made := p.made[versionOf(row)]
	if !made && row.ID != "" {
		p.waiting = append(slices.DeleteFunc(p.waiting, func(other *model.BatchRow) bool { return versionOf(other) == versionOf(row) }), row)
		p.waiting = p.waiting[max(len(p.waiting)-mostWaiting, 0):]
		p.makeNext()
	}
	return pictures
}

func (p *rowPictures) makeNext() {
	p.waiting = slices.DeleteFunc(p.waiting, func(row *model.BatchRow) bool { _, made := p.made[versionOf(row)]; return made })
	if p.slot.Busy() || len(p.waiting) == 0 {
		return
	}
	row, side := p.waiting[len(p.waiting)-1], p.side
	t := p.game.Catalog().ByID(row.ID)
	_, checker := style.Well()
	work.Latest(p.slot, func(ctx context.Context) (pictures beforeAndAfter, _ error) {
		// What cannot be shown is left blank: the row itself says what is wrong.
		var versions [2]*surface.Surface
		if t != nil {
			versions[0], _ = p.game.Load(ctx, t)
		}
		if row.Status == model.Changed {
			versions[1], _ = row.Picture()
		}
		for i, s := range versions {
			if s == nil {
				continue
			}
			if thumbnail, err := render.Thumbnail(s, side, checker); err == nil {
				pictures[i] = thumbnail
			}
		}
		return pictures, nil
	}, func(pictures beforeAndAfter, _ error) {
		if len(p.made)*2*4*side*side > picturesRoom {
			clear(p.made)
		}
		p.made[versionOf(row)] = pictures
		p.onMade()
		p.makeNext()
	})
}

func (p *rowPictures) stop() {
	p.waiting = nil
	p.slot.Cancel()
}
