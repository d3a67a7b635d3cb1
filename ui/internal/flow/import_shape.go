package flow

import (
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

var fits = []modal.Option[pixel.Fit]{option("Stretch", pixel.Stretch), option("Fill", pixel.Fill), option("Pad", pixel.Pad)}

var poseSteps = []modal.Option[surface.Pose]{
	option("Turn left", surface.TurnLeft), option("Turn right", surface.TurnRight), option("Flip H", surface.FlipAcross), option("Flip V", surface.FlipDown),
}

// newShapeRows returns the choices that are made with one click, and seen at once.
func (d *importDialog) newShapeRows() []fyne.CanvasObject {
	f, o := d.form, &d.options
	var steps, framings []fyne.CanvasObject
	for _, step := range poseSteps {
		steps = append(steps, f.button(step.Label, func() { d.turn(step.Value) }))
	}
	for _, fit := range fits {
		framings = append(framings, f.lit(fit.Label, func() bool { return max(o.Fit, pixel.Stretch) == fit.Value }, func() { o.Fit = fit.Value }))
	}
	return []fyne.CanvasObject{
		f.when(d.isFramed, modal.Labelled(modal.LabelWidth, "Fit", modal.Row(style.NewGroup(framings...)))),
		modal.Row(style.NewGroup(steps...)),
		f.when(func() bool { return o.FixSeams }, modal.Row(f.toggle("Mend seams", &o.FixSeams))),
	}
}

func (d *importDialog) turn(step surface.Pose) {
	o := &d.options
	if o.Pose = o.Pose.Then(step); d.adjusts() && o.Size == importer.KeepSize {
		o.Size = importer.ImageSize // a texture on its side is not to be squashed
	}
	if over := &o.Retouch.Over; over.On {
		turned := image.Pt(step.Size(over.Size.X, over.Size.Y))
		over.At, over.Size = over.At.Add(over.Size.Div(2)).Sub(turned.Div(2)), turned
	}
}

// isFramed reports whether the picture could be cropped or padded.
func (d *importDialog) isFramed() bool {
	o, source, target := d.options, d.arranged.surface, d.options.part.shape(d.target())
	return source != nil && source.Kind != surface.Cube && !pixel.IsLookupTable(target) && !target.Format.Indexed() && !o.Retouch.Over.On &&
		(source.Width != target.Width || source.Height != target.Height || o.Fit == pixel.Fill)
}

func (d *importDialog) cropKey() cropKey {
	return cropKey{d.arranged.reading, pixel.Inscribe(sizeOf(d.target()), sizeOf(d.arranged.surface.Desc))}
}

// crop returns the part of the picture that fills the texture, or none if all of it is used.
func (d *importDialog) crop() image.Rectangle {
	switch o := d.options; {
	case o.Fit != pixel.Fill || d.arranged.surface == nil:
		return image.Rectangle{}
	case o.cropFor == d.cropKey():
		return o.crop
	}
	return d.cropKey().widest
}

// offerCrop shows the frame on the source in the first pane, for as long as the user is at the size and the shape.
func (d *importDialog) offerCrop() {
	o := &d.options
	if !d.isFramed() {
		o.Fit = 0
	}
	if o.Fit == pixel.Fill && !o.crop.Empty() && o.cropFor == (cropKey{}) { // that of a reopened edit
		o.cropFor = d.cropKey()
	}
	var crop inspect.Crop
	if o.Fit == pixel.Fill && d.choices.shape.IsOpen() {
		crop = inspect.Crop{
			Picture: d.arranged.surface, Frame: d.crop(), Title: "Source", Note: d.arranged.surface.Dimensions() + ", drag the frame",
			OnMoved: func(frame image.Rectangle) { d.form.do(func() { o.crop, o.cropFor = frame, d.cropKey() }) },
		}
	}
	d.compare.SetCrop(beforePane, crop)
}

// cropKey is what a frame holds for: one way of reading the picture, and one texture's proportions.
type cropKey struct {
	reading
	widest image.Rectangle
}

// otherSize is the option that opens the field.
const otherSize importer.Size = "other"

var scaledSizes = []modal.Option[importer.Size]{option("Half", importer.HalfSize), option("Double", importer.DoubleSize)}

// sizeChoice is a list of sizes, under which any other can be typed.
type sizeChoice struct {
	*modal.Choice[importer.Size]
	// view is the list and the field.
	view *fyne.Container

	field    *modal.Entry
	fieldRow *fyne.Container
	// start is what the field begins with.
	start   importer.Size
	typed   importer.Size // "" while the list has the say
	setting bool
}

// newSizeChoice calls set within a step of the form.
func newSizeChoice(f *form, set func(importer.Size)) *sizeChoice {
	s := f.dialogs
	c := &sizeChoice{field: s.Entry("1024×512")}
	c.Choice = modal.NewChoice(s, "Size", func(size importer.Size) {
		if c.typed = ""; size == otherSize {
			size, c.typed = c.start, c.start
			c.show(size)
			defer s.Focus(c.field)
		}
		f.do(func() { set(size) })
	})
	c.field.OnChanged = func(text string) {
		if !c.setting && strings.TrimSpace(text) != "" {
			_ = c.typed.UnmarshalText([]byte(text)) // the import says what is wrong with it
			f.step(c.field, false, func() { set(c.typed) })
		}
	}
	c.fieldRow = modal.Labelled(modal.LabelWidth, "", c.field)
	c.view = style.Column(5, c.Row, c.fieldRow)
	c.offer(nil, "", "")
	return c
}

// offer shows options, and the field for a value that is not among them. With no start, no size can be typed.
func (c *sizeChoice) offer(options []modal.Option[importer.Size], value, start importer.Size) {
	c.start = start
	listed := slices.ContainsFunc(options, func(o modal.Option[importer.Size]) bool { return o.Value == value })
	c.fieldRow.Hidden = start == "" || listed && (c.typed == "" || value != c.typed)
	if start != "" {
		options = append(slices.Clip(options), option("Other…", otherSize))
	}
	if c.fieldRow.Hidden {
		c.typed = ""
	} else {
		if value != c.typed {
			c.typed = value
			c.show(value)
		}
		value = otherSize
	}
	c.Set(options, value)
	c.view.Hidden = c.Row.Hidden
}

func (c *sizeChoice) show(size importer.Size) {
	c.setting = true
	c.field.SetText(sizeText(size))
	c.setting = false
}

func sizeText(size importer.Size) string { return strings.ReplaceAll(string(size), "x", "×") }
