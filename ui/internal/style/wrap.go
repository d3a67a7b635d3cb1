package style

import (
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Wrapped is text on as many lines as its width needs, with no padding. Fyne's own breaks a long name at any letter.
type Wrapped struct {
	widget.BaseWidget
	Text     string
	Color    fyne.ThemeColorName
	TextSize fyne.ThemeSizeName
	Bold     bool
}

// NewWrapped returns text in a colour and a size of the theme.
func NewWrapped(text string, colour fyne.ThemeColorName, size fyne.ThemeSizeName) *Wrapped {
	w := &Wrapped{Text: text, Color: colour, TextSize: size}
	w.ExtendBaseWidget(w)
	return w
}

// CreateRenderer is for Fyne.
func (w *Wrapped) CreateRenderer() fyne.WidgetRenderer {
	measure := func(text string) fyne.Size {
		return fyne.MeasureText(text, theme.Size(w.TextSize), fyne.TextStyle{Bold: w.Bold})
	}
	r, brokenAt := &Renderer{}, float32(0)
	r.Paint = func() { brokenAt = 0 }
	r.Measure = func() fyne.Size { return fyne.NewSize(0, float32(max(len(r.Parts), 1))*measure("M").Height) }
	r.Arrange = func(size fyne.Size) {
		if size.Width <= 0 || size.Width == brokenAt {
			return
		}
		r.Parts, brokenAt = nil, size.Width
		height := measure("M").Height
		for i, line := range Lines(w.Text, func(text string) bool { return measure(text).Width <= size.Width }) {
			text := &canvas.Text{Text: line, Color: theme.Color(w.Color), TextSize: theme.Size(w.TextSize), TextStyle: fyne.TextStyle{Bold: w.Bold}}
			Place(text, 0, float32(i)*height, size.Width, height)
			r.Parts = append(r.Parts, text)
		}
		canvas.Refresh(w)
	}
	return r
}

// Lines breaks a text at its own line ends, and wherever a line would not fit.
func Lines(text string, fits func(line string) bool) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := []rune(paragraph)
		for end := lineEnd(rest, fits); ; end = lineEnd(rest, fits) {
			lines = append(lines, strings.TrimRight(string(rest[:end]), " "))
			if rest = rest[end:]; len(rest) == 0 {
				break
			}
		}
	}
	return lines
}

// lineEnd returns the length of the first line. It ends at a space or, in a name that is too long for a line of its own,
// between the name's parts.
func lineEnd(text []rune, fits func(string) bool) int {
	const longestLine = 400 // measuring is slow
	startFits := func(end int) bool { return fits(strings.TrimRight(string(text[:end]), " ")) }
	if len(text) <= longestLine && startFits(len(text)) {
		return len(text)
	}
	room := max(sort.Search(min(len(text), longestLine), func(last int) bool { return !startFits(last + 1) }), 1)
	for _, parts := range []func(before, after rune) bool{betweenWords, betweenFolders, betweenParts} {
		for end := min(room, len(text)-1); end > 0; end-- {
			if parts(text[end-1], text[end]) {
				return end
			}
		}
	}
	return room
}

func betweenWords(before, _ rune) bool   { return before == ' ' }
func betweenFolders(before, _ rune) bool { return before == '/' || before == '\\' }

// betweenParts finds the joints of "stone_wall-OldMossy02.png".
func betweenParts(before, after rune) bool {
	return before == '_' || before == '-' || after == '.' || after == '@' ||
		unicode.IsLower(before) && unicode.IsUpper(after) || unicode.IsLetter(before) && unicode.IsDigit(after)
}
