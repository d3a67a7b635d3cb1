package flow

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// importChoices are the import dialog's controls.
type importChoices struct {
	part    *modal.Choice[part]
	channel *modal.Choice[pixel.Channel]
	palette *modal.Choice[int]
	size    *sizeChoice
	shape   *shapeBar
	format  *modal.Choice[surface.Format]
	mips    *modal.Choice[int]
	content *modal.Choice[usage.Role]
	wrap    *modal.Choice[importer.Switch]
	sharp   *modal.Choice[bool]
	quality *modal.Choice[bcn.Quality]
}

func (d *importDialog) newChoices() fyne.CanvasObject {
	s, c := d.session.Dialogs, &d.choices
	c.part = modal.NewChoice(s, d.Confirm.Text, func(p part) { d.choose(func(o *importOptions) { o.part = p }) })
	c.channel = modal.NewChoice(s, "Channel", func(c pixel.Channel) { d.choose(func(o *importOptions) { o.channel = c }) })
	c.palette = modal.NewChoice(s, "Palette", func(p int) { d.choose(func(o *importOptions) { o.palette = p }) })
	c.size = newSizeChoice(s, func(s importer.Size) { d.choose(func(o *importOptions) { o.Size = s }) })
	c.format = modal.NewChoice(s, "Format", func(f surface.Format) { d.choose(func(o *importOptions) { o.Format = f }) })
	c.mips = modal.NewChoice(s, "Mips", func(n int) { d.choose(func(o *importOptions) { o.Mips = n }) })
	c.content = modal.NewChoice(s, "Content", func(c usage.Role) { d.choose(func(o *importOptions) { o.Content = c }) })
	c.wrap = modal.NewChoice(s, "Wrap", func(w importer.Switch) { d.choose(func(o *importOptions) { o.Wrap = w }) })
	c.sharp = modal.NewChoice(s, "Filter", func(sharp bool) { d.choose(func(o *importOptions) { o.SharpMips = sharp }) })
	c.quality = modal.NewChoice(s, "Quality", func(q bcn.Quality) { d.choose(func(o *importOptions) { o.Quality = q }) })
	c.shape = d.newShapeBar()
	return style.Column(5, c.shape.view, style.Columns(14,
		style.Column(5, c.size.view, c.format.Row, c.mips.Row, c.sharp.Row),
		style.Column(5, c.palette.Row, c.part.Row, c.channel.Row, c.content.Row, c.wrap.Row, c.quality.Row)))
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
	c, o := d.choices, &d.options
	offer(c.part, d.partOptions(), &o.part)
	offer(c.format, d.formatOptions(), &o.Format)
	offer(c.channel, d.channelOptions(), &o.channel)
	d.offerSizes()
	d.offerShapes()
	offer(c.mips, d.mipOptions(), &o.Mips)
	offer(c.palette, d.paletteOptions(), &o.palette)
	d.offerFilters()
	if o.Format.Compressed() {
		c.quality.Set(qualityOptions, o.Quality)
	} else {
		c.quality.Set(nil, o.Quality)
	}
	d.Refresh()
}

// offer shows options, of which the first stands in for a value that is not among them.
func offer[T comparable](choice *modal.Choice[T], options []modal.Option[T], value *T) {
	if !slices.ContainsFunc(options, func(o modal.Option[T]) bool { return o.Value == *value }) {
		*value = options[0].Value
	}
	choice.Set(options, *value)
}

func option[T comparable](label string, value T) modal.Option[T] {
	return modal.Option[T]{Label: label, Value: value}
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
	if layer := d.options.part.layer; d.before.Kind != surface.Flat && len(d.sources) == 1 && (d.before.Array == 0 || layer > 0) {
		add(d.before.Faces()*d.before.Depth, func(index int) part { return part{d.before.Kind, index, layer} })
	}
	return options
}

func (d *importDialog) formatOptions() (options []modal.Option[surface.Format]) {
	options = append(options, option(d.before.Format.String()+" (as now)", d.before.Format))
	for _, format := range importer.Formats(d.limits) {
		if format != d.before.Format {
			options = append(options, option(format.String(), format))
		}
	}
	return options
}

func (d *importDialog) channelOptions() []modal.Option[pixel.Channel] {
	options := []modal.Option[pixel.Channel]{option("All", pixel.AllChannels)}
	format := d.options.Format
	if !d.grey || format.Indexed() {
		return options
	}
	if format.HasColor() {
		options = append(options, option("Red only", pixel.Red), option("Green only", pixel.Green))
	}
	if format.Channels()&surface.B != 0 {
		options = append(options, option("Blue only", pixel.Blue))
	}
	if format.HasAlpha() {
		options = append(options, option("Alpha only", pixel.Alpha))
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
	if d.adjusts {
		options = append(options, scaledSizes...)
	}
	d.choices.size.offer(options, o.Size, importer.SizeOf(d.target()))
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
	c, o, target, image := d.choices, &d.options, d.target(), d.arranged.surface
	when := func(applies bool, count int) int {
		if applies && !target.Format.Indexed() {
			return count
		}
		return 1
	}
	roles := contentOptions(strings.TrimSpace(roleLabels[d.inferred.Role] + " (guessed)"))
	offer(c.content, roles[:when(true, len(roles))], &o.Content)
	offer(c.sharp, mipFilterOptions[:when(o.Mips > 1 || o.Mips == 0 && target.Mips > 1, len(mipFilterOptions))], &o.SharpMips)
	resamples := image != nil && image.Dimensions() != o.part.shape(target).Dimensions()
	offer(c.wrap, wrapOptions[:when(target.Kind == surface.Flat && (resamples || o.SharpMips), len(wrapOptions))], &o.Wrap)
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
