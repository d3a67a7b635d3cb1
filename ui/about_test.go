package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"texsmith"
	"texsmith/internal/notices"
)

func TestAboutLeadsToTheLicences(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.choose("About")
	u.sees(u.dialog(), texsmith.App().Version)
	u.click(u.dialog(), "Licences…")
	u.sees(u.dialog(), "fonts")

	showNotices(u.flow.Shell, []notices.Notice{{Name: "first", Text: "Some terms"}, {Name: "second", Text: "Other terms"}})
	u.sees(u.dialog(), "first", "second", "Some terms")
	u.press(fyne.KeyDown)
	u.sees(u.dialog(), "Other terms")
}
