// Package launch opens a file in another program, never through a shell.
package launch

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// patience is how long a program is given to fail. One that still runs then has started.
const patience = time.Second

// Open starts a program with a file as its one argument, and does not wait for it to end.
// With no program, the system chooses one for the kind of file.
func Open(program, file string) error {
	// An absolute path cannot pass for an option.
	file, err := filepath.Abs(file)
	switch {
	case err != nil:
		return err
	case program == "":
		return openInDefault(file)
	case runtime.GOOS == "darwin" && filepath.Ext(program) == ".app":
		return start("open", "-a", program, file)
	}
	return start(program, file)
}

// ShowPage opens an HTML file in the web browser.
func ShowPage(file string) error { return Open("", file) }

// SharedDir returns the folder for files that other programs are to open, or "" if any folder of the user's will do.
// On Linux such a program may be a snap, which has its own /tmp, and reaches only what is not hidden at the top of the home folder.
func SharedDir() string {
	home, err := os.UserHomeDir()
	if err != nil || runtime.GOOS != "linux" {
		return ""
	}
	return filepath.Join(home, "Texsmith")
}

func start(program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	if err := command.Start(); err != nil {
		return fmt.Errorf("%s cannot be started: %w", program, cmp.Or(errors.Unwrap(err), err))
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s ended at once: %w", program, err)
		}
	case <-time.After(patience):
	}
	return nil
}
