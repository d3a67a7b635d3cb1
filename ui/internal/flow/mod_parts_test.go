package flow

import (
	"image/color"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
)

func (b *bench) modInParts(colours map[string]color.NRGBA) string {
	dir := b.TempDir()
	for name, c := range colours {
		b.writePNG(filepath.Join(dir, name), solid(8, 8, c))
	}
	return dir
}

func TestOptionalPartsAreTicked(t *testing.T) {
	b := benchOfZips(t)
	mod := b.modInParts(map[string]color.NRGBA{"00 Core/textures/door.png": red, "01 Green doors/textures/door.tga.png": green})
	d := showInstall(b.session, mod)
	b.press(fyne.KeyReturn) // too early to count
	b.sees("00 Core", "required", "01 Green doors", "1 texture for", "may not show")
	d.name.SetText("Doors")
	d.parts.table.Select(1)
	b.press(fyne.KeySpace)
	b.sees("Install Doors", "2 textures for", "converted")
	b.enter()
	b.shows(b.onDisk(doorPNG), red)
	b.shows(b.onDisk(doorTGA), green)
}

func TestAModOfOnlyChoicesWaitsForOne(t *testing.T) {
	b := benchOfZips(t)
	mod := b.modInParts(map[string]color.NRGBA{"Green/textures/door.tga.png": green, "Red/textures/door.tga.png": red})
	showComparison(b.session, mod)
	b.sees("No texture differs", "Green", "Red")
	b.tapChip("")
	b.sees("1 texture differs")
	b.enter()

	d := showInstall(b.session, mod)
	b.sees("Tick the parts")
	equal(t, "refused", d.Refused(), true)
	for _, part := range []int{0, 1, 0} {
		d.parts.cells(part)[0].Toggle()
		b.settle()
	}
	b.enter()
	b.shows(b.onDisk(doorTGA), red)
}
