package flow

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"texsmith/internal/plain"
	"texsmith/ui/internal/modal"
)

// Show opens a dialog that only tells, such as About, with a Close button. It is as tall as
// its content, which scrolls where the window is too small.
func (f *Flow) Show(title string, width float32, content fyne.CanvasObject) {
	f.Do(func() { f.tell(&modal.Dialog{Title: title, Width: width, Body: content, Passive: true}) })
}

// tell shows a dialog with a Close button after its others.
func (f *Flow) tell(d *modal.Dialog) {
	if d.OnConfirm == nil {
		d.OnConfirm = d.Close
	}
	d.Buttons = append(d.Buttons, f.dialogs.Primary("Close", d.OnConfirm))
	f.dialogs.Show(d)
}

// ShowError shows an error over any other dialog, under a title such as "Cannot open the game".
// It shows nothing for nil, or for a job that was cancelled.
func (f *Flow) ShowError(title string, err error) {
	if err != nil && !cancelled(err) {
		f.showProblem(title, err.Error())
	}
}

// showProblem shows a cause, and advice on what to do about it.
func (f *Flow) showProblem(title, cause string, advice ...string) {
	// Keys that were typed ahead must not dismiss this unread.
	f.turns.ahead = nil
	body := modal.Column(10, modal.Paragraph(cause, modal.Normal))
	for _, text := range advice {
		body.Add(modal.Paragraph(text, modal.Dim))
	}
	f.tell(&modal.Dialog{
		Title: title, Icon: modal.Icon(modal.Bad), Body: body, Width: 540,
		Footer: modal.Row(f.copyButton(func() string { return title + "\n" + cause })),
	})
}

func (f *Flow) copyButton(text func() string) *modal.Button {
	var button *modal.Button
	button = f.dialogs.Button("Copy text", func() {
		lines := strings.Split(text(), "\n")
		for i, line := range lines {
			lines[i] = plain.Text(line)
		}
		fyne.CurrentApp().Clipboard().SetContent(strings.Join(lines, "\n"))
		button.SetText("Copied")
	})
	return button
}

// ShowNotices shows what Workspace.TakeNotices has, once the user is in the middle of nothing.
// The flow calls it after its own jobs.
func (f *Flow) ShowNotices() {
	f.whenIdle(func() {
		if f.workspace == nil {
			return
		}
		f.showWarnings("Please note", f.workspace.TakeNotices())
	})
}

func (f *Flow) showWarnings(title string, warnings []string) {
	if len(warnings) > 0 {
		f.tell(&modal.Dialog{
			Title: title, Body: modal.Column(8, warningNotes(warnings)...), Width: 540, Passive: true,
			Footer: modal.Row(f.copyButton(func() string { return strings.Join(warnings, "\n") })),
		})
	}
}

// warningNotes returns a note for each of the first texts, and one that counts the rest.
func warningNotes(texts []string) []fyne.CanvasObject {
	const most = 20
	var objects []fyne.CanvasObject
	for _, text := range texts[:min(len(texts), most)] {
		objects = append(objects, modal.Note(sentence(text), modal.Warning))
	}
	if len(texts) > most {
		objects = append(objects, modal.Paragraph("And "+plain.Count(len(texts)-most, "other")+".", modal.Dim))
	}
	return objects
}

// sentence gives a phrase a full stop, and a capital unless it begins with what may be a name.
func sentence(phrase string) string {
	word, _, _ := strings.Cut(phrase, " ")
	if word == "" {
		return phrase
	}
	if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(phrase)
		phrase = string(unicode.ToUpper(first)) + phrase[size:]
	}
	return strings.TrimSuffix(phrase, ".") + "."
}

// someOf names the first few of a list, and counts the rest.
func someOf(names []string) string {
	const most = 3
	if len(names) > most+1 {
		return strings.Join(names[:most], ", ") + " and " + plain.Count(len(names)-most, "other")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
