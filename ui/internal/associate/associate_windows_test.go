package associate

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows/registry"
)

const extension = ".texsmith-test"

func fresh(t *testing.T) *Association {
	a := Of(extension)
	t.Cleanup(func() {
		require.NoError(t, a.Set(false))
		require.NoError(t, registry.DeleteKey(registry.CURRENT_USER, classes+extension+`\OpenWithProgids`))
		require.NoError(t, registry.DeleteKey(registry.CURRENT_USER, classes+extension))
	})
	return a
}

func TestTheExtensionGoesBackToWhoeverHadIt(t *testing.T) {
	for _, before := range []string{"", "Other.Viewer"} {
		t.Run(before, func(t *testing.T) {
			a := fresh(t)
			if before != "" {
				require.NoError(t, write(extension, "", before))
			}
			require.False(t, a.IsSet())
			require.NoError(t, a.Set(true))
			require.NoError(t, a.Set(true), "as after the program has been moved")
			require.True(t, a.IsSet())
			program, _ := os.Executable()
			require.Equal(t, `"`+program+`" "%1"`, read(read(extension, "")+`\shell\open\command`, ""))

			require.NoError(t, a.Set(false))
			require.False(t, a.IsSet())
			require.Equal(t, before, read(extension, ""))
			_, err := registry.OpenKey(registry.CURRENT_USER, classes+"Texsmith"+extension, registry.READ)
			require.ErrorIs(t, err, registry.ErrNotExist)
		})
	}
}

func TestAProgramThatHasTakenTheExtensionKeepsIt(t *testing.T) {
	a := fresh(t)
	require.NoError(t, a.Set(true))
	require.NoError(t, write(extension, "", "Newer.Viewer"))
	require.False(t, a.IsSet())
	require.NoError(t, a.Set(false))
	require.Equal(t, "Newer.Viewer", read(extension, ""))
}
