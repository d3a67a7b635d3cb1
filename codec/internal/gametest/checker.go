package gametest

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// CheckPictures has the independent checker decode the folder, and compares each face, mip and
// slice of the named textures with ours. more are further arguments for the checker, such as
// --against and --changed. It skips the test where there is no checker.
func (f *Folder) CheckPictures(t testing.TB, names []string, more ...string) {
	t.Helper()
	pictures := t.TempDir()
	testkit.CheckGame(t, append([]string{f.Write(t), "--png", pictures}, more...)...)
	for _, name := range names {
		c := f.Texture(t, name)[0]
		s := f.Load(t, c)
		dirs, err := filepath.Glob(filepath.Join(pictures, strings.ReplaceAll(name, "/", "_")+"-??????"))
		must(t, err)
		if len(dirs) != 1 {
			t.Fatalf("the checker finds %d textures called %s", len(dirs), name)
		}
		for plane := range s.Planes() {
			file := "face" + strings.ToLower(plane.Face.String()) + "_mip" + strconv.Itoa(c.FirstMip+plane.Mip) + "_slice" + strconv.Itoa(plane.Slice) + ".png"
			if !samePicture(t, s, plane, filepath.Join(dirs[0], file)) {
				t.Errorf("%s (%s): %s differs from the checker's", name, c.Desc, file)
			}
		}
	}
}

func samePicture(t testing.TB, s *surface.Surface, plane surface.Plane, file string) bool {
	t.Helper()
	ours, err := pixel.Decode(s, plane, pixel.Look{})
	must(t, err)
	decoded, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, file)))
	must(t, err)
	theirs, hasAlpha := decoded.(*image.NRGBA)
	return hasAlpha && ours.Rect == theirs.Rect && string(ours.Pix) == string(theirs.Pix)
}
