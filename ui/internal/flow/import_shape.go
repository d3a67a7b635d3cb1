package flow

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

var fits = []modal.Option[pixel.Fit]{option("Stretch", pixel.Stretch), option("Fill", pixel.Fill), option("Pad", pixel.Pad)}

var poseSteps = []modal.Option[surface.Pose]{
	option("Turn left", surface.TurnLeft), option("Turn right", surface.TurnRight), option("Flip H", surface.FlipAcross), option("Flip V", surface.FlipDown),
}

// shapeBar has the choices that are made with one click, and seen at once.
type shapeBar struct {
	view            *fyne.Container
	fit             *style.Segmented
	keepAlpha, mend toggle
	// crops has the user's frames, so that typing a size does not lose one on the way.
	crops map[cropKey]image.Rectangle
}

type toggle struct {
	*style.Chip
	group *style.Panel
}

func newToggle(text string, tapped func()) toggle {
	chip := style.NewChip(text, nil, tapped)
	return toggle{chip, style.NewGroup(chip)}
}

func (t toggle) set(applies, on bool) {
	style.SetVisible(t.group, applies)
	t.SetOn(on)
}

func (d *importDialog) newShapeBar() *shapeBar {
	bar := &shapeBar{
		crops:     map[cropKey]image.Rectangle{},
		keepAlpha: newToggle("Keep old alpha", func() { d.choose(func(o *importOptions) { o.KeepAlpha = !o.KeepAlpha }) }),
		mend:      newToggle("Mend seams", func() { d.choose(func(o *importOptions) { o.FixSeams = !o.FixSeams }) }),
	}
	labels := collect.Map(fits, func(fit modal.Option[pixel.Fit]) string { return fit.Label })
	bar.fit = style.NewSegmented(labels, func(at int) { d.choose(func(o *importOptions) { o.Fit = fits[at].Value }) })
	var steps []fyne.CanvasObject
	for _, step := range poseSteps {
		steps = append(steps, style.NewChip(step.Label, nil, func() { d.choose(func(o *importOptions) { d.turn(o, step.Value) }) }))
	}
	bar.view = modal.Row(style.NewGroup(steps...), bar.fit, bar.keepAlpha.group, bar.mend.group)
	bar.view.Hide()
	return bar
}

func (d *importDialog) turn(o *importOptions, step surface.Pose) {
	o.Pose = o.Pose.Then(step)
	if d.adjusts && o.Size == importer.KeepSize {
		o.Size = importer.ImageSize // a texture on its side is not to be squashed
	}
}

// offerShapes shows the bar's choices that apply now, and takes back any that no longer does.
func (d *importDialog) offerShapes() {
	bar, o, source, target := d.choices.shape, &d.options, d.arranged.surface, d.options.part.shape(d.target())
	framed := source != nil && source.Kind != surface.Cube && !pixel.IsLookupTable(target) && !target.Format.Indexed() &&
		(source.Width != target.Width || source.Height != target.Height || o.Fit == pixel.Fill)
	if !framed {
		o.Fit = 0
	}
	style.SetVisible(bar.fit, framed)
	bar.fit.Select(int(max(o.Fit, pixel.Stretch) - pixel.Stretch))

	keeps := !d.adjusts && d.translucent && o.Format.HasAlpha() && o.channel == pixel.AllChannels
	o.KeepAlpha = o.KeepAlpha && keeps
	bar.keepAlpha.set(keeps, o.KeepAlpha)
	bar.mend.set(o.FixSeams, true)
	bar.view.Show()

	var crop inspect.Crop
	if o.Fit == pixel.Fill {
		key := cropKey{o.Pose, o.part, pixel.Inscribe(image.Pt(target.Width, target.Height), image.Pt(source.Width, source.Height))}
		o.crop = cmp.Or(bar.crops[key], key.widest)
		crop = inspect.Crop{Picture: source, Frame: o.crop, OnMoved: func(frame image.Rectangle) {
			d.choose(func(*importOptions) { bar.crops[key] = frame })
		}}
	}
	d.compare.SetCrop(sourcePane, crop)
}

// cropKey is what a frame holds for: one way of reading the picture, and one texture's proportions.
type cropKey struct {
	pose   surface.Pose
	part   part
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

func newSizeChoice(s *modal.Stack, changed func(importer.Size)) *sizeChoice {
	c := &sizeChoice{field: s.Entry("1024×512")}
	c.Choice = modal.NewChoice(s, "Size", func(size importer.Size) {
		if c.typed = ""; size == otherSize {
			size, c.typed = c.start, c.start
			c.show(size)
			defer s.Focus(c.field)
		}
		changed(size)
	})
	c.field.OnChanged = func(text string) {
		if !c.setting && strings.TrimSpace(text) != "" {
			_ = c.typed.UnmarshalText([]byte(text)) // the import says what is wrong with it
			changed(c.typed)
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
