package flow

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/internal/filename"
	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
)

var modFilters = []pick.Filter{{Name: "Texsmith mods", Extensions: []string{model.ModExtension}}}

// CreateMod asks for a name, an author, a description and a file, and writes the mod.
func (f *Flow) CreateMod() { f.act(func(w *model.Workspace) { f.showCreateMod(w) }) }

// createDialog asks what an author has to say of a mod. It stays until the mod is written, so a failure costs no typing.
type createDialog struct {
	*prompt
	workspace                 *model.Workspace
	name, author, description *modal.Entry
	only                      *modal.Entry
}

func (f *Flow) showCreateMod(w *model.Workspace) *createDialog {
	const labelWidth = 84
	d := &createDialog{
		workspace: w, name: f.dialogs.Entry("The file's name, unless you give one"), author: f.dialogs.Entry(""), description: f.dialogs.Entry(""),
		only: f.dialogs.Entry("Every edit, unless you type a filter"),
	}
	d.prompt = f.newPrompt("Create a mod", "Save as…", func() {
		name := filename.Segment(cmp.Or(strings.Trim(d.name.Text, " ."), "my mod")) + model.ModExtension
		f.pickToSave(pick.Request{Title: "Save the mod", Filters: modFilters, Name: name}, model.ModExtension, d.write)
	})
	d.description.MultiLine, d.description.Wrapping = true, fyne.TextWrapWord
	contents := modal.Column(0)
	d.Body = modal.Column(6,
		modal.Labelled(labelWidth, "Name", d.name), modal.Labelled(labelWidth, "Author", d.author),
		modal.Labelled(labelWidth, "Description", d.description), modal.Labelled(labelWidth, "Only", d.only), modal.Column(0), contents)
	d.Subtitle, d.Focus, d.Width = w.Title(), d.name, 560
	d.only.OnChanged = func(string) { d.list(contents) }
	d.show()
	d.list(contents)
	return d
}

// list says what the mod will hold.
func (d *createDialog) list(contents *fyne.Container) {
	w, query := d.workspace, d.only.Text
	prepare(d.prompt, "Listing", func(ctx context.Context) ([]*model.Texture, error) {
		if err := scanned(ctx, w); err != nil {
			return nil, err
		}
		return w.ModContents(query)
	}, func(edited []*model.Texture, err error) {
		if err != nil && query == "" {
			d.fail("Cannot create a mod", err)
			return
		}
		if contents.RemoveAll(); err != nil {
			contents.Add(modal.Paragraph(plain.Text(err.Error()), modal.Dim))
			d.setState(refused)
			return
		}
		ids := make([]string, len(edited))
		for i, t := range edited {
			ids[i] = t.ID
		}
		contents.Add(modal.Paragraph(fmt.Sprintf("It will hold %s, saved or not: %s. No file of the game goes into it.",
			plain.Count(len(ids), "edited texture"), someOf(ids)), modal.Dim))
	})
}

func (d *createDialog) write(file string) {
	f := d.flow
	info := model.ModInfo{Name: strings.TrimSpace(d.name.Text), Author: strings.TrimSpace(d.author.Text), Description: strings.TrimSpace(d.description.Text)}
	query := d.only.Text
	p := f.newPrompt("Creating the mod", "", nil)
	p.Buttons = []*modal.Button{p.cancel}
	p.show()
	commit(p, "Packing", func(ctx context.Context) ([]string, error) { return d.workspace.CreateMod(ctx, file, query, info) }, func(ids []string, err error) {
		if f.ShowError("Cannot create the mod", err); err != nil {
			return
		}
		d.Close()
		f.tell(&modal.Dialog{
			Title: "Mod created", Icon: modal.Icon(modal.Good), Passive: true, Width: 540,
			Body: modal.Paragraph(file+" holds "+plain.Count(len(ids), "texture")+". Others install it by dropping it on Texsmith's window.", modal.Normal),
		})
	})
}
