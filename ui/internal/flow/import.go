package flow

import (
	"context"
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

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
	oldPane = iota
	sourcePane
	encodedPane
)

// importDialog shows what a picture would make of a texture, while the user chooses how.
type importDialog struct {
	*shell.Prompt
	session *session
	// adjusts says that the texture itself is the picture.
	adjusts bool
	compare *inspect.Viewer
	choices importChoices
	facts   *fyne.Container

	material
	options importOptions
	// arranged is the sources read as options.part, in options.Pose.
	arranged arrangement
	// inferred is the texture's usage without any correction.
	inferred usage.Usage
	// result is what Replace stages. It is nil while that is not known, and never a preview.
	result *importer.Import
	hiders hiderOffer
}

type importOptions struct {
	importer.Encoding
	part    part
	channel pixel.Channel
	palette int
	crop    image.Rectangle
}

// encoded is an import, with what the dialog says about it besides.
type encoded struct {
	*importer.Import
	seams   *cubemap.Report
	preview bool
}

func showImport(s *session, t *catalog.Texture, selection inspect.Selection, from origin) *importDialog {
	// The lower part has one height, so that the pictures neither jump nor shrink as the facts change.
	const lowerHeight, choicesWidth = 172, 480
	d := &importDialog{session: s, adjusts: from.read == nil, facts: style.Column(4)}
	d.compare = inspect.NewViewer(s.Runner, "Old", "Source", "Encoded")
	if d.adjusts {
		d.Prompt = s.NewPrompt("Adjust "+t.Name, "Adjust", d.stage)
	} else {
		d.Prompt = s.NewPrompt("Replace "+t.Name, "Replace", d.stage)
		d.Subtitle = "with " + from.name
	}
	lower := style.Beside(choicesWidth, d.newChoices(), style.Indent(20, style.Scroll(lowerHeight, d.facts)))
	d.Body, d.Width, d.Height = container.NewBorder(nil, lower, nil, nil, d.compare), modal.Fill, modal.Fill
	d.OnKey = d.compare.TypedKey
	d.WhenClosed(d.compare.Clear)
	for pane := range encodedPane + 1 {
		d.compare.SetMessage(pane, "Reading…")
	}
	d.Show()
	d.read(t, selection, from)
	return d
}

func (d *importDialog) read(t *catalog.Texture, selection inspect.Selection, from origin) {
	type reading struct {
		material
		arrangement
	}
	w := d.session.game
	read := func(ctx context.Context) (r reading, err error) {
		if r.material, err = readMaterial(ctx, w, t, from); err != nil {
			return r, err
		}
		if one, selected := selectedPart(r.before.Desc, selection, ""); from.read == nil && selected {
			r.arrangement = arrange(ctx, r.sources, r.before.Desc, one, 0)
		} else {
			r.arrangement = arrangeAsMeant(ctx, r.sources, r.before.Desc, selection)
		}
		return r, nil
	}
	shell.PrepareOrFail(d.Prompt, "Reading", d.failure(t), read, func(r reading) {
		d.material, d.arranged = r.material, r.arrangement
		d.options = importOptions{Encoding: importer.Encoding{Size: importer.KeepSize, Format: r.before.Format}, part: r.part}
		d.options.palette = min(selection.Look.Palette, max(len(r.before.Palettes)-1, 0))
		d.compare.Set(oldPane, r.subject)
		d.showSourceFile()
		d.compare.SetMessage(encodedPane, "Encoding…")
		d.compare.Resume(selection)
		d.compare.ShowInside(r.part.face())
		d.update()
	})
}

// showSourceFile shows the picture as it was read, which is not yet packed as the texture is.
func (d *importDialog) showSourceFile() {
	file := inVersion(d.subject, d.sources[0].Surface)
	if !d.adjusts {
		file.Usage.Packing = min(file.Usage.Packing, usage.RGB)
	}
	d.compare.Set(sourcePane, file)
}

func (d *importDialog) failure(t *catalog.Texture) string {
	return "Cannot " + strings.ToLower(d.Confirm.Text) + " " + t.Name
}

// choose applies a change that the user has made to the options.
func (d *importDialog) choose(change func(*importOptions)) {
	if !d.Committing() {
		d.Withdraw()
		change(&d.options)
		d.update()
	}
}

// update drops the result, and starts on the one for the present options.
func (d *importDialog) update() {
	d.result = nil
	if d.Refused() {
		d.compare.SetMessage(encodedPane, "Encoding…")
		d.facts.Objects = nil
	}
	d.compare.Pick(d.options.palette, inspect.Slots{})
	if layer := d.options.part.layer; layer > 0 {
		d.compare.ShowLayer(layer - 1)
	}
	if d.arranged.part != d.options.part || d.arranged.pose != d.options.Pose {
		sources, like, wanted, pose := d.sources, d.before.Desc, d.options.part, d.options.Pose
		shell.Prepare(d.Prompt, "Reading", func(ctx context.Context) (arrangement, error) { return arrange(ctx, sources, like, wanted, pose), nil },
			func(a arrangement, err error) {
				d.arranged = a
				if err != nil {
					d.arranged = arrangement{part: wanted, pose: pose, err: err}
				}
				d.update()
			})
		return
	}
	d.offerChoices()
	if d.arranged.err != nil {
		d.showRefusal(d.arranged.err)
		return
	}
	d.encode(!d.Agreed() && worthPreview(d.target(), d.options.Quality))
}

// worthPreview reports whether the chosen quality would keep the user waiting for a first look.
func worthPreview(target surface.Desc, quality bcn.Quality) bool {
	const quickPixels = 512 * 512
	pixels := target.Pixels()
	return target.Format.Compressed() && (quality == bcn.Normal && pixels > quickPixels || quality == bcn.Best && pixels > quickPixels/16)
}

func (d *importDialog) encode(preview bool) {
	prepare, t, label := importer.Adjust, d.texture, "Encoding at "+d.options.Quality.String()+" quality"
	request := importer.Request{Part: d.options.part.with(d.options.channel), Palette: d.options.palette, Crop: d.options.crop, Encoding: d.options.Encoding}
	if !d.adjusts {
		prepare, request.Sources = importer.Prepare, d.sources
	}
	d.hiders.request = request
	if preview {
		request.Quality, label = bcn.Fast, "Encoding a preview"
	}
	shell.Prepare(d.Prompt, label, func(ctx context.Context) (encoded, error) {
		imported, err := prepare(ctx, d.session.game.View(), t, request)
		if err != nil {
			return encoded{}, err
		}
		seams, err := imported.Seams()
		return encoded{imported, seams, preview}, err
	}, d.showEncoded)
}

func (d *importDialog) showEncoded(e encoded, err error) {
	if err != nil {
		d.showRefusal(err)
		return
	}
	if d.options.Content == 0 {
		d.inferred = e.Usage
	}
	if endings := endingsOf(e.Texture); endings != d.subject.Endings { // the import reads a sky in another order
		d.subject.Endings, d.subject.Current = endings, e.Before
		d.compare.Set(oldPane, d.subject)
	}
	result := d.subject
	result.Usage = e.Usage
	if d.compare.Set(sourcePane, inVersion(result, e.Wanted)); e.PaletteOffer != nil {
		d.showSourceFile() // what is wanted of it is only its slots
	}
	d.compare.Set(encodedPane, inVersion(result, e.After))
	if e.seams != nil && e.seams.Layer != nil {
		d.compare.ShowLayer(*e.seams.Layer)
	}
	if e.seams != nil {
		d.compare.MarkSeams(encodedPane, e.seams.Edges[:])
	}
	d.facts.Objects = d.describe(e)
	d.offerChoices()
	if e.preview {
		d.encode(false)
	} else {
		d.result = e.Import
	}
}

func (d *importDialog) showRefusal(err error) {
	d.Refuse()
	d.compare.SetMessage(encodedPane, "Refused")
	d.facts.Objects = d.describeRefusal(err)
	d.Refresh()
}

func (d *importDialog) stage(*shell.Prompt) {
	result := d.result
	if result.PaletteOffer != nil {
		d.takePalette(result.PaletteOffer)
		return
	}
	d.hiders.commit(d.session, d.Prompt, d.failure(result.Texture), result)
}

func (d *importDialog) takePalette(offer *importer.PaletteOffer) {
	d.Close()
	takePalette(d.session, d.texture, d.sources[0].Name, offer)
}

func showStaged(s *session, i *importer.Import) {
	s.changed()
	s.selectTexture(i.Texture.ID)
}
