package flow

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// batchChoices are those that hold for many textures at once. Each texture's own limits are applied to its row.
type batchChoices struct {
	view     fyne.CanvasObject
	encoding importer.Encoding
	// proposed says that the size is the dialog's proposal of a larger one, and sizeChosen that the user has had their say.
	proposed, sizeChosen bool

	session *session
	sizes   []modal.Option[importer.Size]
	size    *sizeChoice
	format  *modal.Choice[surface.Format]
}

func newBatchChoices(s *session, adjusts bool, changed func()) *batchChoices {
	const longestChain = 15
	c := &batchChoices{session: s, encoding: importer.Encoding{Size: importer.KeepSize}, sizes: []modal.Option[importer.Size]{
		option("Keep each size", importer.KeepSize), option("Take each image's", importer.NearestSize), option("Refuse another", importer.Size("")),
	}}
	alphas := []modal.Option[bool]{option("The pictures'", false), option("Keep the old", true)}
	if adjusts {
		c.sizes, c.encoding.Size, alphas = append([]modal.Option[importer.Size]{option("Each one's own", importer.Size(""))}, scaledSizes...), "", nil
	}
	e := &c.encoding
	c.size = newSizeChoice(s.Dialogs, func(size importer.Size) {
		e.Size, c.proposed, c.sizeChosen = size, false, true
		c.offer()
		changed()
	})
	counts := []modal.Option[int]{option("Each one's own", 0)}
	for count := range longestChain {
		counts = append(counts, option(fmt.Sprint(count+1), count+1))
	}
	c.format = fieldChoice(s, "Format", &e.Format, changed)
	c.view = style.Columns(16,
		style.Column(5, c.size.view, fieldChoice(s, "Fit", &e.Fit, changed, option("Stretch", pixel.Fit(0)), fits[1], fits[2]).Row),
		style.Column(5, c.format.Row, fieldChoice(s, "Mips", &e.Mips, changed, counts...).Row),
		style.Column(5,
			fieldChoice(s, "Alpha", &e.KeepAlpha, changed, alphas...).Row,
			fieldChoice(s, "Turn", &e.Pose, changed, slices.Concat([]modal.Option[surface.Pose]{
				option("As they are", surface.Pose(0)), option("Turn over", surface.TurnOver),
			}, poseSteps)...).Row),
		style.Column(5,
			fieldChoice(s, "Quality", &e.Quality, changed, qualityOptions...).Row,
			fieldChoice(s, "Content", &e.Content, changed, contentOptions("Guess for each")...).Row),
		style.Column(5,
			fieldChoice(s, "Filter", &e.SharpMips, changed, mipFilterOptions...).Row,
			fieldChoice(s, "Wrap", &e.Wrap, changed, wrapOptions...).Row))
	c.offer()
	return c
}

// fieldChoice returns a choice that is stored in a field.
func fieldChoice[T comparable](s *session, label string, field *T, changed func(), options ...modal.Option[T]) *modal.Choice[T] {
	choice := modal.NewChoice(s.Dialogs, label, func(value T) {
		*field = value
		changed()
	})
	choice.Set(options, *field)
	return choice
}

var qualityOptions = []modal.Option[bcn.Quality]{option("Fast", bcn.Fast), option("Normal", bcn.Normal), option("Best", bcn.Best)}

func (c *batchChoices) propose(size importer.Size) {
	if !c.sizeChosen {
		c.encoding.Size, c.proposed = size, size == importer.NearestSize
	}
	c.offer()
}

// offer lists the formats that the game is seen to use.
func (c *batchChoices) offer() {
	c.size.offer(c.sizes, c.encoding.Size, "512x512")
	var formats []surface.Format
	for _, t := range c.session.game.Catalog().Textures {
		if format := t.Desc.Format; !slices.Contains(formats, format) && pixel.CanEncode(format) && !format.Indexed() {
			formats = append(formats, format)
		}
	}
	slices.Sort(formats)
	c.format.Set(withFormats("Each one's own", formats), c.encoding.Format)
}

func withFormats(unchosen string, formats []surface.Format) []modal.Option[surface.Format] {
	options := []modal.Option[surface.Format]{option(unchosen, surface.Format(0))}
	for _, format := range formats {
		options = append(options, option(format.String(), format))
	}
	return options
}
