package ui

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith"
	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/notices"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/manual"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// meaning pairs what is pressed or typed with what it does.
type meaning struct{ input, effect string }

func (c *command) keyName() string {
	name := map[fyne.KeyName]string{fyne.KeyEscape: "Esc", fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down"}[c.key]
	if name == "" {
		name = string(c.key)
	}
	if c.modifier&fyne.KeyModifierShift != 0 {
		name = "Shift+" + name
	}
	switch {
	case c.modifier&ctrl == 0:
		return name
	case runtime.GOOS == "darwin":
		return "Cmd+" + name
	}
	return "Ctrl+" + name
}

// menuKeys lists the shortcuts of some menus. It is made from them, so that it cannot fall behind.
func (cs *commands) menuKeys(titles ...string) (list []meaning) {
	for _, menu := range cs.menu.Items {
		for _, entry := range cs.entries {
			if entry.key != "" && entry.modifier != 0 && slices.Contains(titles, menu.Label) && holds(menu, entry.item) {
				list = append(list, meaning{entry.keyName(), strings.TrimSuffix(entry.label, "…")})
			}
		}
	}
	return list
}

func holds(menu *fyne.Menu, wanted *fyne.MenuItem) bool {
	return menu != nil && slices.ContainsFunc(menu.Items, func(item *fyne.MenuItem) bool { return item == wanted || holds(item.ChildMenu, wanted) })
}

// viewerKeys lists the viewer's keys: those for any texture, and those for one kind.
func viewerKeys(actions []inspect.Action) (usual, special []meaning) {
	for _, action := range actions {
		list, name := &usual, (&command{key: action.Key}).keyName()
		if slices.Contains([]string{"Lit", "Cube", "Volume", "Animation", "Palettes", "Levels"}, action.Group) {
			list = &special
		}
		if i := slices.IndexFunc(*list, func(m meaning) bool { return m.input == name }); i >= 0 {
			(*list)[i].effect += ", " + action.Label[strings.LastIndex(action.Label, " ")+1:]
		} else if name != "" {
			*list = append(*list, meaning{name, action.Label})
		}
	}
	return usual, special
}

var movingKeys = []meaning{
	{"Arrows", "Move, or the folder's next file"}, {"Enter", "Into the thumbnails; confirm"}, {"Esc", "Back; cancel"}, {"Ctrl, Shift", "Select several"},
	{"Right click", "What can be done with it"},
	{"Wheel", "Zoom about the cursor"}, {"Drag", "Pan or turn; with Shift, the light"}, {"Double click", "Open a layer, face, slice or mip"},
	{"Drop", "Replace, import or open"},
}

func meanings(title string, inputWidth float32, list []meaning) fyne.CanvasObject {
	rows := style.VBox(2, style.Inset(0, 3, heading(title)))
	for _, m := range list {
		input := style.NewCaption(m.input)
		input.Color, input.MinWidth = theme.ColorNamePrimary, inputWidth
		rows.Add(container.NewBorder(nil, nil, input, nil, modal.NewSmallLine(m.effect, theme.ColorNameForeground)))
	}
	return rows
}

func (cs *commands) showKeys() {
	general := append(cs.menuKeys("File", "Edit", "Mod"),
		meaning{quitKey.keyName(), quitKey.label}, meaning{"F5", cs.common.reload.label}, meaning{"F1", "These keys"})
	usual, special := viewerKeys(cs.actions)
	anywhere := meanings("Anywhere", 84, general)
	moving := meanings("Getting around", 96, append(cs.menuKeys("Browse"), movingKeys...))
	working := meanings("Working on a texture", 96, cs.menuKeys("Texture"))
	looking := style.Columns(0, meanings("Looking at a texture", 44, append(usual, cs.menuKeys("View")...)), meanings("In other views", 20, special))
	cs.flow.Show("Keys", 1000, style.Beside(226, anywhere, style.Beside(284, style.VBox(8, moving, working), looking)))
}

var filterWords = []meaning{
	{"brick park", "Each word is in the name or the file's path"},
	{"Denam", "A name that players know, or a level's place"},
	{"bg*_c0", "A * stands for anything"},
	{"brick|stone", "Either of them"},
	{"-night", "Leaves out what the word would find"},
	{"format:bc1", "One format; dxt1, argb, bc7 and p8 are others"},
	{"kind:cube", "2d, cube, volume or array"},
	{"size:256", "The longer side, also with <, <=, > or >="},
	{"size:512x256", "Exactly this size"},
	{"has:alpha", "With a pixel that is not opaque"},
	{"role:normal", "What it is for: color, normal, data or lookup"},
	{"material:ID", "Used by a material, such as environments/43"},
	{"is:edited", "Edited, whether saved or not"},
	{"is:recoloured", "A sprite sheet with an edited palette"},
	{"is:readonly", "Cannot be changed"},
	{"is:favorite", "Marked with a star"},
	{"mod:NAME", "Changed by an installed mod"},
	{"in:CATEGORY", "In a category"},
}

func (f *frame) showFilterHelp() {
	body := style.Column(10, meanings("A texture must match them all", 110, filterWords))
	if f.browser.HasView(browse.ByCategory) {
		body.Add(modal.Paragraph("The categories are "+strings.Join(f.browser.Catalog().Categories(), ", ")+".", modal.Dim))
	}
	body.Add(modal.Paragraph("A format, kind, size or “edited” also works without its prefix. To find a texture by its look, paste or drop a screenshot on the box.", modal.Dim))
	f.flow.Show("Filter words", 540, body)
}

func (f *frame) showAbout() {
	app := texsmith.App()
	titles := collect.Map(f.games, game.Game.Title)
	logo := &canvas.Image{Resource: appIcon, FillMode: canvas.ImageFillContain}
	logo.SetMinSize(fyne.NewSquareSize(72))
	body := style.Beside(88, style.VBox(0, style.HBox(0, logo)), style.Column(8,
		modal.Heading(app.Name+" "+app.Version),
		modal.Paragraph("Views and replaces the textures of "+shell.SomeOf(titles)+".", modal.Normal),
		modal.Paragraph("A game's own formats are checked against their published descriptions and made-up samples. No replacement in those has yet been tried in the game, "+
			"so a report from File > Verify on a real one is welcome.", modal.Dim),
	))
	licences := f.flow.Dialogs.Button("Licences…", func() { showNotices(f.flow.Shell, notices.All()) })
	f.flow.Do(func() {
		f.flow.Tell(&modal.Dialog{Title: "About " + app.Name, Width: 500, Body: body, Buttons: []*modal.Button{licences}, Passive: true})
	})
}

func showNotices(s *shell.Shell, all []notices.Notice) {
	dialog := &modal.Dialog{Title: "Licences", Passive: true}
	if len(all) == 0 {
		dialog.Body = modal.Paragraph("This copy was built from source without the notices of its modules and fonts. “make build” gathers them, and both packages have them.", modal.Normal)
		s.Tell(dialog)
		return
	}
	terms := &widget.Label{Wrapping: fyne.TextWrapWord}
	page := container.NewVScroll(terms)
	names := s.Dialogs.Table([]modal.Field{{Title: "Module or font", Share: 1}}, func(row int) []modal.Cell { return []modal.Cell{{Text: all[row].Name}} })
	names.OnSelected = func(row int) {
		terms.SetText(all[row].Text)
		page.ScrollToTop()
	}
	names.SetRows(len(all))
	both := container.NewHSplit(names.View, page)
	both.Offset = 0.36
	dialog.Body = style.ColumnAround(8, both, modal.Paragraph(notices.Preface(), modal.Dim), both)
	dialog.Width, dialog.Height, dialog.OnKey = 980, 600, names.TypedKey
	s.Tell(dialog)
	names.Select(0) // once it has a size, or it would scroll past that row
}

// writeManual is called for each showing, since a cleaner or another version may have changed the pages.
func writeManual(parent string) (start string, err error) {
	dir := filepath.Join(parent, "manual")
	if parent == "" {
		if dir, err = os.MkdirTemp("", "texsmith-manual-"); err != nil {
			return "", err
		}
	}
	return manual.Write(texsmith.Manual(), dir)
}

func (f *frame) showManual() {
	var start string
	shell.Run(f.flow.Shell, "Opening the manual", func(context.Context) (_ struct{}, err error) {
		if start, err = writeManual(cmp.Or(f.sharedDir, f.cacheDir)); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, f.showPage(start)
	}, func(_ struct{}, err error) {
		switch {
		case err == nil:
			f.flow.Say("Sent the manual to your web browser")
		case start == "":
			f.flow.ShowError("Cannot write the manual", err)
		default:
			f.flow.ShowProblem("Cannot start a web browser", err.Error(), "Open this file in one yourself: "+start)
		}
	})
}
