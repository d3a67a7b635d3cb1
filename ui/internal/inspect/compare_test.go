package inspect

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func comparing(t *testing.T, surfaces ...*surface.Surface) (*bench, *Viewer) {
	b := newBench(t)
	c := NewViewer(b.runner, "Old", "New")
	b.place(c)
	for i, s := range surfaces {
		c.Set(i, Subject{Current: s})
	}
	b.runner.Drain()
	return b, c
}

func TestPanesOfDifferentSizesShowTheSamePlace(t *testing.T) {
	b, c := comparing(t, texture(surface.Flat, 32, 1, 1, numbered), texture(surface.Flat, 8, 1, 1, numbered))
	old, next := c.panes[0].stage, c.panes[1].stage
	old.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: spot(old, 0, 25, 6)}, Scrolled: fyne.NewDelta(0, 3*wheelNotch)})
	at := spot(old, 0, 25, 6)
	same(t, drawn(next, at), rgb(6, 1, 0))

	c.Set(1, Subject{Current: solid(16, rgb(9, 9, 9))})
	same(t, drawn(next, at), rgb(6, 1, 0)) // until the next is decoded
	b.runner.Drain()
	same(t, drawn(next, at), rgb(9, 9, 9))
	same(t, spot(old, 0, 25, 6), at)
	hover(old, at)
	same(t, strings.HasPrefix(c.comparison.status.Text, "25, 6    RGBA 25 6 0 255"), true)
}

func TestWidePicturesLieAboveEachOther(t *testing.T) {
	wide := &surface.Surface{Desc: surface.FlatDesc(surface.L8, 64, 8), Data: make([]byte, 64*8)}
	_, c := comparing(t, wide, wide)
	same(t, c.panes[1].stage.Size().Width, c.Size().Width)
	same(t, c.panes[1].stage.Position().Y > c.panes[0].stage.Position().Y+c.panes[0].stage.Size().Height, true)
}

func TestTheChannelThatIsShownAloneIsSelectedWhereItIsStored(t *testing.T) {
	_, c := comparing(t, solid(4, rgb(1, 2, 3)))
	for packing, want := range map[usage.Packing][]pixel.Channel{
		usage.RGB: {pixel.Red, pixel.Green, pixel.Blue, pixel.AllChannels}, usage.AG: {pixel.Alpha, pixel.Green, pixel.AllChannels, pixel.AllChannels},
	} {
		c.Set(0, Subject{Current: solid(4, rgb(1, 2, 3)), Usage: usage.Usage{Role: usage.Normal, Packing: packing}})
		for i, key := range []fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key5} {
			c.TypedKey(key)
			same(t, c.Selection().Channel, want[i])
		}
	}
}

func TestTheLevelsKnobsAreDraggedAndFitted(t *testing.T) {
	newBench(t)
	e := NewLevelsEditor()
	e.OnChanged, e.OnRest = e.Set, func() {}
	e.Resize(fyne.NewSize(255+levelsKnobSide, 60))
	drag := func(from, to float32) {
		e.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(to+levelsKnobSide/2, 0)}, Dragged: fyne.NewDelta(to-from, 0)})
		e.DragEnd()
	}
	drag(250, 220)
	drag(5, 20)
	drag(118, 70)
	same(t, e.levels, retouch.Levels{Black: 20, White: 220, Gamma: 2})

	counts, err := CountLevels(t.Context(), solid(4, rgb(30, 90, 140)))
	same(t, err, nil)
	e.SetCounts(counts)
	same(t, e.Fitted(), retouch.Levels{Black: 30, White: 140, Gamma: 1})
}

func TestFlipAndDifference(t *testing.T) {
	b, c := comparing(t, solid(8, rgb(100, 100, 100)), solid(4, rgb(102, 99, 100)))
	last := c.panes[1]
	b.click("Difference")
	same(t, drawn(last.stage, last.stage.middle()), rgb(16, 8, 0))
	b.click("×32")
	same(t, drawn(last.stage, last.stage.middle()), rgb(64, 32, 0))
	same(t, c.comparison.titles[1].String(), "Difference  New from Old, ×32")

	for _, front := range []int{1, 0, 1} {
		c.TypedKey(fyne.KeySpace)
		for i, p := range c.panes {
			same(t, p.stage.Visible(), i == front)
		}
		same(t, c.panes[front].stage.Size().Width, 520)
	}
	b.runner.Drain()
	same(t, drawn(last.stage, last.stage.middle()), rgb(102, 99, 100))
}

func TestCubesAndVolumesAreComparedPlaneByPlane(t *testing.T) {
	b, c := comparing(t, sky(false), sky(true))
	after := c.panes[1].stage
	b.click("Difference")
	same(t, drawn(after, spot(after, int(surface.NegZ), 20, 20)), rgb(0, 0, 0))
	same(t, drawn(after, spot(after, int(surface.PosY), 28, 28)), rgb(255, 0, 255))

	c.Set(1, Subject{Current: texture(surface.Volume, 4, 2, 1, numbered)})
	same(t, after.overlay.message.Text, "There is no picture of the same kind to compare with.")
	c.Set(0, Subject{Current: texture(surface.Volume, 4, 4, 1, numbered)})
	b.runner.Drain()
	same(t, drawn(after, spot(after, 1, 2, 2)), rgb(0, 0, 8)) // slice 1 of 2 against slice 2 of 4
	c.Clear()
	same(t, after.cache.Len(), 0)
}

func TestAWipeShowsTheFirstPaneLeftOfItsLine(t *testing.T) {
	b, c := comparing(t, solid(4, rgb(1, 2, 3)), solid(4, rgb(7, 8, 9)))
	lower, upper := c.panes[0].stage, c.panes[1].stage
	b.click("Wipe")
	same(t, lower.Position(), upper.Position())
	at := upper.middle().AddXY(20, 0)
	for _, want := range []string{"RGBA 7 8 9", "RGBA 1 2 3"} {
		hover(upper, at)
		same(t, strings.Contains(c.comparison.status.Text, want), true)
		_, _, _, alpha := upper.raster.Generator(upper.screen().X, upper.screen().Y).At(int(at.X), int(at.Y)).RGBA()
		same(t, alpha == 0, want == "RGBA 1 2 3")
		c.comparison.wipe.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(40, 0)})
	}
}
