package launch

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASnapCanReachTheSharedFolder(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	// snapd's home interface allows what lies below the home, unless its first step is hidden or starts with "snap".
	require.Regexp(t, `^/home/ann/[^s./][^/]*$`, SharedDir())
}
