package game_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

func flat(format surface.Format, width, height, mips int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: mips}
}

var (
	console = game.Limits{
		Present: flat(surface.BC1, 256, 256, 9), Formats: []surface.Format{surface.BC1, surface.BC3, surface.ARGB},
		MaxSide: 4096, PowerOfTwo: true, MaxChainSide: 2048, TailSide: 128,
	}
	desktop = game.Limits{
		Present: flat(surface.RGBA, 30, 18, 1), Formats: []surface.Format{surface.RGBA, surface.BC7},
		MaxSide: 16384, MultipleOf: 4, MipsEndAtSmallerSide: true, MaxMips: 6,
	}
)

func with(l game.Limits, change func(*game.Limits)) game.Limits {
	change(&l)
	return l
}

func TestRefusalsNameTheRuleAndTheNearestChoice(t *testing.T) {
	fixedSize := with(desktop, func(l *game.Limits) { l.SameSize = "it is a mask" })
	for _, c := range []struct {
		limits game.Limits
		d      surface.Desc
		want   string
	}{
		{desktop, desktop.Present, ""},
		{desktop, flat(surface.RGBA, 30, 18, 5), ""},
		{with(console, func(l *game.Limits) { l.ReadOnly = "why" }), console.Present, "the texture is read-only: why"},
		{with(console, func(l *game.Limits) { l.SameShape = "why" }), flat(surface.BC1, 256, 256, 1), "it must stay 256×256 bc1, 9 mips: why"},
		{console, surface.Desc{Kind: surface.Cube}, "a 2d texture cannot become a cube one"},
		{console, flat(surface.BC7, 8, 8, 1), "the nearest format that works is bc3 (on offer: bc1, bc3, argb)"},
		{console, flat(surface.RGBA, 8, 8, 1), "the nearest format that works is argb"},
		{console, flat(surface.BC1, 300, 400, 1), "each side must be a power of two; the nearest size that works is 256×512"},
		{console, flat(surface.BC1, 8192, 2048, 1), "no side may pass 4096; the nearest size that works is 4096×1024"},
		{console, flat(surface.BC1, 4096, 4096, 13), "the smaller side is at most 2048; the nearest count that works is 1"},
		{console, flat(surface.BC1, 1024, 1024, 2), "come down to a side of 128, where its prefetch copy starts; the nearest count that works is 4"},
		{console, surface.Desc{Format: surface.BC1}, "each side must be at least 1; the nearest size that works is 1×1"},
		{desktop, flat(surface.BC7, 30, 18, 1), "each side must be a multiple of 4; the nearest size that works is 32×20"},
		{desktop, flat(surface.BC7, 64, 8, 7), "room for 1 to 4; the nearest count that works is 4"},
		{desktop, flat(surface.BC7, 256, 256, 9), "at most 6; the nearest count that works is 6"},
		{fixedSize, flat(surface.RGBA, 32, 32, 1), "it is a mask; the nearest size that works is 30×18"},
		{fixedSize, flat(surface.BC7, 30, 18, 1), "each side must be a multiple of 4, and it is a mask; the nearest format that works is rgba"},
	} {
		if err := c.limits.Check(c.d); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.d, err, c.want)
		}
	}
}

func TestMipCounts(t *testing.T) {
	for want, got := range map[string][]int{
		"[1 4 5 6 7 8 9 10 11]": console.MipCounts(flat(surface.BC1, 1024, 1024, 0)),
		"[1]":                   console.MipCounts(flat(surface.BC1, 4096, 4096, 0)),
		"[1 2 3 4]":             desktop.MipCounts(flat(surface.BC7, 64, 8, 0)),
		"[9]":                   with(console, func(l *game.Limits) { l.SameShape = "why" }).MipCounts(flat(surface.BC1, 8, 8, 1)),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestNearestIsAlwaysAccepted(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	side := func() int { return []int{1 << r.IntN(15), r.IntN(20000), r.IntN(40)}[r.IntN(3)] }
	for range 20000 {
		l := []game.Limits{console, desktop}[r.IntN(2)]
		switch r.IntN(8) {
		case 0:
			l.SameSize = "why"
		case 1:
			l.SameShape = "why"
		case 2:
			l = with(console, func(l *game.Limits) { l.Present.Kind = surface.Cube })
		case 3:
			l = with(console, func(l *game.Limits) { l.Present.Kind, l.MaxSide = surface.Volume, 512 })
		}
		d := flat([]surface.Format{surface.BC1, surface.BC7, surface.RGBA, surface.B8}[r.IntN(4)], side(), side(), r.IntN(16))
		if d.Kind = l.Present.Kind; r.IntN(10) == 0 {
			d.Kind = surface.Kind(r.IntN(3))
		}
		if d.Kind == surface.Volume {
			d.Depth = side()
		}
		if r.IntN(4) == 0 {
			d.Width, d.Height = l.Present.Width, l.Present.Height
		}
		nearest, refusal := l.Nearest(d), l.Check(d)
		if err := l.Check(nearest); err != nil || (refusal == nil) != (nearest == d) {
			t.Fatalf("%+v: %s (%v) has the nearest %s (%v)", l, d, refusal, nearest, err)
		}
		if !slices.Contains(l.MipCounts(nearest), nearest.Mips) {
			t.Fatalf("%s is not among its own mip counts", nearest)
		}
		for what, want := range map[string]any{"size": nearest.Dimensions(), "format": nearest.Format, "count": nearest.Mips} {
			_, named, found := strings.Cut(fmt.Sprint(refusal), "the nearest "+what+" that works is ")
			if found && strings.Fields(named)[0] != fmt.Sprint(want) {
				t.Fatalf("%s: %q, but the nearest is %s", d, refusal, nearest)
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	l := with(console, func(l *game.Limits) {
		l.Cautions, l.SizeCaution, l.FormatCautions = []string{"always"}, "size", map[surface.Format]string{surface.BC3: "format", surface.BC1: "never"}
	})
	const untried = "A new size, format or mip count has not been tried in the games."
	for d, want := range map[surface.Desc][]string{
		l.Present:                      {"always"},
		flat(surface.BC1, 256, 256, 1): {"always", untried},
		flat(surface.BC3, 64, 64, 1):   {"always", "size", "format", untried},
	} {
		if got := l.Warnings(d); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", d, got)
		}
	}
}

func TestFault(t *testing.T) {
	n := archive.Open("a.pak", archive.Blob{}, func(*archive.Node) (archive.Container, error) { return nil, nil })
	unsupported, damage := game.Fault(n, fmt.Errorf("x: %w", archive.Unsupported("y"))), game.Fault(n, archive.CheckEntryCount(-1))
	if unsupported.Severity != game.Unsupported || damage.Severity != game.Damage || unsupported.String() != "a.pak: x: y" {
		t.Errorf("got %+v and %+v", unsupported, damage)
	}
}
