package ui

import (
	"path"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
)

func labels(textures []*catalog.Texture) string {
	var names []string
	for _, t := range textures {
		names = append(names, path.Base(t.ID))
	}
	return strings.Join(names, " ")
}

func (u *user) inGrid() string { return labels(u.browser.Textures(u.browser.Selected())) }

func (u *user) holding(keys fyne.KeyModifier, do func()) {
	u.held = keys
	do()
	u.held = 0
}

func (u *user) filter(query string) {
	u.browser.SetFilter(query)
	u.runner.Drain()
}

func icons(object fyne.CanvasObject, name string) (count int) {
	if icon, ok := object.(*canvas.Image); ok && icon.Visible() && icon.Resource != nil && strings.Contains(icon.Resource.Name(), name) {
		return 1
	}
	for _, child := range childrenOf(object) {
		if object.Visible() {
			count += icons(child, name)
		}
	}
	return count
}

func TestManyAreSelectedAndWorkedOnTogether(t *testing.T) {
	u := opened(t, "shred", "")
	u.filter("ramp|fence|poster|single")
	grid := u.browser.Grid()
	u.holding(ctrl, func() { u.click(grid, "fence") })
	u.holding(fyne.KeyModifierShift, func() { u.click(grid, "ramp") })
	u.holding(ctrl, func() { u.click(u.browser.Side(), "poster") })
	require.Equal(t, "fence ramp", labels(u.browser.Picked()))
	u.sees(u.desk, "2 textures selected")
	require.True(t, u.item("Replace…").Disabled)

	u.ctrl(fyne.KeyJ)
	u.click(u.dialog(), "Size and shape")
	u.click(u.dialog(), "As they are")
	u.click(u.dialog(), "Turn right")
	u.press(fyne.KeyReturn)
	u.wantUnsaved("levels/textures/fence", "levels/textures/ramp")

	u.picked = t.TempDir()
	u.ctrl(fyne.KeyE)
	u.press(fyne.KeyReturn)
	files, _ := filepath.Glob(filepath.Join(u.picked, "levels", "textures", "*"))
	require.Len(t, files, 2)

	u.ctrl(fyne.KeyA)
	require.Equal(t, 5, u.browser.PickedCount())
	u.choose("Restore Original")
	u.wantUnsaved()
	u.filter("ramp")
	require.Zero(t, u.browser.PickedCount())
}

func TestArrowsMoveInTheThumbnails(t *testing.T) {
	u := opened(t, "shred", "")
	u.filter("menu")
	u.press(fyne.KeyRight, fyne.KeyRight)
	require.Equal(t, "loading", labels(u.browser.Picked()))
	u.holding(fyne.KeyModifierShift, func() { u.press(fyne.KeyEnd) })
	require.Equal(t, "loading title", labels(u.browser.Picked()))
	u.press(fyne.KeyLeft, fyne.KeyReturn)
	u.wantTitle("flash/menu/loading - Tony Hawk: SHRED - Texsmith")
	u.press(fyne.KeyEscape, fyne.KeyLeft)
	u.ctrl(fyne.KeyC)
	require.Equal(t, 27, u.copied.Picture.Rect.Dx())
}

func TestThumbnailsAreSortedAndTheOrderIsKept(t *testing.T) {
	u := opened(t, "shred", "")
	u.filter("brick|title|poster|button|shadow -brick_n")
	for _, c := range [][2]string{
		{"Name", "brick button poster shadow_ao title"}, {"Size", "brick title poster shadow_ao button"},
		{"Format", "button poster shadow_ao brick title"}, {"Memory", "brick title poster shadow_ao button"},
	} {
		u.findItem(func(item *fyne.MenuItem) bool { return item.Label == c[0] }).Action()
		require.Equal(t, c[1], u.inGrid(), c[0])
	}
	u.keepSettings()
	require.Equal(t, browse.Memory, newUser(t, u.configDir).browser.Order())
}

func TestFavouritesAndReadOnlyTexturesAreMarked(t *testing.T) {
	u := opened(t, "shred", decal)
	u.ctrl(fyne.KeyB)
	require.True(t, u.item("Favourite").Checked)

	again := newUser(t, u.configDir)
	again.start(u.dir, "")
	again.runner.Drain()
	again.filter("is:favorite|readonly")
	require.Equal(t, "decal far_hills", again.inGrid())
	require.Equal(t, [2]int{1, 1}, [2]int{icons(again.browser.Grid(), "star"), icons(again.browser.Grid(), "lock")})

	u.filter("far_hills")
	require.Equal(t, 1, icons(u.browser.Side(), "lock"))
}

func TestTheBoxSaysWhatItDoes(t *testing.T) {
	u := opened(t, "reborn", "")
	u.browser.SetFilter("has:alpha in:sprites")
	u.sees(u.browser.Side(), "Looking at 4 textures…")
	u.runner.Drain()
	require.Contains(t, u.inGrid(), "Knight")
	u.filter("colour:red")
	u.sees(u.browser.Side(), "is no prefix")
	u.filter("")
	u.click(u.browser.Side(), "?")
	u.sees(u.dialog(), "has:alpha", "The categories are portraits, sprites,")
}

func TestTheThirdViewGroupsByCategory(t *testing.T) {
	u := opened(t, "reborn", "Knight00")
	u.sees(u.display.details.pane, "portraits Category")
	u.choose("By Category")
	require.Equal(t, "portraits / Knight00", u.browser.Selected().Trail())
	u.click(u.browser.Side(), "sprites")
	require.Equal(t, "Crate Knight Knight_aura Knight_mask", u.inGrid())

	u.opener.open(filepath.Dir(newPicture(t, green)), "")
	u.runner.Drain()
	require.Equal(t, browse.ByFile, u.browser.View())
	require.NotContains(t, words(u.browser.Side()), "Files", "a folder of pictures has no other view")
	require.True(t, u.item("By Category").Disabled)
}

func TestAPictureOnTheBoxFindsItsTexture(t *testing.T) {
	u := opened(t, "shred", brick)
	shot := filepath.Join(t.TempDir(), "shot.png")
	require.NoError(t, u.opener.game.Exporter.Texture(t.Context(), u.opener.game.Catalog().ByID("levels/textures/single"), shot, picture.Selection{}))
	u.drop(u.find(u.browser.Side(), "?"), shot)
	u.sees(u.dialog(), "Drag a rectangle")
	u.press(fyne.KeyReturn)
	u.wantUnsaved()
	require.True(t, strings.HasPrefix(u.inGrid(), "single "), u.inGrid())
	u.sees(u.browser.Grid(), "Like shot.png", "100%")
	u.filter("menu")
	require.Len(t, strings.Fields(u.inGrid()), 3)
	u.filter("")

	u.browser.SelectTexture(decal, "")
	u.runner.Drain()
	u.ctrl(fyne.KeyC)
	u.ctrl(fyne.KeyL)
	require.NotContains(t, u.inGrid(), "decal")
	u.ctrl(fyne.KeyF)
	u.ctrl(fyne.KeyV)
	u.press(fyne.KeyReturn)
	require.True(t, strings.HasPrefix(u.inGrid(), "decal "), u.inGrid())
	u.click(u.browser.Grid(), "End the search")
	require.True(t, strings.HasPrefix(u.inGrid(), "button "), u.inGrid())
}
