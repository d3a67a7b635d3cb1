package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/internal/testkit"
)

// userCase is a folder of testdata/cases. Each file there whose name starts with "in" must give its want.png.
type userCase struct {
	// command has IN for that file. It writes OUT, or replaces a texture of SHRED or REBORN, which is then exported.
	command   string
	tolerance int
	says      string // a part of the warnings, or "" where there must be none
}

const convertCase, knightCase = "convert IN OUT", "replace REBORN Knight IN"

var userCases = map[string]userCase{
	"sheet-reordered-palette-3":    {command: knightCase, says: "palette 3"},
	"sheet-reordered-near-colours": {command: knightCase, says: "matched by colour"},
	"sheet-background":             {command: "replace REBORN Crate IN", says: "background, #FF00FF"},
	"sheet-transparent-entry":      {command: knightCase},
	"dds-premultiplied-float":      {command: convertCase, tolerance: 1},
	"dds-indexed":                  {command: convertCase},
	"dds-indexed-alpha":            {command: convertCase},
	"webp-animated":                {command: convertCase, says: "animated"},
	"exif-orientation":             {command: convertCase},
	"tiff-no-extra-samples":        {command: convertCase},
	"tiff-fax":                     {command: convertCase},
	"tiff-fill-order":              {command: convertCase},
	"psd-rgb":                      {command: convertCase, tolerance: 2},
	"psd-grey":                     {command: convertCase, tolerance: 2},
	"psd-indexed":                  {command: convertCase},
	"lut-range":                    {command: convertCase, tolerance: 1, says: "scaled"},
}

func TestFilesAsUsersHaveThem(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for name, c := range userCases {
		dir := filepath.Join("testdata", "cases", name)
		inputs, _ := filepath.Glob(filepath.Join(dir, "in*"))
		require.NotEmpty(t, inputs, name)
		for _, in := range inputs {
			t.Run(name+"/"+filepath.Base(in), func(t *testing.T) {
				out := filepath.Join(t.TempDir(), "out.png")
				warnings := c.run(t, in, out)
				require.Contains(t, warnings, c.says)
				require.Equal(t, c.says == "", warnings == "", warnings)
				c.compare(t, out, filepath.Join(dir, "want.png"))
			})
		}
	}
}

func (c userCase) run(t *testing.T, in, out string) (warnings string) {
	texsmith := func(args ...string) string {
		var printed, complaints strings.Builder
		require.Zero(t, run(t.Context(), args, &printed, &complaints), "%s%s", &printed, &complaints)
		return complaints.String()
	}
	args := strings.Fields(c.command)
	for i, arg := range args {
		switch arg {
		case "IN":
			args[i] = in
		case "OUT":
			args[i] = out
		case "SHRED", "REBORN":
			args[i] = testkit.CopySample(t, strings.ToLower(arg))
		}
	}
	warnings = texsmith(args...)
	if args[0] == "replace" {
		texsmith("export", args[1], args[2], "-o", out)
	}
	return warnings
}

// compare leaves out colour under alpha 0. Of a sprite sheet, the slots count.
func (c userCase) compare(t *testing.T, gotPath, wantPath string) {
	got, want := readImage(t, gotPath), readImage(t, wantPath)
	require.Equal(t, want.Rect, got.Rect)
	if strings.Contains(c.command, "REBORN") {
		require.Equal(t, readSlots(t, wantPath), readSlots(t, gotPath))
		return
	}
	near := func(a, b byte) bool { return int(max(a, b)-min(a, b)) <= c.tolerance }
	for at := 0; at < len(want.Pix); at += 4 {
		g, w := got.Pix[at:][:4], want.Pix[at:][:4]
		require.True(t, g[3] == 0 && w[3] == 0 || slices.EqualFunc(g, w, near), "pixel %d is %v, want %v", at/4, g, w)
	}
}

func readSlots(t *testing.T, path string) []byte {
	s, err := picture.Read(path)
	require.NoError(t, err)
	require.True(t, s.Format.Indexed(), path)
	return s.Data
}
