package flow

import (
	"context"
	"image"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"texsmith/codec/bcn"
	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// The panes of the comparison.
const (
	beforePane = iota
	afterPane
)

// importDialog shows what a picture, or the texture's own, would make of a texture, while the user chooses how.
type importDialog struct {
	*shell.Prompt
	session *session
	verb    string
	compare *inspect.Viewer
	form    *form
	choices importChoices
	facts   *fyne.Container
	sketch  sketcher

	material
	selection inspect.Selection
	// options are the user's choices, and proposed those that the dialog has started with.
	options, proposed importOptions
	// arranged is the picture read as the options say.
	arranged arrangement
	// inferred is the texture's usage without any correction.
	inferred usage.Usage
	// shown is what is in the panes. result is what is staged: it is nil while that is not known, and never a preview.
	shown, result *importer.Import
	shownFor      importOptions
	// showsUnencoded puts the picture before its encoding in the first pane.
	showsUnencoded bool
	hiders         hiderOffer
	// normalsNext is the id of a normal map that is to be made from the result.
	normalsNext string
}

type importOptions struct {
	importer.Encoding
	part    part
	channel pixel.Channel
	palette int
	// crop is the user's frame. It holds only for cropFor, so that typing a size does not lose it on the way.
	crop    image.Rectangle
	cropFor cropKey
}

// encoded is an import, with what the dialog says about it besides.
type encoded struct {
	*importer.Import
	seams   *cubemap.Report
	preview bool
}

func showImport(s *session, t *catalog.Texture, selection inspect.Selection, from origin) *importDialog {
	d := &importDialog{session: s, selection: selection, facts: style.Column(4), compare: inspect.NewViewer(s.Runner, "Before", "After")}
	if d.verb = "Replace"; from.read == nil {
		d.verb = "Adjust"
	}
	d.Prompt = s.NewPrompt(d.verb+" "+t.Name, d.verb, d.stage)
	if source := s.game.Source; source.Single() && len(from.files) == 1 && source.Games.NameTexture(from.files[0]) {
		d.Offer("Open it instead", func() { d.Leave(func() { s.open(from.files[0], "") }) })
	}
	d.form, d.sketch = newForm(s, d.Prompt, &d.options, equals, d.update), newSketcher(s.Runner)
	d.newChoices()
	layOutPreview(&d.Dialog, d.compare, d.facts, d.choices.View)
	d.WhenClosed(d.compare.Clear, d.sketch.stop, d.choices.format.trying.Cancel)
	d.compare.SetMessage(beforePane, "Reading…")
	d.compare.SetMessage(afterPane, "Reading…")
	d.Show()
	read := func(ctx context.Context) (start, error) { return readStart(ctx, s.game, t, selection, from) }
	shell.PrepareOrFail(d.Prompt, "Reading", d.failure(t), read, d.begin)
	return d
}

// layOutPreview gives a dialog the whole window: a comparison with facts below it, and the choices beside both.
func layOutPreview(d *modal.Dialog, compare *inspect.Viewer, facts, choices fyne.CanvasObject) {
	pictures := container.New(factsBelow{}, compare, container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 3, 0, 12), facts)))
	d.Body, d.Width, d.Height = container.NewBorder(nil, nil, nil, choices, pictures), modal.Fill, modal.Fill
	d.OnKey = compare.TypedKey
}

// factsBelow gives the facts what two square pictures leave of the height, within bounds. So the pictures do not jump as the facts change.
type factsBelow struct{}

func (factsBelow) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (factsBelow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const bars, least, most, leastPictures = 110, 96, 190, 260
	facts := min(max(size.Height-size.Width/2-bars, least), most, max(size.Height-leastPictures, least/2))
	style.Place(objects[0], 0, 0, size.Width, size.Height-facts)
	style.Place(objects[1], 0, size.Height-facts, size.Width, facts)
}

func (d *importDialog) begin(s start) {
	d.material, d.arranged, d.options, d.inferred = s.material, s.arrangement, s.options, s.subject.Usage
	if !d.adjusts() {
		d.Subtitle = "with " + d.sourceName + ", " + describeSource(d.sources[0], d.grey)
	}
	d.compare.Set(beforePane, d.subject)
	d.compare.SetMessage(afterPane, "Encoding…")
	d.compare.Resume(d.selection)
	d.compare.ShowInside(d.options.part.face())
	d.choices.View.Show()
	d.update(false)
	d.proposed = d.options
	d.openFirstSection()
}

func (d *importDialog) failure(t *catalog.Texture) string {
	return "Cannot " + strings.ToLower(d.verb) + " " + t.Name
}

// update drops the result, and starts on the one for the present options. While the user slides, a sketch comes first.
func (d *importDialog) update(sliding bool) {
	d.result = nil
	if sliding && !d.Refused() {
		d.form.sync()
		d.showPlacing()
		d.sketch.draw(d.options, d.showSketch)
		d.encode(restBeforeEncoding, worthPreview(d.target(), d.options.Quality))
		return
	}
	if d.Refused() {
		d.compare.SetMessage(afterPane, "Encoding…")
		d.facts.Objects = nil
	}
	d.compare.Pick(d.options.palette, inspect.Slots{})
	if layer := d.options.part.layer; layer > 0 {
		d.compare.ShowLayer(layer - 1)
	}
	if wanted := d.options.reading(); d.arranged.reading != wanted {
		sources, like := d.pictures(), d.before.Desc
		shell.Prepare(d.Prompt, "Reading", func(ctx context.Context) (arrangement, error) { return arrange(ctx, sources, like, wanted), nil },
			func(a arrangement, err error) {
				if d.arranged = a; err != nil {
					d.arranged = arrangement{reading: wanted, err: err}
				}
				d.update(false)
			})
		return
	}
	d.offerChoices()
	if d.arranged.err != nil {
		d.showRefusal(d.arranged.err)
		return
	}
	d.encode(0, !d.Agreed() && worthPreview(d.target(), d.options.Quality))
}

// restBeforeEncoding is how long a slider must stand still. Until then the cores are the sketches'.
const restBeforeEncoding = 150 * time.Millisecond

// after waits before a task begins, unless that is cancelled first.
func after(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return ctx.Err()
}

// worthPreview reports whether the chosen quality would keep the user waiting for a first look.
func worthPreview(target surface.Desc, quality bcn.Quality) bool {
	const quickPixels = 512 * 512
	pixels := target.Pixels()
	return target.Format.Compressed() && (quality == bcn.Normal && pixels > quickPixels || quality == bcn.Best && pixels > quickPixels/16)
}

func (d *importDialog) encode(pause time.Duration, preview bool) {
	o, t, label := d.options, d.texture, "Encoding at "+d.options.Quality.String()+" quality"
	request := importer.Request{
		Sources: d.sources, Part: o.part.with(o.channel), Palette: o.palette, Crop: d.crop(), Encoding: o.Encoding, Series: d.series, Reread: d.reread,
	}
	d.hiders.request = request
	if preview {
		request.Quality, label = bcn.Fast, "Encoding a preview"
	}
	shell.Prepare(d.Prompt, label, func(ctx context.Context) (encoded, error) {
		if err := after(ctx, pause); err != nil {
			return encoded{}, err
		}
		imported, err := importer.Prepare(ctx, d.session.game.View(), t, request)
		if err != nil {
			return encoded{}, err
		}
		seams, err := imported.Seams()
		return encoded{imported, seams, preview}, err
	}, d.showEncoded)
}

func (d *importDialog) showEncoded(e encoded, err error) {
	d.sketch.drop()
	if err != nil {
		d.showRefusal(err)
		return
	}
	if d.shown, d.shownFor = e.Import, d.options; d.options.Content == 0 {
		d.inferred = e.Usage
	}
	if endings := endingsOf(e.Texture); endings != d.subject.Endings { // the import reads a sky in another order
		d.subject.Endings, d.subject.Current = endings, e.Before
	}
	d.showBefore()
	d.compare.SetTitle(afterPane, "After", e.After.Dimensions()+" "+formatName(e.After.Format, e.After.SRGB)+", as encoded")
	d.compare.Set(afterPane, d.version(e.After))
	if e.seams != nil && e.seams.Layer != nil {
		d.compare.ShowLayer(*e.seams.Layer)
	}
	if e.seams != nil {
		d.compare.MarkSeams(afterPane, e.seams.Edges[:])
	}
	if d.facts.Objects = d.describe(e); !e.preview {
		d.result = e.Import
	}
	d.offerChoices()
	d.prepareForSection()
	if e.preview {
		d.encode(0, false)
	}
}

// version returns the subject with other pixels, and the usage that the import has taken.
func (d *importDialog) version(s *surface.Surface) inspect.Subject {
	subject := inVersion(d.subject, s)
	subject.Usage = d.shown.Usage
	return subject
}

func (d *importDialog) showBefore() {
	switch {
	case d.shown != nil && d.shown.PaletteOffer != nil: // what is wanted of it is only its slots
		d.compare.SetTitle(beforePane, "Source", "")
		d.compare.Set(beforePane, inVersion(d.subject, d.sources[0].Surface))
	case d.shown != nil && d.showsUnencoded:
		d.compare.SetTitle(beforePane, "Unencoded", d.shown.Wanted.Dimensions())
		d.compare.Set(beforePane, d.version(d.shown.Wanted))
	default:
		d.compare.SetTitle(beforePane, "Before", "")
		d.compare.Set(beforePane, d.subject)
	}
}

func (d *importDialog) showSketch(sketch *surface.Surface) {
	d.compare.SetTitle(afterPane, "After", "a quick look")
	d.compare.Set(afterPane, d.version(sketch))
}

// prepareForSection starts on what only some of the controls need.
func (d *importDialog) prepareForSection() {
	c := &d.choices
	switch {
	case d.shown == nil || d.Refused():
	case c.formats.IsOpen():
		if i := d.result; i != nil {
			c.format.try(attempt{i.Wanted, i.After, i.Usage, i.PSNR})
		}
	case d.options.Retouch.Over.On || c.colour.IsOpen() || c.channels.IsOpen() || c.normals.IsOpen():
		d.sketch.prepare(d.shown, d.shownFor, c.levels.SetCounts)
	}
}

func (d *importDialog) showRefusal(err error) {
	d.Refuse()
	d.compare.SetTitle(afterPane, "After", "")
	d.compare.SetMessage(afterPane, "Refused")
	d.facts.Objects = d.fixer().refusal(err)
	d.Refresh()
}

func (d *importDialog) stage(*shell.Prompt) {
	switch result := d.result; {
	case d.form.fault != nil:
		d.Remind(shell.Sentence(d.form.fault.Error()))
	case result.PaletteOffer != nil:
		d.takePalette(result.PaletteOffer)
	case d.resumed && d.options == d.proposed && !d.hiders.taken && d.normalsNext == "":
		d.Close()
	default:
		d.hiders.commit(d.session, d.Prompt, d.failure(result.Texture), result, func() { d.makeNormals(result) })
	}
}

// makeNormals goes on to the normal map that the user wants made from the new picture, if there is one.
func (d *importDialog) makeNormals(from *importer.Import) {
	if t := d.session.game.Catalog().ByID(d.normalsNext); t != nil {
		showImport(d.session, t, inspect.Selection{Lit: true, LitOn: d.selection.LitOn}, fromColours(from))
	}
}

func (d *importDialog) takePalette(offer *importer.PaletteOffer) {
	d.Close()
	takePalette(d.session, d.texture, d.sources[0].Name, offer)
}

// startAfresh leaves the reopened edit as it is, and adjusts its result.
func (d *importDialog) startAfresh() {
	d.Leave(func() { showImport(d.session, d.texture, d.selection, origin{fresh: true}) })
}

func showStaged(s *session, i *importer.Import) {
	s.changed()
	s.selectTexture(i.Texture.ID)
}
