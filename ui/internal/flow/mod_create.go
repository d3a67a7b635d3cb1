package flow

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/internal/collect"
	"texsmith/internal/filename"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

var modFilters = []pick.Filter{{Name: "Texsmith mods", Extensions: []string{texmod.Extension}}}

// CreateMod asks for a name, an author, a description and a file, and writes the mod.
func (f *Flow) CreateMod() { f.act(func(s *session) { showCreateMod(s) }) }

// createDialog asks what an author has to say of a mod. It stays until the mod is written, so a failure costs no typing.
type createDialog struct {
	*shell.Prompt
	session                   *session
	name, author, description *modal.Entry
	version, only             *modal.Entry
	whose                     *modal.Choice[bool]
	withMods                  bool
	packing                   *mods.Packing // what the list shows
}

func showCreateMod(s *session) *createDialog {
	const labelWidth = 84
	d := &createDialog{
		session: s, name: s.Dialogs.Entry("The file's name, unless you give one"), author: s.Dialogs.Entry(""), description: s.Dialogs.Entry(""),
		only: s.Dialogs.Entry("Every edit, unless you type a filter"), version: s.Dialogs.Entry(""),
	}
	d.Prompt = s.NewPrompt("Create a mod", "Save as…", func(*shell.Prompt) {
		name := filename.Segment(cmp.Or(strings.Trim(d.name.Text, " ."), "my mod")) + texmod.Extension
		s.PickToSave(pick.Request{Title: "Save the mod", Filters: modFilters, Name: name}, texmod.Extension, d.write)
	})
	d.description.MultiLine, d.description.Wrapping = true, fyne.TextWrapWord
	contents := style.Column(0)
	d.whose = modal.NewChoiceAmong(s.Dialogs, labelWidth, "Whose", func(withMods bool) {
		d.withMods = withMods
		d.list(contents)
	})
	offerWhose(s, d.whose)
	d.Body = style.Column(6,
		modal.Labelled(labelWidth, "Name", d.name), modal.Labelled(labelWidth, "Version", d.version), modal.Labelled(labelWidth, "Author", d.author),
		modal.Labelled(labelWidth, "Description", d.description), modal.Labelled(labelWidth, "Only", d.only),
		d.whose.Row, style.Column(0), contents)
	d.Subtitle, d.Focus, d.Width = s.game.Source.Title(), d.name, 560
	d.only.OnChanged = func(string) { d.list(contents) }
	d.Show()
	d.list(contents)
	return d
}

// offerWhose lets the user add the installed mods' pictures, if there are any.
func offerWhose(s *session, withMods *modal.Choice[bool]) {
	if len(mods.Installed(s.game.Catalog())) > 0 {
		withMods.Set([]modal.Option[bool]{option("Only my own edits", false), option("The installed mods' pictures too", true)}, false)
	}
}

// list says what the mod will hold.
func (d *createDialog) list(contents *fyne.Container) {
	w, query, withMods := d.session.game, d.only.Text, d.withMods
	shell.Prepare(d.Prompt, "Listing", scanned(w, func(ctx context.Context) (*mods.Packing, error) {
		return w.Mods().Choose(ctx, query, withMods)
	}), func(packing *mods.Packing, err error) {
		d.packing = packing
		if err != nil && query == "" && len(mods.Installed(w.Catalog())) == 0 {
			d.Fail("Cannot create a mod", err)
			return
		}
		contents.RemoveAll()
		if err != nil {
			contents.Add(modal.Paragraph(human.Text(err.Error()), modal.Dim))
			d.Refuse()
			return
		}
		ids := collect.Map(packing.Textures, func(t *catalog.Texture) string { return t.ID })
		contents.Add(modal.Paragraph(fmt.Sprintf("It will hold %s, saved or not: %s. No file of the game goes into it.",
			human.Count(len(ids), "edited texture"), shell.SomeOf(ids)), modal.Dim))
		contents.Objects = append(contents.Objects, shell.Notes(modal.Warning, packing.Warnings())...)
	})
}

func (d *createDialog) write(file string) {
	s := d.session
	info := mods.ModInfo{Name: strings.TrimSpace(d.name.Text), Author: strings.TrimSpace(d.author.Text), Description: strings.TrimSpace(d.description.Text)}
	info.Version = strings.TrimSpace(d.version.Text)
	packing := d.packing
	writeFor(s, d.Prompt, "Creating the mod", "Cannot create the mod", func(ctx context.Context) ([]string, error) { return s.game.Mods().Pack(ctx, file, packing, info) }, func(ids []string) {
		s.Note(modal.Good, file+" holds "+s.game.Catalog().Count(ids)+". Others install it by dropping it on Texsmith's window.")
	})
}

// writeFor writes a file in front of the form that asked for it, and closes that only if all went well.
func writeFor[T any](s *session, form *shell.Prompt, title, failure string, write func(context.Context) (T, error), done func(T)) {
	p := s.NewPrompt(title, "", nil)
	p.Buttons = []*modal.Button{p.Cancel}
	p.Show()
	shell.Commit(p, "Writing", write, func(result T, err error) {
		if !s.ShowError(failure, err) {
			form.Close()
			done(result)
		}
		s.showNotices()
	})
}
