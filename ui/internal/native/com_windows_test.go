package native

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

func TestDialogsRunInASingleThreadedApartment(t *testing.T) {
	var err error
	Do(func() { err = windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED) })
	require.Equal(t, syscall.Errno(windows.RPC_E_CHANGED_MODE), err)
}
