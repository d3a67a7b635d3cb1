package filename

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSegment(t *testing.T) {
	for name, want := range map[string]string{
		"brick": "brick", "騎士": "騎士", "": "_", "..": "_.._", ".git": "_.git", "CON": "_CON", "com1.png": "_com1.png", "nul .x": "_nul .x",
		"console": "console", `a:b\c`: "a_b_c", "end ": "end _", "\x1b[2J": "_[2J", "\xff": "_", "a\u202eb": "a_b",
		strings.Repeat("é", 70): strings.Repeat("é", 60),
	} {
		if got := Segment(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestStemsAreReadableWhereTheyCanBe(t *testing.T) {
	got := Stems([]Texture{{"levels/textures/brick", "levels/textures/brick"}, {"thumb@en/thumb.dat", "thumb"}, {"Wall", "Wall"}, {"wall", "wall"}})
	if got[0] != "levels/textures/brick" || got[1] != "thumb@en_thumb.dat" || !strings.HasPrefix(got[2], "Wall~") || !strings.HasPrefix(got[3], "wall~") {
		t.Fatalf("got %q", got)
	}
}

func TestStemsAreLocalDistinctAndIndependentOfOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "A", "/", "..", ".", "?", "_", "con", " ", "é", "e\u0301", "ß", "SS", ".png", "~0123456789ab", strings.Repeat("x", 70)}
	var textures []Texture
	for range 3000 {
		name := ""
		for range random.IntN(6) {
			name += pieces[random.IntN(len(pieces))]
		}
		if texture := (Texture{name, name}); !slices.Contains(textures, texture) {
			textures = append(textures, texture)
		}
	}
	stems, seen := Stems(textures), map[string]bool{}
	for i, stem := range stems {
		if !filepath.IsLocal(stem) || filepath.ToSlash(filepath.Clean(stem)) != stem || seen[Fold(stem)] || len(stem) > maxPath+13 {
			t.Fatalf("%q gives %q", textures[i].ID, stem)
		}
		seen[Fold(stem)] = true
	}
	slices.Reverse(textures)
	if slices.Reverse(stems); !slices.Equal(Stems(textures), stems) {
		t.Error("the order changes the stems")
	}
}
