package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/internal/filename"
	"texsmith/internal/human"
	"texsmith/model/mods"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ExportMod writes the changed files as a zip or a folder, for players who copy them over their game.
func (f *Flow) ExportMod() {
	f.act(func(s *session) {
		s.savedFirst("The files are exported as they are on disk", func() { showExportMod(s) })
	})
}

// exportModDialog says what such a mod would hold, and asks for its form.
type exportModDialog struct {
	*shell.Prompt
	session            *session
	name               *modal.Entry
	layout             *modal.Choice[string]
	form               *modal.Choice[bool]
	whose              *modal.Choice[bool]
	layoutName         string
	asFolder, withMods bool
	contents           *fyne.Container
	mod                *mods.FileMod
}

func showExportMod(s *session) *exportModDialog {
	d := &exportModDialog{session: s, name: s.Dialogs.Entry("my mod"), contents: style.Column(8)}
	d.Prompt = s.NewPrompt("Export the changed files", "Export…", func(*shell.Prompt) { d.choosePlace() })
	d.layout = modal.NewChoice(s.Dialogs, "For", func(layout string) {
		d.layoutName = layout
		d.list()
	})
	d.whose = modal.NewChoice(s.Dialogs, "Whose", func(withMods bool) {
		d.withMods = withMods
		d.list()
	})
	offerWhose(s, d.whose)
	d.form = modal.NewChoice(s.Dialogs, "As", func(asFolder bool) { d.asFolder = asFolder })
	var layouts []modal.Option[string]
	for _, layout := range s.game.Mods().Layouts() {
		layouts = append(layouts, option(layout.Title, layout.Name))
	}
	d.layout.Set(layouts, layouts[0].Value)
	d.form.Set([]modal.Option[bool]{option("A zip", false), option("A folder", true)}, false)
	d.Body = style.Column(6, modal.Labelled(modal.LabelWidth, "Name", d.name),
		d.layout.Row, d.form.Row, d.whose.Row, style.Column(0), d.contents)
	d.Subtitle, d.Focus, d.Width = "For players who have no Texsmith", d.name, 640
	d.Show()
	d.layoutName = layouts[0].Value
	d.list()
	return d
}

func (d *exportModDialog) list() {
	w, layout, withMods := d.session.game, d.layoutName, d.withMods
	shell.Prepare(d.Prompt, "Listing", scanned(w, func(ctx context.Context) (*mods.FileMod, error) {
		return w.Mods().ChooseFiles(ctx, layout, withMods)
	}), func(mod *mods.FileMod, err error) {
		if errors.Is(err, mods.ErrNoneOwn) && len(mods.Installed(w.Catalog())) > 0 {
			d.contents.Objects = []fyne.CanvasObject{modal.Paragraph(shell.Sentence(err.Error()), modal.Dim)}
			d.Refuse()
			return
		}
		if err != nil {
			d.Fail("Cannot export a mod", err)
			return
		}
		files := d.session.Dialogs.Table([]modal.Field{{Title: "File", Share: 1}, {Title: "Size", Width: 80, Trailing: true}}, func(row int) []modal.Cell {
			return []modal.Cell{{Text: mod.Files[row].Name}, {Text: human.Bytes(mod.Files[row].Size), Color: modal.Dim}}
		})
		files.SetRows(len(mod.Files))
		size := fmt.Sprintf("Unpacked it takes %s, and changes %s. ", human.Bytes(mod.Bytes), w.Catalog().Count(mod.Textures))
		d.mod, d.contents.Objects = mod, append([]fyne.CanvasObject{files.Fitted(5), modal.Paragraph(size+mod.Note, modal.Dim)}, shell.Notes(modal.Warning, mod.Warnings)...)
	})
}

func (d *exportModDialog) choosePlace() {
	s, name := d.session, filename.Segment(cmp.Or(strings.Trim(d.name.Text, " ."), d.name.PlaceHolder))
	if d.asFolder {
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Choose where to make the mod's folder"}, func(dir string) { d.write(filepath.Join(dir, name)) })
		return
	}
	zips := []pick.Filter{{Name: "Zips", Extensions: []string{d.mod.Extension}}}
	s.PickToSave(pick.Request{Title: "Save the mod", Filters: zips, Name: d.mod.ZipName(name)}, d.mod.Extension, d.checkName)
}

// checkName asks before it writes an override zip under a name that would lose to one of the game's.
func (d *exportModDialog) checkName(path string) {
	doubt := d.mod.DoubtName(path)
	if doubt == nil {
		d.write(path)
		return
	}
	text := doubt.Text + " " + filepath.Base(doubt.Better) + " loads last."
	p := d.session.Ask("The mod would not show under this name", text, "Use that name", func(p *shell.Prompt) {
		p.Close()
		d.write(doubt.Better)
	})
	p.Offer("Keep my name", func() {
		p.Close()
		d.write(path)
	})
	p.Icon, p.Width = modal.Icon(modal.Warning), 540
	p.Show()
}

func (d *exportModDialog) write(path string) {
	s, mod := d.session, d.mod
	writeFor(s, d.Prompt, "Exporting the mod", "Cannot export the mod", func(ctx context.Context) (int64, error) { return s.game.Mods().Export(ctx, path, mod) }, func(size int64) {
		s.Note(modal.Good, path+" takes "+human.Bytes(size)+". For its players: "+mod.Advice)
	})
}
