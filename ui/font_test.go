package ui

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font/sfnt"

	"texsmith/internal/testkit"
)

// A sign that Fyne's own font lacks looks right only where the system has a font to lend it.
func TestOurTextsNeedNoOtherFont(t *testing.T) {
	font, err := sfnt.Parse(theme.DefaultTextFont().Content())
	if err != nil {
		t.Fatal(err)
	}
	quoted, checked := regexp.MustCompile(`"[^"\n]*"`), 0
	err = fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		for _, text := range quoted.FindAllString(string(testkit.ReadFile(t, name)), -1) {
			for _, sign := range text {
				checked++
				if glyph, _ := font.GlyphIndex(nil, sign); glyph == 0 {
					t.Errorf("%s: the font has no %q", name, sign)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d signs: %v", checked, err)
	}
}
