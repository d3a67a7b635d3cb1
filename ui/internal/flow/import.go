package flow

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/bcn"
	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// Replace asks for a picture, and goes on as Import does.
func (f *Flow) Replace(t *model.Texture, selection inspect.Selection) {
	f.edit(t, func(*session) {
		f.Pick(pick.Request{Title: "Choose a picture", Filters: pick.Pictures()}, func(path string) { f.Import(t, selection, path) })
	})
}

// Import opens the import dialog for one picture, a cube's six faces or a volume's slices, and stages
// the result once the user agrees. The selection gives the palette, and the face or slice that a
// picture of one replaces. t may come from a scan that is still under way.
func (f *Flow) Import(t *model.Texture, selection inspect.Selection, paths ...string) {
	f.edit(t, func(s *session) {
		if len(paths) > 0 {
			newImportDialog(s, t, paths).read(t, selection, paths)
		}
	})
}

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
	compare *inspect.Compare
	choices importChoices
	facts   *fyne.Container

	material
	options importOptions
	// arranged is the sources read as options.part.
	arranged arrangement
	guess    pixel.Content
	// result is what Replace stages. It is nil while that is not known, and never a preview.
	result *model.Import
}

// material is what an import starts from.
type material struct {
	texture *model.Texture
	before  *surface.Surface
	limits  game.Limits
	sources []pixel.Source
	grey    bool
}

type importOptions struct {
	model.Encoding
	part    part
	channel pixel.Channel
	palette int
}

// encoded is an import, with what the dialog says about it besides.
type encoded struct {
	*model.Import
	seams   *cubemap.Report
	preview bool
}

func newImportDialog(s *session, t *model.Texture, paths []string) *importDialog {
	const lowerHeight, mostForFacts, choicesWidth = 146, 230, 480
	d := &importDialog{session: s, compare: inspect.NewCompare(s.Runner, "Old", "Source", "Encoded"), facts: modal.Column(4)}
	d.Prompt = s.NewPrompt("Replace "+t.Name, "Replace", d.stage)
	d.Subtitle = "with " + filepath.Base(paths[0])
	if len(paths) > 1 {
		d.Subtitle = "with " + plain.Count(len(paths), "file")
	}
	lower := modal.Beside(choicesWidth, d.newChoices(), modal.Beside(20, modal.Scroll(lowerHeight, modal.Column(0)), modal.Capped(mostForFacts, d.facts)))
	d.Body, d.Width, d.Height = container.NewBorder(nil, lower, nil, nil, d.compare), modal.Fill, modal.Fill
	d.OnKey = d.compare.TypedKey
	d.WhenClosed(d.compare.Clear)
	for pane := range encodedPane + 1 {
		d.compare.SetMessage(pane, "Reading…")
	}
	d.Show()
	return d
}

func (d *importDialog) read(t *model.Texture, selection inspect.Selection, paths []string) {
	type reading struct {
		material
		arrangement
	}
	w := d.session.game
	shell.Prepare(d.Prompt, "Reading", func(ctx context.Context) (r reading, err error) {
		if r.material, err = readMaterial(ctx, w, t, paths); err == nil {
			r.arrangement = arrangeAsMeant(ctx, r.sources, r.before.Desc, selection)
		}
		return r, err
	}, func(r reading, err error) {
		if err != nil {
			d.Fail("Cannot replace "+t.Name, err)
			return
		}
		d.material, d.arranged = r.material, r.arrangement
		d.options = importOptions{Encoding: model.Encoding{Size: model.KeepSize, Format: r.before.Format}, part: r.part}
		d.options.palette = min(selection.Look.Palette, max(len(r.before.Palettes)-1, 0))
		d.compare.Set(oldPane, r.before)
		d.compare.Set(sourcePane, r.sources[0].Surface)
		d.compare.SetMessage(encodedPane, "Encoding…")
		d.update()
	})
}

func readMaterial(ctx context.Context, w *model.Workspace, t *model.Texture, paths []string) (m material, err error) {
	if m.sources, err = w.ReadSourcesFor(ctx, t, model.Request{Encoding: model.Encoding{Size: model.KeepSize}}, paths...); err != nil {
		return m, err
	}
	details, err := scanned(w, func(ctx context.Context) (*model.Details, error) { return w.Inspect(ctx, t) })(ctx)
	if err != nil {
		return m, err
	}
	m.texture, m.limits, m.grey = details.Texture, details.Limits, isGrey(m.sources[0].Surface)
	m.before, err = w.Load(ctx, m.texture)
	return m, err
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
	d.compare.SetLook(pixel.Look{Palette: d.options.palette})
	if d.arranged.part != d.options.part {
		sources, like, wanted := d.sources, d.before.Desc, d.options.part
		shell.Prepare(d.Prompt, "Reading", func(ctx context.Context) (arrangement, error) { return arrange(ctx, sources, like, wanted), nil },
			func(a arrangement, err error) {
				d.arranged = a
				if err != nil {
					d.arranged = arrangement{part: wanted, err: err}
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
	w, t, label := d.session.game, d.texture, "Encoding at "+d.options.Quality.String()+" quality"
	request := model.Request{
		Sources: []pixel.Source{{Name: d.sources[0].Name, Surface: d.arranged.surface}},
		Part:    d.options.part.with(d.options.channel), Palette: d.options.palette, Encoding: d.options.Encoding,
	}
	if preview {
		request.Quality, label = bcn.Fast, "Encoding a preview"
	}
	shell.Prepare(d.Prompt, label, func(ctx context.Context) (encoded, error) {
		imported, err := w.Prepare(ctx, t, request)
		if err != nil {
			return encoded{}, err
		}
		seams, err := model.Seams(imported.After)
		return encoded{imported, seams, preview}, err
	}, d.showEncoded)
}

func (d *importDialog) showEncoded(e encoded, err error) {
	if err != nil {
		d.showRefusal(err)
		return
	}
	if d.options.Content == 0 {
		d.guess = e.Content
	}
	d.compare.Set(sourcePane, e.Wanted)
	d.compare.Set(encodedPane, e.After)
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
	s, w, result := d.session, d.session.game, d.result
	shell.Commit(d.Prompt, "Staging", func(ctx context.Context) (none, error) { return none{}, w.Stage(ctx, result) }, func(_ none, err error) {
		if !s.ShowError("Cannot replace "+result.Texture.Name, err) {
			showStaged(s, result)
		}
	})
}

func showStaged(s *session, i *model.Import) {
	s.changed()
	s.selectTexture(i.Texture.ID)
}
