package stage

import "texsmith/model/catalog"

// Untouched returns the present catalogue, and its own texture for t if the user sees that as it is on disk.
// Caches of what a texture looks like hold only for such a one.
func (s *Stage) Untouched(t *catalog.Texture) (*catalog.Snapshot, *catalog.Texture) {
	c := s.config.Catalog()
	t, err := c.Again(t)
	// A sheet's colours lie outside it, where any edit may be.
	if err != nil || s.Of(t) != nil || t.Desc.Format.Indexed() && len(s.Edits()) > 0 {
		return c, nil
	}
	return c, t
}

// Recoloured returns a text that changes with the unsaved edits of a sheet's palettes. Without any it is empty.
func (s *Stage) Recoloured(sheet *catalog.Texture) (revision string) {
	if !sheet.Desc.Format.Indexed() {
		return ""
	}
	staged := s.Edits()
	if len(staged) == 0 {
		return ""
	}
	for _, palette := range s.config.Catalog().PalettesOf(sheet) {
		if e := staged[palette.ID]; e != nil {
			revision += palette.ID + e.Hash
		}
	}
	return revision
}
