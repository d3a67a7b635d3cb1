package shell

import (
	"errors"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// Show opens a dialog that only tells, such as About, with a Close button. It is as tall as
// its content, which scrolls where the window is too small.
func (s *Shell) Show(title string, width float32, content fyne.CanvasObject) {
	s.Do(func() { s.Tell(&modal.Dialog{Title: title, Width: width, Body: content, Passive: true}) })
}

// Tell shows a dialog with a Close button after its others.
func (s *Shell) Tell(d *modal.Dialog) {
	if d.OnConfirm == nil {
		d.OnConfirm = d.Close
	}
	d.Buttons = append(d.Buttons, s.Dialogs.Primary("Close", d.OnConfirm))
	s.Dialogs.Show(d)
}

// ShowError shows an error over any other dialog, under a title such as "Cannot open the game".
// It shows nothing for a job that was cancelled. It reports whether there is an error at all.
func (s *Shell) ShowError(title string, err error) (failed bool) {
	if err != nil && !Cancelled(err) {
		s.ShowProblem(title, Cause(err))
	}
	return err != nil
}

// Cause words an error without the name of a system call, as in "stat FILE: no such file".
func Cause(err error) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(err.Error(), failed.Op+" "+failed.Path, failed.Path, 1)
	}
	return err.Error()
}

// ShowProblem shows a cause, and advice on what to do about it.
func (s *Shell) ShowProblem(title, cause string, advice ...string) {
	// Keys that were typed ahead must not dismiss this unread.
	s.Abandon()
	s.ahead = nil
	body := style.Column(10, modal.Paragraph(Sentence(cause), modal.Normal))
	for _, text := range advice {
		body.Add(modal.Paragraph(text, modal.Dim))
	}
	s.Tell(&modal.Dialog{
		Title: title, Icon: modal.Icon(modal.Bad), Body: body, Width: 540,
		Footer: modal.Row(s.CopyButton(func() string { return strings.Join(append([]string{title, cause}, advice...), "\n") })),
	})
}

// CopyButton puts a text on the clipboard.
func (s *Shell) CopyButton(text func() string) *modal.Button {
	var button *modal.Button
	button = s.Dialogs.Button("Copy text", func() {
		lines := strings.Split(text(), "\n")
		for i, line := range lines {
			lines[i] = human.Text(line)
		}
		fyne.CurrentApp().Clipboard().SetContent(strings.Join(lines, "\n"))
		button.SetText("Copied")
	})
	return button
}

// Sentence gives a phrase a full stop, and a capital unless it begins with what may be a name.
func Sentence(phrase string) string {
	word, _, _ := strings.Cut(phrase, " ")
	if word == "" {
		return phrase
	}
	if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(phrase)
		phrase = string(unicode.ToUpper(first)) + phrase[size:]
	}
	if strings.HasSuffix(phrase, "?") {
		return phrase
	}
	return strings.TrimSuffix(phrase, ".") + "."
}

// SomeOf names the first few of a list, and counts the rest.
func SomeOf(names []string) string {
	const most = 3
	if len(names) > most+1 {
		return strings.Join(names[:most], ", ") + " and " + human.Count(len(names)-most, "other")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
