package flow

import (
	"bytes"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// Textures of the SHRED sample.
const (
	brick  = "levels/textures/brick" // 512×512 bc1, two copies
	ramp   = "levels/textures/ramp"  // 64×32 bc1
	fence  = "levels/textures/fence" // 128×128 bc1
	poster = "levels/textures/poster"
	sky    = "levels/textures/sky"   // 256×256 cube
	water  = "levels/textures/water" // 128×128×4
	grade  = "levels/textures/grade" // a 32×32×32 lookup table
)

// These survive every format exactly.
var (
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)

var whole inspect.Selection

// bench is a flow over a scratch copy of a sample game.
type bench struct {
	testing.TB
	*Flow
	window fyne.Window
	runner *work.Runner
	game   *model.Workspace
	root   string
	drafts string

	answers  chan string       // what the picker returns next
	requests chan pick.Request // what it was asked
	launched chan [2]string
	selected string
	opened   [2]string
	copied   clip.Content
	browsing Browsing
}

func newBench(t testing.TB, sample string) *bench {
	b := newUnscanned(t, testkit.CopySample(t, sample))
	b.must(b.game.Scan(t.Context()))
	return b
}

func newUnscanned(t testing.TB, root string) *bench {
	test.NewTempApp(t).Settings().SetTheme(style.Theme(style.Light))
	b := &bench{
		TB: t, window: test.NewTempWindow(t, widget.NewLabel("")), runner: work.NewQueued(), root: root, drafts: t.TempDir(),
		answers: make(chan string, 8), requests: make(chan pick.Request, 32), launched: make(chan [2]string, 8),
	}
	b.window.Resize(fyne.NewSize(1024, 640))
	b.Flow = New(Config{
		Window: b.window, Runner: b.runner, EditDir: t.TempDir(), Editor: new(string), OnEditor: func() {}, OnChanged: func() {}, OnState: func() {},
		OnSelect: func(id string) { b.selected = id },
		Browsing: func() Browsing { return b.browsing },
		OnOpen:   func(path, texture string) { b.opened = [2]string{path, texture} },
		Clipboard: clip.Board{
			Read: func() (clip.Content, error) { return b.copied, nil },
			Write: func(img *image.NRGBA) error {
				b.copied = clip.Content{Picture: img}
				return nil
			},
		},
		Picker: func(request pick.Request) (string, error) {
			b.requests <- request
			select {
			case path := <-b.answers:
				return path, nil
			default:
				return "", nil
			}
		},
		Launch: func(program, file string) error {
			b.launched <- [2]string{program, file}
			return nil
		},
	})
	b.window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { b.TypedKey(event.Name) })
	var err error
	b.game, err = model.Open(t.Context(), root, model.Options{DraftDir: b.drafts})
	b.must(err)
	b.SetWorkspace(b.game, nil)
	t.Cleanup(func() {
		b.StopWatching()
		b.runner.Close()
		b.runner.Drain()
		b.must(b.game.Close())
	})
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) settle() { b.runner.Drain() }

// until runs callbacks until something that no job stands for has happened.
func (b *bench) until(what string, happened func() bool) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); b.settle() {
		if time.Now().After(deadline) {
			b.Fatalf("gave up waiting until %s; on screen: %s", what, b.screen())
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// press sends a key as the driver does, and waits for nothing.
func (b *bench) press(key fyne.KeyName) {
	event := &fyne.KeyEvent{Name: key}
	if focused := b.window.Canvas().Focused(); focused != nil {
		focused.TypedKey(event)
	} else {
		b.window.Canvas().OnTypedKey()(event)
	}
}

// enter confirms once all is ready, and waits for the outcome.
func (b *bench) enter() {
	b.settle()
	b.press(fyne.KeyReturn)
	b.settle()
}

// objects returns those of the top dialog, but for what lies in a hidden one.
func (b *bench) objects() []fyne.CanvasObject {
	b.settle()
	top := b.window.Canvas().Overlays().Top()
	if top == nil {
		return nil
	}
	return unhidden(test.LaidOutObjects(top))
}

// visible is unhidden without the hidden objects themselves.
func visible(all []fyne.CanvasObject) []fyne.CanvasObject {
	return slices.DeleteFunc(unhidden(all), func(object fyne.CanvasObject) bool { return !object.Visible() })
}

func unhidden(all []fyne.CanvasObject) []fyne.CanvasObject {
	hidden := map[fyne.CanvasObject]bool{}
	for _, object := range all {
		if !object.Visible() && !hidden[object] {
			for _, inside := range test.LaidOutObjects(object) {
				hidden[inside] = inside != object
			}
		}
	}
	return slices.DeleteFunc(all, func(object fyne.CanvasObject) bool { return hidden[object] })
}

func (b *bench) button(text string) *modal.Button {
	b.Helper()
	for _, object := range b.objects() {
		if button, ok := object.(*modal.Button); ok && button.Text == text {
			return button
		}
	}
	b.Fatalf("no button %q in: %s", text, b.screen())
	return nil
}

func (b *bench) tap(text string) {
	b.Helper()
	test.Tap(b.button(text))
	b.settle()
}

// tapChip presses the first chip with a text that can be seen.
func (b *bench) tapChip(text string) {
	b.Helper()
	for _, object := range b.objects() {
		if chip, ok := object.(*style.Chip); ok && chip.Text == text && chip.Visible() {
			test.Tap(chip)
			b.settle()
			return
		}
	}
	b.Fatalf("no chip %q in: %s", text, b.screen())
}

// screen returns all the text of the dialog in front.
func (b *bench) screen() string { return textOf(b.objects()) }

func textOf(objects []fyne.CanvasObject) string {
	var texts []string
	for _, object := range objects {
		switch object := object.(type) {
		case *modal.Line:
			texts = append(texts, object.Text)
		case *style.Wrapped:
			texts = append(texts, object.Text)
		case *widget.RichText:
			texts = append(texts, object.String())
		}
	}
	return strings.Join(texts, " | ")
}

func (b *bench) sees(texts ...string) {
	b.Helper()
	screen := b.screen()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			b.Fatalf("%q is not in: %s", text, screen)
		}
	}
}

func (b *bench) seesNoDialog() {
	b.Helper()
	if b.settle(); b.DialogUp() {
		b.Fatalf("a dialog is up: %s", b.screen())
	}
}

func (b *bench) hasUnsaved(ids ...string) {
	b.Helper()
	if b.settle(); !slices.Equal(b.game.View().Edits.IDs(), ids) {
		b.Fatalf("unsaved: %v, want %v; on screen: %s", b.game.View().Edits.IDs(), ids, b.screen())
	}
}

func (b *bench) texture(id string) *catalog.Texture {
	b.Helper()
	t := b.game.Catalog().ByID(id)
	if t == nil {
		b.Fatalf("no texture %s", id)
	}
	return t
}

func (b *bench) load(id string) *surface.Surface {
	b.Helper()
	s, err := b.game.View().Load(b.Context(), b.texture(id))
	b.must(err)
	return s
}

// onDisk reads a texture as another program would.
func (b *bench) onDisk(id string) *surface.Surface {
	b.Helper()
	w, err := model.Open(b.Context(), b.root, model.Options{})
	b.must(err)
	defer w.Close()
	b.must(w.Scan(b.Context()))
	s, err := w.View().Load(b.Context(), w.Catalog().ByID(id))
	b.must(err)
	return s
}

func (b *bench) isAll(s *surface.Surface, plane surface.Plane, want color.NRGBA) {
	b.Helper()
	img, err := pixel.Decode(s, plane, pixel.Look{})
	b.must(err)
	if !bytes.Equal(img.Pix, solid(img.Rect.Dx(), img.Rect.Dy(), want).Pix) {
		b.Fatalf("%+v starts with %v, and should be all %v", plane, img.NRGBAAt(0, 0), want)
	}
}

func (b *bench) shows(s *surface.Surface, want color.NRGBA) {
	b.Helper()
	b.isAll(s, surface.Plane{}, want)
}

func solid(width, height int, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	img.Pix = bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, width*height)
	return img
}

func (b *bench) writePNG(path string, img image.Image) string {
	b.Helper()
	testkit.WriteFile(b, path, testkit.PNG(b, img))
	return path
}

func (b *bench) picture(width, height int, c color.NRGBA) string {
	return b.writePNG(filepath.Join(b.TempDir(), "picture.png"), solid(width, height, c))
}

// startImport is Import that hands the dialog to the test.
func (b *bench) startImport(id string, selection inspect.Selection, paths ...string) *importDialog {
	return showImport(b.session, b.texture(id), selection, fromFiles(paths))
}

// paint stages a flat texture in one colour.
func (b *bench) paint(id string, c color.NRGBA) {
	desc := b.texture(id).Desc
	b.Import(b.texture(id), whole, b.picture(desc.Width, desc.Height, c))
	b.enter()
}

func (b *bench) saveAll() {
	b.Helper()
	b.Save()
	b.enter()
	b.hasUnsaved()
}

// gameFiles returns the bytes of every file but our own.
func (b *bench) gameFiles() map[string]string {
	files := map[string]string{}
	b.must(filepath.WalkDir(b.root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, ".texsmith") {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	}))
	return files
}

func (b *bench) hasFiles(want map[string]string) {
	b.Helper()
	if !maps.Equal(b.gameFiles(), want) {
		b.Fatal("the game's files are not what they were")
	}
}

func (b *bench) fileOf(id string) string {
	return filepath.Join(b.game.Source.Root, filepath.FromSlash(b.texture(id).Copies[0].File))
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func offers[T comparable](t testing.TB, choice *modal.Choice[T], want ...string) {
	t.Helper()
	if got := choice.Labels(); !slices.Equal(got, want) {
		t.Fatalf("on offer: %q, want %q", got, want)
	}
}

// inStatusBar returns the widgets that can be seen there.
func inStatusBar(object fyne.CanvasObject) (seen []fyne.CanvasObject) {
	box, isBox := object.(*fyne.Container)
	switch {
	case !object.Visible():
	case isBox:
		for _, child := range box.Objects {
			seen = append(seen, inStatusBar(child)...)
		}
	default:
		seen = append(seen, object)
	}
	return seen
}

func (b *bench) statusText() string {
	var texts []string
	for _, object := range inStatusBar(b.StatusBar()) {
		switch object := object.(type) {
		case *style.Caption:
			texts = append(texts, object.Text)
		case *style.Chip:
			texts = append(texts, object.Text)
		default:
			texts = append(texts, textOf(test.LaidOutObjects(object)))
		}
	}
	return strings.Join(texts, " ")
}

func (b *bench) tapStatus(text string) {
	for _, object := range inStatusBar(b.StatusBar()) {
		if chip, ok := object.(*style.Chip); ok && chip.Text == text {
			test.Tap(chip)
		}
	}
}

// open clicks the heading of a section of the dialog in front.
func (b *bench) open(title string) {
	b.Helper()
	var last *style.Chip
	for _, object := range b.objects() {
		if chip, ok := object.(*style.Chip); ok {
			last = chip
		} else if line, ok := object.(*modal.Line); ok && line.Bold && line.Text == title {
			test.Tap(last)
			b.settle()
			return
		}
	}
	b.Fatalf("no section %q in: %s", title, b.screen())
}

// noted checks the note that the bar shows.
func (b *bench) noted(texts ...string) {
	b.Helper()
	b.settle()
	for _, text := range texts {
		require.Contains(b, textOf(test.LaidOutObjects(b.NoteBar())), text)
	}
}

// succeeded checks that no dialog is up, and what the status bar says.
func (b *bench) succeeded(text string) {
	b.Helper()
	b.seesNoDialog()
	require.Contains(b, b.statusText(), text)
}
