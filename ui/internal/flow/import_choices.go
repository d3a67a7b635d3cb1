package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/human"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// importChoices are the import dialog's controls.
type importChoices struct {
	*modal.Sections
	retouchForm
	shape, placing, formats *modal.Section

	part    *modal.Choice[part]
	channel *modal.Choice[pixel.Channel]
	palette *modal.Choice[int]
	size    *sizeChoice
	format  *formatList
	mips    *modal.Choice[int]
	content *modal.Choice[usage.Role]
	wrap    *modal.Choice[importer.Switch]
	sharp   *modal.Choice[bool]
	quality *modal.Choice[bcn.Quality]
}

func (d *importDialog) newChoices() {
	f, c, o := d.form, &d.choices, &d.options
	c.Sections, c.retouchForm = modal.NewSections(), retouchForm{form: f, settings: &o.Retouch}
	c.OnOpened = func() {
		d.offerCrop()
		d.prepareForSection()
	}
	c.View.Hide()
	c.part, c.channel, c.palette = choiceOf(f, "Part", &o.part), choiceOf(f, "Channel", &o.channel), choiceOf(f, "Palette", &o.palette)
	c.mips, c.content, c.wrap = choiceOf(f, "Mips", &o.Mips), choiceOf(f, "Content", &o.Content), choiceOf(f, "Wrap", &o.Wrap)
	c.sharp, c.quality = choiceOf(f, "Filter", &o.SharpMips), choiceOf(f, "Quality", &o.Quality)
	c.size = newSizeChoice(f, func(size importer.Size) {
		was := d.target()
		if o.Size = size; d.target().Width > 0 {
			o.Retouch = o.Retouch.Scaled(was, d.target())
		}
	})
	c.format = newFormatList(f, &o.Encoding, d.session.Runner)

	c.shape = c.Add("Size and shape", append([]fyne.CanvasObject{c.part.Row, c.palette.Row, c.size.view}, append(d.newShapeRows(), c.wrap.Row)...)...)
	c.placing = d.newPlacing()
	c.addColour(c.Sections, true)
	c.addChannels(c.Sections, func() string {
		return summary(phraseIf(o.channel != pixel.AllChannels, o.channel.String()+" only"), phraseIf(o.KeepAlpha, "old alpha"))
	}, c.channel.Row, f.when(d.mayKeepAlpha, modal.Row(f.toggle("Keep old alpha", &o.KeepAlpha))))
	c.addNormals(c.Sections, func() string { return d.heights })
	unencoded := style.NewChip("Compare with unencoded", nil, nil)
	unencoded.OnTapped = func() {
		d.showsUnencoded = !d.showsUnencoded
		unencoded.SetOn(d.showsUnencoded)
		d.showBefore()
	}
	c.formats = c.Add("Format and mips", c.format.view, c.mips.Row, f.when(d.hasMips, modal.Row(f.toggle("Rebuild the mips", &o.RebuildMips))),
		c.sharp.Row, c.quality.Row, c.content.Row, modal.Row(style.NewGroup(unencoded)))
	f.onSync(d.sumUpSections)
}

func (d *importDialog) sumUpSections() {
	c, o, target := &d.choices, d.options, d.target()
	c.shape.Set(true, summary(phraseIf(o.part != part{}, strings.ToLower(o.part.String())), phraseIf(!target.SameSize(d.before.Desc), target.Dimensions()),
		phraseIf(o.Pose != 0, "turned"), phraseIf(o.Fit > pixel.Stretch, o.Fit.String())))
	c.placing.Set(c.offered.Over.On, phraseIf(o.Retouch.Over.On, fmt.Sprintf("%d%%", 100-o.Retouch.Over.Fade)))
	c.formats.Set(true, summary(phraseIf(o.Format != d.before.Format || o.SRGB != 0, formatName(o.Format, c.format.isSRGB(o.Format))),
		phraseIf(o.Mips != 0, human.Count(o.Mips, "mip")), phraseIf(o.RebuildMips || o.SharpMips, "new mips")))
}

func (d *importDialog) openFirstSection() {
	c, r := &d.choices, d.options.Retouch
	switch {
	case r.Over.On:
		c.Open(c.placing)
	case r.Relief != 0:
		c.Open(c.normals)
	case d.adjusts() || d.resumed:
		c.OpenFirst(c.colour, c.normals, c.shape)
	default:
		c.Open(c.shape)
	}
	d.offerCrop()
}

func (d *importDialog) hasMips() bool {
	return d.options.Mips > 1 || d.options.Mips == 0 && d.before.Mips > 1
}

func (d *importDialog) mayKeepAlpha() bool {
	o := d.options
	return !d.adjusts() && d.translucent && o.Format.HasAlpha() && o.channel == pixel.AllChannels && !o.Retouch.Over.On && o.Retouch.Relief == 0
}

// target returns the size and format that the options ask for, with the texture's present mip count.
func (d *importDialog) target() surface.Desc {
	target := d.before.As(d.options.Format)
	if image := d.arranged.surface; image != nil {
		target, _ = d.options.Resize(target, image.Desc, pixel.Part{}, d.limits) // the import says what is wrong
	}
	return target
}

// offerChoices shows the choices that apply now, and takes back any that no longer does.
func (d *importDialog) offerChoices() {
	c, o := &d.choices, &d.options
	offer(c.part, d.partOptions(), &o.part)
	offer(c.channel, d.channelOptions(), &o.channel)
	offer(c.palette, d.paletteOptions(), &o.palette)
	d.offerSizes()
	d.offerCrop()
	offer(c.mips, d.mipOptions(), &o.Mips)
	d.offerFilters()
	d.offerRetouching()
	if o.KeepAlpha = o.KeepAlpha && d.mayKeepAlpha(); o.Format.Compressed() {
		c.quality.Set(qualityOptions, o.Quality)
	} else {
		c.quality.Set(nil, o.Quality)
	}
	target := d.target()
	if d.shown != nil && d.shown.After.SameSize(target) {
		target.Mips = d.shown.After.Mips
	}
	c.format.show(d.before, d.limits, target)
	if d.Confirm.Text = d.verb; o.Retouch.Over.On && !d.resumed {
		d.Confirm.Text = "Place"
	}
	d.showPlacing()
	d.form.sync()
	d.Refresh()
}

// offerRetouching asks the importer which edits suit the texture.
func (d *importDialog) offerRetouching() {
	c, o, target := &d.choices, &d.options, d.target()
	u, part := d.subject.Usage, o.part.with(o.channel)
	u.Role = cmp.Or(o.Content, u.Role)
	u = u.In(o.Format)
	probe := o.Encoding
	probe.Retouch = allRetouching
	c.offered, _ = probe.Suited(u, target, part)
	if probe.Retouch.Relief = o.Retouch.Relief; c.offered.Relief != 0 {
		colours, _ := probe.Suited(u, target, part)
		c.offered.Colours = colours.Colours
	}
	c.mayMatch = o.Retouch.Relief == 0 && (!d.adjusts() || d.edited)
	if d.heights == "" {
		c.offered.Relief = 0
	}
	if o.channel != pixel.AllChannels {
		c.offered.Invert &= surface.R << (o.channel - pixel.Red)
	} else if u.Packing != usage.AG {
		c.offered.Invert &= o.Format.Channels()
	}
	c.offered.Over.On = c.offered.Over.On && len(d.sources) == 1 && d.sources[0].Kind == surface.Flat && d.sources[0].Array == 0
	c.offered.Seamless = c.offered.Seamless && !o.Retouch.Over.On
	c.hasColour = o.Format.HasColor() && o.channel == pixel.AllChannels && (!d.grey || o.Retouch.MatchTone)
	c.retouchForm.size = sizeOf(target)
	over := o.Retouch.Over // another part may yet be chosen, and until then the import says so
	o.Retouch, _ = o.Suited(u, target, part)
	o.Retouch.Over, o.Retouch.MatchTone = over, o.Retouch.MatchTone && o.Retouch.Relief == 0
}

func (d *importDialog) partOptions() []modal.Option[part] {
	// A longer list is quicker to go through with the viewer's slider.
	const mostSlices = 64
	options := []modal.Option[part]{option(part{}.String(), part{})}
	add := func(count int, nth func(int) part) {
		for index := range count {
			if p := nth(index); count <= mostSlices || p == d.options.part {
				options = append(options, option(p.String(), p))
			}
		}
	}
	add(d.before.Array, func(layer int) part { return part{layer: layer + 1} })
	if layer := d.options.part.layer; d.before.Kind != surface.Flat && len(d.sources) <= 1 && (d.before.Array == 0 || layer > 0) {
		add(d.before.Faces()*d.before.Depth, func(index int) part { return part{d.before.Kind, index, layer} })
	}
	return options
}

func (d *importDialog) channelOptions() []modal.Option[pixel.Channel] {
	options := []modal.Option[pixel.Channel]{option("All", pixel.AllChannels)}
	for i, label := range []string{"Red only", "Green only", "Blue only", "Alpha only"} {
		if channel := pixel.Red + pixel.Channel(i); (d.grey || d.adjusts()) && channel.IsIn(d.options.Format) {
			options = append(options, option(label, channel))
		}
	}
	return options
}

// offerSizes takes back a size that the image or the part no longer offers. A typed one stays for as long as any may be.
func (d *importDialog) offerSizes() {
	o, image := &d.options, d.arranged.surface
	options := []modal.Option[importer.Size]{option("Keep "+d.before.Dimensions(), importer.KeepSize)}
	if image == nil || o.part != (part{}) || o.channel != pixel.AllChannels || d.limits.SizeRule() != "" {
		o.Size = importer.KeepSize
		d.choices.size.offer(options, o.Size, "")
		return
	}
	if o.Retouch.Over.On {
		if o.Size != importer.DoubleSize {
			o.Size = importer.KeepSize
		}
		d.choices.size.offer(append(options, scaledSizes[1]), o.Size, "")
		return
	}
	own, nearest := image.Desc, d.before.Desc
	nearest.Format = o.Format
	nearest, _ = importer.Encoding{Size: importer.NearestSize}.Resize(nearest, own, pixel.Part{}, d.limits) // only a typed size can fail
	switch {
	case own.Dimensions() != d.before.Dimensions():
		options = append(options, option("Image's "+own.Dimensions(), importer.ImageSize))
	case o.Size == importer.ImageSize:
		o.Size = importer.KeepSize
	}
	switch size := nearest.Dimensions(); {
	case size != own.Dimensions() && size != d.before.Dimensions():
		options = append(options, option("Nearest "+size, importer.NearestSize))
		if o.Size == importer.SizeOf(nearest) && o.Size != d.choices.size.typed {
			o.Size = importer.NearestSize
		}
	case o.Size == importer.NearestSize:
		o.Size = options[len(options)-1].Value
		if size == d.before.Dimensions() {
			o.Size = importer.KeepSize
		}
	}
	shown, target := o.Size, d.target()
	switch {
	case d.adjusts():
		options = append(options, scaledSizes...)
	case shown != importer.LargerSize:
	case target.SameSize(d.before.Desc):
		shown = importer.KeepSize
	case target.SameSize(own):
		shown = importer.ImageSize
	default:
		shown = importer.NearestSize
	}
	d.choices.size.offer(options, shown, importer.SizeOf(target))
}

func (d *importDialog) mipOptions() []modal.Option[int] {
	target := d.target()
	options := []modal.Option[int]{option(fmt.Sprintf("%d (as now)", d.before.Mips), 0)}
	resized := target.Dimensions() != d.before.Dimensions()
	if resized {
		options[0].Label = "To suit the size"
	}
	for _, count := range slices.Backward(d.limits.MipCounts(target)) {
		label := fmt.Sprint(count)
		if count > 1 && count == d.limits.FullChain(target) {
			label += " (full chain)"
		}
		if resized || count != d.before.Mips {
			options = append(options, option(label, count))
		}
	}
	return options
}

func (d *importDialog) paletteOptions() (options []modal.Option[int]) {
	for palette := range max(len(d.before.Palettes), 1) {
		options = append(options, option(fmt.Sprint("Palette ", palette), palette))
	}
	return options
}

// offerFilters offers a mip filter only where mips are made, and wrapping only where a filter reaches past the edges.
func (d *importDialog) offerFilters() {
	c, o, target, image := &d.choices, &d.options, d.target(), d.arranged.surface
	when := func(applies bool, count int) int {
		if applies && !target.Format.Indexed() {
			return count
		}
		return 1
	}
	roles := contentOptions(strings.TrimSpace(roleLabels[d.inferred.Role] + " (guessed)"))
	offer(c.content, roles[:when(true, len(roles))], &o.Content)
	offer(c.sharp, mipFilterOptions[:when(d.hasMips(), len(mipFilterOptions))], &o.SharpMips)
	resamples := image != nil && !o.Retouch.Over.On && image.Dimensions() != o.part.shape(target).Dimensions()
	offer(c.wrap, wrapOptions[:when(target.Kind == surface.Flat && (resamples || o.SharpMips || o.Retouch.Seamless || o.Retouch.Relief != 0), len(wrapOptions))], &o.Wrap)
}

var (
	roleLabels       = map[usage.Role]string{usage.Color: "Colour", usage.Data: "Data", usage.Normal: "Normals", usage.Lookup: "Table"}
	mipFilterOptions = []modal.Option[bool]{option("Box mips", false), option("Sharp mips", true)}
	wrapOptions      = []modal.Option[importer.Switch]{option("If it tiles", importer.Switch(0)), option("On", importer.On), option("Off", importer.Off)}
)

func contentOptions(unchosen string) []modal.Option[usage.Role] {
	options := []modal.Option[usage.Role]{option(unchosen, usage.Role(0))}
	for _, role := range []usage.Role{usage.Color, usage.Data, usage.Normal} {
		options = append(options, option(roleLabels[role], role))
	}
	return options
}
