package inspect

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
)

func comparing(t *testing.T, surfaces ...*surface.Surface) (*bench, *Viewer) {
	b := newBench(t)
	c := NewViewer(b.runner, []string{"Old", "Source", "Encoded"}[:len(surfaces)]...)
	b.place(c)
	for i, s := range surfaces {
		c.Set(i, Subject{Current: s})
	}
	b.runner.Drain()
	return b, c
}

func TestPanesOfDifferentSizesShowTheSamePlace(t *testing.T) {
	b, c := comparing(t, texture(surface.Flat, 8, 1, 1, numbered), texture(surface.Flat, 32, 1, 1, numbered), nil)
	old, source, encoded := c.panes[0].stage, c.panes[1].stage, c.panes[2].stage
	source.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: spot(source, 0, 25, 6)}, Scrolled: fyne.NewDelta(0, 3*wheelNotch)})
	at := spot(source, 0, 25, 6)
	same(t, drawn(old, at), rgb(6, 1, 0))

	c.Set(2, Subject{Current: texture(surface.Flat, 16, 1, 1, numbered)})
	b.runner.Drain()
	same(t, drawn(encoded, at), rgb(12, 3, 0))
	c.Set(2, Subject{Current: solid(16, rgb(9, 9, 9))})
	same(t, drawn(encoded, at), rgb(12, 3, 0)) // until the next is decoded
	b.runner.Drain()
	same(t, drawn(encoded, at), rgb(9, 9, 9))
	same(t, spot(source, 0, 25, 6), at)
	hover(source, at)
	same(t, strings.HasPrefix(c.comparison.status.Text, "25, 6    RGBA 25 6 0 255"), true)
}

func TestFlipAndDifference(t *testing.T) {
	b, c := comparing(t, solid(4, rgb(0, 0, 0)), solid(8, rgb(100, 100, 100)), solid(4, rgb(102, 99, 100)))
	last := c.panes[2]
	b.click("Difference")
	same(t, drawn(last.stage, last.stage.middle()), rgb(16, 8, 0))
	b.click("×32")
	same(t, drawn(last.stage, last.stage.middle()), rgb(64, 32, 0))
	same(t, c.comparison.titles[2].String(), "Difference  Encoded from Source, ×32")

	for _, front := range []int{2, 0, 2} {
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
