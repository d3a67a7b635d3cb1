package shell

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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
	window                   fyne.Canvas
	runner                   *work.Runner
	endMessage, stopWatching func()

	jobs []*job
	// afterOwn is called once the jobs of RunOwn have ended.
	afterOwn func()
}

func newStatus(window fyne.Canvas, runner *work.Runner) *Status {
	s := &Status{meter: newMeter(runner), watching: style.NewCaption(""), message: style.NewCaption(""), window: window, runner: runner, endMessage: func() {}}
	s.message.Color, s.message.Hidden = modal.Normal, true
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
	room := s.window.Size().Width - othersWidth
	if s.watching.Visible() {
		room -= s.watching.MinSize().Width + s.stop.MinSize().Width
	}
	shown, _ := style.Fit(human.Text(text), room, theme.CaptionTextSize(), fyne.TextStyle{}, style.CutMiddle)
	s.message.SetText(shown)
	style.SetVisible(s.message, text != "")
	s.view.Refresh()
	if text != "" {
		s.endMessage = s.runner.Every(6*time.Second, func() { s.Say("") })
	}
}

// These keep a text from making the window wider. othersWidth is for the rest of the status bar.
const (
	statusRunes = 32
	othersWidth = 410
)

// Brief escapes the control characters of a text, and cuts out its middle if it has more than most runes.
func Brief(text string, most int) string {
	return style.Shorten(human.Text(text), most, style.CutMiddle)
}

// tick is how often a meter is redrawn. A job that ends sooner never shows.
const tick = 120 * time.Millisecond

// meter is a thin bar and a text that follow a job.
type meter struct {
	widget.BaseWidget
	runner *work.Runner
	text   *modal.Line
	share  float32
	phase  int // of the bar that sweeps while the share is not known
	stop   func()
	// onShown hears each time that the meter is drawn.
	onShown func()
}

func newMeter(runner *work.Runner) *meter {
	m := &meter{runner: runner, text: modal.NewSmallLine("", modal.Dim), stop: func() {}, onShown: func() {}}
	m.ExtendBaseWidget(m)
	m.Hide()
	return m
}

// follow shows what state returns from the next tick on, until rest.
func (m *meter) follow(state func() (text string, share float32)) {
	m.stop()
	m.stop = m.runner.Every(tick, func() {
		text, share := state()
		m.share, m.phase = share, m.phase+1
		m.text.Set(text, modal.Dim)
		m.Show()
		m.Refresh()
		m.onShown()
	})
}

func (m *meter) rest() {
	m.stop()
	m.Hide()
}

func (m *meter) CreateRenderer() fyne.WidgetRenderer {
	const barWidth, barHeight, textWidth, sweepSteps = 110, 4, 170, 12
	track, fill := &canvas.Rectangle{CornerRadius: 2}, &canvas.Rectangle{CornerRadius: 2}
	return (&style.Renderer{
		Parts:   []fyne.CanvasObject{track, fill, m.text},
		Measure: func() fyne.Size { return fyne.NewSize(barWidth+textWidth, style.ControlHeight) },
		Arrange: func(size fyne.Size) {
			from, to := float32(0), m.share
			if m.share < 0 {
				head := float32(m.phase%sweepSteps+1) / (sweepSteps - 3)
				from, to = max(head-0.4, 0), min(head, 1)
			}
			y := float32(int(size.Height-barHeight) / 2)
			style.Place(track, 0, y, barWidth, barHeight)
			style.Place(fill, from*barWidth, y, (to-from)*barWidth, barHeight)
			style.Place(m.text, barWidth+8, 0, max(size.Width-barWidth-8, 0), size.Height)
		},
		Paint: func() {
			track.FillColor, fill.FillColor = theme.Color(theme.ColorNameInputBorder), theme.Color(theme.ColorNamePrimary)
			style.Refresh(track, fill, m.text)
		},
	}).Painted()
}
