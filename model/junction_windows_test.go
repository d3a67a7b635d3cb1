package model

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAJunctionIsFollowed(t *testing.T) {
	w := openSample(t, "shred")
	inside, elsewhere := pathIn(w, "levels/layers"), filepath.Join(t.TempDir(), "layers")
	check(t, os.Rename(inside, elsewhere))
	if output, _ := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", inside, elsewhere).CombinedOutput(); !isLink(inside) {
		t.Skipf("needs junctions, which Wine lacks: %s", output)
	}
	check(t, w.Scan(t.Context()))
	require.Equal(t, []string{night, park}, find(t, w, decal).Files())
	wantOnDisk(t, w.Source.Opened, decal, paintAndSave(t, w, decal, 1))
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
