package inspect

import (
	"encoding/binary"
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/codec/surface"
)

// plots checks the histogram's remark and its legend.
func (b *viewerBench) plots(want string) {
	b.Helper()
	got := []string{b.histogram.remark.Text}
	for _, line := range b.histogram.legend {
		if line.Text != "" {
			got = append(got, line.Text)
		}
	}
	same(b, strings.Join(got, "|"), want)
}

func TestHistogramFollowsTheChannelsAndTheMip(t *testing.T) {
	b := showing(t, flat())
	tall := b.stage.Size().Height
	b.TypedKey(fyne.KeyH)
	b.plots("Counting…")
	b.bench.runner.Drain()
	b.plots("1024 pixels|R  0 to 31, mean 15.5|G  0 to 31, mean 15.5|B  all 0|A  all 255")
	same(t, b.stage.Size().Height, tall-b.histogram.panel.Size().Height)
	b.press(fyne.KeyT, fyne.Key3, fyne.KeyRightBracket)
	b.plots("256 pixels|B  all 100")

	plot := b.histogram.plot
	img := plot.draw(256, 50)
	same(t, img.At(100, 25) != img.At(50, 25), true)
	same(t, img.At(150, 25), img.At(50, 25))
	plot.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(plot.Size().Width*100.5/256, 5)}})
	b.plots("At 100|B  256 pixels")
	plot.MouseOut()

	b.press(fyne.KeyM)
	b.plots("1344 pixels in all mips|B  0 to 200, mean 28.6")
	b.press(fyne.KeyH)
	same(t, b.stage.Size().Height, tall)
}

func TestHistogramFollowsTheFaceTheSliceAndThePalette(t *testing.T) {
	b := showing(t, Subject{ID: "cube", Current: texture(surface.Cube, 8, 1, 1, numbered)})
	b.press(fyne.KeyH, fyne.Key3)
	b.plots("384 pixels in all faces|B  0 to 50, mean 25")
	b.click("+Y")
	b.plots("64 pixels|B  all 20")

	b.set(Subject{ID: "volume", Current: texture(surface.Volume, 8, 3, 1, numbered)})
	b.plots("192 pixels in all slices|B  0 to 2, mean 1")
	b.press(fyne.KeyPeriod, fyne.KeyPeriod)
	b.plots("64 pixels|B  all 1")

	b.set(Subject{ID: "sheet", Current: &surface.Surface{
		Desc: surface.Desc{Format: surface.P8, Width: 2, Height: 1, Depth: 1, Mips: 1}, Data: []byte{0, 1},
		Palettes: []surface.Palette{{color.NRGBA{}, rgb(0, 0, 10)}, {rgb(0, 0, 40), rgb(0, 0, 60)}},
	}})
	b.plots("2 pixels|B  0 to 10, mean 5")
	b.press(fyne.KeyApostrophe)
	b.plots("2 pixels|B  40 to 60, mean 50")
}

func TestHistogramOfNumbersIsOfTheStoredValuesAtAnyExposure(t *testing.T) {
	data, err := binary.Append(nil, binary.LittleEndian, []float32{0.5, 256, 1.5, 2})
	same(t, err, nil)
	b := showing(t, Subject{ID: "fog", Current: &surface.Surface{
		Desc: surface.Desc{Kind: surface.Volume, Format: surface.R32F, Width: 2, Height: 1, Depth: 2, Mips: 1}, Data: data,
	}})
	b.press(fyne.KeyH)
	b.plots("4 pixels in all slices, in stops|Grey  0.5 to 256, mean 65")
	same(t, b.histogram.plot.white, 0.5)
	b.press(fyne.Key9, fyne.Key9)
	b.plots("4 pixels in all slices, in stops|Grey  0.5 to 256, mean 65")
	same(t, b.histogram.plot.white, 0.5625)
	b.click("Cut X")
	b.plots("2 pixels, in stops|Grey  0.5 to 1.5, mean 1")
}
