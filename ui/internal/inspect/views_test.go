package inspect

import (
	"context"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

func packedNormals() Subject {
	u := usage.Usage{Role: usage.Normal, Packing: usage.AG, Green: usage.GreenDown, Alpha: usage.AlphaData}
	return Subject{ID: "normals", Current: solid(8, color.NRGBA{255, 128, 0, 204}), Usage: u}
}

// leaf has alpha 200 in the left half of its top mip, and 100 in all of the next.
func leaf() Subject {
	s := texture(surface.Flat, 8, 1, 2, func(p surface.Plane, x, _ int) color.NRGBA {
		return color.NRGBA{0, 90, 0, [2][2]uint8{{200, 0}, {100, 100}}[p.Mip][x/4]}
	})
	return Subject{ID: "leaf", Current: s, Usage: usage.Usage{Role: usage.Color, Alpha: usage.Cutout}}
}

func mask() Subject {
	return Subject{ID: "mask", Current: solid(8, color.NRGBA{10, 90, 170, 250}), Usage: usage.Usage{Role: usage.Data, Alpha: usage.AlphaData}}
}

// wall is grey, and has packedNormals in its material. reads counts how often that is asked for.
func wall(reads *int) Subject {
	company := &Company{Maps: func(context.Context) (maps Maps, _ error) {
		*reads++
		maps.Others[NormalMap] = Map{"wall_n", packedNormals().Current, packedNormals().Usage}
		return maps, nil
	}}
	return Subject{ID: "wall", Current: solid(8, rgb(128, 128, 128)), Usage: usage.Usage{Role: usage.Color, Alpha: usage.Opaque}, Company: company}
}

// walker is unit, with an action 5 that shows slot 3 for 10 ticks and then slot 4. From behind it shows slot 9.
func walker() Subject {
	subject := unit()
	show := func(slot int) sprite.Step {
		return sprite.Step{Ticks: 10, Frame: &sprite.Frame{Cells: []sprite.Cell{{From: image.Rect(slot, 0, slot+1, 1)}}}}
	}
	subject.Current.Height, subject.Current.Data = 16, slices.Repeat(subject.Current.Data, 16)
	set := sprite.NewSet([]*sprite.Animation{
		{Action: 5, Steps: []sprite.Step{show(3), show(4)}}, {Action: 5, Facing: 2, Steps: []sprite.Step{show(9)}},
	}, sprite.Sheets{subject.Current}, 0)
	subject.Company = &Company{
		Maps: func(context.Context) (Maps, error) { return Maps{}, nil }, Sprites: func(context.Context) (*sprite.Set, error) { return set, nil },
	}
	return subject
}

func TestPackedNormalsShowAsOrdinaryOnes(t *testing.T) {
	b := showing(t, packedNormals())
	b.shows(0, 1, 1, rgb(204, 128, 229))
	hover(b.stage, spot(b.stage, 0, 1, 1))
	same(t, b.told.Value, "RGBA 255 128 0 204")
	b.click("As stored")
	b.click("A")
	b.shows(0, 1, 1, rgb(255, 128, 0))
}

func TestAMaskOpensOnItsChannels(t *testing.T) {
	b := showing(t, mask())
	same(t, strings.Join(texts(b.stage), " "), "Red Green Blue Alpha")
	for channel, value := range []int{10, 90, 170, 250} {
		b.shows(channel, 2, 2, rgb(value, value, value))
	}
	b.stage.DoubleTapped(&fyne.PointEvent{Position: spot(b.stage, 2, 2, 2)})
	same(t, len(b.stage.layers), 1)
	b.shows(0, 2, 2, rgb(170, 170, 170))

	b.set(Subject{ID: "grey", Current: solid(8, rgb(90, 92, 90)), Usage: mask().Usage})
	same(t, len(b.stage.layers), 1)
}

func TestTheAlphaTestAndTheCoverageOfEachMip(t *testing.T) {
	b := showing(t, leaf())
	b.window.Resize(fyne.NewSize(520, 500))
	b.press(fyne.KeyB, fyne.KeyA)
	b.shows(0, 1, 1, rgb(0, 90, 0))
	coverage := func() string { return strings.Join(strings.Fields(strings.Join(texts(b.stage), " ")), " ") }
	same(t, coverage(), "Coverage by mip 50% 0 0% 1")
	b.press(fyne.KeyRightBracket)
	b.shows(0, 1, 1, rgb(0, 0, 0))
	b.threshold = 100
	b.update()
	b.bench.runner.Drain()
	b.shows(0, 1, 1, rgb(0, 90, 0))
	same(t, coverage(), "Coverage by mip 50% 0 100% 1")
	b.window.Resize(fyne.NewSize(520, 330))
	same(t, coverage(), "% by mip: 50 100")
}

func TestTilingGoesOnAsOneZoomsOut(t *testing.T) {
	b := showing(t, Subject{Current: solid(64, rgb(9, 8, 7))})
	b.press(fyne.KeyT)
	b.press(slices.Repeat([]fyne.KeyName{fyne.KeyMinus}, 30)...)
	b.stage.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(9000, -7000)})
	same(t, b.stage.camera().Zoom, 4./64)
	for _, corner := range []fyne.Position{{X: 1, Y: 1}, {X: 518, Y: b.stage.Size().Height - 2}} {
		same(t, drawn(b.stage, corner), rgb(9, 8, 7))
	}
}

func TestAMaterialIsLitAndItsLightDragged(t *testing.T) {
	reads := 0
	b := showing(t, wall(&reads))
	same(t, reads, 0)
	b.click("Lit")
	b.click("Wall")
	lightFrom := func(x float32) uint8 {
		b.stage.MouseDown(mouse(b.stage.dialCentre(), 0))
		b.stage.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: b.stage.dialCentre().AddXY(x*dialRadius, 0)}})
		same(t, b.stage.draw(520, 300).Bounds().Dx(), 260)
		b.stage.DragEnd()
		same(t, b.view.hurried(), false)
		return drawn(b.stage, b.stage.middle()).G
	}
	// The normals lean to the right by 37°.
	require.InDelta(t, 139, lightFrom(0.6), 1)
	require.InDelta(t, 91, lightFrom(-0.6), 1)
	b.click("Normal: wall_n")
	require.InDelta(t, 128, lightFrom(-0.6), 1)
	same(t, reads, 1)

	b.stage.MouseDown(mouse(b.stage.middle(), 0))
	b.stage.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(30, 0)})
	same(t, b.view.orbit.Yaw > render.Wall.Home().Yaw, true)
	b.stage.DragEnd()

	b.set(packedNormals()) // it stays lit, on grey
	require.InDelta(t, 114, drawn(b.stage, b.stage.middle()).G, 1)
}

func TestEachPaneOfAComparisonIsLitWithItsOwnPicture(t *testing.T) {
	b, c := comparing(t, solid(4, rgb(50, 60, 70)), solid(4, rgb(52, 60, 70)))
	b.click("Lit")
	middle := func(pane int) color.NRGBA { return drawn(c.panes[pane].stage, c.panes[pane].stage.middle()) }
	same(t, middle(0), rgb(50, 60, 70))
	same(t, middle(1), rgb(52, 60, 70))
	b.click("Difference")
	same(t, middle(1), rgb(16, 0, 0))

	b.click("Flat")
	c.Set(0, packedNormals())
	c.Set(1, Subject{ID: "normals", Current: solid(8, rgb(204, 128, 228)), Usage: usage.Usage{Role: usage.Normal, Packing: usage.RGB}})
	b.runner.Drain()
	same(t, middle(1), rgb(0, 0, 8))
}

func TestASheetPlaysInTheChosenPalette(t *testing.T) {
	subject := walker()
	b := showing(t, subject)
	same(t, len(b.stage.shown.outlines), 3)
	b.press(fyne.KeyA, fyne.KeyP, fyne.KeyApostrophe)
	same(t, b.stopPlaying == nil, true)
	figure := func(tick int) color.NRGBA {
		b.showTick(tick)
		b.bench.runner.Drain()
		at := b.stage.shown.cells[1].key.area.Min
		return drawn(b.stage, spot(b.stage, 1, -at.X, -at.Y))
	}
	same(t, figure(9), rgb(3, 1, 0))
	same(t, figure(10), rgb(4, 1, 0))
	same(t, figure(20), rgb(3, 1, 0))

	trial := *subject.Current
	trial.Palettes = slices.Repeat([]surface.Palette{slices.Repeat(surface.Palette{rgb(7, 7, 7)}, 16)}, 40)
	recoloured := subject
	recoloured.Current = &trial
	b.set(recoloured)
	same(t, figure(0), rgb(7, 7, 7))

	b.set(subject)
	b.press(fyne.KeyR)
	same(t, figure(0), rgb(9, 1, 0))
	same(t, b.Selection().Animation.Facing, 2)
	b.press(fyne.KeyR, fyne.KeyP)
	same(t, b.stopPlaying != nil, true)
	b.press(fyne.KeyA)
	same(t, b.stopPlaying == nil, true)
}

func TestALookupTableOpensOnWhatItDoes(t *testing.T) {
	b := showing(t, Subject{Current: texture(surface.Volume, 4, 4, 1, numbered), Usage: usage.Usage{Role: usage.Lookup}})
	same(t, strings.Join(texts(b.stage), " "), "Before After")
	same(t, b.Selection().LooksUp, true)
}

// Any subjects may lie side by side, as when two textures are compared.
func TestEveryViewOfAnySubjectsCanBeDrawn(t *testing.T) {
	array := texture(surface.Flat, 4, 1, 3, numbered)
	array.Array, array.Data = 2, slices.Repeat(array.Data, 2)
	subjects := []Subject{
		{}, flat(), packedNormals(), leaf(), mask(), wall(new(0)), walker(), {ID: "array", Current: array, Usage: mask().Usage}, {ID: "bright", Current: bright()},
		{ID: "cube", Current: texture(surface.Cube, 8, 1, 4, numbered)}, {ID: "sky", Current: sky(true), Endings: [6]string{"ft"}},
		{ID: "table", Current: texture(surface.Volume, 4, 4, 3, numbered), Usage: usage.Usage{Role: usage.Lookup}},
		{ID: "smoke", Current: texture(surface.Volume, 8, 9, 1, numbered)},
	}
	for _, labels := range [][]string{nil, {"a", "b"}} {
		b, random := newBench(t), rand.New(rand.NewPCG(1, uint64(len(labels))))
		v := NewViewer(b.runner, labels...)
		b.place(v)
		for range 3000 {
			enabled := slices.DeleteFunc(v.Actions(), func(a Action) bool { return !a.Enabled || a.Label == "Choose Colour…" })
			if len(enabled) == 0 || random.IntN(8) == 0 {
				v.Set(random.IntN(len(v.panes)), subjects[random.IntN(len(subjects))])
			} else {
				enabled[random.IntN(len(enabled))].Do()
			}
			if random.IntN(4) > 0 {
				b.runner.Drain()
			}
			for _, p := range v.panes {
				p.stage.draw(24, 16)
				hover(p.stage, p.stage.middle())
				require.NotContains(t, p.stage.shown.message, "cannot be shown")
			}
			v.SelectionAt(origin(v.stage).Add(v.stage.middle()))
		}
		v.Clear()
	}
}
