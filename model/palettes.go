package model

import (
	"context"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/importer"
)

// PaletteInfo is what a Texture that stands for a palette has. Catalog.PalettesOf leads to such textures.
type PaletteInfo = catalog.PaletteInfo

// StagePalettes gives the first slots of some of a sheet's palettes, by their numbers, new colours, as one step.
// Slot 0 stays as it is. It returns the palettes that change.
func (w *Workspace) StagePalettes(ctx context.Context, label string, sheet *Texture, colours map[int]surface.Palette) (changed []*Texture, err error) {
	edits, err := w.importer.PaletteEdits(ctx, sheet, colours)
	for _, e := range edits {
		changed = append(changed, e.Texture)
	}
	w.apply(label, edits)
	return changed, err
}

// Recoloured returns a text that changes with the unsaved edits of a sheet's palettes. Without any it is empty.
func (w *Workspace) Recoloured(sheet *Texture) (revision string) { return w.stage.Recoloured(sheet) }

// Illustrate returns a version of a texture as a person can judge it. For a palette that is
// a sheet in those colours, where there is one; any other texture stands for itself.
func (w *Workspace) Illustrate(ctx context.Context, t *Texture, version *surface.Surface) *surface.Surface {
	if t == nil || version == nil {
		return version
	}
	for _, shown := range w.Catalog().ColouredBy(t) {
		if sheet, err := w.Load(ctx, shown); err == nil && t.Palette.Number < len(sheet.Palettes) {
			sheet = importer.Recoloured(sheet, t.Palette.Number, version)
			sheet.Palettes = sheet.Palettes[t.Palette.Number:][:1]
			return sheet
		}
	}
	return version
}
