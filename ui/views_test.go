package ui

import (
	"bytes"
	"image/color"
	"image/gif"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func openedAt(t *testing.T, dir, texture string) *user {
	u := newUser(t, t.TempDir())
	u.dir = dir
	u.start(dir, texture)
	u.runner.Drain()
	return u
}

func TestAPanoramaDroppedOnOneFileOfASkyReplacesAllSix(t *testing.T) {
	dir := t.TempDir()
	var ids []string
	for _, ending := range strings.Fields("bk dn ft lf rt up") {
		ids = append(ids, filepath.Base(writePNG(t, filepath.Join(dir, "dawn_"+ending+".png"), 16, 16, green)))
	}
	u := openedAt(t, dir, "dawn_up.png")
	u.drop(u.centre(), writePNG(t, filepath.Join(t.TempDir(), "one.png"), 16, 16, magenta))
	u.press(fyne.KeyReturn)
	u.wantUnsaved("dawn_up.png")
	u.ctrl(fyne.KeyZ)

	u.drop(u.centre(), writePNG(t, filepath.Join(t.TempDir(), "all.png"), 64, 32, magenta))
	u.sees(u.dialog(), "Replace dawn", "a 2:1 panorama")
	u.press(fyne.KeyReturn)
	u.wantUnsaved(ids...)
	u.sees(u.display.viewer, "Cross", "Seams", "+Z · rt")
	require.True(t, u.shows(u.centre().SubtractXY(20, 0), magenta))
	u.choose("Restore Original")
	u.wantUnsaved()
	u.ctrl(fyne.KeyZ)
	u.ctrl(fyne.KeyZ)
	u.wantUnsaved()

	u.picked = filepath.Join(t.TempDir(), "strip.png")
	u.ctrl(fyne.KeyE)
	u.pickFrom("Cross", "Strip")
	u.press(fyne.KeyReturn)
	require.Equal(t, 96, picture.Measure(u.picked).Width)
	u.press(fyne.KeyY)
	require.NotContains(t, words(u.display.viewer), "Cross")

	u = openedAt(t, dir, "sky.lf.ft.rt.bk:dawn_up.png")
	u.sees(u.display.viewer, "+Z · lf")
}

func TestAPhotographDroppedOnALookupTableIsTriedOn(t *testing.T) {
	const grade = "levels/textures/grade"
	u := opened(t, "shred", grade)
	for _, size := range [][2]int{{192, 108}, {200, 100}} {
		u.drop(u.centre(), writePNG(t, filepath.Join(t.TempDir(), "shot.png"), size[0], size[1], magenta))
		require.Nil(t, u.dialog())
		require.True(t, u.item("Look Up My Picture").Checked)
	}
	side := u.opener.texture().Desc.Width
	u.drop(u.centre(), writePNG(t, filepath.Join(t.TempDir(), "strip.png"), side*side, side, magenta))
	u.sees(u.dialog(), "Replace "+grade)
}

func TestATextureIsComparedWithAFileOrAnother(t *testing.T) {
	u := opened(t, "shred", brick)
	u.picked = newPicture(t, magenta)
	u.choose("Compare with a File")
	u.sees(u.dialog(), "Compare "+brick, filepath.Base(u.picked), "Wipe", "Difference")
	u.press(fyne.KeyEscape, fyne.KeyEscape, fyne.KeyEscape)
	u.held = ctrl
	u.click(u.browser.Grid(), "decal")
	u.click(u.browser.Grid(), "fence")
	require.Equal(t, 2, u.browser.PickedCount())
	u.ctrl(fyne.KeyK)
	u.sees(u.dialog(), "decal", "fence", "Wipe")
}

func TestMapsAreFoundByMaterialsAndByNames(t *testing.T) {
	u := openedAt(t, testkit.Project("resources", "samples", "shred"), brick)
	u.press(fyne.KeyI)
	u.sees(u.display.viewer, "Normal: brick_n")

	dir := t.TempDir()
	for name, fill := range map[string]color.NRGBA{
		"Rock_diffuse": green, "rock_NRM": {128, 128, 255, 255}, "rock_spec": green, "rock2_n": {128, 128, 255, 255}, "door": green, "door_n": magenta,
		"rock_c": green, "rock_c_norm": {128, 128, 255, 255},
	} {
		writePNG(t, filepath.Join(dir, name+".png"), 16, 16, fill)
	}
	for id, want := range map[string][]string{
		"Rock_diffuse.png": {"Normal: rock_NRM", "Specular: rock_spec"}, "rock_c_norm.png": {"Colour: rock_c"}, "door.png": nil,
		"rock_c.png": {"Normal: rock_c_norm", "Specular: rock_spec"},
	} {
		u = openedAt(t, dir, id)
		u.press(fyne.KeyI)
		u.sees(u.display.viewer, want...)
		require.Equal(t, len(want), strings.Count(words(u.display.viewer), ": "), id)
	}
}

func TestAnAnimationIsExportedWithItsUnsavedColours(t *testing.T) {
	u := openedAt(t, testkit.Project("resources", "samples", "reborn"), "Knight")
	_, err := u.opener.game.StagePalettes(t.Context(), "", u.opener.texture(), map[int]surface.Palette{1: {{}, magenta}})
	require.NoError(t, err)
	u.press(fyne.KeyA, fyne.KeyP, fyne.KeyApostrophe)
	u.picked = filepath.Join(t.TempDir(), "walk")
	u.choose("Export the Animation")
	walk, err := gif.DecodeAll(bytes.NewReader(testkit.ReadFile(t, u.picked+".gif")))
	require.NoError(t, err)
	require.Len(t, walk.Image, 6)
	require.Equal(t, magenta, color.NRGBAModel.Convert(walk.Image[0].Palette[1]))
}
