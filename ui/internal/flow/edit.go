package flow

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/output"
	"texsmith/model/output/exports"
	"texsmith/model/store"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// outsideEdit is a part of a texture that is open in another program.
type outsideEdit struct {
	texture *catalog.Texture
	part    part
	palette int
	file    string
	// pixels is the hash of the texture when it last agreed with the file.
	pixels uint64
}

// hash covers a sprite sheet's colours too, since its file has them.
func (e *outsideEdit) hash(s *surface.Surface) uint64 {
	if e.palette < len(s.Palettes) {
		return xxhash.Sum64(fmt.Append(nil, xxhash.Sum64(s.Data), s.Palettes[e.palette]))
	}
	return exports.HashOf(s)
}

// EditInProgram opens a texture, or its selected face or slice, in the user's editor, and stages it each time it is saved there.
func (f *Flow) EditInProgram(t *catalog.Texture, selection inspect.Selection) {
	f.edit(t, func(s *session) {
		edit := outsideEdit{texture: t, palette: selection.Look.Palette}
		if p, selected := selectedPart(t.Desc, selection, ""); selected {
			edit.part = p
		}
		at := slices.IndexFunc(f.watches.list, func(other *watch) bool {
			return other.edit != nil && other.edit.texture.ID == t.ID && other.edit.part == edit.part && other.edit.palette == edit.palette
		})
		var known *outsideEdit
		if at >= 0 {
			known = f.watches.list[at].edit
			edit = *known
		}
		shell.Change(s.Shell, "Exporting", scanned(s.game, func(ctx context.Context) (*folder.Watcher, error) {
			if err := edit.export(ctx, s.game, cmp.Or(f.config.EditDir, os.TempDir())); err != nil || known != nil {
				return nil, err
			}
			return folder.Watch(ctx, filepath.Dir(edit.file))
		}), func(watcher *folder.Watcher, err error) {
			switch {
			case err != nil:
				f.ShowError("Cannot edit "+t.Name, err)
				return
			case known != nil:
				*known = edit
			default:
				f.watches.start(&watch{session: s, name: filepath.Base(edit.file), dir: filepath.Dir(edit.file), edit: &edit}, watcher, (*watch).stageEdit)
			}
			f.launch(edit.file)
			s.showNotices()
		})
	})
}

// export writes the file, unless it has the texture's picture already: what was painted there has lost nothing to encoding.
func (e *outsideEdit) export(ctx context.Context, w *model.Workspace, editDir string) error {
	details, err := w.Catalog().Inspect(ctx, e.texture)
	if err != nil {
		return err
	}
	e.texture = details.Texture
	if err := details.Limits.Check(details.Limits.Present); err != nil {
		return fmt.Errorf("%s: %w", e.texture.ID, err)
	}
	s, err := w.View().Load(ctx, e.texture)
	if err != nil {
		return err
	}
	pixels := e.hash(s)
	if _, err := os.Stat(e.file); err == nil && pixels == e.pixels {
		return nil
	}
	which := e.part.with(pixel.AllChannels)
	selection := picture.Selection{Layer: which.Layer, Face: which.Face, Slice: which.Slice, Look: pixel.Look{Palette: e.palette}}
	if e.file == "" {
		name := exportName(w, e.texture, selection)
		dir, err := newEditFolder(editDir, name, time.Now())
		if err != nil {
			return err
		}
		e.file = filepath.Join(dir, name+".png")
	}
	e.pixels = pixels
	return w.Exporter.Texture(ctx, e.texture, e.file, selection)
}

// editFolderName matches the names that newEditFolder gives.
var editFolderName = regexp.MustCompile(`^\d{4}-\d\d-\d\d .+-\d+$`)

// newEditFolder makes a folder for one picture. It first removes those of a month ago in which the user has saved nothing.
func newEditFolder(editDir, name string, now time.Time) (string, error) {
	if err := os.MkdirAll(editDir, 0o700); err != nil {
		return "", err
	}
	earlier, _ := os.ReadDir(editDir) // tidying can wait
	for _, entry := range earlier {
		if editFolderName.MatchString(entry.Name()) {
			output.RemoveUnpainted(filepath.Join(editDir, entry.Name()), now.AddDate(0, 0, -30))
		}
	}
	return os.MkdirTemp(editDir, now.Format(time.DateOnly)+" "+name+"-")
}

func (f *Flow) launch(file string) {
	program, launch := *f.config.Editor, f.config.Launch
	shell.Run(f.Shell, "Starting the editor", func(context.Context) (none, error) { return none{}, launch(program, file) }, func(_ none, err error) {
		if err != nil {
			f.ShowProblem("Cannot start the editor", fmt.Sprintf("%s: %v", file, err),
				"Choose another editor, or open that file yourself: it is staged each time you save it.")
		}
	})
}

// stageEdit takes the edited picture, also where the editor has saved it as another kind of file.
func (w *watch) stageEdit(paths []string) {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	edit := *w.edit
	at := slices.IndexFunc(paths, func(path string) bool { return stem(path) == stem(edit.file) })
	if at < 0 {
		return
	}
	request := importer.Request{Part: edit.part.with(pixel.AllChannels), Palette: edit.palette}
	request.Size, request.Reread = importer.LargerSize, importer.FromFile(paths[at])
	shell.Change(w.Shell, "Importing", func(ctx context.Context) (*importer.Import, error) {
		sources, err := importer.ReadSourcesFor(ctx, w.game.View(), edit.texture, request, paths[at])
		if err != nil {
			return nil, err
		}
		request.Sources = sources
		imported, err := importer.Prepare(ctx, w.game.View(), edit.texture, request)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", paths[at], err)
		}
		edit.pixels = edit.hash(imported.After)
		return imported, w.game.Stage(ctx, imported)
	}, func(imported *importer.Import, err error) {
		if store.Locked(err) {
			w.watcher.Retry(paths[at])
			w.Say("Waiting for " + err.Error())
			return
		}
		if err == nil && imported.PaletteOffer != nil {
			takePalette(w.session, imported.Texture, w.name, imported.PaletteOffer)
		}
		if w.ShowError("Cannot stage "+w.name, err) || !imported.Changed {
			return
		}
		w.edit.pixels = edit.pixels
		w.changed() // the user is in another program, so the view and the filter stay
		if w.Say("Staged " + w.name); imported.After.Pixels() > imported.Before.Pixels() {
			w.Say("Staged " + w.name + ", grown to " + imported.After.Dimensions() + "; Adjust can undo that")
		}
		w.carryOver([]model.Repeat{{Hiders: w.game.Catalog().Hiders(imported.Texture), Request: request}})
		_, others := importer.SplitDecisions(withoutHidden(imported.Notes))
		warnings := collect.Map(others, func(note importer.Note) string { return w.name + ": " + note.Text })
		if imported.Resampled {
			warnings = append(warnings, w.name+": "+resampledText(imported, edit.part))
		}
		w.warnOnce(warnings)
	})
}

// ChooseEditor lets the user choose between the system's editor and a program of their own.
func (f *Flow) ChooseEditor() {
	f.Do(func() {
		program := f.Dialogs.Entry("The system's program for PNG files")
		program.SetText(*f.config.Editor)
		p := f.NewPrompt("Choose your program for pictures", "Use this", func(p *shell.Prompt) {
			*f.config.Editor = strings.Trim(program.Text, `" `)
			f.config.OnEditor()
			p.Close()
		})
		p.Offer("Browse…", func() { f.Pick(pick.Request{Title: "Choose a program"}, program.SetText) })
		p.Body = style.Column(10, program,
			modal.Paragraph("Give a program's path, or its name, such as gimp. It is started with the picture as its only argument. Leave this empty for the system's choice.", modal.Dim))
		p.Focus, p.Width = program, 540
		p.Show()
	})
}
