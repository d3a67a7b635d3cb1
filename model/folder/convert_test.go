package folder_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/internal/progress"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/output"
)

func TestAnInterruptedConversionLeavesOnlyWholeFilesAndReportsThem(t *testing.T) {
	const count = 400
	in, out := t.TempDir(), t.TempDir()
	for i := range count {
		testkit.WriteFile(t, filepath.Join(in, fmt.Sprint(i, ".hdr")), []byte("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x80"))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.With(ctx, func(p progress.Progress) {
		if p.Done >= 3 {
			cancel()
		}
	})
	converter := folder.Converter{Output: output.Writer{Protects: func(string) bool { return false }}, ConvertOptions: importer.ConvertOptions{Extension: ".dds"}}
	all, err := converter.Files(ctx, []string{in}, out)
	require.ErrorIs(t, err, context.Canceled)

	reported := 0
	for _, file := range all.Files {
		require.NoError(t, file.Err)
		if file.Result.Width != 0 {
			_, err := picture.Read(file.To)
			require.NoError(t, err)
			reported++
		}
	}
	written, err := os.ReadDir(out)
	require.NoError(t, err)
	require.Len(t, written, reported)
	require.True(t, reported >= 3 && reported < count, reported)
}
