package pick

import (
	"errors"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/filetype"
)

func TestFiltersIgnoreLetterCase(t *testing.T) {
	pattern := "*." + patterns([]string{"dds"}, "linux")[0]
	for name, want := range map[string]bool{"a.dds": true, "A.DDS": true, "a.DdS": true, "a.png": false, "a.ddsx": false} {
		if got, err := path.Match(pattern, name); got != want || err != nil {
			t.Errorf("%s against %s: %v, %v", name, pattern, got, err)
		}
	}
	if got := patterns([]string{"dds"}, "windows"); !slices.Equal(got, []string{"dds"}) {
		t.Errorf("Windows, which knows no brackets, gets %q", got)
	}
}

func TestAllFilesHasAPatternOnWindows(t *testing.T) {
	require.Equal(t, []string{"*"}, patterns(nil, "windows"))
	require.Empty(t, patterns(nil, "linux"))
}

func TestALongPathIsNoSilentCancel(t *testing.T) {
	require.ErrorIs(t, explained("", nil), errOutOfReach)
	require.ErrorIs(t, explained("", errors.New("CommDlgExtendedError: 0x3003")), errOutOfReach)
	require.NoError(t, explained("a.png", nil))
}

func TestEveryListedPictureCanBeImported(t *testing.T) {
	for _, extension := range Pictures()[0].Extensions {
		if filetype.ByName("a."+extension) == "" {
			t.Errorf("%s is offered, but is no picture", extension)
		}
	}
}
