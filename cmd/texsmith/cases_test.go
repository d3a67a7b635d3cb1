package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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

const (
	convertCase = "convert IN OUT"
	knightCase  = "replace REBORN Knight IN"
	skyCase     = "replace SHRED levels/textures/sky IN --size image --format argb"
)

var userCases = map[string]userCase{
	"sheet-reordered-palette-3":    {command: knightCase, says: "palette 3"},
	"sheet-reordered-near-colours": {command: knightCase, says: "matched by colour"},
	"sheet-background":             {command: "replace REBORN Crate IN", says: "background, #FF00FF"},
	"sheet-transparent-entry":      {command: knightCase},
	"cube-tee":                     {command: skyCase, says: "has not been tried"},
	"cube-vertical-cross":          {command: skyCase, says: "has not been tried"},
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
	"psd-positive-count":           {command: convertCase},
	"psd-straight-colour":          {command: convertCase},
	"lut-range":                    {command: convertCase, tolerance: 1, says: "scaled"},
}

func TestFilesAsUsersHaveThem(t *testing.T) {
	ownCache(t)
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

func TestAnEditorsBackupDoesNotUndoTheEdit(t *testing.T) {
	ownCache(t)
	game, dir, out := testkit.CopySample(t, "reborn"), filepath.Join("testdata", "cases", "backup-file"), filepath.Join(t.TempDir(), "out.png")
	require.FileExists(t, filepath.Join(dir, "work", "prop_glow.png~"))
	for range 2 {
		succeed(t, "import", game, filepath.Join(dir, "work"))
		succeed(t, "export", game, "prop_glow", "-o", out)
		userCase{}.compare(t, out, filepath.Join(dir, "want.png"))
	}
}

func TestARenamedFileGoesInAsUnderItsOwnName(t *testing.T) {
	testkit.SkipIfShort(t)
	ownCache(t)
	files, _ := filepath.Glob(filepath.Join("testdata", "cases", "renamed-file", "*", "*.png"))
	require.Len(t, files, 5)
	for _, file := range files {
		plain := t.TempDir()
		testkit.WriteFile(t, filepath.Join(plain, "brick.png"), testkit.ReadFile(t, file))
		var parks [2][]byte
		for i, dir := range []string{plain, filepath.Dir(file)} {
			game := testkit.CopySample(t, "shred")
			succeed(t, "import", game, dir, "--size", "keep")
			parks[i] = testkit.ReadFile(t, filepath.Join(game, "PS3_GAME", "USRDIR", "levels", "park.pak"))
		}
		require.True(t, slices.Equal(parks[0], parks[1]), file)
	}
}

func TestOfAPhotoshopFileAndAPictureTheNewerWins(t *testing.T) {
	ownCache(t)
	game, dir, out := testkit.CopySample(t, "shred"), t.TempDir(), filepath.Join(t.TempDir(), "out.png")
	cases := map[string]string{"button.psd": "psd-grey/in.psd", "button.png": "psd-indexed/want.png"}
	for name, from := range cases {
		testkit.WriteFile(t, filepath.Join(dir, name), testkit.ReadFile(t, filepath.Join("testdata", "cases", from)))
	}
	for hours, names := range [][2]string{{"button.psd", "button.png"}, {"button.png", "button.psd"}} {
		later := time.Now().Add(time.Duration(hours+1) * time.Hour)
		require.NoError(t, os.Chtimes(filepath.Join(dir, names[0]), later, later))
		require.Contains(t, succeed(t, "import", game, dir, "--size", "image"), names[0]+": It is newer than "+names[1])
		succeed(t, "export", game, "flash/menu/button", "-o", out)
		userCase{}.compare(t, out, filepath.Join(dir, names[0]))
	}
	testkit.WriteFile(t, filepath.Join(dir, "button.psd"), []byte("8BPS half saved"))
	require.Contains(t, succeed(t, "import", game, dir, "--size", "image"), "button.psd cannot be read, and is left out")
}

// enterCase makes a copy of a folder of testdata/cases the working folder.
func enterCase(t *testing.T, name string) {
	ownCache(t)
	t.Chdir(testkit.CopyFolder(t, filepath.Join("testdata", "cases", name)))
}

// succeed runs a command, and returns its warnings.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var printed, complaints strings.Builder
	require.Zero(t, run(t.Context(), args, &printed, &complaints), "%s%s", &printed, &complaints)
	return complaints.String()
}

func (c userCase) run(t *testing.T, in, out string) (warnings string) {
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
	warnings = succeed(t, args...)
	if args[0] == "replace" {
		succeed(t, "export", args[1], args[2], "-o", out)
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
