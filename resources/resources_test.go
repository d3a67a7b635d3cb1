package resources

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"testing"
)

func TestEverySampleIsEmbedded(t *testing.T) {
	disk, files := os.DirFS("samples"), 0
	err := fs.WalkDir(disk, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		want, _ := fs.ReadFile(disk, path)
		got, err := fs.ReadFile(Samples, path)
		if !bytes.Equal(got, want) {
			t.Errorf("%s differs", path)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("%d files: %v", files, err)
	}
}

func TestIconSize(t *testing.T) {
	config, err := png.DecodeConfig(bytes.NewReader(IconPNG))
	if err != nil || config.Width != 512 || config.Height != 512 {
		t.Errorf("%d×%d, %v", config.Width, config.Height, err)
	}
}
