package shell

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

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
