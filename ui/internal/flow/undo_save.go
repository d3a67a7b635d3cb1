package flow

import (
	"slices"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// savedChange is a texture that a save has changed.
type savedChange struct {
	id string
	// wasOriginal says that it had no edit before, so that restoring it undoes just that save.
	wasOriginal bool
}

// changesOf holds a save's receipt against the catalogue from before it.
func changesOf(receipt *model.Receipt, before *model.Catalog) (changes []savedChange) {
	for _, id := range receipt.Textures {
		t := before.ByID(id)
		changes = append(changes, savedChange{id, t != nil && !t.Modified})
	}
	return changes
}

// CanUndoSave reports whether Undo, once it has no step left, offers to take back a save.
func (f *Flow) CanUndoSave() bool { return f.session != nil && len(f.session.lastSave) > 0 }

// offerToUndoSave offers the originals of what the last save changed. They are all that is backed up, so it
// tells apart the textures that become as they were from those that lose an earlier edit too.
func offerToUndoSave(s *session) {
	c := s.game.Catalog()
	var textures []*model.Texture
	var rows [][]modal.Cell
	var editedBefore, restored []string
	for _, change := range s.lastSave {
		t := c.ByID(change.id)
		if t == nil {
			continue
		}
		name, outcome := t.ID, modal.Cell{Text: "the original, as before that save", Color: modal.Dim}
		if t.Palette != nil {
			name = t.Title()
		}
		switch {
		case !t.Modified:
			restored = append(restored, name)
			continue
		case !change.wasOriginal:
			editedBefore = append(editedBefore, name)
			outcome = modal.Cell{Text: "the original, not its earlier edit", Color: modal.Warning}
		}
		textures, rows = append(textures, t), append(rows, []modal.Cell{{Text: name}, outcome})
	}
	const onlyOriginals = "Only the game's originals are backed up. "
	if len(textures) == 0 {
		s.Tell(&modal.Dialog{
			Title: "The last save cannot be undone", Icon: modal.Icon(modal.Info), Width: 540, Passive: true,
			Body: modal.Paragraph(onlyOriginals+"All that it changed is an original now, so there is nothing to restore.", modal.Normal),
		})
		return
	}

	table := s.Dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Title: "Goes back to", Width: 220}}, func(row int) []modal.Cell { return rows[row] })
	table.SetRows(len(rows))
	body := modal.Column(10,
		modal.Paragraph("Your last changes are saved already. What that save changed can go back to the game's original.", modal.Normal), table.Fitted(7))
	if len(editedBefore) > 0 {
		body.Add(modal.Note(onlyOriginals+"Before that save there was another edit or a mod's picture in "+shell.SomeOf(editedBefore)+
			", and restoring does not bring that back.", modal.Warning))
	}
	if len(restored) > 0 {
		body.Add(modal.Note("Left out, since the game has the original already: "+shell.SomeOf(restored)+".", modal.Info))
	}
	if slices.ContainsFunc(textures, func(t *model.Texture) bool { return t.Desc.Format.Indexed() }) {
		body.Add(modal.Note("A sprite sheet takes any mask of its own along.", modal.Info))
	}
	body.Add(modal.Paragraph("Like any edit, this can be undone, and reaches the game when you save.", modal.Dim))
	p := s.NewPrompt("Restore "+plain.Count(len(textures), "texture")+"?", "Restore", func(p *shell.Prompt) {
		p.Close()
		restoreMany(s, textures)
	})
	p.Body, p.Width, p.OnKey = body, 620, table.TypedKey
	p.Show()
}
