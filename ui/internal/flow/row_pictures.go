package flow

import (
	"context"
	"image"
	"slices"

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

// rowPictures makes the thumbnails of a table's rows in the background, the latest wanted first.
type rowPictures struct {
	game    *model.Workspace
	side    int
	slot    *work.Slot
	onMade  func()
	made    map[rowVersion]beforeAndAfter
	waiting []wantedRow
}

type rowVersion struct{ id, revision string }

type wantedRow struct {
	key rowVersion
	versions
}

func newRowPictures(s *session, side float32, onMade func()) *rowPictures {
	const sharpness = 2 // for a screen of twice the density
	return &rowPictures{game: s.game, side: int(side * sharpness), slot: s.Runner.NewSlot(), onMade: onMade, made: map[rowVersion]beforeAndAfter{}}
}

// of returns the thumbnails that have been made under a key, and otherwise asks for them.
func (p *rowPictures) of(key rowVersion, v versions) beforeAndAfter {
	pictures, made := p.made[key]
	if !made && key.id != "" {
		p.waiting = append(slices.DeleteFunc(p.waiting, func(other wantedRow) bool { return other.key == key }), wantedRow{key, v})
		p.waiting = p.waiting[max(len(p.waiting)-mostWaiting, 0):]
		p.makeNext()
	}
	return pictures
}

func (p *rowPictures) makeNext() {
	p.waiting = slices.DeleteFunc(p.waiting, func(row wantedRow) bool { _, made := p.made[row.key]; return made })
	if p.slot.Busy() || len(p.waiting) == 0 {
		return
	}
	row, side := p.waiting[len(p.waiting)-1], p.side
	_, checker := style.Well()
	work.Latest(p.slot, func(ctx context.Context) (pictures beforeAndAfter, _ error) {
		// What cannot be shown is left blank: the row itself says what is wrong.
		pair, _ := row.read(ctx, p.game)
		for i, s := range pair {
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
		p.made[row.key] = pictures
		p.onMade()
		p.makeNext()
	})
}

func (p *rowPictures) stop() {
	p.waiting = nil
	p.slot.Cancel()
}
