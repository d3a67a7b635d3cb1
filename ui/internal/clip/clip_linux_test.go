package clip

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const childVariable = "TEXSMITH_TEST_CLIPBOARD"

// GTK reads the environment once, so the test starts itself again on a display of its own.
func TestTheClipboardWorksWhereGTKIsToldToUseWayland(t *testing.T) {
	if os.Getenv(childVariable) != "" {
		pasteAndCopy(t)
		return
	}
	for _, tool := range []string{"Xvfb", "xclip"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			t.Skipf("%v; make test installs it", err)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	defer func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	}()
	number, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)

	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1", "DISPLAY=:"+strings.TrimSpace(number), "GDK_BACKEND=wayland", "NO_AT_BRIDGE=1")
	said, err := child.CombinedOutput()
	require.NoError(t, err, "%s", said)
}

func pasteAndCopy(t *testing.T) {
	require.Equal(t, "wayland", os.Getenv("GDK_BACKEND"), "an editor that we start must get the user's value")
	for _, want := range []*image.NRGBA{corners(255, 255, 255, 255), corners(255, 128, 0, 4)} {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, want))
		owner := exec.CommandContext(t.Context(), "xclip", "-quiet", "-selection", "clipboard", "-t", "image/png")
		owner.Stdin = &file
		own := Content{Picture: corners(1, 2, 3, 4)}
		require.NoError(t, System.Write(own.Picture))
		got, err := System.Read()
		require.NoError(t, err)
		require.Equal(t, own, got)

		require.NoError(t, owner.Start())
		require.Eventually(t, func() bool {
			got, err = System.Read()
			return err != nil || got.Picture != nil && got.Picture.Pix[3] != 1
		}, time.Minute, 10*time.Millisecond)
		require.NoError(t, err)
		require.Equal(t, Content{Picture: want}, got)
		require.NoError(t, System.Write(own.Picture))
		require.NoError(t, owner.Wait())
	}
}
