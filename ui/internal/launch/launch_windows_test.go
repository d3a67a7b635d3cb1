package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows/registry"
)

func TestAPictureOpensAsOnADoubleClick(t *testing.T) {
	const extension, class = ".texsmithtest", "Texsmith.Test"
	dir := t.TempDir()
	set := func(path, value string) {
		for at := range strings.Count(path, `\`) + 1 {
			above := strings.Join(strings.Split(path, `\`)[:at+1], `\`)
			key, existed, err := registry.CreateKey(registry.CLASSES_ROOT, above, registry.ALL_ACCESS)
			if err != nil {
				t.Skipf("no kind of file can be registered: %v", err)
			}
			if above == path {
				require.NoError(t, key.SetStringValue("", value))
			}
			require.NoError(t, key.Close())
			if !existed {
				t.Cleanup(func() { _ = registry.DeleteKey(registry.CLASSES_ROOT, above) })
			}
		}
	}
	set(extension, class)
	for _, verb := range []string{"open", "edit"} {
		set(class+`\shell\`+verb+`\command`, os.Getenv("ComSpec")+` /c mkdir "`+filepath.Join(dir, verb)+`"`)
	}
	file := filepath.Join(dir, "a"+extension)
	require.NoError(t, os.WriteFile(file, nil, 0o666))

	require.NoError(t, Open("", file))
	require.Eventually(t, func() bool {
		entries, _ := os.ReadDir(dir)
		return len(entries) > 1
	}, time.Minute, 20*time.Millisecond)
	require.DirExists(t, filepath.Join(dir, "open"))
	require.Empty(t, SharedDir())
}
