package testkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// spawn is Wine's way to run a program of the system below it. So the same tools judge what the Windows build writes.
var spawn = windows.NewLazySystemDLL("ntdll.dll").NewProc("__wine_unix_spawnvp")

func lookPath(name string) (string, error) {
	if spawn.Find() != nil {
		return exec.LookPath(name)
	}
	program := "/usr/bin/" + path.Base(name)
	_, err := os.Stat("Z:" + program)
	return program, err
}

func execute(ctx context.Context, input []byte, command []string) (output, complaints []byte, err error) {
	if !strings.HasPrefix(command[0], "/") {
		return executeHere(ctx, input, command)
	}
	streams, err := os.MkdirTemp("", "streams")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(streams)
	if err := os.WriteFile(filepath.Join(streams, "0"), input, 0o666); err != nil {
		return nil, nil, err
	}
	var argv []*byte
	for _, word := range append([]string{"/bin/sh", "-c", `exec "$@" <"$0/0" >"$0/1" 2>"$0/2"`, streams}, command...) {
		argv = append(argv, &append([]byte(onUnix(word)), 0)[0])
	}
	argv = append(argv, nil)
	const wait = 1
	if status, _, _ := spawn.Call(uintptr(unsafe.Pointer(&argv[0])), wait); uint32(status) != 0 {
		err = fmt.Errorf("exit status %d", uint32(status))
	}
	runtime.KeepAlive(argv)
	output, outputErr := os.ReadFile(filepath.Join(streams, "1"))
	complaints, complaintsErr := os.ReadFile(filepath.Join(streams, "2"))
	return output, complaints, cmp.Or(err, errors.Join(outputErr, complaintsErr))
}

// onUnix turns a word that is a whole path into its place below Wine.
func onUnix(word string) string {
	if len(word) < 3 || word[1:3] != `:\` {
		return word
	}
	return os.Getenv("WINEPREFIX") + "/dosdevices/" + strings.ToLower(word[:2]) + filepath.ToSlash(word[2:])
}
