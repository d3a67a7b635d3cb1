package reborn

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

func TestCategories(t *testing.T) {
	btx := func(file, name string, side int) game.Copy {
		return game.Copy{File: file, Name: name, Desc: surface.Desc{Format: surface.BC7, Width: side, Height: side}}
	}
	sheet := func(file string, entry int) game.Copy {
		return game.Copy{File: file, Name: "Knight00", Desc: surface.Desc{Format: surface.P8}, Path: archive.Path{0, 0, entry, 0}}
	}
	for want, copies := range map[string][]game.Copy{
		"portraits": {btx("object/Denim03.dat", "denim03", 512), btx("menu/menu_classface.dat", "Knight_f01", 256),
			btx("Event/Scene/C1_ST_010.dat", "Kachua00", 512), btx("event/scene/a.dat", "Kachua00", 1024), btx("menu/face/a.dat", "a", 8)},
		"sprites":   {sheet("object/Knight00.dat", 0), btx("object/Knight00.dat", "Knight_aura", 8), btx("event/scene/a.dat", "Vice_mask", 8)},
		"weapons":   {sheet("battle/battle_data_release.dat", 1)},
		"battle":    {sheet("battle/battle_data.dat", 3), btx("battle/card.dat", "card_buff", 8)},
		"backdrops": {btx("bg/back/back001_002_003.dat", "a", 8)},
		"maps":      {btx("bg/bg012_01_c0_t00.dat", "a", 8), btx("bg/bg_common.dat", "a", 8)},
		"scenes":    {btx("event/scene/a.dat", "Kachua00", 64)},
		"icons":     {btx("menu/texture_x4/en-us/skill_icon.dat", "a", 8), btx("menu/texture_x4/itemicon.dat", "a", 8), btx("menu/texture_x4/com_unit.dat", "a", 8)},
		"places":    {btx("menu/mapname/fr-fr/a.dat", "a", 8)},
		"menus":     {btx("menu/texture_x4/icons/a.dat", "a", 8), btx("system/a.dat", "a", 8)},
		"world":     {btx("worldmap/Worldmap.dat", "a", 8)},
		"effects":   {btx("effect/global/m.efz", "a", 8)},
		"fonts":     {btx("Font/a.fnt", "a", 8)},
		"report":    {btx("WarrenReport/a.dat", "a", 8)},
		"gallery":   {btx("Gallery/a.dat", "a", 8), btx("ending/a.dat", "a", 8)},
		"saves":     {btx("SaveThumb/enUS/thumb.dat", "a", 8)},
		"other":     {btx("bg/bg_001.dat", "a", 8), btx("object/Knight.dat", "a", 8), btx("old/menu/a.dat", "a", 8)},
	} {
		for _, c := range copies {
			assert.Equal(t, []string{want}, Game{}.Categories([]game.Copy{c}), "%s in %s", c.Name, c.File)
		}
	}
	assert.Equal(t, []string{"portraits"}, Game{}.Categories([]game.Copy{btx("menu/a.dat", "Oz01", 8), btx("object/Oz01.dat", "Oz01", 8)}))
}

func TestEnglishNames(t *testing.T) {
	for own, want := range map[[2]string][]string{
		{"object/DenimLord.dat", "sheet"}: {"Denam"}, {"event/scene/a.dat", "kachuadark"}: {"Catiua", "Versalia"},
		{"menu/com_unit.dat", "com_unit_face_Vice_01"}: {"Vyce"}, {"object/Yulia05.dat", "Yulia05"}: {"Iuria", "Sirene"},
		{"object/Dra_Flame00.dat", "a"}: {"Flame Dragon"}, {"object/Yobikao09.dat", ""}: {"Gildas (zombie)"},
		{"denim/service.dat", "advice_"}: nil, {"object/Ninja_m.dat", "Oz"}: nil,
	} {
		assert.Equal(t, want, Game{}.KnownAs([]game.Copy{{File: own[0], Name: own[1]}}), own)
	}
}
