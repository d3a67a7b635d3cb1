package flow

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Export shows the selected part and version of a texture as a file of the user's choice will have it, and then asks where to write that.
func (f *Flow) Export(t *catalog.Texture, selection inspect.Selection) {
	f.act(func(s *session) { showExport(s, t, selection, &f.exportType) })
}

// exportOneDialog shows what a type of file, a format and a number of mips make of a texture.
type exportOneDialog struct {
	*shell.Prompt
	session *session
	texture *catalog.Texture
	// lastType is the extension that the next export starts with.
	lastType *string
	// looked is the part and version that the user was looking at.
	looked inspect.Selection

	options exportOptions
	// shown is what is in the panes, or nil. It is the result unless the prompt is still preparing.
	shown *folder.Export

	form    *form
	compare *inspect.Viewer
	facts   *fyne.Container
	size    *sizeChoice
	format  *formatList
	mips    *modal.Choice[int]
}

type exportOptions struct {
	importer.Encoding
	extension string
	layout    pixel.CubeLayout
	// whole leaves aside the part that was looked at.
	whole bool
}

const ddsType = ".dds"

func exportTypes(d surface.Desc) []modal.Option[string] {
	types := []modal.Option[string]{
		option("PNG, for any editor", ".png"), option("DDS, for a game", ddsType), option("TGA", ".tga"), option("JPEG, small and lossy", ".jpg"),
		option("TIFF", ".tif"), option("BMP", ".bmp"),
	}
	if d.Format.Float() {
		types = append(types, option("HDR, with light above white", ".hdr"))
	}
	if picture.FitsCubeFile(d) {
		types = append(types, option(".cube, for grading programs", ".cube"))
	}
	return types
}

func showExport(s *session, t *catalog.Texture, selection inspect.Selection, lastType *string) *exportOneDialog {
	d := &exportOneDialog{
		session: s, texture: t, lastType: lastType, looked: selection,
		compare: inspect.NewViewer(s.Runner, "Texture", "File"), facts: style.Column(4),
	}
	if d.options.extension = cmp.Or(*lastType, ".png"); *lastType == "" && s.game.Source.Single() && filetype.ByName(t.Name) == filetype.PNG {
		d.options.extension = ddsType
	}
	d.Prompt = s.NewPrompt("Export "+phraseIf(d.looked.Original, "the original of ")+t.Name, "Export…", func(*shell.Prompt) { d.choosePlace() })
	d.form = newForm(s, d.Prompt, &d.options, equals, func(bool) { d.update() })
	d.HoldsWork = nil
	layOutPreview(&d.Dialog, d.compare, d.facts, d.newChoices())
	d.WhenClosed(d.compare.Clear, d.format.trying.Cancel)
	d.compare.SetMessage(beforePane, "Reading…")
	d.compare.SetMessage(afterPane, "Reading…")
	d.Show()
	d.update()
	return d
}

func (d *exportOneDialog) newChoices() fyne.CanvasObject {
	f, o := d.form, &d.options
	types := exportTypes(d.session.game.View().Describe(d.texture))
	kind := modal.NewChoice(f.dialogs, "Type", func(extension string) { f.do(func() { *o = o.inType(extension) }) })
	offer(kind, types, &o.extension)
	f.onSync(func() { kind.Set(types, o.extension) })
	d.size, d.mips = newSizeChoice(f, func(size importer.Size) { o.Size = size }), choiceOf(f, "Mips", &o.Mips)
	d.format = newFormatList(f, &o.Encoding, d.session.Runner)

	layout := fixedChoice(f, "Layout", &o.layout, option("Cross", pixel.CubeLayout(0)), option("Strip", pixel.Strip), option("Panorama", pixel.Panorama))
	laysOut := func() bool { return d.shown != nil && d.shown.Before.Kind == surface.Cube && o.extension != ddsType }
	encodes := func() bool { return d.shown != nil && o.extension == ddsType }
	lossy := func() bool {
		return o.Format.Compressed() && (d.shown == nil || !math.IsInf(d.shown.PSNR, 1) || o.Quality != bcn.Normal)
	}
	quality := fixedChoice(f, "Quality", &o.Quality, qualityOptions...)
	column := style.Column(6, kind.Row, f.when(laysOut, layout.Row), d.size.view,
		f.when(encodes, style.Column(6, d.mips.Row, d.format.view, f.when(lossy, quality.Row))))
	side := container.NewVScroll(style.Inset(10, 0, column))
	side.SetMinSize(fyne.NewSize(modal.SideWidth, 0))
	return side
}

// inType returns the choices that still apply in a type of file.
func (o exportOptions) inType(extension string) exportOptions {
	if filetype.ByName(extension) == filetype.ByName(o.extension) {
		return o
	}
	next := exportOptions{Encoding: importer.Encoding{Size: o.Size}, extension: extension, whole: o.whole}
	if filetype.ByName(extension) != filetype.DDS {
		next.layout = o.layout
	}
	return next
}

// takesAll also holds for a .cube, which has no room for less than a whole table.
func (o exportOptions) takesAll() bool {
	return o.whole || filetype.ByName(o.extension) == filetype.Cube
}

func (d *exportOneDialog) selection(o exportOptions) picture.Selection {
	selection := d.looked.Picture()
	if o.takesAll() {
		selection = picture.Selection{Look: selection.Look}
	}
	selection.Layout = o.layout
	return selection
}

func (d *exportOneDialog) convert(o exportOptions, preview bool) func(context.Context) (*folder.Export, error) {
	options := importer.ConvertOptions{Extension: o.extension, Encoding: o.Encoding, Selection: d.selection(o), Preview: preview}
	return func(ctx context.Context) (*folder.Export, error) {
		return d.session.game.Exporter.Prepare(ctx, d.texture, d.looked.Original, options)
	}
}

// update starts on the result for the present options, with a quick one first where that takes long.
func (d *exportOneDialog) update() {
	d.offerChoices()
	o := d.options
	if d.shown != nil && o.Format != d.shown.Before.Format && worthPreview(d.shown.Before.As(o.Format), o.Quality) {
		o.Quality = bcn.Fast
	}
	d.encode(o)
}

func (d *exportOneDialog) encode(o exportOptions) {
	quick := o != d.options
	shell.Prepare(d.Prompt, "Encoding", d.convert(o, true), func(c *folder.Export, err error) {
		if err != nil {
			d.Refuse()
			d.compare.SetTitle(afterPane, "File", "")
			d.compare.SetMessage(afterPane, "Refused")
			d.facts.Objects = d.fixer().refusal(err)
			return
		}
		d.show(c, quick)
		if quick {
			d.encode(d.options)
		}
	})
}

func (d *exportOneDialog) show(c *folder.Export, quick bool) {
	d.shown = c
	subject := inspect.Subject{ID: d.texture.ID, Current: c.Before, Usage: c.UsageBefore}
	d.compare.Set(beforePane, subject)
	subject.Current, subject.Usage = c.After, c.Usage
	d.compare.SetTitle(afterPane, "File", c.After.Dimensions()+", as written")
	d.compare.Set(afterPane, subject)
	d.compare.Pick(d.looked.Look.Palette, inspect.Slots{})
	d.facts.Objects = d.describe(c, quick)
	if d.options.extension == ddsType {
		d.options.Format = cmp.Or(d.options.Format, c.After.Format)
	}
	if d.offerChoices(); d.options.extension == ddsType && !quick {
		d.format.try(attempt{c.Wanted, c.After, c.Usage, c.PSNR})
	}
}

func (d *exportOneDialog) offerChoices() {
	if o := &d.options; d.shown != nil {
		own, target := d.shown.Before.Desc, d.shown.Result
		sizes := append([]modal.Option[importer.Size]{option("Keep "+own.Dimensions(), importer.Size(""))}, scaledSizes...)
		if o.Size == importer.NearestSize {
			sizes = append(sizes, option("Nearest "+target.Dimensions(), o.Size))
		}
		d.size.offer(sizes, o.Size, importer.SizeOf(target))
		d.offerMips(target)
		own.Format = picture.FormatInDDS(own, true)
		limits := game.Limits{Present: own, Formats: importer.DDSFormats(own), FormatRule: "a DDS of this kind cannot have them", SRGBChoice: true}
		d.format.show(&surface.Surface{Desc: own, SRGB: d.shown.Before.SRGB}, limits, target)
	}
	d.form.sync()
	d.Refresh()
}

func (d *exportOneDialog) offerMips(target surface.Desc) {
	full := target.FullChain()
	options := []modal.Option[int]{option(fmt.Sprint(full, " (full chain)"), importer.FullMips)}
	for count := full - 1; count > 0; count-- {
		options = append(options, option(fmt.Sprint(count), count))
	}
	shown := cmp.Or(d.options.Mips, target.Mips)
	if shown >= full {
		shown = importer.FullMips
	}
	d.mips.Set(options, shown)
}

func (d *exportOneDialog) describe(c *folder.Export, quick bool) []fyne.CanvasObject {
	kind := string(filetype.ByName(d.options.extension))
	what := kind + "  ·  " + c.After.Dimensions()
	if d.options.extension == ddsType {
		what = kind + "  ·  " + c.After.String() + phraseIf(c.After.SRGB, ", sRGB")
	}
	facts := []fyne.CanvasObject{modal.Heading(strings.Join([]string{what, human.Bytes(c.Size()), encodingLoss(c.PSNR)}, "  ·  "))}
	part := summary(d.looked.PartName(), phraseIf(d.looked.Mip > 0, fmt.Sprint("Mip ", d.looked.Mip+d.texture.FirstMip)))
	if part != "" && !d.options.takesAll() {
		facts = append(facts, decisionLine("Only what was shown is written: "+part+".", "Export it all", func() {
			d.form.do(func() {
				if d.options.whole = true; d.looked.Channel != pixel.AllChannels {
					d.options.Format = 0
				}
			})
		}))
	}
	if facts = append(facts, d.fixer().notes(c.Notes)...); quick {
		facts = append(facts, modal.Note(fmt.Sprintf("This is a quick preview. The file will have %s quality.", d.options.Quality), modal.Dim))
	}
	return facts
}

func (d *exportOneDialog) fixer() fixer { return d.form.fixerOf(&d.options.Encoding) }

// choosePlace goes by the extension that the user leaves, whatever type they have chosen.
func (d *exportOneDialog) choosePlace() {
	s, o := d.session, d.options
	request := pick.Request{
		Title: "Export the texture", Filters: []pick.Filter{{Name: string(filetype.ByName(o.extension)), Extensions: []string{o.extension}}},
		Name: exportName(s.game, d.texture, d.selection(o)),
	}
	if source := s.game.Source; source.Single() {
		request.Dir = source.Root
		request.Name += phraseIf(strings.EqualFold(request.Name+o.extension, source.Scope), "_export")
	}
	request.Name += o.extension
	s.PickToSave(request, o.extension, func(file string) {
		c, typed := d.shown, o.inType(filepath.Ext(file))
		writeFor(s, d.Prompt, "Exporting", "Cannot export "+d.texture.Name, func(ctx context.Context) (unseen []importer.Note, err error) {
			if typed != o {
				if c, err = d.convert(typed, false)(ctx); err != nil {
					return nil, err
				}
				_, unseen = importer.SplitDecisions(c.Notes)
			}
			return unseen, c.WriteFile(ctx, file)
		}, func(unseen []importer.Note) {
			*d.lastType = o.extension
			s.Say("Wrote " + filepath.Base(file))
			s.Note(modal.Warning, collect.Map(unseen, func(note importer.Note) string { return note.Text })...)
		})
	})
}
