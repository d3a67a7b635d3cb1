package ui

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/game"
	"texsmith/internal/human"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// showPage puts text in the canvas's place.
func (d *display) showPage(parts ...fyne.CanvasObject) {
	body := style.VBox(10, parts...)
	d.page.Content = style.Inset(28, 24, body)
	d.showMiddle(d.page)
	relayout(d.page, body)
}

func failure(what string, err error) []fyne.CanvasObject {
	return []fyne.CanvasObject{title(what, theme.SizeNameSubHeadingText), note(err.Error(), modal.Bad)}
}

// describe returns the page for a node that has no picture.
func (d *display) describe(n *browse.Node) []fyne.CanvasObject {
	switch n.Kind {
	case browse.Problem:
		return d.describeFinding(n.Finding)
	case browse.Section:
		var bytes int64
		for _, entry := range n.Entries() {
			bytes += entry.Stored
		}
		return []fyne.CanvasObject{title(n.Label, theme.SizeNameSubHeadingText), style.VBox(3,
			fact("File", n.File), fact("Holds", human.Count(len(n.Entries()), "entry")), fact("Stored", human.Bytes(bytes)),
		)}
	}
	return d.describeEntry(n)
}

func (d *display) describeFinding(finding *game.Finding) []fyne.CanvasObject {
	headline, colour := "This part is not read", modal.Info
	switch finding.Severity {
	case game.Damage:
		headline, colour = "This part is damaged", modal.Bad
	case game.Unexpected:
		headline, colour = "This part is not as expected", modal.Warning
	}
	facts := style.VBox(3, fact("File", finding.File))
	if finding.Place != "" {
		facts.Add(fact("Place", finding.Place))
	} else if finding.Texture == "" {
		headline = strings.Replace(headline, "part", "file", 1)
	}
	if finding.Texture != "" {
		facts.Add(fact("Texture", finding.Texture))
	}
	stored := widget.NewButton("Show as stored", func() { d.browser.ShowStored(finding.File) })
	stored.Hidden = !d.browser.HasView(browse.AsStored)
	return []fyne.CanvasObject{title(headline, theme.SizeNameSubHeadingText), note(shell.Sentence(finding.Text), colour), facts, style.HBox(8, stored)}
}

func (d *display) describeEntry(n *browse.Node) []fyne.CanvasObject {
	entry := *n.Entry
	facts := style.VBox(3, fact("File", n.File), fact("Place", cmp.Or(entry.Path.String(), "the whole file")))
	for _, optional := range [][2]string{{"Section", entry.Section}, {"Layers", strings.Join(entry.Layers, " > ")}} {
		if optional[1] != "" {
			facts.Add(fact(optional[0], optional[1]))
		}
	}
	facts.Add(fact("Stored", exactBytes(entry.Stored)))
	buttons := style.HBox(8, widget.NewButtonWithIcon("Extract…", theme.DownloadIcon(), func() { d.flow.Extract(n.File, entry, true) }))
	if isPacked(n) {
		facts.Add(fact("Decoded", exactBytes(entry.Size)))
		buttons.Add(widget.NewButton("Extract as stored…", func() { d.flow.Extract(n.File, entry, false) }))
	}
	if entry.Children > 0 {
		facts.Add(fact("Holds", human.Count(entry.Children, "entry")))
	}
	if entry.Problem != "" {
		facts.Add(note(entry.Problem, modal.Bad))
	}
	return []fyne.CanvasObject{title(n.Label, theme.SizeNameSubHeadingText), facts, buttons}
}

// isPacked reports whether a node is an entry whose stored bytes are not its content.
func isPacked(n *browse.Node) bool {
	return n.Entry != nil && len(n.Entry.Content) != len(n.Entry.Path)
}

func exactBytes(n int64) string {
	if n < 1024 {
		return human.Bytes(n)
	}
	return fmt.Sprintf("%s (%d bytes)", human.Bytes(n), n)
}
