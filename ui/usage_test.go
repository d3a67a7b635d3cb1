package ui

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/testkit"
)

func startedOn(t *testing.T, path, texture string) *user {
	u := newUser(t, t.TempDir())
	u.start(path, texture)
	u.runner.Drain()
	return u
}

func TestTheDetailsLeadThroughAMaterial(t *testing.T) {
	u := opened(t, "shred", brick)
	pane := u.display.details.pane
	u.sees(pane, "Colour", "Used with", "brick_n Normal_Map")
	require.NotNil(t, u.display.details.uses.shown[0].thumbnail)
	u.click(pane, "brick_n")
	u.wantTitle("levels/textures/brick_n - Tony Hawk: SHRED - Texsmith")
	u.sees(pane, "Normal map, X in alpha, green down", "The material environments/43 uses it as its Normal_Map.", "brick Color_Map")
	u.click(pane, "environments/43")
	require.Equal(t, "brick brick_n", u.inGrid())

	u.browser.SelectTexture(sky, "")
	u.runner.Drain()
	require.NotContains(t, words(pane), "Used with")
}

func TestACompanionOutsideOpensTheWholeGame(t *testing.T) {
	u := startedOn(t, filepath.Join(testkit.CopySample(t, "shred"), "PS3_GAME", "USRDIR", "levels", "park.pak"), brick)
	u.sees(u.display.details.pane, "opens the game")
	u.click(u.display.details.pane, "brick_n")
	require.Empty(t, u.opener.game.Source.Scope)
	require.Equal(t, brick+"_n", u.opener.texture().ID)
}

func TestManyCompanionsAreShownAFewAtATime(t *testing.T) {
	dir := testkit.CopySample(t, "shred")
	materials := make([]shredgen.Material, 300)
	for i := range materials {
		materials[i] = shredgen.Material{ID: uint32(i), Slots: []shredgen.Slot{
			{Name: "Color_Map", Texture: fmt.Sprint("absent/wall", i)}, {Name: "Normal_Map", Texture: brick + "_n"},
		}}
	}
	testkit.WriteFile(t, filepath.Join(dir, "PS3_GAME", "USRDIR", "database", "materials.pak"),
		shredgen.Archive(shredgen.Bank("environments/env_materials", materials...)))
	u := startedOn(t, dir, brick+"_n")
	pane := u.display.details.pane
	u.sees(pane, "300 other textures", "absent/wall5 Color_Map · in 1 of 300 · not in the game", "and 297 other materials")
	require.NotContains(t, words(pane), "absent/wall6")
	u.click(pane, "Show 24 more")
	u.sees(pane, "absent/wall29")
}
