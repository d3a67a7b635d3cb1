package inspect

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// seamCheck measures a cube's edges, has a stage mark the bad ones, and reports under it.
type seamCheck struct {
	panel         *style.Panel
	sign          *widget.Icon
	text          *widget.RichText
	mend, reorder *style.Panel
	order         cubemap.Order // for reorder
	viewer        *Viewer
	slot          *work.Slot
	key           pictureKey
}

func newSeamCheck(v *Viewer) *seamCheck {
	c := &seamCheck{viewer: v, slot: v.runner.NewSlot(), sign: widget.NewIcon(nil), text: &widget.RichText{Wrapping: fyne.TextWrapWord, Scroll: container.ScrollNone}}
	c.mend = style.NewGroup(style.NewChip("Mend", theme.ConfirmIcon(), func() { v.OnMend() }))
	c.reorder = style.NewGroup(style.NewChip("Use that order", nil, func() { v.OnReorder(c.order) }))
	corner := container.New(layout.NewCustomPaddedLayout(6, 0, 8, -6), container.NewVBox(c.sign))
	c.panel = style.NewBar(container.NewBorder(nil, nil, corner, style.Inset(8, 8, container.NewVBox(style.HBox(barGap, c.reorder, c.mend))), c.text))
	c.panel.Hide()
	c.mend.Hide()
	return c
}

// follow checks the mip that a key names, or stops checking for the zero key.
func (c *seamCheck) follow(key pictureKey) {
	v, stage := c.viewer, c.viewer.lastPane().stage
	if key == c.key {
		return
	}
	c.key, stage.edges = key, nil
	stage.redraw()
	if key.surface == nil {
		c.slot.Cancel()
		c.panel.Hide()
		return
	}
	work.Latest(c.slot, func(ctx context.Context) (cubemap.Report, error) { return checkSeams(ctx, key) }, func(report cubemap.Report, err error) {
		c.text.Segments = []widget.RichTextSegment{line("The seams cannot be checked.", theme.ColorNameError, true)}
		if err == nil {
			stage.edges, c.text.Segments = report.Edges[:], describeSeams(report)
		}
		c.sign.SetResource(modal.Icon(c.text.Segments[0].(*widget.TextSegment).Style.ColorName))
		reorders := report.Order != nil && v.subject.isSky() && v.OnReorder != nil
		if reorders {
			c.order = *report.Order
			horizon := collect.Map(cubemap.Horizon[:], func(face surface.Face) string { return v.subject.Endings[c.order[face]] })
			text := "The files fit as " + strings.Join(horizon, ", ") + " from left to right, as some engines read them."
			c.text.Segments = slices.Insert(c.text.Segments, 1, widget.RichTextSegment(line(text, theme.ColorNameForeground, false)))
		}
		style.SetVisible(c.reorder, reorders)
		style.SetVisible(c.mend, report.Cure != nil && !v.original && v.OnMend != nil)
		c.panel.Show()
		c.panel.Refresh()
		v.arrange()
		stage.redraw()
	})
}

func checkSeams(ctx context.Context, key pictureKey) (cubemap.Report, error) {
	key.look = pixel.EvenLook(key.surface.Layer(key.plane.Layer), key.plane.Mip)
	_, shift := measure(wholeCells(key.surface, key.plane.Layer, key.plane.Mip, key.look))
	var faces [6]*image.NRGBA
	for face := range surface.Face(6) {
		key.plane.Face = face
		src := key.source()
		picture, err := render.Load(ctx, src, src.Bounds(), shift)
		if err != nil {
			return cubemap.Report{}, err
		}
		faces[face] = picture.Image()
	}
	return cubemap.CheckSeams(faces), nil
}

func describeSeams(report cubemap.Report) []widget.RichTextSegment {
	switch {
	case report.TooSmall:
		return []widget.RichTextSegment{line(report.String(), theme.ColorNamePlaceHolder, false)}
	case report.BadEdges() == 0:
		return []widget.RichTextSegment{line(report.String(), theme.ColorNameSuccess, true)}
	}
	lines := []widget.RichTextSegment{line(report.String(), theme.ColorNameWarning, true)}
	if len(report.Advice) > 0 {
		lines = append(lines, line(strings.Join(report.Advice, " "), theme.ColorNameForeground, false))
	}
	if !slices.ContainsFunc(report.Edges[:], func(e cubemap.Edge) bool { return e.Error > e.Tolerance }) {
		return lines // there are only dark lines
	}
	worst := slices.MaxFunc(report.Edges[:], func(a, b cubemap.Edge) int { return cmp.Compare(a.Error-a.Tolerance, b.Error-b.Tolerance) })
	text := fmt.Sprintf("The worst is %s to %s: a step of %.0f levels, where %.0f would pass.", worst.A, worst.B, worst.Error, worst.Tolerance)
	detail := line(text, theme.ColorNamePlaceHolder, false)
	detail.Style.SizeName = theme.SizeNameCaptionText
	return append(lines, detail)
}

func line(text string, colour fyne.ThemeColorName, bold bool) *widget.TextSegment {
	return &widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: colour, SizeName: theme.SizeNameText, TextStyle: fyne.TextStyle{Bold: bold}}}
}

// arrange lays the report along the bottom of its owner and returns its height.
func (c *seamCheck) arrange(owner fyne.Size) float32 {
	if !c.panel.Visible() {
		return 0
	}
	// Wrapped text knows its height only once it has its width.
	c.panel.Resize(fyne.NewSize(owner.Width, c.panel.Size().Height))
	height := float32(int(c.text.MinSize().Height + 1))
	style.Place(c.panel, 0, owner.Height-height, owner.Width, height)
	return height
}
