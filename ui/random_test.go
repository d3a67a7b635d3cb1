package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
)

var randomUsers = flag.Int("users", 3, "the number of seeds in TestRandomUseDamagesNothing")

func TestRandomUseDamagesNothing(t *testing.T) {
	for seed := range *randomUsers {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ownTempDir(t) // for the samples that the menu opens
			u := opened(t, builtin.Samples[seed%len(builtin.Samples)].Folder, "")
			u.welcome.installed = nil // the made-up find is the checkout's own sample
			u.welcome.listGames(nil)
			out := t.TempDir()
			first := newPicture(t, green) // the second is its neighbour, to be stepped to if it is opened
			second := writePNG(t, filepath.Join(filepath.Dir(first), "other.png"), 64, 64, magenta)
			r := randomUser{u, rand.New(rand.NewPCG(uint64(seed), 1)), []string{first, second, out, filepath.Join(out, "a.texmod")}}
			for range 200 {
				// One act in three comes before the last has had its effect.
				if r.act(); r.IntN(3) > 0 {
					u.runner.Drain()
					u.picked = anyOf(r, r.paths...)
				}
			}
			u.runner.Drain()
			u.flow.StopWatching()
			if report, err := u.onDisk().Verify(t.Context()); err != nil || report.Count(game.Damage) > 0 {
				t.Errorf("got %+v, %v", report, err)
			}
		})
	}
}

type randomUser struct {
	*user
	*rand.Rand
	paths []string // to drop, and to answer the file dialog with
}

func anyOf[T any](r randomUser, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r randomUser) act() {
	size := r.Canvas().Size()
	at := fyne.NewPos(r.Float32()*size.Width, r.Float32()*size.Height)
	switch n := r.IntN(20); {
	case n < 4:
		if item := anyOf(r, r.menuItems()...); item.Action != nil && !item.IsQuit {
			item.Action()
		}
	case n < 8:
		r.strike(anyOf(r, fyne.KeyReturn, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyDown, fyne.KeyRight, fyne.KeySpace, fyne.KeyEnd), 0)
	case n < 10:
		r.strike(anyOf(r, fyne.KeyDown, fyne.KeyDown, fyne.KeyS, fyne.KeyZ), ctrl)
	case n < 12:
		r.drops.dropped(at, []string{anyOf(r, r.paths...)})
	case n < 13:
		r.Canvas().FocusNext()
	case n < 14:
		test.Scroll(r.Canvas(), at, 0, anyOf[float32](r, -40, 40))
	case n < 15 && r.flow.DialogUp():
		r.Canvas().Capture()
	default:
		top := r.Content()
		if r.dialog() != nil {
			top = r.dialog()
		}
		if labels := slices.DeleteFunc(texts(top), func(text *canvas.Text) bool { return text.Text == "Quit" }); len(labels) > 0 {
			test.TapCanvas(r.Canvas(), middleOf(anyOf(r, labels...)))
		}
	}
}
