package testkit

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// Run gives a program its input, and returns its output. A failure fails the test.
func Run(t testing.TB, input []byte, command ...string) []byte {
	t.Helper()
	out, complaints, err := execute(t.Context(), input, command)
	if err != nil {
		t.Fatalf("%q: %v\n%s%.2000s", command, err, complaints, out)
	}
	return out
}

func executeHere(ctx context.Context, input []byte, command []string) (output, complaints []byte, err error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err = cmd.Output()
	return output, stderr.Bytes(), err
}

// CheckGame runs the independent checker and returns what it prints. A fault fails the test.
func CheckGame(t testing.TB, args ...string) string {
	t.Helper()
	checker := Shared(t, "tools", "check-game")
	return string(Run(t, nil, append([]string{Pillow(t), "-B", checker}, args...)...))
}

// Pillow returns a Python that has Pillow, and skips the test without one.
func Pillow(t testing.TB) string {
	t.Helper()
	if pillow() == "" {
		t.Skip("needs Python with Pillow")
	}
	return pillow()
}

var pillow = sync.OnceValue(func() string {
	for _, name := range []string{"/usr/bin/python3", "python3", "python"} {
		if python, err := lookPath(name); err == nil {
			if _, _, err := execute(context.Background(), nil, []string{python, "-c", "import PIL"}); err == nil {
				return python
			}
		}
	}
	return ""
})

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
		if path, err := lookPath(name); err == nil {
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
