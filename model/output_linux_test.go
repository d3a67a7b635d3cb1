package model

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	w, dir := openSample(t, "reborn"), t.TempDir()
	paintAndSave(t, w, "modes", 1)
	for name, write := range outputs(t, w) {
		pipe, read := filepath.Join(dir, name), make(chan []byte)
		check(t, syscall.Mkfifo(pipe, 0o666))
		go func() { read <- must(os.ReadFile(pipe)) }()
		check(t, write(pipe))
		require.NotEmpty(t, <-read)
		require.Equal(t, fs.ModeNamedPipe, must(os.Lstat(pipe)).Mode().Type())
	}
	require.Len(t, must(os.ReadDir(dir)), len(outputs(t, w)))
}
