package shell

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"texsmith/internal/human"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// Status shows the latest of the running jobs, and what is being watched.
type Status struct {
	view, news, running      *fyne.Container
	meter                    *meter
	cancel, stop             *style.Chip
	watching                 *style.Caption
	message                  *style.Caption
	runner                   *work.Runner
	endMessage, stopWatching func()

	jobs []*job
	// afterOwn is called once the jobs of RunOwn have ended.
	afterOwn func()
}

func newStatus(runner *work.Runner) *Status {
	s := &Status{meter: newMeter(runner), watching: style.NewCaption(""), message: style.NewCaption(""), runner: runner, endMessage: func() {}}
	s.message.Hide()
	s.watching.Color = theme.ColorNamePrimary
	s.stop = style.NewChip("Stop", theme.MediaStopIcon(), func() { s.stopWatching() })
	s.cancel = style.NewChip("Cancel", theme.CancelIcon(), func() {
		if j := s.latest(); j != nil {
			j.cancel()
		}
	})
	s.news, s.running = modal.Row(s.message, s.watching, s.stop), container.NewHBox(s.meter, s.cancel)
	s.view = container.NewHBox(s.news, s.running)
	s.meter.onShown = func() { s.showRunning(true) }
	s.showRunning(false)
	s.ShowWatching("", nil)
	return s
}

// StatusBar returns its part of the status bar, which takes no room while there is nothing to show.
func (s *Status) StatusBar() fyne.CanvasObject { return s.view }

// showRunning puts the job in place of the news, since a narrow window has no room for both.
func (s *Status) showRunning(running bool) {
	style.SetVisible(s.running, running)
	style.SetVisible(s.news, !running)
	s.view.Refresh()
}

func (s *Status) latest() *job {
	if len(s.jobs) == 0 {
		return nil
	}
	return s.jobs[len(s.jobs)-1]
}

func (s *Status) add(j *job) {
	if s.jobs = append(s.jobs, j); len(s.jobs) == 1 {
		s.meter.follow(func() (string, float32) { return s.latest().state() })
	}
}

func (s *Status) remove(j *job) {
	if s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j }); len(s.jobs) == 0 {
		s.meter.rest()
		s.showRunning(false)
	}
	if then := s.afterOwn; then != nil {
		s.EndOwn(then)
	}
}

// EndOwn cancels the jobs of RunOwn, and calls then when the last has ended.
func (s *Status) EndOwn(then func()) {
	s.afterOwn = nil
	for _, j := range s.jobs {
		if j.own {
			s.afterOwn = then
			j.cancel()
		}
	}
	if s.afterOwn == nil {
		then()
	}
}

// ShowWatching shows what is being watched, if anything, beside a button that calls stop.
func (s *Status) ShowWatching(text string, stop func()) {
	s.stopWatching = stop
	s.watching.SetText(Brief(text, statusRunes))
	style.SetVisible(s.watching, text != "")
	style.SetVisible(s.stop, text != "")
	s.view.Refresh()
}

// Say shows for a while how something went that needs no dialog.
func (s *Status) Say(text string) {
	s.endMessage()
	s.message.SetText(Brief(text, statusRunes))
	style.SetVisible(s.message, text != "")
	s.view.Refresh()
	if text != "" {
		s.endMessage = s.runner.Every(6*time.Second, func() { s.Say("") })
	}
}

// statusRunes keeps a text from making the window wider.
const statusRunes = 40

// Brief escapes the control characters of a text, and cuts out its middle if it has more than most runes.
func Brief(text string, most int) string {
	return style.Shorten(human.Text(text), most, style.CutMiddle)
}
