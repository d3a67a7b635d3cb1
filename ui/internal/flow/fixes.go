package flow

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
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
	return style.Column(3, note, fixButtons(buttons...))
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

// notes shows the warnings that have a fix first, since there is little room, and how the files were read last.
func (apply fixer) notes(notes []importer.Note) (shown []fyne.CanvasObject) {
	var warnings, readings []string
	for _, note := range notes {
		switch {
		case len(note.Fixes) > 0:
			shown = append(shown, apply.note(note.Text, modal.Warning, note.Fixes))
		case note.Kind == importer.Reading:
			readings = append(readings, note.Text)
		default:
			warnings = append(warnings, note.Text)
		}
	}
	return slices.Concat(shown, shell.Notes(modal.Warning, warnings), shell.Notes(modal.Info, readings))
}

func fixLabel(fix importer.Fix) string {
	switch {
	case fix.FixSeams:
		return "Mend"
	case fix.KeepAlpha:
		return "Keep the old alpha"
	case fix.Fit == pixel.Fill:
		return "Crop to fill"
	case fix.Fit == pixel.Pad:
		return "Pad"
	case fix.Size == importer.KeepSize:
		return "Resample the image"
	case fix.Size == importer.NearestSize:
		return "Take its size"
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
