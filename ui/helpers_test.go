package ui

import (
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/game/builtin"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/source"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

const (
	brick = "levels/textures/brick"
	decal = "levels/textures/decal"
	sky   = "levels/textures/sky"
)

var magenta, green = color.NRGBA{255, 0, 255, 255}, color.NRGBA{0, 255, 0, 255}

// user works a window through Fyne's test driver. Unless a method says otherwise, it waits for all that it starts.
type user struct {
	*window
	t      testing.TB
	dir    string // of the game
	picked string // what the file dialog answers
	page   string // the last that was shown in the web browser
	copied clip.Content
	held   fyne.KeyModifier
}

func newUser(t testing.TB, configDir string) *user {
	u := &user{t: t}
	u.window = newWindow(test.NewTempApp(t), environment{
		runner: work.NewQueued(), configDir: configDir,
		picker: func(pick.Request) (string, error) { return u.picked, nil },
		launch: func(string, string) error { return nil },
		showPage: func(file string) error {
			u.page = file
			return nil
		},
		games:     builtin.All(),
		modifiers: func() fyne.KeyModifier { return u.held },
		clipboard: clip.Board{
			Read: func() (clip.Content, error) { return u.copied, nil },
			Write: func(img *image.NRGBA) error {
				u.copied = clip.Content{Picture: img}
				return nil
			},
		},
		installed: func(source.Games) []source.Install {
			return []source.Install{{Title: "Found Game", Path: testkit.Sample("reborn")}}
		},
	})
	t.Cleanup(func() {
		u.runner.Close()
		u.runner.Drain()
		if u.opener.game != nil {
			u.opener.game.Close()
		}
	})
	return u
}

// opened starts a window on a scratch copy of a sample, as the command line does.
func opened(t testing.TB, sample, texture string) *user {
	u := newUser(t, t.TempDir())
	u.dir = testkit.CopySample(t, sample)
	u.start(u.dir, texture)
	u.runner.Drain()
	return u
}

// strike presses a key as the desktop driver would, and does not wait.
func (u *user) strike(key fyne.KeyName, modifier fyne.KeyModifier) {
	u.t.Helper()
	if modifier == 0 {
		if focused := u.Canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			u.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
		return
	}
	shortcut := (&command{key: key, modifier: modifier}).shortcut()
	for _, item := range itemsOf(u.MainMenu()) {
		if item.Shortcut != nil && item.Shortcut.ShortcutName() == shortcut.ShortcutName() {
			item.Action()
			return
		}
	}
	u.Canvas().(fyne.Shortcutable).TypedShortcut(shortcut)
}

func (u *user) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		u.strike(key, 0)
		u.runner.Drain()
	}
}

func (u *user) ctrl(key fyne.KeyName) {
	u.strike(key, ctrl)
	u.runner.Drain()
}

// menuItems has the entries that are left out of the menus too.
func (u *user) menuItems() []*fyne.MenuItem { return itemsOf(u.commands.menu) }

// offered returns the labels of the menus and entries that the user can see.
func (u *user) offered() []string {
	labels := collect.Map(u.MainMenu().Items, func(menu *fyne.Menu) string { return menu.Label })
	return append(labels, collect.Map(itemsOf(u.MainMenu()), func(item *fyne.MenuItem) string { return item.Label })...)
}

func itemsOf(bar *fyne.MainMenu) (all []*fyne.MenuItem) {
	var walk func(*fyne.Menu)
	walk = func(menu *fyne.Menu) {
		for _, item := range menu.Items {
			if all = append(all, item); item.ChildMenu != nil {
				walk(item.ChildMenu)
			}
		}
	}
	for _, menu := range bar.Items {
		walk(menu)
	}
	return all
}

func (u *user) findItem(wanted func(*fyne.MenuItem) bool) *fyne.MenuItem {
	u.t.Helper()
	for _, item := range u.menuItems() {
		if wanted(item) {
			return item
		}
	}
	u.t.Fatal("the menus have no such entry")
	return nil
}

func (u *user) item(label string) *fyne.MenuItem {
	u.t.Helper()
	return u.findItem(func(item *fyne.MenuItem) bool { return strings.HasPrefix(item.Label, label) })
}

func (u *user) choose(label string) {
	u.t.Helper()
	if item := u.item(label); item.Disabled || !slices.Contains(itemsOf(u.MainMenu()), item) {
		u.t.Fatalf("%s is disabled", label)
	}
	u.item(label).Action()
	u.runner.Drain()
}

func childrenOf(object fyne.CanvasObject) []fyne.CanvasObject {
	switch object := object.(type) {
	case *fyne.Container:
		return object.Objects
	case fyne.Widget:
		return test.WidgetRenderer(object).Objects()
	}
	return nil
}

// texts returns all that can be read at or below an object.
func texts(object fyne.CanvasObject) (found []*canvas.Text) {
	if !object.Visible() {
		return nil
	}
	if text, ok := object.(*canvas.Text); ok {
		return []*canvas.Text{text}
	}
	for _, child := range childrenOf(object) {
		found = append(found, texts(child)...)
	}
	return found
}

func words(object fyne.CanvasObject) string {
	var all []string
	for _, text := range texts(object) {
		all = append(all, strings.Fields(text.Text)...)
	}
	return strings.Join(all, " ")
}

func (u *user) sees(object fyne.CanvasObject, wanted ...string) {
	u.t.Helper()
	if object == nil {
		u.t.Fatalf("nothing is there to say %q", wanted)
	}
	for _, text := range wanted {
		// A line may break anywhere in a long path.
		if !strings.Contains(strings.ReplaceAll(words(object), " ", ""), strings.ReplaceAll(text, " ", "")) {
			u.t.Errorf("%q is not in: %s", text, words(object))
		}
	}
}

func (u *user) dialog() fyne.CanvasObject { return u.Canvas().Overlays().Top() }

func middleOf(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(object.Size().Width/2, object.Size().Height/2)
}

// find returns where a text first stands in a pane.
func (u *user) find(pane fyne.CanvasObject, label string) fyne.Position {
	u.t.Helper()
	for _, text := range texts(pane) {
		if text.Text == label {
			return middleOf(text)
		}
	}
	u.t.Fatalf("%q is not in: %s", label, words(pane))
	return fyne.Position{}
}

func (u *user) click(pane fyne.CanvasObject, label string) {
	u.t.Helper()
	test.TapCanvas(u.Canvas(), u.find(pane, label))
	u.runner.Drain()
}

func (u *user) drop(at fyne.Position, paths ...string) {
	u.drops.dropped(at, paths)
	u.runner.Drain()
}

func (u *user) centre() fyne.Position { return middleOf(u.Content()) }

// shortTitle is the title without the open game's path, which differs from run to run.
func (u *user) shortTitle() string {
	if u.opener.game == nil {
		return u.Title()
	}
	return strings.Replace(u.Title(), " - "+u.opener.game.Source.Opened+" - Texsmith", " - Texsmith", 1)
}

func (u *user) wantTitle(want string) {
	u.t.Helper()
	if u.shortTitle() != want {
		u.t.Errorf("the title is %q, want %q", u.Title(), want)
	}
}

func (u *user) wantUnsaved(ids ...string) {
	u.t.Helper()
	if got := u.opener.game.View().Edits.IDs(); strings.Join(got, " ") != strings.Join(ids, " ") {
		u.t.Errorf("unsaved are %q, want %q", got, ids)
	}
}

// shows reports whether the window's own pixels have a colour at a position.
func (u *user) shows(at fyne.Position, want color.NRGBA) bool {
	return isNear(color.NRGBAModel.Convert(u.Canvas().Capture().At(int(at.X), int(at.Y))).(color.NRGBA), want)
}

func isNear(a, b color.NRGBA) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}

func writePNG(t testing.TB, path string, width, height int, fill color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	testkit.WriteFile(t, path, testkit.PNG(t, img))
	return path
}

func newPicture(t testing.TB, fill color.NRGBA) string {
	return writePNG(t, filepath.Join(t.TempDir(), "new.png"), 64, 64, fill)
}

// colourOf returns the middle pixel of a texture's plane, as a workspace has it.
func colourOf(t testing.TB, ws *model.Workspace, id string, plane surface.Plane) color.NRGBA {
	t.Helper()
	s, err := ws.View().Load(t.Context(), ws.Catalog().ByID(id))
	if err != nil {
		t.Fatal(err)
	}
	img, err := pixel.Decode(s, plane, pixel.Look{})
	if err != nil {
		t.Fatal(err)
	}
	return img.NRGBAAt(s.Width/2, s.Height/2)
}

// onDisk opens the game a second time.
func (u *user) onDisk() *model.Workspace {
	u.t.Helper()
	ws, err := model.Open(u.t.Context(), u.dir, model.Options{})
	if err == nil {
		u.t.Cleanup(func() { ws.Close() })
		err = ws.Scan(u.t.Context())
	}
	if err != nil {
		u.t.Fatal(err)
	}
	return ws
}

// pickFrom chooses from the dialog's drop-down list that shows a label now.
func (u *user) pickFrom(shown, wanted string) {
	u.t.Helper()
	for _, object := range test.LaidOutObjects(u.dialog()) {
		if list, ok := object.(interface {
			SelectedIndex() int
			SetSelected(string)
		}); ok && words(object) == shown {
			list.SetSelected(wanted)
			u.runner.Drain()
			return
		}
	}
	u.t.Fatalf("no list shows %q in: %s", shown, words(u.dialog()))
}
