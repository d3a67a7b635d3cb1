package inspect

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/surface"
	"texsmith/ui/internal/work"
)

// BenchmarkFirstFrame runs from Set to a drawn 1280 × 800 view of noisy blocks, and
// reports what the viewer holds at 1:1, beside the surface itself.
func BenchmarkFirstFrame(b *testing.B) {
	for _, d := range []surface.Desc{{Format: surface.BC1, Width: 2048}, {Format: surface.BC7, Width: 2048}, {Format: surface.BC1, Width: 16384}} {
		b.Run(fmt.Sprintf("%s/side=%d", d.Format, d.Width), func(b *testing.B) {
			test.NewTempApp(b)
			d.Height, d.Depth, d.Mips = d.Width, 1, 1
			s, _ := surface.New(d)
			_, _ = rand.NewChaCha8([32]byte{}).Read(s.Data)
			runner := work.NewQueued()
			v := NewViewer(runner)
			v.Resize(fyne.NewSize(1280, 836))
			before := heapInUse()
			for b.Loop() {
				v.Set(0, Subject{})
				v.Set(0, Subject{Current: s})
				runner.Drain()
				v.stage.draw(1280, 800)
			}
			v.TypedKey(fyne.KeyZ)
			runner.Drain()
			b.ReportMetric((heapInUse()-before)/1e6, "MB-held")
			runtime.KeepAlive(v)
		})
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
