package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/shell"
)

func (u *user) wantSelected(trail string) {
	u.t.Helper()
	if got := u.browser.Selected().Trail(); got != trail {
		u.t.Errorf("%q is selected, want %q", got, trail)
	}
}

func TestTreeAndThumbnailsLeadToATextureAndBack(t *testing.T) {
	u := opened(t, "shred", "")
	u.sees(u.browser.Grid(), "17 textures")
	u.click(u.browser.Side(), "park_night.pak")
	u.sees(u.browser.Grid(), "levels / layers / park_night.pak", "3 textures", "512×256 bc1")
	u.click(u.browser.Grid(), "brick")
	u.wantSelected("levels / layers / park_night.pak / levels/textures / brick")
	u.sees(u.display.details.pane, "in 2 files", "levels/park.pak", "levels/layers/park_night.pak")
	u.click(u.display.details.pane, "Used with") // folding it brings the header into view
	u.click(u.display.details.pane, "Header")
	u.sees(u.display.details.pane, u.display.details.inspected.Header[0].Name)
	u.press(fyne.KeyEscape)
	u.wantSelected("levels / layers / park_night.pak")
	if u.display.viewer.Visible() || u.display.details.pane.Visible() || !u.browser.Grid().Visible() {
		t.Error("the thumbnails are not back")
	}
}

func TestKeysMoveInTheTree(t *testing.T) {
	u := opened(t, "shred", "")
	u.press(fyne.KeyEscape) // out of the thumbnails
	for _, step := range []struct {
		key  fyne.KeyName
		want string
	}{
		{fyne.KeyUp, "Tony Hawk: SHRED"}, {fyne.KeyDown, "flash"}, {fyne.KeyLeft, "flash"}, {fyne.KeyDown, "levels"},
		{fyne.KeyRight, "levels / layers"}, {fyne.KeyEnd, "levels / shared.pak / levels/textures / brick_n"},
		{fyne.KeyLeft, "levels / shared.pak / levels/textures"}, {fyne.KeyPageUp, "Tony Hawk: SHRED"},
		{fyne.KeyPageDown, "levels / shared.pak / levels/textures / brick_n"}, {fyne.KeyHome, "Tony Hawk: SHRED"},
	} {
		u.press(step.key)
		u.wantSelected(step.want)
	}
	u.ctrl(fyne.KeyDown)
	u.ctrl(fyne.KeyDown)
	u.wantTitle("flash/menu/loading - Tony Hawk: SHRED - Texsmith")
}

func TestFilter(t *testing.T) {
	u := opened(t, "shred", brick)
	u.ctrl(fyne.KeyF)
	u.press(fyne.Key1)
	if u.item("Red Alone").Checked {
		t.Error("a plain key acts on the canvas while the filter has the focus")
	}
	test.Type(u.Canvas().Focused(), "bc3 levels")
	u.sees(u.browser.Grid(), "4 textures", "brick_n", "decal", "single", "water")
	if tree := words(u.browser.Side()); strings.Contains(tree, "fence") || strings.Contains(tree, "flash") {
		t.Errorf("the tree is not narrowed: %s", tree)
	}
	test.Type(u.Canvas().Focused(), " kind:vol")
	u.sees(u.browser.Side(), "kind:vol")
	test.Type(u.Canvas().Focused(), "ume")
	u.press(fyne.KeyReturn, fyne.Key1)
	u.wantTitle("levels/textures/water - Tony Hawk: SHRED - Texsmith")
	if !u.item("Red Alone").Checked {
		t.Error("Enter has not given the keys back")
	}
	u.browser.SetFilter("no such thing")
	u.sees(u.browser.Grid(), `No texture matches "no".`)
	u.ctrl(fyne.KeyF)
	u.press(fyne.KeyEscape)
	u.sees(u.browser.Grid(), "17 textures")
}

func TestEachTextureOnceTellsNamesakesApart(t *testing.T) {
	u := opened(t, "reborn", "portrait_12")
	if n := strings.Count(words(u.browser.Side()), "portrait_12"); n != 2 {
		t.Errorf("the tree by file has %d copies, want 2", n)
	}
	u.ctrl(fyne.Key2)
	u.wantSelected("portrait_12")
	if n := strings.Count(words(u.browser.Side()), "portrait_12"); n != 1 {
		t.Errorf("the texture is listed %d times", n)
	}
	u.sees(u.browser.Side(), "thumb enUS thumb frFR")
}

func TestDamageIsListedWithItsReason(t *testing.T) {
	u := newUser(t, "")
	dir := testkit.CopySample(t, "shred")
	if err := os.Truncate(filepath.Join(dir, "PS3_GAME/USRDIR/flash/menu.pak"), 100); err != nil {
		t.Fatal(err)
	}
	u.start(dir, "")
	u.runner.Drain()
	u.click(u.browser.Side(), "menu.pak")
	u.press(fyne.KeyDown)
	finding := u.browser.Selected().Finding
	if finding == nil {
		t.Fatalf("%s is no finding", u.browser.Selected().Trail())
	}
	u.sees(u.display.page, "damaged", "flash/menu.pak", shell.Sentence(finding.Text))
}

func TestAsStoredListsAndExtractsEntries(t *testing.T) {
	u := opened(t, "shred", "flash/menu/title")
	u.choose("Show Archive as Stored")
	u.sees(u.browser.Side(), "db.pak")
	u.sees(u.browser.Grid(), "3 textures")
	entries, err := u.opener.game.Catalog().Entries(t.Context(), "flash/menu.pak", nil)
	if err != nil {
		t.Fatal(err)
	}
	textures := 0
	for _, entry := range entries {
		if entry.Marker {
			u.press(fyne.KeyDown, fyne.KeyRight)
			u.wantSelected("flash / menu.pak / " + entry.Section)
			continue
		}
		u.press(fyne.KeyDown)
		u.wantSelected("flash / menu.pak / " + entry.Section + " / " + entry.Name)
		if u.opener.texture() != nil {
			textures++
		}
	}
	if textures != 3 {
		t.Errorf("%d entries show a texture, want 3", textures)
	}
	u.picked = filepath.Join(t.TempDir(), "entry.bin")
	u.choose("Extract Entry…")
	want := filepath.Join(t.TempDir(), "want.bin")
	if err := u.opener.game.Exporter.Entry(t.Context(), "flash/menu.pak", entries[len(entries)-1].Content, want); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(u.picked)
	if data, _ := os.ReadFile(want); len(got) == 0 || !bytes.Equal(got, data) {
		t.Errorf("%d bytes were extracted, want the last entry's %d", len(got), len(data))
	}
}

func TestContextMenusHoldWhatApplies(t *testing.T) {
	u := opened(t, "shred", "")
	for label, want := range map[string][]string{
		"levels":   {"Export 14 Textures…"},
		"menu.pak": {"Export 3 Textures…", "Show Archive as Stored"},
		"sky": {
			"Replace…", "Adjust…", "Mend Seams", "Edit in My Program", "Versions…", "Copy Picture", "Paste Picture…", "Compare…", "Find Similar", "Favourite",
			"Export…", "Copy Id", "Show Archive as Stored",
		},
	} {
		var got []string
		for _, item := range u.commands.contextMenu(u.browser.NodeAt(u.find(u.browser.Side(), label)), inspect.Selection{}).Items {
			if !item.IsSeparator {
				got = append(got, item.Label)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s offers %q, want %q", label, got, want)
		}
	}
}

func TestMenusHaveEveryActionAndNoKeyTwice(t *testing.T) {
	u := opened(t, "shred", sky)
	for _, action := range u.display.viewer.Actions() {
		u.findItem(func(item *fyne.MenuItem) bool { return item.Label == action.Label && item.Disabled != action.Enabled })
	}
	taken := map[string]string{}
	for _, item := range u.menuItems() {
		if item.Shortcut == nil || item.Disabled && item.Shortcut.(fyne.KeyboardShortcut).Mod() == 0 {
			continue
		}
		if other, twice := taken[item.Shortcut.ShortcutName()]; twice {
			t.Errorf("%s and %s share a key", other, item.Label)
		}
		taken[item.Shortcut.ShortcutName()] = item.Label
	}
	u.press(fyne.KeyF1)
	u.sees(u.dialog(), "Open Folder Ctrl+Shift+O", "Replace Ctrl+R", "Actual Pixels Z", "Show Original Space")
}

func TestNoCommandFailsWithNothingOpen(t *testing.T) {
	u := newUser(t, "")
	for _, item := range u.menuItems() {
		// Fyne runs a shortcut's action also where its entry is disabled.
		if item.Disabled && item.Action != nil {
			item.Action()
		}
	}
	u.press(fyne.KeyDown, fyne.KeyEscape, fyne.KeyF5, fyne.KeySpace)
	if u.dialog() != nil {
		t.Errorf("a dialog is up: %s", words(u.dialog()))
	}
}

func TestEverythingFitsTheSmallestWindow(t *testing.T) {
	u := opened(t, "shred", sky)
	if least := u.Content().MinSize(); least.Width > 1024 || least.Height > 600 {
		t.Errorf("the window needs %v", least)
	}
}

func TestCountsInWords(t *testing.T) {
	if got := countsInWords([]int{1, 7, 8, 9}); got != "1 or 7 to 9" {
		t.Errorf("got %q", got)
	}
}

func TestUndoInTheFilterBoxIsForItsText(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyF)
	test.Type(u.Canvas().Focused(), "sky")
	require.Contains(t, u.offered(), "Undo: Typing")
	u.ctrl(fyne.KeyZ)
	require.Empty(t, u.browser.Filter())
	u.wantUnsaved(brick)

	u.press(fyne.KeyEscape)
	u.ctrl(fyne.KeyZ)
	u.wantUnsaved()
	u.sees(u.status.view, "Undid: Replace "+brick)
}

func TestTheThumbnailThatEscapeLeadsToIsSelected(t *testing.T) {
	u := opened(t, "shred", brick)
	u.press(fyne.KeyEscape)
	require.True(t, u.browser.Selected().ShowsGrid())
	for key, want := range map[fyne.KeyName]string{fyne.KeyJ: "Adjust " + brick, fyne.KeyE: "Export " + brick} {
		u.ctrl(key)
		u.sees(u.dialog(), want)
		u.press(fyne.KeyEscape)
	}
	u.press(fyne.KeyReturn)
	require.Equal(t, brick, u.opener.texture().ID)
}

func TestTheStatusBarForgetsAClosedGame(t *testing.T) {
	u := opened(t, "shred", "")
	test.MoveMouse(u.Canvas(), u.find(u.browser.Grid(), "brick"))
	u.sees(u.status.view, brick)
	u.ctrl(fyne.KeyW)
	require.Empty(t, words(u.status.view))
}
