package shred

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"texsmith/codec/game"
)

func TestLevelsAreKnownByTheirPlaces(t *testing.T) {
	for file, want := range map[string][]string{
		"levels/november.pak": {"Melbourne (november)"}, "LEVELS/LAYERS/A200000F.PAK": {"Melbourne (november)"},
		"levels/layers/81000023.pak": {"Beijing (delta)"}, "levels/layers/0000001e.pak": {"Training and pro challenges (charlie)"},
		"levels/layers/0000001b.pak": nil, "levels/layers/a2f0000f.pak": nil, "levels/layers/november.pak": nil,
		"characters/mike.pak": nil, "levels/layers/zz00000f.pak": nil, "levels/layers/00000060.pak": nil,
	} {
		assert.Equal(t, want, Game{}.KnownAs([]game.Copy{{File: file}}), file)
	}
}

func TestATextureIsInTheCategoryOfEachCopy(t *testing.T) {
	for want, files := range map[string][]string{
		"levels": {"levels/echo.pak", "Levels/Layers/00000006.PAK"}, "characters": {"characters/a.pak"}, "menus": {"flash/a.pak"},
		"effects": {"vfx.pak"}, "other": {"rme.pak", "anim/a.pak", "database/vfx.pak", "levels/a.thp"},
	} {
		for _, file := range files {
			assert.Equal(t, []string{want}, Game{}.Categories([]game.Copy{{File: file, Stored: "MAIN, linear"}}), file)
		}
	}
	copies := []game.Copy{{File: "vfx.pak"}, {File: "levels/echo.pak", Stored: "ACTORS_CROWD, swizzled"}, {File: "vfx.pak"}}
	assert.Equal(t, []string{"actors", "effects"}, Game{}.Categories(copies))
}
