package ui

import (
	"path/filepath"
	"testing"
)

func TestTheImportDialogNamesTheNormalMap(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drop(u.centre(), writePNG(t, filepath.Join(t.TempDir(), "wall.png"), 512, 512, green))
	u.sees(u.dialog(), "The normal map levels/textures/brick_n still has the bumps")
}
