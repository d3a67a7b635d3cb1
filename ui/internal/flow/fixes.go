package flow

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/pixel"
	"texsmith/codec/usage"
	"texsmith/internal/human"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// fixer shows problems with a button for each of their fixes, and hears which is pressed.
type fixer func(importer.Fix)

func (apply fixer) note(text string, color fyne.ThemeColorName, fixes []importer.Fix) fyne.CanvasObject {
	note := modal.Note(shell.Sentence(text), color)
	if len(fixes) == 0 {
		return note
	}
	var buttons []fyne.CanvasObject
	for _, fix := range fixes {
		buttons = append(buttons, fixButton(fixLabel(fix), func() { apply(fix) }))
	}
	return withButtons(note, modal.Row(buttons...))
}

// fixerOf applies each fix to some of the form's choices, as a step.
func (f *form) fixerOf(e *importer.Encoding) fixer {
	return func(fix importer.Fix) { f.do(func() { *e = fix.Apply(*e) }) }
}

func (apply fixer) refusal(err error) []fyne.CanvasObject {
	return []fyne.CanvasObject{modal.Heading("This cannot be done"), apply.note(importer.CauseOf(err).Error(), modal.Bad, importer.FixesFor(err))}
}

func fixButton(label string, tapped func()) fyne.CanvasObject {
	chip := style.NewChip(label, nil, tapped)
	chip.On = true
	return chip
}

// fixButtons lines buttons up under a note's text.
func fixButtons(buttons ...fyne.CanvasObject) fyne.CanvasObject {
	return style.Indent(modal.NoteIndent, modal.Row(buttons...))
}

// notes shows the warnings that have a fix first, since there is little room, then the decisions, and how the files were read last.
func (apply fixer) notes(notes []importer.Note) (shown []fyne.CanvasObject) {
	var decisions []fyne.CanvasObject
	var warnings, readings []string
	for _, note := range notes {
		switch {
		case note.Kind == importer.Decision:
			decisions = append(decisions, decisionLine(note.Text, fixLabel(note.Fixes[0]), func() { apply(note.Fixes[0]) }))
		case note.Kind == importer.Reading && len(note.Fixes) > 0:
			decisions = append(decisions, apply.note(note.Text, modal.Info, note.Fixes))
		case len(note.Fixes) > 0:
			shown = append(shown, apply.note(note.Text, modal.Warning, note.Fixes))
		case note.Kind == importer.Reading:
			readings = append(readings, note.Text)
		default:
			warnings = append(warnings, note.Text)
		}
	}
	return slices.Concat(shown, decisions, shell.Notes(modal.Warning, warnings), shell.Notes(modal.Info, readings))
}

// decisionLine says what was decided for the user, beside a button that takes it back.
func decisionLine(text, button string, undo func()) fyne.CanvasObject {
	return withButtons(modal.Note(text, modal.Info), style.NewGroup(style.NewChip(button, nil, undo)))
}

// withButtons puts buttons at the end of a note's line or, in a narrow column, under it.
func withButtons(note, buttons fyne.CanvasObject) fyne.CanvasObject {
	return container.New(&noteLayout{}, note, buttons)
}

type noteLayout struct{ wide bool }

func (l *noteLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	note, buttons := objects[0].MinSize().Height, objects[1].MinSize().Height
	if l.wide {
		return fyne.NewSize(0, max(note, buttons-4)) // the gaps above and below have room for the rest
	}
	return fyne.NewSize(0, note+3+buttons)
}

func (l *noteLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	note, buttons, room := objects[0], objects[1], objects[1].MinSize()
	if l.wide = size.Width > 2*modal.SideWidth; l.wide {
		size.Width -= room.Width + 8
	}
	style.Place(note, 0, 0, size.Width, style.HeightAt(note, size.Width))
	if l.wide {
		style.Place(buttons, size.Width+8, -3, room.Width, room.Height)
	} else {
		style.Place(buttons, modal.NoteIndent, note.Size().Height+3, room.Width, room.Height)
	}
}

// fixLabels has the fixes that a fixed label describes.
var fixLabels = map[importer.Fix]string{
	{FixSeams: true}:                "Mend",
	{KeepAlpha: true}:               "Keep the old alpha",
	{Fit: pixel.Fill}:               "Crop to fill",
	{Fit: pixel.Pad}:                "Pad",
	{Size: importer.KeepSize}:       "Keep the old size",
	{Size: importer.NearestSize}:    "Take its size",
	{Content: usage.Color}:          "Filter as colour",
	{Content: usage.Data}:           "Take it as data",
	{Content: usage.Normal}:         "Take it as normals",
	{Alpha: usage.Opaque}:           "Make it opaque",
	{Alpha: usage.Cutout}:           "Cut holes",
	{Alpha: usage.Blend}:            "Let it fade",
	{Wrap: importer.Off}:            "Do not wrap",
	{Wrap: importer.On}:             "Both ways",
	importer.MakeItTile:             "Make it tile",
	importer.MakeNormals:            "Make normals from it",
	{RebuildMips: true}:             "Rebuild them",
	{Skip: importer.PackNormals}:    "Leave as it is",
	{Skip: importer.TurnGreen}:      "Keep mine",
	{Skip: importer.ConvertProfile}: "Ignore the profile",
	{Skip: importer.SpreadColour}:   "Keep my colour",
	{Skip: importer.TurnVectors}:    "Only move pixels",
	{Skip: importer.RestoreLength}:  "Leave them short",
	{Skip: importer.FollowSkyOrder}: "Go by the names",
}

func fixLabel(fix importer.Fix) string {
	if label, ok := fixLabels[fix]; ok {
		return label
	}
	var parts []string
	if fix.Size != "" {
		parts = append(parts, sizeText(fix.Size))
	}
	if fix.Format != 0 {
		parts = append(parts, fix.Format.String())
	}
	if fix.Mips != 0 {
		parts = append(parts, human.Count(fix.Mips, "mip"))
	}
	return "Use " + strings.Join(parts, ", ")
}
