// Package ui is Texsmith's window. It owns the selection and the view, and leaves the rest to model.
package ui

import (
	"context"
	"os"
	"path/filepath"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// NewWindow returns the main window, ready to be shown. It opens path and selects a texture
// there, by id or name. Either may be empty.
func NewWindow(app fyne.App, path, texture string) fyne.Window {
	env := environment{runner: work.New(), cacheDir: model.DefaultCacheDir(), installed: model.Installed}
	if dir, err := os.UserConfigDir(); err == nil {
		env.configDir = filepath.Join(dir, "texsmith")
	}
	w := newWindow(app, env)
	w.start(path, texture)
	return w.Window
}

// environment is what a window uses outside itself. An empty folder is not used.
type environment struct {
	runner              *work.Runner
	configDir, cacheDir string
	picker              pick.Picker
	installed           func() []model.Install
	launch              func(program, file string) error
}

// folder returns one of ours in the user's configuration. Caches will not do, since cleaners empty those.
func (e environment) folder(name string) string {
	if e.configDir == "" {
		return ""
	}
	return filepath.Join(e.configDir, name)
}

type window struct {
	fyne.Window
	environment
	app           fyne.App
	settings      *settings.Settings
	settingsFault error
	flow          *flow.Flow

	game    *openGame // nil with nothing open
	opening func()    // cancels the opening of the next, if that is under way
	arrival arrival
	shown   shown

	browser *browse.Browser
	viewer  *inspect.Viewer
	details *details
	page    *container.Scroll // for what is neither a texture nor thumbnails
	panes   *panes
	banner  *banner
	status  *statusBar
	welcome *welcome
	desk    *fyne.Container // all that is shown while a game is open

	commands
}

func newWindow(app fyne.App, env environment) *window {
	// The heap is mostly pixels, which cost the collector little. Go's usual 100 would double the caches.
	debug.SetGCPercent(30)
	w := &window{environment: env, app: app}
	w.settings, w.settingsFault = settings.Load(env.configDir)
	w.applyTheme()
	w.Window = app.NewWindow("Texsmith")
	w.flow = flow.New(flow.Config{
		Window: w.Window, Runner: env.runner, Picker: env.picker, Launch: env.launch, EditDir: env.folder("editing"),
		OnChanged: w.editsChanged, OnSelect: w.selectEdited, OnState: w.sync,
		Editor: func() string { return w.settings.Editor },
		SetEditor: func(program string) {
			w.settings.Editor = program
			w.keepSettings()
		},
	})
	w.assemble()
	w.SetIcon(appIcon)
	w.SetPadded(false)
	w.SetMaster()
	w.Resize(fyne.NewSize(w.settings.Width, w.settings.Height))
	w.CenterOnScreen()
	w.Canvas().SetOnTypedKey(w.typedKey)
	w.SetOnDropped(func(at fyne.Position, items []fyne.URI) {
		paths := make([]string, len(items))
		for i, item := range items {
			paths[i] = filepath.FromSlash(item.Path())
		}
		w.dropped(at, paths)
	})
	w.SetCloseIntercept(w.quit)
	app.Lifecycle().SetOnEnteredForeground(w.regainedFocus)
	w.sync()
	return w
}

func (w *window) assemble() {
	w.browser = browse.New(w.runner, browse.View(w.settings.View), w.settings.ThumbnailSide, browse.Events{
		OnSelect: w.showSelection, OnMenu: w.showContextMenu, OnKey: w.typedKey, OnLayout: w.sync,
		OnPoint: func(name string) { w.status.point(name) },
		OnError: func(err error) { w.readFailed("Cannot list the archive", err) },
	})
	w.viewer = inspect.NewViewer(w.runner)
	w.viewer.OnChanged, w.viewer.OnPickPicture = w.sync, w.chooseLookupPicture
	w.details = newDetails(func(t *model.Texture) { w.browser.SelectTexture(t.ID, "") })
	w.page, w.banner = container.NewVScroll(column(0)), newBanner()
	w.status = newStatusBar(w.flow.StatusBar(), func() { w.browser.SetFilter("is:edited") })
	w.viewer.OnStatus = w.status.show
	w.shown = shown{loading: w.runner.NewSlot(), inspecting: w.runner.NewSlot()}

	middle := container.NewStack(w.browser.Grid(), w.viewer, w.page)
	w.panes = newPanes(w.browser.Side(), middle, w.details.pane, &w.settings.TreeWidth, &w.settings.DetailsWidth)
	w.declareCommands()
	w.desk = edges(column(0, w.newToolbar(), w.banner.view), nil, w.panes.Container)
	w.welcome = w.newWelcome()
	w.listGames()
	w.showScreen()
	w.SetContent(edges(nil, w.status.view, container.NewStack(w.welcome.screen, w.desk)))
}

// start does what the command line asks, and looks for what may be offered besides.
func (w *window) start(path, texture string) {
	if path != "" {
		w.open(path, texture)
	}
	w.flow.ShowError("Cannot use the settings", w.settingsFault)
	if dir := w.folder("drafts"); dir != "" {
		w.flow.OfferDrafts(dir, func(draft model.Draft) {
			w.openFrom(pathOf(draft.Path), func(*openGame) { w.flow.Resume(draft) })
		})
	}
	work.Go(w.runner, func(context.Context) ([]model.Install, error) { return w.installed(), nil }, func(found []model.Install, _ error) {
		w.welcome.installed = found
		w.listGames()
	})
}

func (w *window) showScreen() {
	style.SetVisible(w.welcome.screen, w.game == nil)
	style.SetVisible(w.desk, w.game != nil)
}

// sync brings the title, the bars and the menus into line with the state.
func (w *window) sync() {
	if w.desk == nil {
		return // still being assembled
	}
	title, unsaved := "Texsmith", 0
	if w.game != nil {
		name := plain.Text(w.game.Title())
		if w.game.scratch {
			name += " (sample)"
		}
		title, unsaved = name+" - "+title, len(w.game.Unsaved())
		if t := w.texture(); t != nil {
			title = t.ID + " - " + title
		}
	}
	if unsaved > 0 {
		title = "*" + title
	}
	if title != w.Title() {
		w.SetTitle(title)
	}
	w.status.count(unsaved)
	if w.banner.set(w.warning()) {
		w.desk.Refresh()
	}
	w.syncCommands()
}

// keepSettings does not trouble the user with a failure, which costs only the preferences.
func (w *window) keepSettings() {
	if size := w.Canvas().Size(); !size.IsZero() && !w.FullScreen() {
		w.settings.Width, w.settings.Height = size.Width, size.Height
	}
	w.settings.View, w.settings.ThumbnailSide = string(w.browser.View()), w.browser.ThumbnailSide()
	if err := w.settings.Save(); err != nil {
		fyne.LogError("Cannot keep the settings", err)
	}
}

func (w *window) quit() {
	w.flow.Leave(func() {
		w.keepSettings()
		w.runner.Close()
		if w.game != nil {
			// Here and now, or the draft of edits that were given up would be offered at the next start.
			if err := w.game.Close(); err != nil {
				fyne.LogError("Cannot clear up", err)
			}
		}
		w.Close()
	})
}
