package flow

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/internal/human"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// describe says what an import would do, with what matters most first.
func (d *importDialog) describe(e encoded) []fyne.CanvasObject {
	if offer := e.PaletteOffer; offer != nil {
		return []fyne.CanvasObject{
			modal.Heading("Only the colours differ"),
			modal.Note("The picture has the sheet's own slots, so the sheet stays as it is. Its palette can take the new colours.", modal.Info),
			fixButtons(fixButton("Take the palette…", func() { d.takePalette(offer) })),
		}
	}
	facts := []fyne.CanvasObject{modal.Heading(headline(e))}
	note := func(color fyne.ThemeColorName, format string, values ...any) {
		facts = append(facts, modal.Note(fmt.Sprintf(format, values...), color))
	}
	seams := importer.SeamNotes(e.seams)
	if len(seams) > 0 && d.options.FixSeams {
		seams[0].Fixes = nil // it has been tried
	}
	refresh := func() {
		d.facts.Objects = d.describe(e)
		d.Refresh()
	}
	offer, notes := d.hiders.describe(d.session, e.Import, refresh)
	normals, notes := d.offerNormals(notes, refresh)
	facts = slices.Concat(facts, d.ownDecisions(), offer, normals, d.fixer().notes(slices.Concat(seams, notes)))
	if o := &d.options; o.Skip != 0 || o.Alpha != 0 {
		facts = append(facts, fixButtons(style.NewGroup(d.form.button("Decide for me again", func() { o.Skip, o.Alpha = 0, 0 }))))
	}
	switch {
	case e.preview:
		note(modal.Dim, "This is a quick preview. The result will have %s quality.", d.options.Quality)
	case !e.Changed && d.adjusts():
		note(modal.Dim, "Nothing changes yet.")
	case !e.Changed:
		note(modal.Good, "The texture is this picture already, so nothing will change.")
	case e.Verbatim:
		note(modal.Good, "The picture goes in as it is stored, without being encoded again.")
	}
	if e.Resampled {
		why := ""
		if rule := d.limits.SizeRule(); rule != "" {
			why = " The size must stay: " + rule + "."
		}
		note(modal.Dim, "%s%s", resampledText(e.Import, d.options.part), why)
	}
	if d.options.Pose != 0 {
		note(modal.Dim, "It is %s.", d.options.Pose)
	}
	if d.arranged.how != "" && !d.adjusts() {
		note(modal.Dim, "Read as %s.", d.arranged.how)
	}
	if d.options.part != (part{}) {
		verb := "replaced"
		if d.adjusts() {
			verb = "adjusted"
		}
		note(modal.Dim, "%s is %s, and the rest stays as it is.", d.options.part, verb)
	}
	if !e.After.Format.Indexed() {
		note(modal.Dim, "%s. %s", e.Usage, e.Usage.Why)
	}
	if e.Budget != nil {
		facts = append(facts, describeBudget(e.Import))
	}
	for _, advice := range e.Mended {
		note(modal.Good, "Mended: %s", advice)
	}
	if e.seams != nil && e.seams.BadEdges() == 0 && !e.seams.TooSmall {
		note(modal.Good, "%s", e.seams)
	}
	if len(e.Followers) > 0 {
		note(modal.Dim, "Renewed with it: %s.", shell.SomeOf(e.Followers))
	}
	if copies := len(e.Texture.Copies); copies > 1 {
		note(modal.Dim, "Reaches %d copies in %s.", copies, shell.SomeOf(e.Texture.Files()))
	}
	if reason := d.session.game.ReadOnly(); reason != "" {
		note(modal.Bad, "This cannot be saved: %s.", reason)
	}
	return facts
}

// ownDecisions are those that the dialog has made, and that still hold.
func (d *importDialog) ownDecisions() (lines []fyne.CanvasObject) {
	o, first := &d.options, d.proposed
	if d.resumed {
		return []fyne.CanvasObject{decisionLine("This is your unsaved edit, with its settings.", "Adjust its result instead", d.startAfresh)}
	}
	if o.Retouch.Over.On && first.Retouch.Over.On {
		lines = append(lines, d.decision("The picture has a transparent background, so it is placed over the old one.", "Replace instead", d.replaceInstead))
	}
	if o.channel != pixel.AllChannels && o.channel == first.channel {
		text := fmt.Sprintf("Only %s changes, since that channel was shown.", o.channel)
		lines = append(lines, d.decision(text, "Change all", func() { o.channel, o.Size = pixel.AllChannels, d.firstSize() }))
	}
	if o.Retouch.Relief != 0 && first.Retouch.Relief != 0 {
		lines = append(lines, d.decision("The picture's brightness is read as height, to make normals.", "Take it as it is", func() { o.Retouch.Relief = 0 }))
	}
	return lines
}

// offerNormals takes the first of the notes on a normal map that no longer fits, and offers to make that from the new picture.
func (d *importDialog) offerNormals(notes []importer.Note, refresh func()) (lines []fyne.CanvasObject, others []importer.Note) {
	at := slices.IndexFunc(notes, func(note importer.Note) bool { return note.Unless != "" })
	if at < 0 {
		d.normalsNext = ""
		return nil, notes
	}
	note, others := notes[at], slices.Delete(slices.Clone(notes), at, at+1)
	choose := func(id string) func() {
		return func() {
			d.normalsNext = id
			refresh()
		}
	}
	if d.normalsNext == note.Unless {
		return []fyne.CanvasObject{decisionLine("Next, "+note.Unless+" is made from this picture.", "Leave it", choose(""))}, others
	}
	return []fyne.CanvasObject{withButtons(modal.Note(note.Text, modal.Warning), fixButton("Make it from this picture", choose(note.Unless)))}, others
}

func resampledText(i *importer.Import, p part) string {
	return fmt.Sprintf("The image is resampled from %s to %s.", i.Image.Dimensions(), p.shape(i.After.Desc).Dimensions())
}

func headline(e encoded) string {
	size := human.Bytes(int64(e.After.Bytes()))
	if e.After.Bytes() != e.Before.Bytes() {
		size += " (was " + human.Bytes(int64(e.Before.Bytes())) + ")"
	}
	quality := encodingLoss(e.PSNR)
	if e.Exact() {
		quality = "lossless"
	}
	return strings.Join([]string{e.After.String(), size, quality}, "  ·  ")
}

func encodingLoss(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "no loss in encoding"
	}
	return "PSNR " + decibels(psnr)
}

func decibels(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "lossless"
	}
	return fmt.Sprintf("%.1f dB", psnr)
}

func describeBudget(i *importer.Import) fyne.CanvasObject {
	use := fmt.Sprintf("Compresses to %d of the %d bytes that the game allows.", i.Budget.Bytes, i.Budget.Cap)
	if !i.Budget.Squeezed {
		return modal.Note(use, modal.Good)
	}
	return modal.Note(fmt.Sprintf("%s Detail was given up to fit: %s in place of %s.", use, decibels(i.PSNR), decibels(i.Budget.PlainPSNR)), modal.Warning)
}

func (d *importDialog) fixer() fixer { return d.form.fixerOf(&d.options.Encoding) }
