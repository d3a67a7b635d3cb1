package inspect

import (
	"time"

	"texsmith/codec/sprite"
)

const sliceInterval = time.Second / 10

func (v *Viewer) playOrPause() {
	if v.stopPlaying != nil {
		v.pause()
		return
	}
	if !v.scrubs() {
		v.setMode(aloneMode)
	}
	v.play(sliceInterval, func() {
		at, _ := v.scrub()
		v.setPosition(at + 1)
		v.update()
	})
}

// followPlaying starts an animation that is shown and not paused, and stops what can no longer be played.
func (v *Viewer) followPlaying() {
	a := v.animation()
	switch plays := a != nil && !v.paused && len(a.Steps) > 1; {
	case !plays && !v.scrubs():
		v.pause()
	case plays && v.stopPlaying == nil:
		const tick = time.Second / sprite.TicksPerSecond
		start := time.Now()
		for _, step := range a.Steps[:min(v.step, len(a.Steps))] {
			start = start.Add(-time.Duration(step.Ticks) * tick)
		}
		v.play(tick, func() { v.showTick(int(time.Since(start) / tick)) })
	}
}

func (v *Viewer) showTick(tick int) {
	if step := v.animation().StepAt(tick); step != v.step {
		v.step = step
		v.update()
	}
}

func (v *Viewer) play(interval time.Duration, next func()) {
	v.stopPlaying = v.runner.Every(interval, func() {
		// Moving on before a picture has been decoded would cancel every one of them.
		for _, p := range v.panes {
			if p.stage.loading.Busy() {
				return
			}
		}
		next()
	})
}

func (v *Viewer) pause() {
	if v.stopPlaying != nil {
		v.stopPlaying()
		v.stopPlaying = nil
	}
}
