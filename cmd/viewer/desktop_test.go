//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long any one state may take to come about, on a slow and busy machine.
const patience = 3 * time.Minute

// desktop is an X server of the test's own, with a window manager and an empty home.
type desktop struct{ env []string }

func newDesktop(t *testing.T) *desktop {
	for _, tool := range []string{"Xvfb", "openbox", "xdotool", "xclip", "gcc", "pkg-config"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			t.Skipf("%v; make test installs it", err)
		}
	}
	home := t.TempDir()
	d := &desktop{env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "LANGUAGE=en_US", "NO_AT_BRIDGE=1",
		"XDG_CONFIG_HOME=" + filepath.Join(home, "config"), "XDG_CACHE_HOME=" + filepath.Join(home, "cache"),
		"XDG_DATA_HOME=" + filepath.Join(home, "data"), "DBUS_SESSION_BUS_ADDRESS=disabled:",
	}}
	// The server picks a free display, and writes its number here when it is ready.
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	d.start(t, []*os.File{writer}, "Xvfb", "-displayfd", "3", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
	writer.Close()
	number, err := bufio.NewReader(reader).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
	d.start(t, nil, "openbox", "--sm-disable")
	await(t, "the window manager", func() bool { return d.try(t, "xdotool", "get_num_desktops") != "" })
	return d
}

// start runs a program until the test ends. The channel gives its result.
func (d *desktop) start(t *testing.T, files []*os.File, name string, args ...string) <-chan error {
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	cmd := exec.CommandContext(ctx, name, args...)
	var output bytes.Buffer
	cmd.Env, cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = d.env, files, &output, &output
	// SIGTERM lets the server remove its socket. A window that hangs ignores it, and is killed.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 5*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		stop()
		for range ended {
			continue
		}
		if t.Failed() && output.Len() > 0 {
			t.Logf("%s said:\n%s", filepath.Base(name), &output)
		}
	})
	return ended
}

func (d *desktop) command(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.WaitDelay = d.env, time.Second
	return cmd
}

// try returns what a program prints, which is nothing where it fails.
func (d *desktop) try(t *testing.T, name string, args ...string) string {
	output, _ := d.command(t, name, args...).Output()
	return strings.TrimSpace(string(output))
}

func (d *desktop) run(t *testing.T, name string, args ...string) {
	t.Helper()
	if output, err := d.command(t, name, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
}

func await(t *testing.T, what string, reached func() bool) {
	t.Helper()
	for start := time.Now(); !reached(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("still waiting for %s after %v", what, patience)
		}
	}
}
