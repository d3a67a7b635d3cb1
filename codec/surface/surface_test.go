package surface_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/surface"
)

func desc(kind surface.Kind, format surface.Format, width, height, depth, mips int) surface.Desc {
	return surface.Desc{Kind: kind, Format: format, Width: width, Height: height, Depth: depth, Mips: mips}
}

func TestSizes(t *testing.T) {
	for want, d := range map[string]surface.Desc{
		"256×256 bc1 cube, 9 mips: 262224":      desc(surface.Cube, surface.BC1, 256, 256, 1, 9),
		"5×9 bc3, 4 mips: 144":                  desc(surface.Flat, surface.BC3, 5, 9, 1, 4),
		"3×1 bgr, 1 mip: 9":                     desc(surface.Flat, surface.BGR, 3, 1, 1, 1),
		"64×64×64 bc1 volume, 7 mips: 149816":   desc(surface.Volume, surface.BC1, 64, 64, 64, 7),
		"16384×16384 rgba, 15 mips: 1431655764": desc(surface.Flat, surface.RGBA, 16384, 16384, 1, 15),
	} {
		if got := fmt.Sprintf("%s: %d", d, d.Bytes()); got != want || d.Validate() != nil {
			t.Errorf("got %s (%v), want %s", got, d.Validate(), want)
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, d := range map[string]surface.Desc{
		"format unknown":       desc(surface.Flat, 0, 4, 4, 1, 1),
		"no pixels":            desc(surface.Flat, surface.BC1, 4, -4, 1, 1),
		"65536 on a side":      desc(surface.Flat, surface.BC1, 1<<62, 1<<62, 1, 1),
		"cannot have 2 slices": desc(surface.Flat, surface.BC1, 4, 4, 2, 1),
		"must be square":       desc(surface.Cube, surface.BC1, 4, 8, 1, 1),
		"1 to 3 mips, not 4":   desc(surface.Flat, surface.BC1, 7, 4, 1, 4),
		"2 GiB":                desc(surface.Flat, surface.BC1, 32768, 16384, 1, 1),
	} {
		if _, err := surface.New(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := surface.Wrap(desc(surface.Flat, surface.BC1, 4, 4, 1, 1), make([]byte, 9)); err == nil {
		t.Error("nine bytes were taken for one BC1 block")
	}
}

func TestPlanesCoverTheDataInOrder(t *testing.T) {
	for _, d := range []surface.Desc{desc(surface.Cube, surface.BC1, 6, 6, 1, 3), desc(surface.Volume, surface.RGB, 3, 2, 5, 3)} {
		s, err := surface.New(d)
		if err != nil {
			t.Fatal(err)
		}
		for i := range s.Data {
			s.Data[i] = byte(i % 251)
		}
		var joined []byte
		for p := range s.Planes() {
			if err := s.Check(p); err != nil {
				t.Error(err)
			}
			joined = append(joined, s.PlaneData(p)...)
		}
		if !slices.Equal(joined, s.Data) {
			t.Errorf("%s: the planes are not the data", d)
		}
	}
}

func TestViews(t *testing.T) {
	sky := &surface.Surface{Desc: desc(surface.Cube, surface.L8, 2, 2, 1, 2), Data: []byte("AAAAaBBBBbCCCCcDDDDdEEEEeFFFFf")}
	smoke := &surface.Surface{Desc: desc(surface.Volume, surface.L8, 1, 1, 4, 3), Data: []byte("ABCDefg")}
	for want, view := range map[string]*surface.Surface{
		"2×2 l8, 2 mips: CCCCc":        sky.Chain(surface.PosY, 0),
		"1×1 l8, 1 mip: f":             sky.Chain(surface.NegZ, 1),
		"1×1×2 l8 volume, 2 mips: efg": smoke.Chain(0, 1),
		"1×1 l8, 1 mip: C":             smoke.Picture(surface.Plane{Slice: 2}),
	} {
		if got := fmt.Sprintf("%s: %s", view.Desc, view.Data); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, p := range []surface.Plane{{Face: 1}, {Mip: 3}, {Mip: -1}, {Mip: 1, Slice: 2}} {
		if smoke.Check(p) == nil {
			t.Errorf("%v passes as a plane of %s", p, smoke.Desc)
		}
	}
}

func TestNames(t *testing.T) {
	for format := surface.RGBA; format <= surface.BC7; format++ {
		if got, err := surface.ParseFormat(strings.ToUpper(format.String())); got != format {
			t.Errorf("%s came back as %s (%v)", format, got, err)
		}
	}
	var value struct {
		Desc  surface.Desc
		Faces []surface.Face
	}
	if err := json.Unmarshal([]byte(`{"Desc":{"kind":"CUBE","format":"DXT5"},"Faces":["px","−Y","NZ"]}`), &value); err != nil {
		t.Fatal(err)
	}
	const want = `{"Desc":{"kind":"cube","format":"bc3","width":0,"height":0,"depth":0,"mips":0},"Faces":["+X","-Y","-Z"]}`
	if got, err := json.Marshal(value); string(got) != want {
		t.Errorf("got %s (%v)", got, err)
	}
	for _, bad := range []string{`{"Desc":{"kind":"4d"}}`, `{"Desc":{"format":"etc1"}}`, `{"Faces":["up"]}`} {
		if json.Unmarshal([]byte(bad), &value) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
