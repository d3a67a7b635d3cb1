package disk

import (
	"iter"
	"os"
	"path/filepath"
)

// Resolved resolves the links in the part of a path that exists. If that fails, as on some Windows drives, it returns path.
func Resolved(path string) string {
	target, err := filepath.EvalSymlinks(path)
	switch dir := filepath.Dir(path); {
	case err == nil:
		return target
	case dir != path && Absent(err):
		return filepath.Join(Resolved(dir), filepath.Base(path))
	}
	return path
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// UpFrom yields a path, and each folder above it.
func UpFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path; yield(dir) && dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
		}
	}
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
