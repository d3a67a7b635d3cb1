// Package flow holds the window's dialogs, and every job that changes or writes something.
//
// A Flow has one method for each thing that a user can ask for. Every method is called on the
// UI thread and returns at once, and every hook runs on it. An action that needs a workspace
// does nothing without one. Each passes through Do, so callers need not ask whether it is a good moment.
package flow

import (
	"cmp"
	"os"

	"fyne.io/fyne/v2"

	"texsmith/model"
	"texsmith/ui/internal/launch"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

// Config is what a Flow works with. Only Window and Runner are needed.
type Config struct {
	Window fyne.Window
	Runner *work.Runner
	// Picker is pick.Native unless given.
	Picker pick.Picker
	// EditDir is where EditInProgram makes a folder for each picture: the system's temporary one unless given.
	EditDir string
	// Launch opens a file in a program or, for "", in the system's. It is called in the
	// background, and starts the real program unless given.
	Launch func(program, file string) error

	// OnChanged hears that the staged edits or the game's files have changed, and which textures
	// look different for it. With nil ids any may, as after a mod.
	OnChanged func(ids []string)
	// OnSelect asks the window to show a texture, such as the one that Undo has changed.
	OnSelect func(id string)
	// OnState hears when DialogUp or Watching may have changed.
	OnState func()
	// Editor returns the program that the user has chosen, or "" for the system's. SetEditor stores it.
	Editor    func() string
	SetEditor func(program string)
}

// Flow runs the dialogs and jobs of one window.
type Flow struct {
	config    Config
	dialogs   *modal.Stack
	workspace *model.Workspace
	status    *statusBar

	turns          turns
	leaving        *modal.Dialog // the question about unsaved edits
	watches        []*watch
	offeredReapply bool
	moreDrafts     []model.Draft // to offer after the one that is being recovered
	// folders holds the folder last chosen under each picker's title.
	folders map[string]string
}

// New returns a flow with no workspace.
func New(config Config) *Flow {
	if config.Picker == nil {
		config.Picker = pick.Native
	}
	if config.Launch == nil {
		config.Launch = launch.Open
	}
	config.EditDir = cmp.Or(config.EditDir, os.TempDir())
	if config.Editor == nil || config.SetEditor == nil {
		var editor string
		config.Editor, config.SetEditor = func() string { return editor }, func(program string) { editor = program }
	}
	f := &Flow{config: config, dialogs: modal.NewStack(config.Window.Canvas()), folders: map[string]string{}}
	f.status = newStatusBar(config.Runner, f.StopWatching)
	f.dialogs.Route = f.TypedKey
	f.dialogs.OnChanged = func() {
		f.stateChanged()
		f.config.Runner.Post(f.advance)
	}
	return f
}

// SetWorkspace gives the open game, or nil, and stops watching files for the last one.
// Where there was one, call it from Leave. The caller closes workspaces.
func (f *Flow) SetWorkspace(w *model.Workspace) {
	f.StopWatching()
	f.workspace, f.offeredReapply = w, false
}

// StatusBar returns the part of the status bar that shows the running job with Cancel, and
// what is being watched with Stop. It takes no room while there is neither.
func (f *Flow) StatusBar() fyne.CanvasObject { return f.status.view }

// DialogUp reports whether a dialog or a file picker is open.
func (f *Flow) DialogUp() bool { return f.dialogs.Top() != nil }

// Scanned tells the flow that a scan has ended well. It shows the workspace's notices,
// and offers to apply again the mods that a game update has overwritten.
func (f *Flow) Scanned() {
	f.ShowNotices()
	f.whenIdle(f.offerReapply)
}

// act is Do for an action on the workspace that is open when its turn comes.
func (f *Flow) act(action func(w *model.Workspace)) {
	f.Do(func() {
		if f.workspace != nil {
			action(f.workspace)
		}
	})
}

func (f *Flow) changed(ids []string) {
	if f.config.OnChanged != nil {
		f.config.OnChanged(ids)
	}
	f.ShowNotices()
}

func (f *Flow) selectTexture(id string) {
	if f.config.OnSelect != nil {
		f.config.OnSelect(id)
	}
}

func (f *Flow) stateChanged() {
	if f.config.OnState != nil {
		f.config.OnState()
	}
}
