// Package ui is Texsmith's window. It owns the selection and the view, and leaves the rest to model.
package ui

import (
	"context"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/source"
	"texsmith/ui/internal/associate"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/launch"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/screen"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// NewWindow returns the main window, ready to be shown. It opens path and selects a texture
// there, by id or name. Either may be empty.
func NewWindow(app fyne.App, path, texture string) fyne.Window {
	return NewWindowFor(builtin.All(), app, path, texture)
}

// NewWindowFor is NewWindow for a program that brings its own games.
func NewWindowFor(known []game.Game, app fyne.App, path, texture string) fyne.Window {
	env := environment{
		runner: work.New(), games: known, cacheDir: model.DefaultCacheDir(), sharedDir: launch.SharedDir(),
		picker: pick.Native, clipboard: clip.System, launch: launch.Open, showPage: launch.ShowPage, installed: source.Games.Installed,
		dds: associate.Of(".dds"),
	}
	env.modifiers = func() fyne.KeyModifier { return 0 }
	if driver, ok := app.Driver().(desktop.Driver); ok {
		env.modifiers = driver.CurrentKeyModifiers
	}
	if dir, err := os.UserConfigDir(); err == nil {
		env.configDir = filepath.Join(dir, "texsmith")
	}
	w := newWindow(app, env)
	w.start(path, texture)
	w.opener.sweepSamples()
	app.Lifecycle().SetOnStarted(func() { w.fitInto(screen.Room(w.Canvas().Scale())) })
	return w.Window
}

// environment is what a window uses outside itself. An empty folder is not used.
type environment struct {
	runner              *work.Runner
	configDir, cacheDir string
	sharedDir           string // takes their place for files that other programs open
	picker              pick.Picker
	clipboard           clip.Board
	games               []game.Game
	installed           func(source.Games) []source.Install
	launch              func(program, file string) error
	showPage            func(file string) error // in the web browser
	modifiers           func() fyne.KeyModifier // the keys that are held now
	dds                 *associate.Association  // nil where the window cannot change it
}

// folder returns one of ours in the user's configuration. Caches will not do, since cleaners empty those.
func (e environment) folder(name string) string {
	if e.configDir == "" {
		return ""
	}
	return filepath.Join(e.configDir, name)
}

// editDir returns the folder for the pictures that the user's editor opens.
func (e environment) editDir() string {
	if e.sharedDir == "" {
		return e.folder("editing")
	}
	return filepath.Join(e.sharedDir, "editing")
}

// frame is what the window's parts share. Each part owns the rest of its state.
type frame struct {
	environment
	settings *settings.Settings
	flow     *flow.Flow
	browser  *browse.Browser
	// sync brings the title, the bars and the menus into line with the state.
	sync func()
}

// window joins the parts.
type window struct {
	fyne.Window
	*frame
	app           fyne.App
	settingsFault error

	opener   *opener
	display  *display
	drops    *drops
	commands *commands
	banner   *banner
	status   *statusBar
	welcome  *welcome
	desk     *fyne.Container // all that is shown while a game is open
}

func newWindow(app fyne.App, env environment) *window {
	collectOften()
	w := &window{frame: &frame{environment: env}, app: app}
	w.sync = w.refresh
	w.settings, w.settingsFault = settings.Load(env.configDir)
	w.applyTheme()
	w.Window = app.NewWindow("Texsmith")
	w.flow = flow.New(flow.Config{
		Window: w.Window, Runner: env.runner, Picker: env.picker, Clipboard: env.clipboard, Launch: env.launch, EditDir: env.editDir(),
		OnFound:   func(likeness *browse.Likeness) { w.browser.ShowLikeness(likeness) },
		OnChanged: func() { w.display.editsChanged() }, OnSelect: func(id string) { w.display.selectEdited(id) },
		OnState: func() {
			w.display.album.list() // a dialog may have written a picture
			w.sync()
		},
		Editor: &w.settings.Editor, OnEditor: w.keepSettings, OnOpen: func(path, texture string) { w.opener.open(path, texture) },
		OnKept: func(dir string) { w.opener.remember(filepath.Base(dir), dir) }, Browsing: w.browsing,
	})
	w.assemble()
	w.SetIcon(appIcon)
	w.SetPadded(false)
	w.SetMaster()
	w.Resize(fyne.NewSize(w.settings.Width, w.settings.Height))
	w.CenterOnScreen()
	w.Canvas().SetOnTypedKey(w.commands.typedKey)
	w.SetOnDropped(func(at fyne.Position, items []fyne.URI) {
		paths := collect.Map(items, func(item fyne.URI) string { return filepath.FromSlash(item.Path()) })
		w.drops.dropped(at, paths)
	})
	w.SetCloseIntercept(w.quit)
	app.Lifecycle().SetOnEnteredForeground(func() {
		w.opener.regainedFocus()
		w.display.album.list()
	})
	w.sync()
	return w
}

func (w *window) assemble() {
	w.opener = &opener{frame: w.frame, onGame: w.showGame, onRecent: w.recentChanged, onDropTarget: func() { w.drops.deliver() }}
	w.commands = &commands{frame: w.frame, window: w.Window, opener: w.opener, quit: w.quit, recentChanged: w.recentChanged, themeChanged: func() {
		w.applyTheme()
		w.keepSettings()
	}}
	w.status = newStatusBar(w.flow.StatusBar(), func() { w.commands.showUnsaved() })
	w.browser = browse.New(w.runner, browse.View(w.settings.View), w.settings.ThumbnailSide, browse.Events{
		OnSelect: func() { w.display.showSelection() }, OnMenu: w.commands.showContextMenu, OnKey: w.commands.typedKey,
		OnLayout: w.sync, OnPoint: w.status.point, OnError: func(err error) { w.opener.readFailed("Cannot read the game", err) },
		OnHelp: w.commands.showFilterHelp, OnPicture: w.flow.ChooseToFind, Modifiers: w.modifiers,
		OnJob: func(label string, task func(context.Context) error, done func(error)) func() {
			return shell.Run(w.flow.Shell, label, func(ctx context.Context) (struct{}, error) { return struct{}{}, task(ctx) }, func(_ struct{}, err error) { done(err) })
		},
	})
	w.browser.SetOrder(browse.Order(w.settings.Order))
	w.opener.options = model.Options{
		Games: w.games, CacheDir: w.cacheDir, DraftDir: w.folder("drafts"), FavoritesDir: w.folder("favorites"),
		OnCatalog: func() { w.runner.Post(w.browser.Update) },
	}
	w.display = newDisplay(w.frame, w.opener)
	w.display.viewer.OnStatus, w.commands.display = w.status.show, w.display
	w.display.viewer.OnMenu = w.commands.showCanvasMenu
	w.display.viewer.OnMend = func() { w.commands.run(w.commands.common.mend) }
	w.opener.selectUnlisted = func(t *catalog.Texture) bool { return w.display.selectSky(t) || w.display.selectPalette(t) }
	w.display.viewer.OnRecolour = func() { w.commands.run(w.commands.common.palette.recolour) }
	w.display.viewer.OnExportAnimation = func() { w.commands.run(w.commands.common.exportGIF) }
	w.drops = &drops{frame: w.frame, opener: w.opener, display: w.display}
	w.commands.declare()
	w.display.details.onStar = func() { w.commands.run(w.commands.common.favorite) }
	w.banner, w.welcome = newBanner(w.commands.run), newWelcome(w.opener, w.showManual)
	top := style.VBox(0, w.commands.newToolbar(), w.banner.view)
	pickBar := w.commands.newPickBar(func() { w.desk.Refresh() })
	w.desk = style.ColumnAround(0, w.display.panes.Container, top, w.display.panes.Container, pickBar)
	w.welcome.listGames(w.settings.Recent)
	w.showGame()
	screens := container.NewStack(w.welcome.screen, w.desk)
	w.SetContent(style.ColumnAround(0, screens, screens, w.flow.NoteBar(), w.status.view))
}

// start does what the command line asks, and looks for what may be offered besides.
func (w *window) start(path, texture string) {
	if path != "" {
		w.opener.open(path, texture)
	}
	w.flow.ShowError("Cannot use the settings", w.settingsFault)
	if dir := w.folder("drafts"); dir != "" {
		w.flow.OfferDrafts(dir, func(path string, opened func()) {
			w.opener.openFrom(pathOf(path), func(*openGame) { opened() })
		})
	}
	work.Go(w.runner, func(context.Context) ([]source.Install, error) { return w.installed(w.games), nil }, func(found []source.Install, _ error) {
		w.welcome.installed = found
		w.welcome.listGames(w.settings.Recent)
	})
}

// fitInto shrinks a window that is too large for the room on its screen, unless that is not known.
func (w *window) fitInto(room fyne.Size) {
	borders := fyne.NewSize(8, 32) // with the title bar
	if fitted := w.Canvas().Size().Min(room.Subtract(borders)); !room.IsZero() && fitted != w.Canvas().Size() {
		w.Resize(fitted)
		w.CenterOnScreen()
	}
}

func (w *window) browsing() flow.Browsing {
	if w.browser.PickedCount() > 0 {
		return flow.Browsing{Filter: w.browser.Filter(), Selected: w.browser.Picked()}
	}
	return flow.Browsing{Filter: w.browser.Filter(), Selected: w.browser.Textures(w.browser.Selected())}
}

func (w *window) recentChanged() {
	w.keepSettings()
	w.welcome.listGames(w.settings.Recent)
	w.commands.buildMenus()
}

// showGame clears away the last game, and shows the screen for the present one or for none.
func (w *window) showGame() {
	w.Canvas().Unfocus()
	w.display.clearTexture()
	w.display.skies = skies{}
	w.status.point("")
	w.flow.Say("")
	if w.opener.game == nil {
		w.display.album.follow()
	}
	style.SetVisible(w.welcome.screen, w.opener.game == nil)
	style.SetVisible(w.desk, w.opener.game != nil)
}

func (w *window) refresh() {
	if w.desk == nil {
		return // still being assembled
	}
	title, unsaved := "Texsmith", 0
	if w.opener.game != nil {
		name := human.Text(w.opener.game.Source.Title())
		if w.opener.game.scratch != nil {
			name += " (sample, deleted on closing)"
		}
		// The path tells two copies of a game apart. It comes late, where a narrow title bar cuts it first.
		path := w.opener.game.Source.Opened
		switch t := w.opener.texture(); {
		case w.browser.Alone():
			name, path = human.Text(filepath.Base(path)), filepath.Dir(path)
		case t != nil:
			name = t.ID + " - " + name
		}
		title, unsaved = name+" - "+human.Text(path)+" - "+title, len(w.opener.game.View().Edits)
	}
	if unsaved > 0 {
		title = "*" + title
	}
	if title != w.Title() {
		w.SetTitle(title)
	}
	w.status.count(unsaved)
	if w.banner.set(noticeOf(w.opener.game, w.browser.Alone(), &w.commands.common)) {
		w.desk.Refresh()
	}
	w.commands.refresh()
}

// keepSettings does not trouble the user with a failure, which costs only the preferences.
func (w *window) keepSettings() {
	if size := w.Canvas().Size(); !size.IsZero() && !w.FullScreen() {
		w.settings.Width, w.settings.Height = size.Width, size.Height
	}
	w.settings.Order = string(w.browser.Order())
	w.settings.View, w.settings.ThumbnailSide = string(w.browser.ChosenView()), w.browser.ThumbnailSide()
	if err := w.settings.Save(); err != nil {
		fyne.LogError("Cannot keep the settings", err)
	}
}

func (w *window) quit() {
	w.flow.Leave(func() {
		w.keepSettings()
		w.runner.Close()
		if w.opener.game != nil {
			// Here and now, or the draft of edits that were given up would be offered at the next start.
			if err := w.opener.game.Close(); err != nil {
				fyne.LogError("Cannot clear up", err)
			}
		}
		w.opener.samples.Close()
		w.Close()
	})
}
