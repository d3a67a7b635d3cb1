package inspect

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func row[T any](format surface.Format, values ...T) *surface.Surface {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return &surface.Surface{Desc: surface.FlatDesc(format, len(data)/format.BlockBytes(), 1), Data: data}
}

func TestFitStretchesTheValuesAndThePointerStillReadsThem(t *testing.T) {
	for want, s := range map[string]*surface.Surface{
		"R 1001":            row[uint16](surface.R16, 1000, 1001, 1005),
		"R -1":              row[int32](surface.R32I, -2, -1, 3),
		"R -100 = -0.787":   row[int8](surface.R8S, -110, -100, -60),
		"R -1.5":            row[float32](surface.R32F, -2, -1.5, 0.5),
		"RGBA 11 11 11 255": row[byte](surface.L8, 10, 11, 15),
	} {
		b := showing(t, Subject{ID: "a", Current: s})
		b.press(fyne.KeyK)
		for x, level := range []int{0, 51, 255} {
			b.shows(0, x, 0, rgb(level, level, level))
		}
		hover(b.stage, spot(b.stage, 0, 1, 0))
		same(t, b.told.Value, want)
		same(t, b.Selection().Look, pixel.Look{})
		b.press(fyne.KeyL)
		same(t, b.look, pixel.Look{})
	}
}

func TestExposureWorksInEveryViewOfACube(t *testing.T) {
	sky := &surface.Surface{Desc: surface.Desc{Kind: surface.Cube, Format: surface.R32F, Width: 8, Height: 8, Depth: 1, Mips: 1}}
	sky.Data = slices.Repeat(binary.LittleEndian.AppendUint32(nil, math.Float32bits(0.4)), sky.Pixels())
	for _, view := range []string{"Cross", "Face", "3D"} {
		b := showing(t, Subject{ID: "a", Current: sky})
		b.click(view)
		b.press(fyne.Key0, fyne.Key0)
		same(t, drawn(b.stage, fyne.NewPos(b.stage.Size().Width*0.45, b.stage.Size().Height/2)), rgb(204, 204, 204))
	}
}

func TestAnArrayShowsAllLayersOrOne(t *testing.T) {
	array := row[byte](surface.L8, 10, 20, 30)
	array.Width, array.Array = 1, 3
	b := showing(t, Subject{ID: "a", Current: array})
	b.shows(2, 0, 0, rgb(30, 30, 30))
	same(t, b.Selection().PartName(), "")
	under, _ := b.SelectionAt(origin(b.stage).Add(spot(b.stage, 1, 0, 0)))
	same(t, under.PartName(), "Layer 1")

	b.press(fyne.KeySemicolon)
	b.shows(0, 0, 0, rgb(30, 30, 30))
	b.press(fyne.KeyApostrophe, fyne.KeyApostrophe)
	hover(b.stage, spot(b.stage, 0, 0, 0))
	same(t, b.told.Place+" "+b.told.Value+" "+b.Selection().PartName(), "Layer 1  0, 0 RGBA 20 20 20 255 Layer 1")
	b.click("All")
	same(t, len(b.stage.shown.cells), 3)
}
