package flow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Mods lists the installed mods, and lets the user switch, move and remove them.
func (f *Flow) Mods() {
	f.act(func(s *session) {
		shell.Wait(s.Shell, "Installed mods", "Cannot list the mods", scanned(s.game, func(context.Context) (*catalog.Catalog, error) {
			return s.game.Catalog(), nil
		}), func(c *catalog.Catalog) {
			install := func() { f.ChooseMod(pick.OpenFile) }
			if len(mods.Installed(c)) > 0 {
				showMods(s, c, install, f.ReapplyMods)
				return
			}
			s.Tell(&modal.Dialog{
				Title: "Installed mods", Subtitle: s.game.Source.Title(), Width: 520, Passive: true, Footer: modal.Row(s.Dialogs.Button("Install a mod…", install)),
				Body: modal.Paragraph("There are none. To install one, drop its "+texmod.Extension+", zip, 7z or folder on the window.", modal.Normal),
			})
		})
	})
}

// modsPanel shows the mods as they will be, and applies all that the user has changed in one transaction.
type modsPanel struct {
	*shell.Prompt
	session *session
	saved   *catalog.Catalog
	changes []ledger.ModChange
	// mods and textures are what the two tables show: saved, with the changes made.
	mods     []mods.Mod
	textures []mods.ModTexture

	modTable, textureTable *modal.Table
	pictures               *rowPictures
	view                   *pairView
	about                  *fyne.Container
	up, down               *modal.Button
	// others would leave the changes behind.
	others []*modal.Button
}

func showMods(s *session, c *catalog.Catalog, install, reapply func()) *modsPanel {
	p := &modsPanel{session: s, saved: c, view: newPairView(s, "Original", "This mod"), about: style.Column(4)}
	p.Prompt = s.NewPrompt("Installed mods", "Apply", func(*shell.Prompt) {
		if changes := p.changes; len(changes) == 0 {
			p.Close()
		} else if s.writable() {
			s.transact(p.Prompt, "Applying", "Mods arranged", func(ctx context.Context) (*store.Receipt, error) { return s.game.ArrangeMods(ctx, changes...) })
		}
	})
	p.modTable = s.Dialogs.Table([]modal.Field{
		{Kind: modal.Ticks, Width: style.ControlHeight}, {Title: "Mod, each covering those before it", Share: 1}, {Title: "Version", Width: 56}, {Title: "Textures", Width: 150},
	}, p.modCells)
	p.textureTable = s.Dialogs.Table([]modal.Field{
		{Kind: modal.Pictures, Width: modal.PictureSide - 4}, {Title: "Its textures", Share: 4},
		{Title: "Clash", Share: 3, Cut: style.CutEnd},
	}, p.textureCells)
	p.modTable.OnSelected, p.textureTable.OnSelected = p.showMod, p.showTexture
	p.pictures = newRowPictures(s, modal.PictureSide, p.textureTable.Refresh)
	p.up, p.down = s.Dialogs.Button("Move up", func() { p.move(-1) }), s.Dialogs.Button("Move down", func() { p.move(1) })
	several := len(mods.Installed(c)) > 1
	p.up.Hidden, p.down.Hidden = !several, !several
	p.others = []*modal.Button{s.Dialogs.Button("Remove…", func() {
		p.Close()
		askToRemove(s, p.selected())
	}), s.Dialogs.Button("Install a mod…", install)}
	if len(lostMods(s.game)) > 0 {
		p.others = append(p.others, s.Dialogs.Button("Apply again…", reapply))
	}
	p.Subtitle, p.Buttons = s.game.Source.Title(), slices.Concat(p.others[1:], p.Buttons)
	p.OnKey = p.typedKey
	p.WhenClosed(p.pictures.stop, p.view.stop)
	p.modTable.SetRows(len(mods.Installed(c)))
	p.plan()
	list := style.ColumnAround(8, p.textureTable.View, p.modTable.Fitted(6), modal.Row(p.up, p.down, p.others[0]), p.textureTable.View)
	fillWith(&p.Dialog, 520, list, style.ColumnAround(4, p.view, p.view, style.Scroll(66, p.about)))
	p.Show()
	p.modTable.Select(0)
	return p
}

func (p *modsPanel) selected() mods.Mod { return p.mods[p.modTable.Selected()] }

// plan brings the panel in line with the changes.
func (p *modsPanel) plan() {
	p.mods = mods.Installed(p.saved, p.changes...)
	if slices.Equal(p.mods, mods.Installed(p.saved)) {
		p.changes = nil
	}
	p.Passive = p.changes == nil
	for _, button := range p.others {
		style.SetEnabled(button, p.Passive)
	}
	style.SetEnabled(p.Confirm, !p.Passive)
	p.Cancel.SetText(map[bool]string{true: "Close", false: "Cancel"}[p.Passive])
}

func (p *modsPanel) change(change ledger.ModChange, selected int) {
	if p.Committing() {
		return
	}
	p.changes = append(p.changes, change)
	p.plan()
	p.modTable.Refresh()
	p.modTable.Select(selected)
	p.showMod(selected)
}

func (p *modsPanel) move(by int) {
	if to := p.modTable.Selected() + by; to >= 0 && to < len(p.mods) {
		p.change(ledger.ModChange{Name: p.selected().Name, Action: ledger.MoveMod, To: to + 1}, to)
	}
}

func (p *modsPanel) toggle(row int) {
	change := ledger.ModChange{Name: p.mods[row].Name, Action: ledger.DisableMod}
	if p.mods[row].Disabled {
		change.Action = ledger.EnableMod
	}
	p.change(change, row)
}

func (p *modsPanel) typedKey(key fyne.KeyName) bool {
	if key == fyne.KeySpace {
		p.toggle(p.modTable.Selected())
	}
	return key == fyne.KeySpace || p.modTable.TypedKey(key) || p.view.TypedKey(key)
}

func (p *modsPanel) modCells(row int) []modal.Cell {
	mod := p.mods[row]
	name, state := modal.Cell{Text: mod.Name}, modal.Cell{Text: fmt.Sprint(mod.Textures), Color: modal.Dim}
	switch {
	case mod.Removing:
		state = modal.Cell{Text: "being removed", Color: modal.Dim}
	case mod.Disabled:
		name.Color, state.Text = modal.Dim, state.Text+", switched off"
	case mod.Lost > 0 && p.changes == nil:
		state = modal.Cell{Text: fmt.Sprintf("%d, of which %d lost", mod.Textures, mod.Lost), Color: modal.Warning}
	case mod.Covered > 0:
		state = modal.Cell{Text: fmt.Sprintf("%d, of which %d covered", mod.Textures, mod.Covered), Color: modal.Warning}
	}
	return []modal.Cell{{Toggle: func() { p.toggle(row) }, Ticked: !mod.Disabled}, name, {Text: mod.Version, Color: modal.Dim}, state}
}

func (p *modsPanel) showMod(row int) {
	mod := p.mods[row]
	p.textures = mods.TexturesOf(p.saved, mod.Name, p.changes...)
	slices.SortStableFunc(p.textures, func(a, b mods.ModTexture) int { return min(len(b.Rivals), 1) - min(len(a.Rivals), 1) })
	title := strings.TrimSpace(mod.Name + " " + mod.Version)
	if mod.Author != "" {
		title += ", by " + mod.Author
	}
	p.about.Objects = []fyne.CanvasObject{modal.Heading(title), modal.Paragraph(mod.Description, modal.Normal)}
	style.SetEnabled(p.up, row > 0)
	style.SetEnabled(p.down, row < len(p.mods)-1)
	if p.textureTable.SetRows(len(p.textures)); len(p.textures) == 0 {
		p.view.show(versions{}, [2]string{})
	}
	p.textureTable.Select(0)
	p.Refresh()
}

func (p *modsPanel) versionsOf(row mods.ModTexture) versions {
	w, mod := p.session.game, p.selected().Name
	if row.Texture == nil {
		return versions{}
	}
	return versions{row.Texture, [2]loader{
		func(ctx context.Context) (*surface.Surface, error) { return w.Catalog().Original(ctx, row.Texture) },
		func(ctx context.Context) (*surface.Surface, error) { return w.Mods().Picture(ctx, mod, row.Texture) },
	}}
}

func (p *modsPanel) textureCells(at int) []modal.Cell {
	row := p.textures[at]
	var rivals []string
	for _, rival := range slices.Backward(row.Rivals) {
		rivals = append(rivals, cmp.Or(rival, "your own edit"))
	}
	clash := modal.Cell{Color: modal.Dim}
	switch {
	case row.Texture == nil:
		clash = modal.Cell{Text: "no longer in the game", Color: modal.Warning}
	case len(rivals) == 0:
	case p.selected().Disabled:
		clash.Text = "also in " + shell.SomeOf(rivals)
	case row.Shows:
		clash.Text = "wins over " + shell.SomeOf(rivals)
	default:
		clash = modal.Cell{Text: "covered by " + cmp.Or(row.Top, "your own edit"), Color: modal.Warning}
	}
	picture := p.versionsOf(row)
	picture.load[0] = nil
	return []modal.Cell{{Picture: p.pictures.of(rowVersion{row.ID, p.selected().Name}, picture)[1]}, {Text: row.ID}, clash}
}

func (p *modsPanel) showTexture(at int) {
	p.view.show(p.versionsOf(p.textures[at]), [2]string{"The game no longer has this texture"})
}

func askToRemove(s *session, mod mods.Mod) {
	text := "Its " + human.Count(mod.Textures, "texture") + " will give way to what was there before: the original, your own edit or another mod's picture."
	s.Ask("Remove "+mod.Name+"?", text, "Remove", func(p *shell.Prompt) {
		s.transact(p, "Removing", "Removed "+mod.Name, func(ctx context.Context) (*store.Receipt, error) { return s.game.RemoveMod(ctx, mod.Name) })
	}).Show()
}

// ReapplyMods writes the installed mods and the user's own edits into the game again, once the user agrees.
func (f *Flow) ReapplyMods() {
	f.act(func(s *session) {
		if s.writable() {
			askToReapply(s).Show()
		}
	})
}

func lostMods(w *model.Workspace) (names []string) {
	for _, mod := range mods.Installed(w.Catalog()) {
		if mod.Lost > 0 {
			names = append(names, mod.Name)
		}
	}
	return names
}

// losses says what writing everything again would mend. It is empty where the game is as it should be.
func losses(w *model.Workspace) (sentences []string) {
	const cause = "A game update or another program has overwritten "
	if edits := w.Catalog().LostEdits(); len(edits) > 0 {
		sentences = append(sentences, cause+"your edit of "+shell.SomeOf(edits)+".")
	}
	if mods := lostMods(w); len(mods) > 0 {
		sentences = append(sentences, cause+"textures of "+human.Count(len(mods), "mod")+": "+shell.SomeOf(mods)+".")
	}
	if len(sentences) > 0 {
		sentences = append(sentences, "Texsmith has kept the pictures, and can put them into the files as they are now.")
	}
	for _, mod := range mods.Installed(w.Catalog()) {
		if mod.Removing && mod.WaitsFor == "" {
			sentences = append(sentences, "The files of "+mod.Name+" are back, so its removal can be finished.")
		}
	}
	return sentences
}

// offerReapply asks unbidden, so only once for each loss.
func offerReapply(s *session) {
	lost, offered := strings.Join(losses(s.game), " "), s.offeredReapply
	if s.offeredReapply = lost; lost != "" && lost != offered && s.game.ReadOnly() == "" {
		p := askToReapply(s)
		p.Cancel.Text = "Later"
		p.Show()
	}
}

func askToReapply(s *session) *shell.Prompt {
	text := cmp.Or(strings.Join(losses(s.game), " "), "Every installed mod and each of your edits is written into the game again, as is needed after an update.")
	title, success := "Apply the mods again?", "Mods applied"
	lostEdits := len(s.game.Catalog().LostEdits()) > 0
	if lostEdits {
		title, success = "Write your edits again?", "Your edits are back"
	}
	p := s.Ask(title, text, "Apply again", func(p *shell.Prompt) {
		s.offeredReapply = ""
		s.transact(p, "Applying", success, s.game.ReapplyMods)
	})
	if lostEdits {
		p.Offer("Leave my edits out", func() { s.transact(p, "Saving", "Your edits stay in the history", s.game.ForgetLostEdits) })
	}
	p.Width = 560
	return p
}
