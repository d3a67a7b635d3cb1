package flow

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// purposes has the formats that a modder looks for first, and what each is for.
var purposes = map[surface.Format]string{
	surface.BC1: "Colour, or a hard cut-out", surface.BC3: "Colour with soft alpha", surface.BC7: "The best colour, with alpha",
	surface.BC4: "One grey channel", surface.BC5: "Normals, or two channels", surface.BC6H: "Light above white, for skies",
}

func purposeOf(f surface.Format) string {
	channels := map[surface.Channels]string{
		surface.R: "grey", surface.A: "only alpha", surface.R | surface.A: "grey and alpha", surface.R | surface.G: "two channels",
		surface.Colours: "colour", surface.EveryChannel: "colour and alpha",
	}[f.Channels()]
	switch bits := f.Fields()[0].Bits; {
	case purposes[f] != "":
		return purposes[f]
	case f == surface.BC2:
		return "Colour with coarse alpha"
	case f.Indexed():
		return "Slots of a palette"
	case f.Compressed():
		return "Signed, " + channels
	case f.Float():
		return "Floats, " + channels
	case bits > 0 && bits != 8:
		return fmt.Sprintf("%d bits, %s", bits, channels)
	}
	return "Exact " + channels
}

func formatName(f surface.Format, srgb bool) string { return f.String() + phraseIf(srgb, " sRGB") }

var lossPhrases = map[pixel.Loss]string{pixel.LostAlpha: "loses alpha", pixel.LostColour: "loses colour", pixel.LostRange: "clips"}

// formatList has a row for each format, with what it would take and lose, and says why others are missing.
type formatList struct {
	view, rows *fyne.Container
	form       *form
	options    *importer.Encoding
	trying     *work.Slot

	before *surface.Surface
	limits game.Limits
	target surface.Desc
	all    bool // the rare formats are listed too
	// trials are those of tried. Its own format has its exact figure.
	tried  attempt
	trials map[surface.Format]importer.Trial
}

// attempt is a picture that has been encoded in one format. The zero value is none.
type attempt struct {
	wanted, after *surface.Surface
	usage         usage.Usage
	psnr          float64
}

func newFormatList(f *form, o *importer.Encoding, runner *work.Runner) *formatList {
	l := &formatList{form: f, options: o, trying: runner.NewSlot(), rows: style.Column(0)}
	mark := func(text string, choice importer.Switch) fyne.CanvasObject {
		srgb := choice == importer.On
		return f.lit(text, func() bool { return l.isSRGB(o.Format) == srgb }, func() {
			if o.SRGB = choice; srgb == l.before.SRGB {
				o.SRGB = 0
			}
		})
	}
	marks := modal.Labelled(modal.LabelWidth, "Values", modal.Row(style.NewGroup(mark("sRGB, for colour", importer.On), mark("Linear", importer.Off))))
	// What comes and goes with the format lies below the rows, which then stay under the pointer.
	l.view = style.Column(6, l.rows, f.when(func() bool { return l.limits.SRGBChoice && dds.HoldsSRGB(o.Format) }, marks))
	return l
}

func (l *formatList) isSRGB(f surface.Format) bool {
	return dds.HoldsSRGB(f) && l.options.WantsSRGB(l.before, f)
}

// listed returns the formats that have a row, and whether there are more.
func (l *formatList) listed() (formats []surface.Format, more bool) {
	const mostAtFirst = 7
	formats = importer.Formats(l.limits)
	if !slices.Contains(formats, l.before.Format) {
		formats = append(formats, l.before.Format)
	}
	slices.SortStableFunc(formats, func(a, b surface.Format) int { return b.BlockEdge() - a.BlockEdge() })
	if l.all || len(formats) <= mostAtFirst {
		return formats, false
	}
	return slices.DeleteFunc(formats, func(f surface.Format) bool {
		return purposes[f] == "" && f != surface.RGBA && f != l.before.Format && f != l.options.Format
	}), true
}

// choose acts as a click on a format's row does.
func (l *formatList) choose(f surface.Format) {
	l.form.do(func() {
		if l.options.Format = f; !dds.HoldsSRGB(f) {
			l.options.SRGB = 0
		}
	})
}

// show lists the formats for a texture that is to become target.
func (l *formatList) show(before *surface.Surface, limits game.Limits, target surface.Desc) {
	l.before, l.limits, l.target = before, limits, target
	formats, more := l.listed()
	l.rows.Objects = collect.Map(formats, l.row)
	if more {
		l.rows.Objects = append(l.rows.Objects, style.Inset(0, 3, modal.Row(style.NewGroup(style.NewChip("More formats", nil, func() {
			tried := l.tried
			l.all, l.tried = true, attempt{}
			l.show(before, limits, target)
			l.try(tried)
			l.form.prompt.Refresh()
		})))))
	}
	var absent []string
	for _, f := range []surface.Format{surface.BC1, surface.BC3, surface.BC4, surface.BC5, surface.BC6H, surface.BC7} {
		if !slices.Contains(formats, f) {
			absent = append(absent, f.String())
		}
	}
	var reasons []string
	if absent != nil {
		reasons = append(reasons, "No "+strings.Join(absent, ", ")+": "+limits.WhyNoOtherFormats()+".")
	}
	if !limits.SRGBChoice && before.Format.Compressed() {
		reasons = append(reasons, "No choice of sRGB: only a DDS with a DX10 header says that.")
	}
	if reasons != nil {
		l.rows.Objects = append(l.rows.Objects, style.Inset(0, 4, modal.Paragraph(strings.Join(reasons, " "), modal.Dim)))
	}
}

func (l *formatList) row(f surface.Format) fyne.CanvasObject {
	name := modal.Heading(formatName(f, l.isSRGB(f)) + phraseIf(f == l.before.Format, " (as now)"))
	memory, quality := modal.NewSmallLine(human.Bytes(int64(l.target.As(f).Bytes())), modal.Normal), modal.NewSmallLine("", modal.Normal)
	memory.Alignment, quality.Alignment = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	switch trial, known := l.trials[f]; {
	case !known:
	case lossPhrases[trial.Loss] != "":
		quality.Set(lossPhrases[trial.Loss], modal.Warning)
	case l.tried.after != nil && f == l.tried.after.Format:
		quality.Text = decibels(l.tried.psnr)
	case l.tried.after != nil && l.tried.after.JPEG != nil: // the file's own loss comes on top
	case math.IsInf(trial.PSNR, 1):
		quality.Text = decibels(trial.PSNR)
	default:
		quality.Text = fmt.Sprintf("about %.0f dB", trial.PSNR)
	}
	purpose := modal.NewSmallLine(purposeOf(f), modal.Dim)
	if l.before.JPEG != nil {
		purpose.Text = "JPEG, " + strings.TrimPrefix(purpose.Text, "Exact ")
	}
	button := style.NewChip("", nil, func() { l.choose(f) })
	button.On = f == l.options.Format
	line := func(left, right fyne.CanvasObject) fyne.CanvasObject {
		return container.NewBorder(nil, nil, nil, style.FixedWidth(76, right), left)
	}
	return container.NewStack(button, style.Inset(7, 2, style.Column(0, line(name, memory), line(purpose, quality))))
}

// try works out each listed format's figure for the picture of an attempt, unless that is none.
func (l *formatList) try(a attempt) {
	if a.after == nil || a.after == l.tried.after {
		return
	}
	formats, _ := l.listed()
	quality := l.options.Quality
	work.Latest(l.trying, func(ctx context.Context) (map[surface.Format]importer.Trial, error) {
		return importer.TryFormats(ctx, a.wanted, a.usage, quality, formats)
	}, func(trials map[surface.Format]importer.Trial, _ error) { // a row without a figure can still be chosen
		l.tried, l.trials = a, trials
		l.show(l.before, l.limits, l.target)
		l.form.prompt.Refresh()
	})
}
