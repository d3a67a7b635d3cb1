package flow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/mods"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ChooseMod asks for a mod's file or folder, and goes on as InstallMod does.
func (f *Flow) ChooseMod(kind pick.Kind) {
	filters := []pick.Filter{{Name: "Mods", Extensions: filetype.ModExtensions()}, {Name: "All files"}}
	f.act(func(s *session) {
		s.Pick(pick.Request{Kind: kind, Title: "Choose a mod", Filters: filters}, f.InstallMod)
	})
}

// InstallMod shows a mod's textures before and after, and installs it once the user agrees.
func (f *Flow) InstallMod(path string) {
	f.Do(func() {
		switch {
		case f.session == nil:
			f.ShowProblem("Open the game first", filepath.Base(path)+" is a mod, and no game is open to install it in.")
		case f.session.game.Source.Disc != nil:
			offerExtract(f.session, nil)
		default:
			showInstall(f.session, path)
		}
	})
}

// installDialog shows what a mod would do to each texture, and lets the user resolve clashes.
type installDialog struct {
	*shell.Prompt
	session *session
	path    string
	plan    *mods.ModPlan
	// rows point into the plan, with those that need attention first.
	rows []*mods.ModRow
	// asides follow those in the table.
	asides []aside

	about, detail *fyne.Container
	parts         *partList
	table         *modal.Table
	view          *pairView
	name          *modal.Entry
	nameRow       *fyne.Container
	// one resolves the selected clash, and all resolves every clash. Their value is ModRow.KeepPresent.
	one, all *modal.Choice[bool]
	// namesake lets the mod take the place of an unrelated one of its name.
	namesake *modal.Choice[bool]
}

// aside is a part of a mod that is no texture.
type aside struct {
	text, why string
	standing  modal.Cell
}

func showInstall(s *session, path string) *installDialog {
	d := &installDialog{session: s, path: path, about: style.Column(4), detail: style.Column(4), name: s.Dialogs.Entry("")}
	d.view = newPairView(s, "Before", "After")
	d.nameRow = modal.Labelled(modal.LabelWidth, "Name", d.name)
	d.nameRow.Hide()
	d.Prompt = s.NewPrompt("Install "+filepath.Base(path), "Install", func(*shell.Prompt) {
		if s.writable() {
			s.transact(d.Prompt, "Installing", "Installed "+d.plan.Name, func(ctx context.Context) (*store.Receipt, error) { return s.game.InstallMod(ctx, d.plan) })
		}
	})
	d.table = s.Dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Width: 112}}, func(row int) []modal.Cell {
		if at := row - len(d.rows); at >= 0 {
			return []modal.Cell{{Text: d.asides[at].text}, d.asides[at].standing}
		}
		return []modal.Cell{{Text: d.rows[row].ID}, standingOf(d.rows[row])}
	})
	d.table.OnSelected = d.showRow
	d.one = modal.NewChoice(s.Dialogs, "Winner", func(keep bool) { d.resolveClashes(d.rows[d.table.Selected():][:1], keep) })
	d.all = modal.NewChoice(s.Dialogs, "Clashes", func(keep bool) { d.resolveClashes(d.rows, keep) })
	d.namesake = modal.NewChoice(s.Dialogs, "Other", func(replace bool) {
		if !d.Committing() {
			d.plan.Replace = replace
			d.revise(d.name.Text)
		}
	})
	d.parts = newPartList(s, d.Prompt, func() { d.revise(d.name.Text) })
	list := style.ColumnAround(8, d.table.View, d.nameRow, d.namesake.Row, d.parts.View, style.Capped(170, d.about), d.all.Row, d.table.View)
	fillWith(&d.Dialog, 380, list, style.ColumnAround(4, d.view, d.view, d.one.Row, style.Scroll(66, d.detail)))
	d.OnKey = func(key fyne.KeyName) bool {
		return d.parts.TypedKey(key) || d.table.TypedKey(key) || d.view.TypedKey(key)
	}
	d.WhenClosed(d.view.stop)
	d.Show()
	read := scanned(s.game, func(ctx context.Context) (*mods.ModPlan, error) {
		return s.game.Mods().Read(ctx, path)
	})
	shell.PrepareOrFail(d.Prompt, "Reading", "Cannot install "+filepath.Base(path), read, func(plan *mods.ModPlan) {
		d.nameRow.Hidden = !plan.OfFiles && !plan.Namesake
		d.name.SetText(plan.Name)
		d.name.OnChanged = d.revise
		d.parts.show(plan.Parts)
		d.fill(plan)
	})
	return d
}

// revise reads the mod again if other parts are ticked, and finds the clashes anew, since an installed mod of the same name makes way.
func (d *installDialog) revise(name string) {
	if d.Committing() {
		return
	}
	earlier, parts, reads := *d.plan, d.parts.ticked, !slices.Equal(d.parts.ticked, d.plan.Asked)
	earlier.Rows = slices.Clone(earlier.Rows)
	shell.Prepare(d.Prompt, "Comparing", func(ctx context.Context) (plan *mods.ModPlan, err error) {
		if plan = &earlier; reads {
			if plan, err = d.session.game.Mods().Read(ctx, d.path, parts...); err != nil {
				return nil, err
			}
			plan.KeepChoicesOf(&earlier)
		}
		return plan, d.session.game.Mods().Rename(ctx, plan, strings.TrimSpace(name))
	}, func(plan *mods.ModPlan, err error) {
		if err != nil {
			d.about.Objects = []fyne.CanvasObject{modal.Note(shell.Sentence(err.Error()), modal.Bad)}
			d.Refuse()
			return
		}
		d.fill(plan)
	})
}

// urgency orders the rows: clashes, refusals, other originals, warnings, then the rest.
func urgency(row *mods.ModRow) int {
	return slices.Index([]bool{isClash(row), row.Refused != "", row.OtherOriginal, row.Warnings != nil, true}, true)
}

func isClash(row *mods.ModRow) bool {
	return row.Refused == "" && (row.Clash != "" || row.OverOwnEdit)
}

func standingOf(row *mods.ModRow) modal.Cell {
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
	case row.Warnings != nil:
		return modal.Cell{Text: "see the note", Color: modal.Warning}
	case row.Encoded:
		return modal.Cell{Text: "converted", Color: modal.Dim}
	}
	return modal.Cell{Text: "replaced", Color: modal.Dim}
}

func (d *installDialog) fill(plan *mods.ModPlan) {
	d.plan, d.Title = plan, "Install "+plan.Name
	if plan.Version != "" {
		d.Title += " " + plan.Version
	}
	if plan.Author != "" {
		d.Subtitle = "by " + plan.Author
	}
	var clashes, refused int
	var ids []string
	d.rows, d.asides, d.about.Objects = nil, asidesOf(plan), nil
	for i := range plan.Rows {
		row := &plan.Rows[i]
		// The plan knows what is saved, and an unsaved edit will be by the time that it is installed.
		if d.session.game.View().Edits[row.ID] != nil && row.Follows == "" {
			row.OverOwnEdit = true
		}
		row.KeepPresent = row.KeepPresent && isClash(row)
		d.rows, ids = append(d.rows, row), append(ids, row.ID)
		if row.Refused != "" {
			refused++
		} else if isClash(row) {
			clashes++
		}
	}
	slices.SortStableFunc(d.rows, func(a, b *mods.ModRow) int { return urgency(a) - urgency(b) })

	d.about.Add(modal.Heading(d.session.game.Catalog().Count(ids) + " for " + d.session.game.Source.Title()))
	switch {
	case plan.Parts.NoneChosen():
		d.Refuse()
		d.about.Add(modal.Note("Tick the parts that you want.", modal.Warning))
	case refused == len(plan.Rows):
		d.Refuse()
		d.about.Add(modal.Note("Nothing of it can be installed here.", modal.Bad))
	case refused > 0:
		d.about.Add(modal.Note(fmt.Sprintf("%d cannot be installed, and will be left out.", refused), modal.Bad))
	}
	d.Confirm.SetText("Install")
	if count := len(plan.OtherChanges); count > 0 {
		d.Confirm.SetText("Install the textures only")
		d.about.Add(modal.Note("The mod has "+human.Count(count, "change")+" besides textures, which Texsmith never installs. It may not work without.", modal.Warning))
	}
	d.about.Objects = append(d.about.Objects, shell.Notes(modal.Warning, plan.Warnings)...)
	if d.namesake.Set(nil, false); plan.Namesake {
		d.namesake.Set([]modal.Option[bool]{option("Keep the installed mod", false), option("Remove the installed mod", true)}, plan.Replace)
	}
	if plan.Namesake && !plan.Replace {
		d.Refuse()
		d.about.Add(modal.Note("Another mod of this name is installed, and this is not evidently its new version. Give this one another name, or remove that one.", modal.Warning))
	} else if plan.Upgrade {
		d.about.Add(modal.Note("It takes the place of the installed mod of this name.", modal.Dim))
	}
	d.about.Objects = append(d.about.Objects, damageNotes(d.session.game)...)
	if plan.Description != "" {
		d.about.Add(modal.Paragraph(plan.Description, modal.Normal))
	}
	if d.all.Set(nil, false); clashes > 1 {
		d.all.Set([]modal.Option[bool]{option(fmt.Sprintf("This mod wins all %d", clashes), false), option(fmt.Sprintf("Keep what shows now in all %d", clashes), true)}, false)
	}
	d.table.SetRows(len(d.rows) + len(d.asides))
	if d.table.Select(0); d.table.Rows() == 0 {
		d.showNoPicture()
	}
	// An Enter that was typed before the clashes could be seen does not confirm them.
	if clashes > 0 || len(plan.OtherChanges) > 0 {
		d.Withdraw()
	}
}

func asidesOf(plan *mods.ModPlan) (asides []aside) {
	for _, change := range plan.OtherChanges {
		asides = append(asides, aside{change, "Only textures and palettes are installed.", modal.Cell{Text: "not a texture", Color: modal.Warning}})
	}
	for _, name := range plan.LeftOut {
		asides = append(asides, aside{name, "The game has no such file, so it is neither installed nor run.", modal.Cell{Text: "left out", Color: modal.Dim}})
	}
	return asides
}

func (d *installDialog) resolveClashes(rows []*mods.ModRow, keepPresent bool) {
	if d.Committing() {
		return
	}
	for _, row := range rows {
		row.KeepPresent = keepPresent && isClash(row)
	}
	d.table.Refresh()
	if at := d.table.Selected(); at < len(d.rows) {
		d.describe(d.rows[at])
	}
}

func (d *installDialog) showRow(index int) {
	if at := index - len(d.rows); at >= 0 {
		d.showNoPicture(modal.Paragraph(d.asides[at].text, modal.Normal), modal.Paragraph(d.asides[at].why, modal.Dim))
		return
	}
	row := *d.rows[index]
	d.describe(&row)
	v := versions{row.Texture, [2]loader{presentOf(d.session.game, row.Texture)}}
	if row.Refused == "" {
		v.load[1] = func(context.Context) (*surface.Surface, error) { return row.Surface() }
	}
	d.view.show(v, [2]string{"The game has no such texture", "Refused"})
}

func (d *installDialog) showNoPicture(detail ...fyne.CanvasObject) {
	d.detail.Objects = detail
	d.one.Set(nil, false)
	d.view.show(versions{}, [2]string{"No picture", "No picture"})
	d.Refresh()
}

func (d *installDialog) describe(row *mods.ModRow) {
	d.detail.Objects = headingOf(d.session.game, row.ID)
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
	d.detail.Objects = append(d.detail.Objects, shell.Notes(modal.Warning, row.Warnings)...)
	if row.Encoded {
		d.detail.Add(modal.Note(strings.Join(append([]string{"The mod's picture is converted to suit this texture."}, row.Decisions...), " "), modal.Info))
	}
	d.one.Set(options, row.KeepPresent)
	d.Refresh()
}
