package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"texsmith/internal/testkit"
)

func dirWith(t *testing.T, content string) (dir, path string) {
	dir = t.TempDir()
	path = filepath.Join(dir, "settings.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, path
}

func TestSavedSettingsComeBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	s, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	s.Theme, s.Editor, s.TreeWidth = "dark", `C:\Programme\Grafik\édit.exe`, 300
	for _, i := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 5} {
		s.Remember(Game{"Game", fmt.Sprint(i)})
	}
	if got := fmt.Sprint(s.Recent); got != "[{Game 5} {Game 9} {Game 8} {Game 7} {Game 6} {Game 4} {Game 3} {Game 2}]" {
		t.Errorf("recent are %s", got)
	}
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	if again, err := Load(dir); err != nil || !reflect.DeepEqual(again, s) {
		t.Errorf("got %+v, %v; want %+v", again, err, s)
	}
}

// The file is as the first release wrote it. Every later release must read it whole.
func TestVersion1ReadsWhole(t *testing.T) {
	dir, path := dirWith(t, string(testkit.ReadFile(t, testkit.Project("internal", "compat", "testdata", "1.0.0", "settings.json"))))
	want := &Settings{
		Recent: []Game{{"Game", "a"}}, Width: 1100, Height: 700, TreeWidth: 300, DetailsWidth: 200,
		HideDetails: true, ThumbnailSide: 96, Theme: "dark", View: "textures", Editor: "paint", path: path,
	}
	if got, err := Load(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	const newer = `{"width": "wide", "theme": "dark", "version": 2}`
	dir, path := dirWith(t, newer)
	s, err := Load(dir)
	if err == nil || !strings.Contains(err.Error(), "newer") || s.Theme != "system" {
		t.Errorf("got %+v, %v", s, err)
	}
	err = s.Save()
	if data, _ := os.ReadFile(path); err != nil || string(data) != newer {
		t.Errorf("the file is now %s (%v)", data, err)
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	for _, damaged := range []string{"", `{"version": 1, "theme": "da`, `{"version": 1, "recent": 3}`, "[]"} {
		dir, _ := dirWith(t, damaged)
		s, err := Load(dir)
		aside, _ := filepath.Glob(filepath.Join(dir, "settings-damaged-*"))
		if err == nil || len(aside) != 1 || !strings.Contains(err.Error(), filepath.Base(aside[0])) {
			t.Fatalf("%q gives %v, and leaves %q", damaged, err, aside)
		}
		err = s.Save()
		if data, _ := os.ReadFile(aside[0]); err != nil || string(data) != damaged {
			t.Errorf("%q is kept as %q (%v)", damaged, data, err)
		}
		if _, err := Load(dir); err != nil {
			t.Errorf("the next start: %v", err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(`{"version": 1, "width": -5, "height": 1e30, "thumbnail_side": 0, "recent": [{"path": "a"}]}`)
	f.Add("null")
	f.Fuzz(func(t *testing.T, content string) {
		dir, _ := dirWith(t, content)
		s, _ := Load(dir)
		if s.Width < 800 || s.Height > 8192 || s.ThumbnailSide < 48 || len(s.Recent) > maxRecent {
			t.Errorf("%+v cannot be used", s)
		}
	})
}
