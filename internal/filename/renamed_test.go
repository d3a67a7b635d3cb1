package filename

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatProgramsAddIsTakenOff(t *testing.T) {
	for _, stem := range []string{
		"brick (1)", "brick(12)", "brick - Copy", "brick - Copy (3)", "brick copy", "brick copy 2", "brick (copy)", "brick (another copy)",
		"brick (3rd copy)", "brick 2", "brick - Kopie", "brick – копия", "brick - コピー", "Copy of brick", "Copy (2) of brick", "brick_out", "brick_rlt",
		"brick-2x", "brick@3x", "brick_X4", "brick_1.5x", "brick_upscayl_16x_ultramix_balanced", "brick_4x-UltraSharp", "brick_upscaled",
		"brick-gigapixel-standard-scale-2_00x", "brick_waifu2x_art_noise1_scale", "brick_out_out (2) - Copy",
	} {
		assert.Contains(t, Earlier(stem+".PNG"), "brick.PNG", stem)
	}
	for _, stem := range []string{"brick_normal", "brick2", "brick_2", "brick_old", "brick_mip1", "brick_px", "brick_outline", "brick_4x4", "brick_copyright", "brick"} {
		assert.NotContains(t, Earlier(stem+".png"), "brick.png", stem)
	}
	names := Earlier("lights_out (1).png")
	assert.Less(t, slices.Index(names, "lights_out.png"), slices.Index(names, "lights.png"))
	assert.Contains(t, names, "lights_out.png")
}

func TestFilesThatEditorsLeaveBehind(t *testing.T) {
	for _, name := range []string{"a.png~", "a~.png", "a.png.BAK", "a.bak", "a.bak.png", "a.tmp", "dir/~a.png", "#a.png#", "a.png-autosave.kra", "a-autosave.png"} {
		assert.True(t, IsLeftBehind(name), name)
	}
	for _, name := range []string{"a.png", "bakery.png", "temp/a.png", "a_old.png", "a.jpg.png", "a~1f3c.png", "a.temple.png"} {
		assert.False(t, IsLeftBehind(name), name)
	}
}
