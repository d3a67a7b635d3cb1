package flow

import (
	"image"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// firstPlacement puts a picture in the middle of a texture: at its own size if it fits, and otherwise well inside.
func firstPlacement(picture, texture surface.Desc) retouch.Placement {
	size, room := sizeOf(picture), sizeOf(texture)
	if size.X > room.X || size.Y > room.Y {
		size = pixel.Inscribe(size, image.Pt(max(room.X*2/3, 1), max(room.Y*2/3, 1))).Size()
	}
	return retouch.Placement{On: true, At: room.Sub(size).Div(2), Size: size}
}

func sizeOf(d surface.Desc) image.Point { return image.Pt(d.Width, d.Height) }

// posedPicture describes the one source as it is turned.
func (d *importDialog) posedPicture() surface.Desc {
	picture := d.sources[0].Desc
	picture.Width, picture.Height = d.options.Pose.Size(picture.Width, picture.Height)
	return picture
}

func (d *importDialog) newPlacing() *modal.Section {
	f, over := d.form, &d.options.Retouch.Over
	placed := func() bool { return over.On }
	// resize keeps the picture's middle and its proportions.
	resize := func(width int) {
		picture := d.posedPicture()
		size := image.Pt(max(width, 1), max((width*picture.Height+picture.Width/2)/picture.Width, 1))
		over.At, over.Size = over.At.Add(over.Size.Div(2)).Sub(size.Div(2)), size
	}
	widths := func() scale { return scaleOf("%d", 1, d.target().Width)() }
	modes := style.NewGroup(
		f.lit("Replace it", func() bool { return !over.On }, d.replaceInstead),
		f.lit("Place over it", placed, func() {
			if !over.On {
				*over = firstPlacement(d.posedPicture(), d.before.Desc)
				d.options.Size, d.options.Retouch.Offset, d.options.Retouch.Seamless = "", image.Point{}, false
			}
		}))
	return d.choices.Add("Place over the old picture", modal.Row(modes), f.when(placed, style.Column(6,
		style.Column(0,
			f.slider("Width", widths, func() int { return over.Size.X }, resize),
			f.slider("Opacity", scaleOf("%d%%", 0, 100), func() int { return 100 - over.Fade }, func(to int) { over.Fade = 100 - to })),
		modal.Labelled(sliderLabels, "X, Y, W, H", f.field("32, 32, 64, 64", func() string { return over.String() }, func(text string) error {
			err := over.UnmarshalText([]byte(text))
			over.Size = over.Area(d.posedPicture()).Size()
			return err
		})),
		modal.Row(style.NewGroup(f.button("Centre", func() { over.At = sizeOf(d.target()).Sub(over.Size).Div(2) })),
			style.NewGroup(f.button("Cover it all", func() { over.At, over.Size = image.Point{}, sizeOf(d.target()) }))),
		modal.Paragraph("Drag the picture to move it, and a corner to scale it.", modal.Dim))))
}

func (d *importDialog) replaceInstead() {
	if o := &d.options; o.Retouch.Over.On {
		o.Retouch.Over, o.Size = retouch.Placement{}, d.firstSize()
	}
}

// showPlacing puts the frame round a picture that is laid over the texture.
func (d *importDialog) showPlacing() {
	over, placing := &d.options.Retouch.Over, inspect.Placing{}
	if over.On {
		placing = inspect.Placing{
			Plane: d.options.part.with(pixel.AllChannels).Plane(), Size: sizeOf(d.target()), Frame: over.Area(surface.Desc{}), OnRest: d.form.rest,
			OnMoved: func(frame image.Rectangle) {
				d.form.slide(d.compare, func() { over.At, over.Size = frame.Min, frame.Size() })
			},
		}
	}
	d.compare.SetPlacing(placing)
}

// decision is a line about something that the dialog has chosen, with a button that takes it back.
func (d *importDialog) decision(text, button string, undo func()) fyne.CanvasObject {
	return decisionLine(text, button, func() { d.form.do(undo) })
}
