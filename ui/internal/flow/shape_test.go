package flow

import (
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/style"
)

// tricolour is red, green and blue from left to right.
func (b *bench) tricolour(width, height int) string {
	img := solid(width, height, green)
	draw.Draw(img, image.Rect(0, 0, width/3, height), image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(width-width/3, 0, width, height), image.NewUniform(blue), image.Point{}, draw.Src)
	return b.writePNG(filepath.Join(b.TempDir(), "photo.png"), img)
}

func (b *bench) pixels(s *surface.Surface) *image.NRGBA {
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	b.must(err)
	return img
}

// dragCrop drags from one place on the source's pane to another, each as a share of its width at half its height.
func (b *bench) dragCrop(from, to float32) {
	var topmost fyne.Draggable
	var size fyne.Size
	for _, object := range b.objects() {
		_, scrolls := object.(fyne.Scrollable)
		if _, isSlider := object.(*style.Slider); isSlider {
			continue
		}
		if draggable, ok := object.(fyne.Draggable); ok && scrolls && object.Visible() {
			topmost, size = draggable, object.Size()
			if _, hovers := object.(interface{ MouseOut() }); !hovers {
				break
			}
		}
	}
	topmost.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(to*size.Width, size.Height/2)}, Dragged: fyne.NewDelta((to-from)*size.Width, 0)})
	topmost.DragEnd()
	b.settle()
}

func TestTheCropIsDraggedAndOutlastsATypedSize(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(poster, whole, b.tricolour(600, 400))
	b.tapChip("Crop to fill")
	b.shows(d.result.After, green)
	b.dragCrop(0.5, 0)
	b.shows(d.result.After, red)

	d.choices.size.Choose("Other…")
	d.choices.size.field.SetText("128")
	b.sees(`"128" is not a size`)
	d.choices.size.field.SetText("128x8")
	b.settle()
	d.choices.size.field.SetText("128 × 512")
	b.enter()
	equal(t, "the size", b.load(poster).Dimensions(), "128×512")
	b.shows(b.load(poster), red)
}

func TestARefusedSizeOffersTheNearest(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(ramp, whole, b.tricolour(1000, 530))
	b.settle()
	offers(t, d.choices.size.Choice, "Keep 64×32", "Image's 1000×530", "Nearest 1024×512", "Other…")
	d.choices.size.Choose("Image's 1000×530")
	b.tapChip("Use 1024×512")
	equal(t, "the choice", d.options.Size, importer.NearestSize)
	b.tapChip("Turn right")
	b.tapChip("Flip V")
	b.tapChip("Pad")
	b.enter()
	img := b.pixels(b.load(ramp))
	equal(t, "the size", img.Rect.Max, image.Pt(512, 1024))
	equal(t, "the top", img.NRGBAAt(256, 100), blue)
	equal(t, "the border", img.NRGBAAt(256, 10), color.NRGBA{})
}

func TestAnOpaquePasteKeepsTheOldAlpha(t *testing.T) {
	b := newBench(t, "shred")
	b.Paste(b.texture(poster), whole)
	b.seesNoDialog()
	equal(t, "the status", b.statusText(), "There is no picture to paste")

	before := b.pixels(b.load(poster))
	b.copied = clip.Content{Picture: solid(16, 64, green)}
	b.Paste(b.texture(poster), whole)
	b.enter()
	b.Copy(b.texture(poster), whole)
	b.settle()
	for i := 0; i < len(before.Pix); i += 4 {
		equal(t, "a pixel", [4]byte(b.copied.Picture.Pix[i:]), [4]byte{0, 255, 0, before.Pix[i+3]})
	}
	b.Copy(b.texture(poster), inspect.Selection{Original: true})
	b.settle()
	equal(t, "the original", string(b.copied.Picture.Pix), string(before.Pix))

	b.copied = clip.Content{Files: []string{b.picture(64, 32, red)}}
	b.Paste(b.texture(ramp), whole)
	b.enter()
	b.shows(b.load(ramp), red)
}

func TestAnOpaqueAlphaChannelCanGiveWayToTheOldOne(t *testing.T) {
	b := newBench(t, "shred")
	before := b.pixels(b.load(poster))
	b.startImport(poster, whole, b.picture(64, 256, green))
	b.tapChip("Keep the old alpha")
	b.enter()
	after := b.pixels(b.load(poster))
	for i := 0; i < len(before.Pix); i += 4 {
		equal(t, "a pixel", [4]byte(after.Pix[i:]), [4]byte{0, 255, 0, before.Pix[i+3]})
	}
}

func TestAColourMapCanBeTakenAsNormals(t *testing.T) {
	b := newBench(t, "shred")
	b.startImport("levels/textures/brick", whole, b.picture(512, 512, color.NRGBA{R: 128, G: 128, B: 255, A: 255}))
	b.sees("looks like a normal map")
	b.tapChip("Take it as normals")
	b.sees("You have chosen that.")
}

func TestAFaceIsTurnedAndMended(t *testing.T) {
	b := newBench(t, "shred")
	b.Adjust(b.texture(sky), inspect.Selection{Face: new(surface.NegX)})
	b.open("Size and shape")
	b.tapChip("Turn left")
	b.sees("-X would fit if turned 90° clockwise")
	b.tapChip("Mend")
	b.sees("All 12 edges match")
	b.tapChip("Mend seams")
	b.enter()
	b.hasUnsaved(sky)
	b.MendSeams(b.texture(sky))
	b.hasUnsaved()

	b.Adjust(b.texture(ramp), whole)
	b.open("Size and shape")
	b.tapChip("Turn right")
	b.enter()
	equal(t, "the texture", b.load(ramp).String(), "32×64 bc1, 7 mips")
}

func TestAHaldImageIsAWholeTable(t *testing.T) {
	const side = 16
	b := newBench(t, "shred")
	hald := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range side * side * side {
		copy(hald.Pix[4*i:], []byte{byte(i % side * 17), byte(i / side % side * 17), byte(i / side / side * 17), 255})
	}
	b.startImport(grade, inspect.Selection{Slice: new(3)}, b.writePNG(filepath.Join(t.TempDir(), "hald.png"), hald))
	b.sees("Hald", "resampled from 16×16×16 to 32×32×32")
}

func TestADoubledFolderIsReviewedRowByRow(t *testing.T) {
	b := newBench(t, "shred")
	dir := t.TempDir()
	for name, size := range map[string]image.Point{"fence": {256, 256}, "poster": {128, 512}, "ramp": {128, 64}, "ramp_m1": {128, 128}, "sketch": {9, 9}} {
		b.writePNG(filepath.Join(dir, name+".png"), solid(size.X, size.Y, red))
	}
	d := showBatch(b.session, []string{dir})
	b.sees("textures grow with them", "128×128 bc1", "256×256 bc1", "Texture memory: 100.1 KiB before, 400.1 KiB after")
	equal(t, "both pictures are there", d.table.cells(0)[2].Picture != nil && d.table.cells(0)[4].Picture != nil, true)

	b.press(fyne.KeySpace)
	d.table.cells(1)[0].Toggle()
	b.sees("Import stages 2 textures", "100.1 KiB before, 112.1 KiB after")
	d.table.Select(2)
	b.settle()
	d.row.size.Choose("Keep 64×32")
	d.row.format.Choose("argb")

	d.table.Select(4)
	b.tapChip("Choose…")
	test.Type(b.window.Canvas().Focused(), "ramp_m1")
	b.enter()
	b.sees("Several files change this texture")
	b.tapChip("Take this one")
	b.enter()
	b.hasUnsaved(ramp, ramp+"_m1")
	equal(t, "the ramp", b.load(ramp).String(), "64×32 argb, 7 mips")
	equal(t, "the sketch", b.load(ramp+"_m1").Dimensions(), "64×64")
}

func TestAnExportTakesTheOriginalAndCategories(t *testing.T) {
	b := newBench(t, "reborn")
	before, dir := b.load("window"), t.TempDir()
	b.paint("window", red)
	b.answers <- filepath.Join(dir, "one.png")
	b.Export(b.texture("window"), inspect.Selection{Original: true})
	b.enter()
	equal(t, "one is the original", b.read(filepath.Join(dir, "one.png")).Equal(before), true)

	b.answers <- dir
	d := showExportMany(b.session, nil, "", true)
	b.settle()
	d.layout.Choose("By category, such as portraits and sprites")
	b.enter()
	equal(t, "many are", b.read(filepath.Join(dir, "menus", "window.png")).Equal(before), true)
}
