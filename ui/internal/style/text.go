package style

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Cut says which part of a text gives way to an ellipsis.
type Cut uint8

// The cuts. CutMiddle suits names, which tend to differ at their ends, and CutEnd suits sentences.
// CutFolders is CutMiddle that keeps the last element of a path for as long as it can.
const (
	CutMiddle Cut = iota
	CutEnd
	CutFolders
)

// Shorten returns text if it has at most keep runes, and otherwise that many of them and an ellipsis.
func Shorten(text string, keep int, cut Cut) string {
	if utf8.RuneCountInString(text) <= keep {
		return text
	}
	tail := 0
	switch cut {
	case CutMiddle:
		tail = keep / 2
	case CutFolders:
		tail = (keep + 1) / 2
		if at := strings.LastIndexAny(text, `/\`); at >= 0 {
			tail = max(tail, min(keep, utf8.RuneCountInString(text[at:])))
		}
	}
	runes := []rune(text)
	return string(runes[:keep-tail]) + "…" + string(runes[len(runes)-tail:])
}

// Fit shortens text as little as it must to fit a width, and also returns the width of the result.
func Fit(text string, width, size float32, textStyle fyne.TextStyle, cut Cut) (fitted string, taken float32) {
	if text == "" || width <= 0 {
		return "", 0
	}
	measured := fyne.MeasureText(text, size, textStyle).Width
	if measured <= width {
		return text, measured
	}
	// This is a binary search for the number of runes to keep. Measuring is slow,
	// so the first tries are estimates from the last width, which usually end it.
	const estimates = 4
	keep := utf8.RuneCountInString(text)
	fits, tooMany := -1, keep
	for try := 0; fits+1 < tooMany; try++ {
		if try < estimates {
			keep = min(max(int(float32(keep)*width/measured), fits+1), tooMany-1)
		} else {
			keep = (fits + tooMany) / 2
		}
		shorter := Shorten(text, keep, cut)
		measured = fyne.MeasureText(shorter, size, textStyle).Width
		if measured <= width {
			fits, fitted, taken = keep, shorter, measured
		} else {
			tooMany = keep
		}
	}
	return fitted, taken
}

// FitApart is Fit for a name in a list. If the cut would hide where it differs from a neighbour, their common start goes instead.
func FitApart(name string, neighbours []string, width, size float32, textStyle fyne.TextStyle) (fitted string, taken float32) {
	const context = 3 // runes before the difference that are kept to start at a joint, even if the rest must then be cut
	fitted, taken = Fit(name, width, size, textStyle, CutFolders)
	if fitted == name {
		return fitted, taken
	}
	head, tail, _ := strings.Cut(fitted, "…")
	runes, start := []rune(name), -1
	for _, other := range neighbours {
		same := sharedStart(runes, []rune(other))
		hidden := same >= utf8.RuneCountInString(head) && same < len(runes)-utf8.RuneCountInString(tail)
		if hidden && strings.HasSuffix(other, tail) && (start < 0 || same < start) {
			start = same
		}
	}
	if start <= 0 {
		return fitted, taken
	}
	for joint, differs := start, start; joint > 0; joint-- {
		if !betweenParts(runes[joint-1], runes[joint]) {
			continue
		}
		if differs-joint > context && fyne.MeasureText("…"+string(runes[joint:]), size, textStyle).Width > width {
			break
		}
		start = joint
	}
	return Fit("…"+string(runes[start:]), width, size, textStyle, CutMiddle)
}

func sharedStart(a, b []rune) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// Ranges formats rising numbers. It writes consecutive ones as the first and the last, with dash between them.
func Ranges(numbers []int, dash string) (ranges []string) {
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := strconv.Itoa(numbers[0])
		if length > 1 {
			text += dash + strconv.Itoa(numbers[length-1])
		}
		ranges = append(ranges, text)
		numbers = numbers[length:]
	}
	return ranges
}

// Caption is one line of small text with no padding of its own.
type Caption struct {
	widget.BaseWidget
	Text      string
	Color     fyne.ThemeColorName
	Style     fyne.TextStyle
	Alignment fyne.TextAlign
	// MinWidth keeps the caption's neighbours still while its text changes.
	MinWidth float32
}

// NewCaption returns a dim caption.
func NewCaption(text string) *Caption {
	c := &Caption{Text: text, Color: theme.ColorNamePlaceHolder}
	c.ExtendBaseWidget(c)
	return c
}

// SetText changes the text.
func (c *Caption) SetText(text string) {
	if c.Text != text {
		c.Text = text
		c.Refresh()
	}
}

// CreateRenderer is for Fyne.
func (c *Caption) CreateRenderer() fyne.WidgetRenderer {
	text := &canvas.Text{}
	return (&Renderer{
		Parts: []fyne.CanvasObject{text},
		Measure: func() fyne.Size {
			size := text.MinSize()
			return fyne.NewSize(max(RoundUp(size.Width), c.MinWidth), RoundUp(size.Height))
		},
		Arrange: text.Resize,
		Paint: func() {
			text.Text, text.TextStyle, text.Alignment = c.Text, c.Style, c.Alignment
			text.Color, text.TextSize = theme.Color(c.Color), theme.CaptionTextSize()
			text.Refresh()
		},
	}).Painted()
}
