package testkit

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Run gives a program its input, and returns its output. A failure fails the test.
func Run(t testing.TB, input []byte, command ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%.500s", command, err, &complaints, out)
	}
	return out
}

// Pillow returns a Python that has Pillow, and skips the test without one.
func Pillow(t testing.TB) string {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3", "python"} {
		if exec.CommandContext(t.Context(), python, "-c", "import PIL").Run() == nil {
			return python
		}
	}
	t.Skip("needs Pillow")
	return ""
}

// ImageMagick returns that program, and skips the test without it.
func ImageMagick(t testing.TB) string {
	t.Helper()
	return program(t, "magick", "/usr/bin/convert") // Windows has a convert of its own
}

// SevenZip packs what is in a folder, with 7-Zip's own switches. It skips the test without that program.
func SevenZip(t testing.TB, archive, dir string, switches ...string) {
	t.Helper()
	Run(t, nil, slices.Concat([]string{program(t, "7z", "7zz", "7za"), "a"}, switches, []string{archive, filepath.Join(dir, "*")})...)
}

func program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("needs %s", names[0])
	return ""
}

// CheckZips has Python's zipfile and Info-ZIP's unzip test every member. It skips the test without them.
func CheckZips(t testing.TB, paths ...string) {
	t.Helper()
	python, unzip := program(t, "/usr/bin/python3", "python3"), program(t, "unzip")
	Run(t, nil, append([]string{python, "-c", `
import sys, zipfile
for path in sys.argv[1:]:
    assert zipfile.ZipFile(path).testzip() is None, path`}, paths...)...)
	for _, path := range paths {
		Run(t, nil, unzip, "-tq", path)
	}
}
