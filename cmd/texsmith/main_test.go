package main

import (
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"texsmith/codec/game/synth/isogen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"texsmith": main}) }

// cacheVariables name the user's cache folder, on Linux and on Windows.
var cacheVariables = []string{"XDG_CACHE_HOME", "LocalAppData"}

func ownCache(t *testing.T) {
	for _, name := range cacheVariables {
		t.Setenv(name, t.TempDir())
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for _, name := range cacheVariables {
				env.Setenv(name, filepath.Join(env.WorkDir, ".cache"))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// sample NAME DIR copies a sample game.
			"sample": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(testkit.Sample(args[0]))))
			},
			// samegame DIR DIR compares two games, without their .texsmith.
			"samegame": func(ts *testscript.TestScript, negated bool, args []string) {
				var games [2]map[string]string
				for i := range games {
					games[i] = testkit.Snapshot(t, ts.MkAbs(args[i]))
					maps.DeleteFunc(games[i], func(name, _ string) bool { return strings.Contains(name, ".texsmith/") })
				}
				if maps.Equal(games[0], games[1]) == negated {
					ts.Fatalf("the games are the same: %v", negated)
				}
			},
			// truncate FILE cuts it to 100 bytes.
			"truncate": func(ts *testscript.TestScript, _ bool, args []string) { ts.Check(os.Truncate(ts.MkAbs(args[0]), 100)) },
			"paint":    paint,
			"status":   status,
			"zip":      zip,
			// disc DIR FILE writes a disc image.
			"disc": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), isogen.Image(os.DirFS(ts.MkAbs(args[0])), isogen.Options{Joliet: true}), 0o666))
			},
			// hostile FILE writes a PAK whose texture's name would steer a terminal.
			"hostile": func(ts *testscript.TestScript, _ bool, args []string) {
				pixels := shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 4, Height: 4, Depth: 1, Mips: 1}, 1)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), shredgen.PAK(shredgen.Texture{Name: "a\x1b[2J\u009bb", Surface: pixels}), 0o666))
			},
		},
	})
}

// paint FILE WIDTH HEIGHT RED writes a PNG of one colour.
func paint(ts *testscript.TestScript, _ bool, args []string) {
	number := func(i int) int {
		n, err := strconv.Atoi(args[i])
		ts.Check(err)
		return n
	}
	img := image.NewPaletted(image.Rect(0, 0, number(1), number(2)), color.Palette{color.NRGBA{uint8(number(3)), 0, 255, 255}})
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	ts.Check(png.Encode(file, img))
	ts.Check(file.Close())
}

// zip FILE NAME=FILE... writes a zip of deflated members.
func zip(ts *testscript.TestScript, _ bool, args []string) {
	var members []zipgen.Member
	for _, arg := range args[1:] {
		name, file, _ := strings.Cut(arg, "=")
		members = append(members, zipgen.Deflated(name, []byte(ts.ReadFile(file))))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), zipgen.Of(members...), 0o666))
}

// status CODE ARGS... runs texsmith, which must exit with that code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec("texsmith", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
