package main

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"texsmith/internal/testkit"
)

// BenchmarkReplaceInLargeZip times the whole command, with its first backup, in turns with cp and sync on the same file.
func BenchmarkReplaceInLargeZip(b *testing.B) {
	original, zip, cache := realGame(b, "0ad"), filepath.Join(b.TempDir(), "public.zip"), b.TempDir()
	list, _ := execute(b, cache, "list", original, "--filter", "kind:2d size:256x256 format:bc3")
	id, picture := strings.Fields(list)[0], testkit.Project("resources", "icon.png")
	var copying time.Duration
	var peak float64
	for b.Loop() {
		b.StopTimer()
		testkit.Run(b, nil, "rm", "-rf", zip, filepath.Join(filepath.Dir(zip), ".texsmith"))
		testkit.Run(b, nil, "sync")
		start := time.Now()
		testkit.Run(b, nil, "cp", "--reflink=never", original, zip)
		testkit.Run(b, nil, "sync")
		copying += time.Since(start)
		b.StartTimer()
		_, used := execute(b, cache, "replace", zip, id, picture, "--size", "keep")
		peak = max(peak, used)
	}
	b.ReportMetric(b.Elapsed().Seconds()/copying.Seconds(), "×cp")
	b.ReportMetric(peak, "peak-MB")
	testkit.CheckZips(b, zip)
}
