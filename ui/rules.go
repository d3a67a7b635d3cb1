package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// rules says in the details what a texture's limits allow.
func rules(limits game.Limits, now surface.Desc) []fyne.CanvasObject {
	if limits.ReadOnly != "" {
		return []fyne.CanvasObject{note("Read-only: "+limits.ReadOnly+".", modal.Info)}
	}
	var lines []fyne.CanvasObject
	if limits.SameShape != "" {
		lines = append(lines, paragraph("Only the pixels. Size, format and mips must stay: "+limits.SameShape+".", theme.ColorNameForeground))
	} else {
		var formats []string
		for _, format := range importer.Formats(limits) {
			formats = append(formats, format.String())
		}
		facts := style.VBox(3, fact("Format", strings.Join(formats, ", ")), fact("Size", sizeRule(limits)))
		if counts := limits.MipCounts(now); len(counts) > 0 {
			facts.Add(fact("Mips", countsInWords(counts)+" at this size"))
		}
		lines = append(lines, facts)
	}
	if limits.Budget != nil {
		lines = append(lines, paragraph("The game caps its compressed size, so a busy picture may lose detail to fit.", theme.ColorNamePlaceHolder))
	}
	for _, caution := range limits.Cautions {
		lines = append(lines, paragraph(caution, theme.ColorNamePlaceHolder))
	}
	return lines
}

func sizeRule(limits game.Limits) string {
	if limits.SameSize != "" {
		return "must stay: " + limits.SameSize
	}
	parts := []string{"any"}
	switch {
	case limits.PowerOfTwo:
		parts[0] = "powers of two"
	case limits.MultipleOf > 1:
		parts[0] = fmt.Sprintf("multiples of %d", limits.MultipleOf)
	}
	if limits.MaxSide > 0 {
		parts = append(parts, fmt.Sprintf("up to %d", limits.MaxSide))
	}
	return strings.Join(parts, ", ")
}

// countsInWords turns rising numbers into "1 or 7 to 10".
func countsInWords(counts []int) string { return strings.Join(style.Ranges(counts, " to "), " or ") }
