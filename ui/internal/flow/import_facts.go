package flow

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// describe says what an import would do, with what matters most first.
func (d *importDialog) describe(e encoded) []fyne.CanvasObject {
	facts := []fyne.CanvasObject{modal.Heading(headline(e))}
	note := func(color fyne.ThemeColorName, format string, values ...any) {
		facts = append(facts, modal.Note(fmt.Sprintf(format, values...), color))
	}
	switch {
	case e.preview:
		note(modal.Dim, "This is a quick preview. Replace will use %s quality.", d.options.Quality)
	case !e.Changed:
		note(modal.Good, "The texture is this picture already, so nothing will change.")
	case e.Verbatim:
		note(modal.Good, "The picture goes in as it is stored, without being encoded again.")
	}
	if e.Resampled {
		why := ""
		if rule := d.sizeRule(); rule != "" {
			why = " The size must stay: " + rule + "."
		}
		note(modal.Warning, "%s%s", resampledText(e.Import, d.options.part), why)
	}
	if d.arranged.how != "" {
		note(modal.Dim, "Read as %s.", d.arranged.how)
	}
	if d.options.part != (part{}) {
		note(modal.Dim, "%s is replaced, and the rest stays as it is.", d.options.part)
	}
	if e.Budget != nil {
		facts = append(facts, describeBudget(e.Import))
	}
	facts = append(facts, shell.WarningNotes(e.Warnings)...)
	if e.seams != nil && e.seams.BadEdges() > 0 {
		note(modal.Warning, "%s", strings.Join(append([]string{shell.Sentence(e.seams.String())}, e.seams.Advice...), " "))
	} else if e.seams != nil && !e.seams.TooSmall {
		note(modal.Good, "%s", shell.Sentence(e.seams.String()))
	}
	if len(e.Followers) > 0 {
		note(modal.Dim, "Renewed with it: %s.", shell.SomeOf(e.Followers))
	}
	note(modal.Dim, "Reaches %s in %s.", plain.Count(len(e.Texture.Copies), "copy"), shell.SomeOf(e.Texture.Files()))
	if reason := d.session.game.ReadOnly(); reason != "" {
		note(modal.Warning, "This cannot be saved: %s.", reason)
	}
	return facts
}

func resampledText(i *model.Import, p part) string {
	return fmt.Sprintf("The image is resampled from %s to %s.", i.Image.Dimensions(), p.shape(i.After.Desc).Dimensions())
}

func headline(e encoded) string {
	size := plain.Bytes(int64(e.After.Bytes()))
	if e.After.Bytes() != e.Before.Bytes() {
		size += " (was " + plain.Bytes(int64(e.Before.Bytes())) + ")"
	}
	quality := "PSNR " + decibels(e.PSNR)
	if math.IsInf(e.PSNR, 1) {
		quality = "lossless"
	}
	return strings.Join([]string{e.After.String(), size, quality}, "  ·  ")
}

func decibels(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "lossless"
	}
	return fmt.Sprintf("%.1f dB", psnr)
}

func describeBudget(i *model.Import) fyne.CanvasObject {
	use := fmt.Sprintf("Compresses to %d of the %d bytes that the game allows.", i.Budget.Bytes, i.Budget.Cap)
	if !i.Budget.Squeezed {
		return modal.Note(use, modal.Good)
	}
	return modal.Note(fmt.Sprintf("%s Detail was given up to fit: %s in place of %s.", use, decibels(i.PSNR), decibels(i.Budget.PlainPSNR)), modal.Warning)
}

func (d *importDialog) describeRefusal(err error) []fyne.CanvasObject {
	rule := strings.TrimPrefix(err.Error(), d.texture.ID+": ")
	return []fyne.CanvasObject{modal.Heading("This cannot be imported"), modal.Note(shell.Sentence(rule), modal.Bad)}
}
