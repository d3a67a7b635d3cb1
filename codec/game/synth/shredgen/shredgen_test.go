package shredgen

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestPlanHasTheDiscsCounts(t *testing.T) {
	paks := planDisc(1)
	var headers, cubes, volumeHeaders, menu, total, repeated int
	seen := map[string]bool{}
	for _, pak := range paks {
		for _, p := range pak {
			headers, total = headers+len(p.Sections), total+p.bytes()
			if seen[p.Name] {
				repeated += p.bytes()
			}
			seen[p.Name] = true
			switch {
			case p.desc.Kind == surface.Cube:
				cubes++
			case p.desc.Kind == surface.Volume:
				volumeHeaders += len(p.Sections)
			case p.Linear:
				menu++
			}
		}
	}
	if got, want := [5]int{len(paks), headers, cubes, volumeHeaders, menu}, [5]int{336, 27446, 600, 818, 97}; got != want {
		t.Errorf("PAKs, headers, cubes, volume headers and menu textures are %v, want %v", got, want)
	}
	if share := float64(repeated) / float64(total); math.Abs(float64(total)/3.7e9-1) > 0.01 || math.Abs(share-0.55) > 0.01 {
		t.Errorf("%d bytes of pixels, %.3f of them repeats", total, share)
	}
}

func TestCheckerAcceptsADisc(t *testing.T) {
	dir := t.TempDir()
	if err := Disc(dir, 0.008); err != nil {
		t.Fatal(err)
	}
	listing := testkit.CheckGame(t, dir, "--list")
	for _, want := range []string{"\tcube\t", "\tvolume\t", "\tb8\t", "\targb\t", "\tbc3\t", "flash/menu/", "pak002.pak"} {
		if !strings.Contains(listing, want) {
			t.Errorf("the checker lists no %q", want)
		}
	}
}

func TestDiscIsTheSameEveryTime(t *testing.T) {
	var paks [2][]byte
	for i := range paks {
		dir := t.TempDir()
		err := Disc(dir, 0.001)
		if err == nil {
			paks[i], err = os.ReadFile(filepath.Join(dir, "PS3_GAME", "USRDIR", "levels", "pak000.pak"))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(paks[0], paks[1]) {
		t.Error("two runs differ")
	}
}

func TestDiscRefusesABadScale(t *testing.T) {
	for _, scale := range []float64{0, -1, math.NaN(), 1000} {
		if Disc(t.TempDir(), scale) == nil {
			t.Errorf("scale %v is accepted", scale)
		}
	}
}
