package flow

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// otherSize is the option that opens the field.
const otherSize importer.Size = "other"

var scaledSizes = []modal.Option[importer.Size]{option("Half", importer.HalfSize), option("Double", importer.DoubleSize)}

// sizeChoice is a list of sizes, under which any other can be typed.
type sizeChoice struct {
	*modal.Choice[importer.Size]
	// view is the list and the field.
	view *fyne.Container

	field    *modal.Entry
	fieldRow *fyne.Container
	// start is what the field begins with.
	start   importer.Size
	typed   importer.Size // "" while the list has the say
	setting bool
}

func newSizeChoice(s *modal.Stack, changed func(importer.Size)) *sizeChoice {
	c := &sizeChoice{field: s.Entry("1024×512")}
	c.Choice = modal.NewChoice(s, "Size", func(size importer.Size) {
		if c.typed = ""; size == otherSize {
			size, c.typed = c.start, c.start
			c.show(size)
			defer s.Focus(c.field)
		}
		changed(size)
	})
	c.field.OnChanged = func(text string) {
		if !c.setting && strings.TrimSpace(text) != "" {
			_ = c.typed.UnmarshalText([]byte(text)) // the import says what is wrong with it
			changed(c.typed)
		}
	}
	c.fieldRow = modal.Labelled(modal.LabelWidth, "", c.field)
	c.view = style.Column(5, c.Row, c.fieldRow)
	c.offer(nil, "", "")
	return c
}

// offer shows options, and the field for a value that is not among them. With no start, no size can be typed.
func (c *sizeChoice) offer(options []modal.Option[importer.Size], value, start importer.Size) {
	c.start = start
	listed := slices.ContainsFunc(options, func(o modal.Option[importer.Size]) bool { return o.Value == value })
	c.fieldRow.Hidden = start == "" || listed && (c.typed == "" || value != c.typed)
	if start != "" {
		options = append(slices.Clip(options), option("Other…", otherSize))
	}
	if c.fieldRow.Hidden {
		c.typed = ""
	} else {
		if value != c.typed {
			c.typed = value
			c.show(value)
		}
		value = otherSize
	}
	c.Set(options, value)
	c.view.Hidden = c.Row.Hidden
}

func (c *sizeChoice) show(size importer.Size) {
	c.setting = true
	c.field.SetText(sizeText(size))
	c.setting = false
}

func sizeText(size importer.Size) string { return strings.ReplaceAll(string(size), "x", "×") }
