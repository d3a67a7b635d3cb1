// Package testkit gives tests the sample games and the material kept outside the project.
package testkit

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Project returns a path inside the checkout.
func Project(parts ...string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	root, _ := filepath.Abs(filepath.Join(thisFile, "..", "..", "..")) // built on Linux for Windows, it lacks only the drive
	return filepath.Join(root, filepath.Join(parts...))
}

// Sample returns the path of "shred", "reborn" or "loose", or of a file in one. It is for reading only.
// These hold test patterns, under the names of the drawn games in resources.Samples.
func Sample(parts ...string) string {
	return Project("internal", "testkit", "testdata", "patterns", filepath.Join(parts...))
}

// Materials returns a path beside a SHRED of eight materials: "shred" is the game, and "expected.json" has their slots.
func Materials(parts ...string) string {
	return Project("internal", "testkit", "testdata", "materials", filepath.Join(parts...))
}

// Animated returns a path beside a Reborn with animations: "reborn" is the game, and "expected.json" has their steps.
func Animated(parts ...string) string {
	return Project("internal", "testkit", "testdata", "animated", filepath.Join(parts...))
}

// CopySample returns a scratch copy of "shred", "reborn" or "loose".
func CopySample(t testing.TB, name string) string {
	t.Helper()
	return CopyFolder(t, Sample(name))
}

// CopyFolder returns a scratch copy of a folder, under the same name.
func CopyFolder(t testing.TB, folder string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), filepath.Base(folder))
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Shared returns a path in the folder "shared" beside the checkout, and skips the test without it.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := Project("..", "shared", filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s", path)
	}
	return path
}

// SkipIfShort is for a test that is slow under the race detector, and runs no goroutines that quicker tests leave out.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}

// ReadFile returns a file's bytes.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// WriteFile writes a file, and the folders on the way to it.
func WriteFile(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// NeedSymlinks skips the test where no symbolic link can be made. Windows asks for a privilege, and Wine only pretends.
func NeedSymlinks(t testing.TB) {
	t.Helper()
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink("target", link)
	if _, err := os.Readlink(link); err != nil {
		t.Skip("needs symbolic links")
	}
}

// Snapshot returns the content of every file below dir, hidden ones too, by its path from dir.
func Snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(ReadFile(t, filepath.Join(dir, name)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// PNG encodes a picture. An *image.NRGBA gets an alpha channel even if it is opaque, so that it replaces a texture's alpha.
func PNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	if straight, ok := img.(*image.NRGBA); ok {
		img = withAlpha{straight}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

type withAlpha struct{ *image.NRGBA }

func (withAlpha) Opaque() bool { return false }
