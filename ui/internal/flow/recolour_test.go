package flow

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

func controlsOf[T fyne.CanvasObject](d *recolourDialog) (found []T) {
	for _, object := range test.LaidOutObjects(d.side) {
		if control, ok := object.(T); ok {
			found = append(found, control)
		}
	}
	return found
}

func TestARangeIsShiftedAColourSetAndAPaletteCopiedAsOneStep(t *testing.T) {
	b := newBench(t, "reborn")
	before := b.load("Knight").Palettes
	d := showRecolour(b.session, b.texture("Knight"), inspect.Selection{Look: pixel.Look{Palette: 1}, Slots: inspect.SlotRange(4, 5)}, colourSource{})
	b.settle()
	b.sees("Slots 4-5", "It colours 1 sheet")
	slide := func(slider *style.Slider, steps int) {
		for range steps {
			slider.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: 1}})
		}
	}
	slide(controlsOf[*style.Slider](d)[0], 9)
	want := slices.Clone(before[1])
	want[4], want[5] = retouch.Shift{Hue: 9}.Apply(want[4]), retouch.Shift{Hue: 9}.Apply(want[5])
	equal(t, "the preview on the sheets", slices.Equal(d.shared.tile(0).Colours, want), true)

	controlsOf[*modal.Entry](d)[0].SetText("7")
	code := controlsOf[*modal.Entry](d)[1]
	code.SetText("")
	test.Type(code, "#0a0B")
	b.enter()
	b.sees("six digits")
	test.Type(code, "0c")
	want[7].R, want[7].G, want[7].B = 10, 11, 12

	d.viewer.Pick(2, inspect.Slots{})
	d.form.source.Choose("Palette 1 · Bakram")
	b.hasUnsaved()
	b.enter()
	b.hasUnsaved("palettes/bank/1", "palettes/bank/2")
	after := b.load("Knight").Palettes
	equal(t, "the edited palette", slices.Equal(after[1], want), true)
	equal(t, "its copy", slices.Equal(after[2][1:], want[1:]), true)

	b.Save()
	b.settle()
	b.sees("palettes/bank/1 (Bakram)", "This palette colours 1 sheet", "Knight")
	b.press(fyne.KeyEscape)
	b.Undo()
	b.settle()
	b.hasUnsaved()
}

func TestAPaletteGoesOutAndComesBackAsAFile(t *testing.T) {
	b := newBench(t, "reborn")
	file := filepath.Join(t.TempDir(), "crate.ACT")
	b.answers <- file
	b.ExportPalette(b.texture("Crate"), 1)
	b.settle()
	b.answers <- file
	b.ChoosePalette(b.texture("Crate"), 0)
	b.settle()
	b.tapChip("Start again")
	b.enter()
	b.hasUnsaved()
	b.ImportPalette(b.texture("Crate"), 0, file)
	b.enter()
	palettes := b.load("Crate").Palettes
	equal(t, "the imported palette", slices.Equal(palettes[0][1:], palettes[1][1:]), true)

	b.must(b.game.Exporter.Palette(t.Context(), b.texture("Knight"), 0, file))
	b.ImportPalette(b.texture("Crate"), 0, file)
	b.settle()
	b.sees("crate.ACT: the file has 256 colours and the palette only 16")
}

func TestASheetInOtherColoursLeadsToItsPalette(t *testing.T) {
	for name, bring := range map[string]func(b *bench, file string){
		"alone": func(b *bench, file string) {
			b.startImport("Crate", whole, file)
			b.settle()
			b.sees("Only the colours differ")
			b.enter()
		},
		"in a folder": func(b *bench, file string) {
			b.ImportBatch(filepath.Dir(file))
			b.settle()
			b.tapChip("Take the palette…")
		},
		"from an editor": func(b *bench, file string) {
			b.EditInProgram(b.texture("Crate"), whole)
			b.settle()
			b.must(os.Rename(file, (<-b.launched)[1]))
			b.until("the palette is offered", b.DialogUp)
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "reborn")
			sheet := b.load("Crate")
			img := &image.Paletted{Pix: sheet.Data, Stride: sheet.Width, Rect: image.Rect(0, 0, sheet.Width, sheet.Height)}
			for _, c := range sheet.Palettes[0] {
				img.Palette = append(img.Palette, color.NRGBA{c.G, c.B, c.R, c.A})
			}
			bring(b, b.writePNG(filepath.Join(t.TempDir(), "Crate.png"), img))
			b.settle()
			b.sees("Recolour Crate", "with Crate.png")
			b.enter()
			b.hasUnsaved("palettes/Crate/0")
			equal[color.Color](t, "slot 3", b.load("Crate").Palettes[0][3], img.Palette[3])
		})
	}
}

func TestTheArrowsChooseAPaletteToCopy(t *testing.T) {
	b := newBench(t, "reborn")
	b.CopyPaletteOver(b.texture("Crate"), 0)
	b.settle()
	b.press(fyne.KeyRight)
	b.press(fyne.KeyRight)
	b.enter()
	palettes := b.load("Crate").Palettes
	equal(t, "the copy", slices.Equal(palettes[0][1:], palettes[1][1:]), true)
}
