//go:build !windows

package testkit

import "os/exec"

var lookPath, execute = exec.LookPath, executeHere
