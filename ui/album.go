package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"

	"texsmith/ui/internal/work"
)

// album steps through the pictures in the folder of one that is open alone. Each is opened in its turn, as if the user had chosen it.
type album struct {
	*frame
	opener  *opener
	listing *work.Slot

	game  *openGame // the picture that is open alone, or nil
	files []string
	// heading is the file that the user has last stepped to, until it is open. direction is that of the step.
	heading   string
	direction int
	ahead     *reading
}

// reading is a file that is being opened and decoded before the user asks for it.
type reading struct {
	path   string
	cancel func()
	result func() (*openGame, error) // blocks
}

// follow takes up the game that is open, if that is another.
func (a *album) follow() {
	g := a.opener.game
	if !a.browser.Alone() {
		g = nil
	}
	if g == a.game {
		return
	}
	if g == nil || g.Source.Opened != a.heading {
		a.files, a.direction = nil, 1
		a.dropAhead()
	}
	a.game, a.heading = g, ""
	a.list()
}

// list reads the folder again. One that cannot be listed has nothing to step to.
func (a *album) list() {
	g := a.game
	if g == nil {
		a.listing.Cancel()
		return
	}
	work.Latest(a.listing, func(context.Context) ([]string, error) { return g.Source.Neighbours() }, func(files []string, _ error) {
		a.files = files
		a.readAhead()
		a.sync()
	})
}

// at returns the place of the file that the user is heading for, or else of the open one, or -1.
func (a *album) at() int {
	if a.game == nil {
		return -1
	}
	opened := a.game.Source.Opened
	for _, present := range []string{a.heading, opened} {
		if at := slices.Index(a.files, present); at >= 0 {
			return at
		}
	}
	return slices.IndexFunc(a.files, func(file string) bool { return strings.EqualFold(file, opened) })
}

// place returns, for example, "3 of 34", or "" if there is no other picture.
func (a *album) place() string {
	if at := a.at(); at >= 0 && len(a.files) > 1 {
		return fmt.Sprintf("%d of %d", at+1, len(a.files))
	}
	return ""
}

// fileAfter returns the file that a step leads to, or "" if it leads nowhere.
func (a *album) fileAfter(step int) string {
	at := a.at()
	if to := min(max(at+step, 0), len(a.files)-1); to != at && to >= 0 {
		return a.files[to]
	}
	return ""
}

// stepOf returns how far a key steps, or 0.
func (a *album) stepOf(key fyne.KeyName) int {
	return map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyUp: -1, fyne.KeyPageUp: -1, fyne.KeyHome: -len(a.files),
		fyne.KeyRight: 1, fyne.KeyDown: 1, fyne.KeyPageDown: 1, fyne.KeyEnd: len(a.files),
	}[key]
}

func (a *album) step(by int) {
	path := a.fileAfter(by)
	if path == "" {
		return
	}
	a.flow.Leave(func() {
		if a.heading = path; by == 1 || by == -1 {
			a.direction = by
		}
		a.read(path)
		next := a.ahead
		a.ahead = nil
		a.opener.begin(func(ctx context.Context) (*openGame, error) {
			defer context.AfterFunc(ctx, next.cancel)()
			return next.result()
		}, func(*openGame) {})
		a.sync()
	})
}

// readAhead waits for the present picture, which must not share the cores with the next.
func (a *album) readAhead() {
	if path := a.fileAfter(a.direction); a.game != nil && a.game.shown && a.heading == "" && path != "" {
		a.read(path)
	}
}

func (a *album) read(path string) {
	if a.ahead != nil && a.ahead.path == path {
		return
	}
	a.dropAhead()
	ctx, cancel := context.WithCancel(context.Background())
	r := &reading{path, cancel, sync.OnceValues(func() (*openGame, error) { return a.openDecoded(ctx, path) })}
	a.ahead = r
	work.Go(a.runner, func(context.Context) (*openGame, error) { return r.result() }, func(*openGame, error) {})
}

// openDecoded leaves any fault of the file's to be met again when it is shown.
func (a *album) openDecoded(ctx context.Context, path string) (*openGame, error) {
	const mostBytes = 256 << 20
	g, err := a.opener.load(ctx, pathOf(path))
	if err != nil || !g.Catalog().Complete && g.Scan(ctx) != nil {
		return g, err
	}
	if all := g.Catalog().Textures; len(all) == 1 && all[0].Desc.Bytes() <= mostBytes {
		if subject, err := subjectOf(ctx, g, all[0]); err == nil {
			g.decoded = &decoded{all[0], subject}
		}
	}
	return g, nil
}

func (a *album) dropAhead() {
	if r := a.ahead; r != nil {
		a.ahead = nil
		r.cancel()
		work.Go(a.runner, func(context.Context) (*openGame, error) { return r.result() }, func(g *openGame, _ error) {
			if g != nil {
				a.flow.ShowNotices(g.Workspace) // such as a save that was undone
				a.opener.release(g)
			}
		})
	}
}

// openFolder opens the picture's folder as a whole.
func (a *album) openFolder() { a.opener.open(filepath.Dir(a.game.Source.Opened), "") }
