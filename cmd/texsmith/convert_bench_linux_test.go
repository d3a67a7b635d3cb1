package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

// BenchmarkConvertFolder converts 300 PNGs to BC1, in turns with a shell's loop over an earlier release. The PNGs in the folder
// TEXSMITH_PICTURES, of 256 pixels or more, are repeated to make up that number.
func BenchmarkConvertFolder(b *testing.B) {
	const count, flags = 300, ` --format bc1 --quality fast --mips "$MIPS"`
	pictures, _ := filepath.Glob(filepath.Join(os.Getenv("TEXSMITH_PICTURES"), "*.png"))
	if len(pictures) == 0 || os.Getenv("TEXSMITH_EARLIER") == "" {
		b.Skip("set TEXSMITH_PICTURES to a folder of PNGs, and TEXSMITH_EARLIER to the program of release 1.1.0")
	}
	in := b.TempDir()
	for i := range count {
		testkit.WriteFile(b, filepath.Join(in, fmt.Sprint(i, ".png")), testkit.ReadFile(b, pictures[i%len(pictures)]))
	}
	for _, mips := range []string{"1", "9"} {
		b.Run("mips="+mips, func(b *testing.B) {
			cpuTime := func(script string) time.Duration {
				out := b.TempDir()
				shell := exec.CommandContext(b.Context(), "sh", "-ec", script)
				shell.Dir, shell.Env = in, append(os.Environ(), "MIPS="+mips, "OUT="+out, "XDG_CACHE_HOME="+b.TempDir())
				messages, err := shell.CombinedOutput()
				require.NoError(b, err, "%s", messages)
				written, _ := os.ReadDir(out)
				require.Len(b, written, count)
				require.NoError(b, os.RemoveAll(out))
				return shell.ProcessState.UserTime() + shell.ProcessState.SystemTime()
			}
			var loop, folder time.Duration
			for b.Loop() {
				loop += cpuTime(`for f in *.png; do "$TEXSMITH_EARLIER" convert "$f" "$OUT/${f%.png}.dds"` + flags + "; done")
				folder += cpuTime(`texsmith convert . -o "$OUT"` + flags)
			}
			b.ReportMetric(folder.Seconds()/float64(b.N), "cpu-s")
			b.ReportMetric(folder.Seconds()/loop.Seconds(), "×loop")
		})
	}
}
