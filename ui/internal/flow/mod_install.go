package flow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/work"
)

// ChooseMod asks for a mod's file, and goes on as InstallMod does.
func (f *Flow) ChooseMod() {
	f.act(func(s *session) { s.Pick(pick.Request{Title: "Choose a mod", Filters: modFilters}, f.InstallMod) })
}

// InstallMod shows a mod's textures before and after, and installs it once the user agrees.
func (f *Flow) InstallMod(path string) {
	f.Do(func() {
		switch {
		case f.session == nil:
			f.ShowProblem("Open the game first", filepath.Base(path)+" is a mod, and no game is open to install it in.")
		case f.session.game.IsDisc():
			offerExtract(f.session, nil)
		default:
			showInstall(f.session, path)
		}
	})
}

// installDialog shows what a mod would do to each texture, and lets the user settle clashes.
type installDialog struct {
	*shell.Prompt
	session *session
	plan    *model.ModPlan
	// rows point into the plan, with those that need attention first.
	rows []*model.ModRow

	about, detail *fyne.Container
	table         *modal.Table
	compare       *inspect.Compare
	loading       *work.Slot
	// one settles the selected clash, and all every one. Their value is ModRow.KeepPresent.
	one, all *modal.Choice[bool]
}

func showInstall(s *session, path string) *installDialog {
	const listWidth = 380
	runner := s.Runner
	d := &installDialog{
		session: s, about: modal.Column(4), detail: modal.Column(4), loading: runner.NewSlot(),
		compare: inspect.NewCompare(runner, "Before", "After"),
	}
	d.Prompt = s.NewPrompt("Install "+filepath.Base(path), "Install", func(*shell.Prompt) {
		if s.writable() {
			s.transact(d.Prompt, "Installing", "Installed "+d.plan.Name, func(ctx context.Context) (*model.Receipt, error) { return s.game.InstallMod(ctx, d.plan) })
		}
	})
	d.table = s.Dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Width: 112}}, func(row int) []modal.Cell {
		return []modal.Cell{{Text: d.rows[row].ID}, standingOf(d.rows[row])}
	})
	d.table.OnSelected = d.showRow
	d.one = modal.NewChoice(s.Dialogs, "Winner", func(keep bool) { d.settle(d.rows[d.table.Selected():][:1], keep) })
	d.all = modal.NewChoice(s.Dialogs, "Clashes", func(keep bool) { d.settle(d.rows, keep) })
	left := modal.ColumnAround(8, d.table.View, modal.Capped(170, d.about), d.all.Row, d.table.View)
	right := modal.ColumnAround(4, d.compare, d.compare, d.one.Row, modal.Scroll(66, d.detail))
	d.Body, d.Width, d.Height = modal.Beside(listWidth, left, modal.Beside(14, modal.Column(0), right)), modal.Fill, modal.Fill
	d.OnKey = func(key fyne.KeyName) bool { return d.table.TypedKey(key) || d.compare.TypedKey(key) }
	d.WhenClosed(func() {
		d.loading.Cancel()
		d.compare.Clear()
	})
	d.Show()
	shell.Prepare(d.Prompt, "Reading", scanned(s.game, func(ctx context.Context) (*model.ModPlan, error) {
		return s.game.ReadMod(ctx, path)
	}), func(plan *model.ModPlan, err error) {
		if err != nil {
			d.Fail("Cannot install "+filepath.Base(path), err)
			return
		}
		d.fill(plan)
	})
	return d
}

// urgency orders the rows: clashes, refusals, other originals, then the rest.
func urgency(row *model.ModRow) int {
	return slices.Index([]bool{isClash(row), row.Refused != "", row.OtherOriginal, true}, true)
}

func isClash(row *model.ModRow) bool {
	return row.Refused == "" && (row.Clash != "" || row.OverOwnEdit)
}

func standingOf(row *model.ModRow) modal.Cell {
	switch {
	case row.Refused != "":
		return modal.Cell{Text: "refused", Color: modal.Bad}
	case row.Follows != "":
		return modal.Cell{Text: "follows", Color: modal.Dim}
	case row.KeepPresent:
		return modal.Cell{Text: "clash: stays", Color: modal.Warning}
	case isClash(row):
		return modal.Cell{Text: "clash: replaced", Color: modal.Warning}
	case row.OtherOriginal:
		return modal.Cell{Text: "other original", Color: modal.Warning}
	}
	return modal.Cell{Text: "replaced", Color: modal.Dim}
}

func (d *installDialog) fill(plan *model.ModPlan) {
	d.plan, d.Title = plan, "Install "+plan.Name
	if plan.Author != "" {
		d.Subtitle = "by " + plan.Author
	}
	var clashes, refused int
	for i := range plan.Rows {
		row := &plan.Rows[i]
		// The plan knows what is saved, and an unsaved edit will be by the time that it is installed.
		if _, _, staged := d.session.game.Staged(row.ID); staged && row.Follows == "" {
			row.OverOwnEdit = true
		}
		d.rows = append(d.rows, row)
		if row.Refused != "" {
			refused++
		} else if isClash(row) {
			clashes++
		}
	}
	slices.SortStableFunc(d.rows, func(a, b *model.ModRow) int { return urgency(a) - urgency(b) })

	d.about.Add(modal.Heading(plain.Count(len(plan.Rows), "texture") + " for " + d.session.game.Title()))
	if refused == len(plan.Rows) {
		d.Refuse()
		d.about.Add(modal.Note("None of them can be installed here.", modal.Bad))
	} else if refused > 0 {
		d.about.Add(modal.Note(fmt.Sprintf("%d cannot be installed, and will be left out.", refused), modal.Bad))
	}
	if plan.Upgrade {
		d.about.Add(modal.Note("It takes the place of the installed mod of this name.", modal.Dim))
	}
	d.about.Objects = append(d.about.Objects, damageNotes(d.session.game)...)
	if plan.Description != "" {
		d.about.Add(modal.Paragraph(plan.Description, modal.Normal))
	}
	if clashes > 1 {
		d.all.Set([]modal.Option[bool]{option(fmt.Sprintf("This mod wins all %d", clashes), false), option(fmt.Sprintf("Keep what shows now in all %d", clashes), true)}, false)
	}
	d.table.SetRows(len(d.rows))
	d.table.Select(0)
	// An Enter that was typed before the clashes could be seen does not settle them.
	if clashes > 0 {
		d.Withdraw()
	}
}

func (d *installDialog) settle(rows []*model.ModRow, keepPresent bool) {
	if d.Committing() {
		return
	}
	for _, row := range rows {
		row.KeepPresent = keepPresent && isClash(row)
	}
	d.table.Refresh()
	d.describe(d.rows[d.table.Selected()])
}

func (d *installDialog) showRow(index int) {
	row, w := *d.rows[index], d.session.game
	d.describe(&row)
	work.Latest(d.loading, func(ctx context.Context) (pair [2]*surface.Surface, err error) {
		if row.Texture != nil {
			pair[0], err = w.Load(ctx, row.Texture)
		}
		if err == nil && row.Refused == "" {
			pair[1], err = row.Surface()
		}
		return pair, err
	}, func(pair [2]*surface.Surface, err error) {
		absent := [2]string{"The game has no such texture", "Refused"}
		if err != nil {
			absent = [2]string{"Cannot be shown", "Cannot be shown"}
			d.detail.Add(modal.Note(shell.Sentence(err.Error()), modal.Bad))
		}
		for pane, s := range pair {
			if s == nil {
				d.compare.SetMessage(pane, absent[pane])
			} else {
				d.compare.Set(pane, s)
			}
		}
		d.compare.Fit()
	})
}

func (d *installDialog) describe(row *model.ModRow) {
	d.detail.Objects = []fyne.CanvasObject{modal.Heading(row.ID)}
	var options []modal.Option[bool]
	switch {
	case row.Refused != "":
		d.detail.Add(modal.Note(shell.Sentence(row.Refused), modal.Bad))
	case row.Follows != "":
		d.detail.Add(modal.Note("It goes with "+row.Follows+", whichever wins there.", modal.Dim))
	case row.Clash != "":
		d.detail.Add(modal.Note("The mod “"+row.Clash+"” has another picture here. Whichever you choose, removing its mod brings out the other.", modal.Warning))
		options = []modal.Option[bool]{option("This mod's picture", false), option("The other mod's picture", true)}
	case row.OverOwnEdit:
		d.detail.Add(modal.Note("You have edited this texture. If the mod covers your edit, removing the mod brings it back.", modal.Warning))
		options = []modal.Option[bool]{option("This mod's picture", false), option("Your own edit", true)}
	}
	if row.OtherOriginal {
		d.detail.Add(modal.Note("Its author started from another original than your game has, perhaps from another version.", modal.Warning))
	}
	d.one.Set(options, row.KeepPresent)
	d.Refresh()
}
