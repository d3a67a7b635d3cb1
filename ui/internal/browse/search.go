package browse

import (
	"context"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/search"
)

// filtering owns the filter's query, and the reading of the textures that it leaves undecided.
type filtering struct {
	query string // the last that was valid
	found search.Found
	// stop is nil unless textures are being read. tried says that they have been, or that the user has stopped it.
	stop  func()
	tried bool
}

// restart lets the query, or the next, read what it needs.
func (s *filtering) restart() {
	if s.stop != nil {
		s.stop()
	}
	s.stop, s.tried = nil, false
}

// readUndecided calls done once they are read, or the user has cancelled that.
func (s *filtering) readUndecided(b *Browser, done func()) {
	if len(s.found.Undecided) == 0 || s.stop != nil || s.tried || !b.index.catalog.Complete {
		return
	}
	ws, c, query, wanted := b.workspace, b.index.catalog, s.query, true
	cancel := b.OnJob("Looking at textures", func(ctx context.Context) error {
		_, err := ws.Filters.Find(ctx, c, query)
		return err
	}, func(err error) {
		if !wanted {
			return
		}
		s.stop, s.tried = nil, true
		if done(); err != nil {
			b.OnError(err)
		}
	})
	s.stop = func() {
		wanted = false
		cancel()
	}
}

// note returns what the user should know of the result, beside it.
func (s *filtering) note() string {
	notes := s.found.Warnings
	switch left := human.Count(len(s.found.Undecided), "texture"); {
	case s.stop != nil:
		notes = append(notes, "Looking at "+left+"…")
	case len(s.found.Undecided) > 0:
		notes = append(notes, left+" may match too. Enter in the box goes on looking.")
	}
	return strings.Join(notes, " ")
}
