package flow

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
)

// batchChoices are those that hold for many textures at once. Each texture's own limits are applied to its row.
type batchChoices struct {
	*modal.Sections
	retouchForm
	session *session
	row     *modal.Section
	formats []modal.Option[surface.Format]
	size    *sizeChoice
	format  *modal.Choice[surface.Format]
}

// newBatchChoices puts them below the controls of the selected row.
func newBatchChoices(s *session, f *form, adjusts bool, e *importer.Encoding, row fyne.CanvasObject) *batchChoices {
	const longestChain = 15
	c := &batchChoices{Sections: modal.NewSections(), session: s}
	c.retouchForm = retouchForm{form: f, settings: &e.Retouch, offered: allRetouching, hasColour: true, mayMatch: true}
	e.Size = importer.LargerSize
	sizes := []modal.Option[importer.Size]{
		option("Grow if enlarged", e.Size), option("Keep each size", importer.KeepSize),
		option("Take each image's", importer.NearestSize), option("Refuse another", importer.Size("")),
	}
	alphas, heights := []modal.Option[bool]{option("The pictures'", false), option("Keep the old", true)}, "the pictures"
	if adjusts {
		sizes, e.Size, alphas, heights = append([]modal.Option[importer.Size]{option("Each one's own", importer.Size(""))}, scaledSizes...), "", nil, "the colour maps"
	}
	c.size, c.format = newSizeChoice(f, func(size importer.Size) { e.Size = size }), choiceOf(f, "Format", &e.Format)
	counts := []modal.Option[int]{option("Each one's own", 0)}
	for count := range longestChain {
		counts = append(counts, option(fmt.Sprint(count+1), count+1))
	}
	poses := slices.Concat([]modal.Option[surface.Pose]{option("As they are", surface.Pose(0)), option("Turn over", surface.TurnOver)}, poseSteps)

	c.row = c.Add("The selected row", row)
	shape := c.Add("Size and shape", c.size.view, fixedChoice(f, "Fit", &e.Fit, option("Stretch", pixel.Fit(0)), fits[1], fits[2]).Row,
		fixedChoice(f, "Turn", &e.Pose, poses...).Row, fixedChoice(f, "Wrap", &e.Wrap, wrapOptions...).Row)
	c.addColour(c.Sections, false)
	c.addChannels(c.Sections, func() string { return phraseIf(e.KeepAlpha, "old alpha") }, fixedChoice(f, "Alpha", &e.KeepAlpha, alphas...).Row,
		modal.Labelled(modal.LabelWidth, "Offset", f.field("X, Y in pixels", func() string {
			return phraseIf(e.Retouch.Offset != image.Point{}, fmt.Sprintf("%d, %d", e.Retouch.Offset.X, e.Retouch.Offset.Y))
		}, func(text string) (err error) {
			e.Retouch.Offset, err = retouch.ParseOffset(cmp.Or(strings.TrimSpace(text), "0,0"))
			return err
		})))
	c.addNormals(c.Sections, func() string { return heights })
	formats := c.Add("Format and mips", c.format.Row, fixedChoice(f, "Mips", &e.Mips, counts...).Row, modal.Row(f.toggle("Rebuild the mips", &e.RebuildMips)),
		fixedChoice(f, "Filter", &e.SharpMips, mipFilterOptions...).Row, fixedChoice(f, "Quality", &e.Quality, qualityOptions...).Row,
		fixedChoice(f, "Content", &e.Content, contentOptions("Guess for each")...).Row)
	f.onSync(func() {
		c.size.offer(sizes, e.Size, "512x512")
		c.format.Set(c.formats, e.Format)
		shape.Set(true, summary(phraseIf(e.Size.Imposed(), sizeText(e.Size)), phraseIf(e.Pose != 0, "turned")))
		formats.Set(true, summary(phraseIf(e.Format != 0, e.Format.String()), phraseIf(e.RebuildMips || e.SharpMips, "new mips")))
	})
	if c.Open(c.row); adjusts {
		c.Open(c.colour)
	}
	c.listFormats()
	return c
}

// onlyRow hides the choices for all textures, as while there are none, or brings them back.
func (c *batchChoices) onlyRow(only bool) {
	if only {
		c.Only(c.row)
	} else {
		c.Only(nil)
	}
}

var qualityOptions = []modal.Option[bcn.Quality]{option("Fast", bcn.Fast), option("Normal", bcn.Normal), option("Best", bcn.Best)}

// listFormats finds those that the game is seen to use.
func (c *batchChoices) listFormats() {
	var formats []surface.Format
	for _, t := range c.session.game.Catalog().Textures {
		if format := t.Desc.Format; !slices.Contains(formats, format) && pixel.CanEncode(format) && !format.Indexed() {
			formats = append(formats, format)
		}
	}
	slices.Sort(formats)
	c.formats = withFormats("Each one's own", formats)
}

func withFormats(unchosen string, formats []surface.Format) []modal.Option[surface.Format] {
	options := []modal.Option[surface.Format]{option(unchosen, surface.Format(0))}
	for _, format := range formats {
		options = append(options, option(format.String(), format))
	}
	return options
}
