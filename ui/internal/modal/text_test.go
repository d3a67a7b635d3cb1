package modal

import (
	"regexp"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/ui/internal/style"
)

func TestNotesWarningsAndErrorsDifferInShapeAndInColour(t *testing.T) {
	app := test.NewTempApp(t)
	for _, appearance := range []style.Appearance{style.Light, style.Dark} {
		app.Settings().SetTheme(style.Theme(appearance))
		for _, attribute := range []string{` d="[^"]+"`, ` fill="#[^"]+"`} {
			seen := map[string]bool{}
			for _, kind := range []fyne.ThemeColorName{Info, Warning, Bad} {
				value := string(regexp.MustCompile(attribute).Find(Icon(kind).Content()))
				if value == "" || seen[value] {
					t.Errorf("the icon of %s has no%s of its own: %q", kind, attribute, value)
				}
				seen[value] = true
			}
		}
	}
}
