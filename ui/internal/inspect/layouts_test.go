package inspect

import (
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

func TestCubeLayoutsSelectionAndDrops(t *testing.T) {
	b := showing(t, Subject{Current: texture(surface.Cube, 16, 1, 2, numbered)})
	same(t, b.Selection(), Selection{})
	b.shows(int(surface.NegY), 3, 12, rgb(3, 12, 30))
	under, onPart := b.SelectionAt(origin(b.stage).Add(spot(b.stage, int(surface.NegZ), 1, 1)))
	same(t, onPart && *under.Face == surface.NegZ && under.Slice == nil, true)
	_, onPart = b.SelectionAt(origin(b.stage).AddXY(40, 20)) // an empty corner of the cross
	same(t, onPart, false)

	b.click("+Y")
	b.press(fyne.KeyPeriod, fyne.KeyRightBracket)
	same(t, *b.Selection().Face, surface.NegY)
	b.shows(0, 2, 5, rgb(2, 5, 130))

	b.click("3D")
	same(t, b.Selection(), Selection{Mip: 1})
	same(t, drawn(b.stage, b.stage.middle()).B, 130)
	b.click("+Z")
	b.stage.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(-250, 0)})
	hover(b.stage, b.stage.middle())
	same(t, b.told.Place+" "+b.told.Zoom, "+X  3, 4 90° view")
	same(t, drawn(b.stage, b.stage.middle()).B, 100)
}

func sky(turned bool) *surface.Surface {
	return texture(surface.Cube, 32, 1, 1, func(p surface.Plane, x, y int) color.NRGBA {
		if turned && p.Face == surface.PosY {
			x, y = 31-x, 31-y
		}
		d := cubemap.Direction(p.Face, (float64(x)+0.5)/32, (float64(y)+0.5)/32)
		return rgb(int(128+100*d[0]), int(128+100*d[1]), int(128+100*d[2]))
	})
}

func TestSeamsAreMarkedAndExplained(t *testing.T) {
	b := showing(t, Subject{Current: sky(true), Original: sky(false)})
	b.click("Seams")
	report := b.seamCheck.text
	same(t, strings.HasPrefix(report.String(), "4 of 12 edges show a seam.+Y would fit if turned 180°."), true)
	same(t, report.Size().Height > 50, true)
	b.shows(int(surface.PosZ), 16, 0, seamColour)
	same(t, drawn(b.stage, spot(b.stage, int(surface.PosZ), 16, 31)) == seamColour, false)
	b.press(fyne.KeySpace)
	same(t, report.String(), "All 12 edges match.")
	same(t, drawn(b.stage, spot(b.stage, int(surface.PosZ), 16, 0)) == seamColour, false)
	b.set(flat())
	same(t, b.seamCheck.panel.Visible(), false)
}

func TestVolumeLayoutsAndPlaying(t *testing.T) {
	b := showing(t, Subject{Current: texture(surface.Volume, 8, 4, 1, numbered)})
	same(t, strings.Join(texts(b.stage), ""), "0123")
	b.shows(3, 6, 1, rgb(6, 1, 3))
	under, _ := b.SelectionAt(origin(b.stage).Add(spot(b.stage, 2, 0, 0)))
	same(t, *under.Slice, 2)

	b.click("Cut X")
	b.press(fyne.KeyComma)
	b.shows(0, 2, 5, rgb(7, 5, 2))
	hover(b.stage, spot(b.stage, 0, 2, 5))
	same(t, b.told.Place, "7, 5, 2")
	same(t, b.Selection(), Selection{})
	b.click("Cut Y")
	b.press(fyne.KeyPeriod)
	b.shows(0, 6, 3, rgb(6, 1, 3))

	b.click("Slice")
	b.press(fyne.KeyP)
	for *b.Selection().Slice < 2 {
		b.bench.runner.Step()
	}
	b.press(fyne.KeyP)
	b.shows(0, 1, 1, rgb(1, 1, 2))
	b.press(fyne.KeyP)
	b.set(Subject{})
	same(t, b.stopPlaying == nil, true)
}

func TestLookupTableOnTheChartAndAPicture(t *testing.T) {
	negative := texture(surface.Volume, 16, 16, 1, func(p surface.Plane, x, y int) color.NRGBA { return rgb(255-17*x, 255-17*y, 255-17*p.Slice) })
	b := showing(t, Subject{Current: negative})
	b.OnPickPicture = func() { b.SetLookupPicture(solid(4, rgb(10, 20, 30))) }
	b.click("Lookup")
	b.shows(0, 500, 490, rgb(255, 255, 255))
	b.shows(1, 500, 490, rgb(0, 0, 0))
	b.click("My picture…")
	b.shows(0, 1, 1, rgb(10, 20, 30))
	hover(b.stage, spot(b.stage, 1, 1, 1))
	same(t, b.told.Value, "RGBA 245 235 225 255")
}
