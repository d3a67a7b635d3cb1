package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOtherProgramsGetTheirFilesInTheSharedFolder(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.cacheDir, u.sharedDir = t.TempDir(), t.TempDir()
	u.click(u.welcome.screen, "Manual")
	require.True(t, strings.HasPrefix(u.page, filepath.Join(u.sharedDir, "manual")), u.page)
	require.Equal(t, filepath.Join(u.sharedDir, "editing"), u.editDir())
}
