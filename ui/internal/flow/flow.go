// Package flow holds the window's dialogs, and every job that changes or writes something.
//
// A Flow has one method for each thing that a user can ask for, and each dialog owns its state. Every method
// is called on the UI thread and returns at once, and every hook runs on it. An action that needs a workspace
// does nothing without one. Each passes through Do, so callers need not ask whether it is a good moment.
package flow

import (
	"context"

	"fyne.io/fyne/v2"

	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/scratch"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/work"
)

// Config is what a Flow works with. All of it is needed but EditDir.
type Config struct {
	Window    fyne.Window
	Runner    *work.Runner
	Picker    pick.Picker
	Clipboard clip.Board
	// EditDir is where EditInProgram makes a folder for each picture: the system's temporary one unless given.
	EditDir string
	// Editor is the program that the user has chosen, or "" for the system's. OnEditor hears of a new choice.
	Editor   *string
	OnEditor func()
	// Launch opens a file in such a program. It is called in the background.
	Launch func(program, file string) error

	// OnChanged hears that the staged edits or the game's files have changed.
	OnChanged func()
	// OnSelect asks the window to show a texture, such as the one that Undo has changed.
	OnSelect func(id string)
	// OnFound asks it to show the result of a search by picture.
	OnFound func(*browse.Likeness)
	// OnOpen asks it to open another path, at a texture unless that is empty.
	OnOpen func(path, texture string)
	// OnKept hears of the folder that a sample has been copied to.
	OnKept func(dir string)
	// Browsing returns where the user is in the window.
	Browsing func() Browsing
	// OnState hears when DialogUp or Watching may have changed.
	OnState func()
}

// Browsing is the window's filter, and what is selected there: some textures, or all those of a branch.
type Browsing struct {
	Filter   string
	Selected []*catalog.Texture
}

// Flow starts the dialogs and jobs of one window.
type Flow struct {
	*shell.Shell
	config  Config
	session *session // nil with nothing open
	watches *watches
	// exportType is the extension of the last single export.
	exportType string
	leaving    *shell.Prompt // the question about unsaved edits
}

// session is what a dialog about the open game is given.
type session struct {
	*shell.Shell
	game *model.Workspace
	// sample is nil unless the game is a scratch copy of one.
	sample   *scratch.Copy
	browsing func() Browsing
	// changed, selectTexture, found, open and kept tell the window.
	changed       func()
	showNotices   func()
	selectTexture func(id string)
	found         func(*browse.Likeness)
	open          func(path, texture string)
	kept          func(dir string)
	stopSearch    func()
	// offeredReapply is what the game had lost when the user was last asked about it.
	offeredReapply string
}

// New returns a flow with no workspace.
func New(config Config) *Flow {
	f := &Flow{config: config, Shell: shell.New(config.Window.Canvas(), config.Runner, config.Picker, config.OnState)}
	f.watches = &watches{shell: f.Shell, onChanged: config.OnState}
	f.Scanning = func() bool { return f.session != nil && !f.session.game.Catalog().Complete }
	return f
}

// SetWorkspace gives the open game, or nil, with the sample that it is, or nil. It stops watching files for the last one.
// Where there was one, call it from Leave. The caller closes workspaces.
func (f *Flow) SetWorkspace(w *model.Workspace, sample *scratch.Copy) {
	f.StopWatching()
	if f.session != nil {
		f.session.stopSearch()
	}
	f.session = nil
	if w != nil {
		f.session = &session{Shell: f.Shell, game: w, selectTexture: f.config.OnSelect, open: f.config.OnOpen, changed: func() {
			f.config.OnChanged()
			f.ShowNotices(w)
		}}
		f.session.showNotices = func() { f.ShowNotices(w) }
		f.session.sample, f.session.kept, f.session.browsing = sample, f.config.OnKept, f.config.Browsing
		f.session.found, f.session.stopSearch = f.config.OnFound, func() {}
	}
}

// Scanned offers, after a scan, to apply again the mods and edits that a game update has overwritten.
func (f *Flow) Scanned() {
	f.WhenIdle(func() {
		if f.session != nil {
			offerReapply(f.session)
		}
	})
}

// ShowNotices shows what a workspace has to tell, open or not.
func (f *Flow) ShowNotices(w *model.Workspace) { f.Note(modal.Info, w.TakeNotices()...) }

// act is Do for an action on the game that is open when its turn comes.
func (f *Flow) act(action func(*session)) {
	f.Do(func() {
		if f.session != nil {
			action(f.session)
		}
	})
}

// none is the result of a task that has none.
type none struct{}

// scanned makes a task wait for the first scan, or make it where that was cancelled.
func scanned[T any](w *model.Workspace, task func(context.Context) (T, error)) func(context.Context) (T, error) {
	return func(ctx context.Context) (result T, err error) {
		if !w.Catalog().Complete {
			if err := w.Scan(ctx); err != nil {
				return result, err
			}
		}
		return task(ctx)
	}
}
