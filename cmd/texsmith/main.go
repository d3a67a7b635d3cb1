// Texsmith lists, exports and replaces the textures in a game's archives. docs/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"texsmith"
	"texsmith/internal/memory"
	"texsmith/internal/progress"
	"texsmith/model/search"
)

type commands struct {
	List    listCommand    `cmd:"" help:"List the textures."`
	Info    infoCommand    `cmd:"" help:"Show a texture's copies, header, limits and seams."`
	Find    findCommand    `cmd:"" help:"Find the textures that look like a screenshot, a dump or another texture."`
	Export  exportCommand  `cmd:"" help:"Write one texture as ${written}; or all of them, as PNG or DDS."`
	Replace replaceCommand `cmd:"" help:"Replace a texture in every copy, and save."`
	Adjust  adjustCommand  `cmd:"" help:"Change a texture's format, size or mips, turn it or mend its seams, and save."`
	Import  importCommand  `cmd:"" help:"Replace the textures that a folder's files are named after, and save."`
	Compare compareCommand `cmd:"" help:"List the textures that differ from another copy of the game, or from a mod."`
	Palette paletteCommand `cmd:"" help:"Export a sprite sheet's palette, or recolour it from a file."`
	Verify  verifyCommand  `cmd:"" help:"Read and rebuild everything in memory, and report what is wrong."`
	History historyCommand `cmd:"" help:"List the saves, newest first."`
	Undo    undoCommand    `cmd:"" help:"Take back the newest save."`
	Redo    redoCommand    `cmd:"" help:"Redo the save that was last undone."`
	Restore restoreCommand `cmd:"" help:"Bring back a texture's original or an earlier version, or the whole game."`
	Backups backupsCommand `cmd:"" help:"Show the disk space that the originals and the history take, or free it."`
	Entries entriesCommand `cmd:"" help:"List an archive as it is stored, or extract an entry."`
	Extract extractCommand `cmd:"" help:"Unpack a disc image into a folder, where the game can be edited."`
	Convert convertCommand `cmd:"" help:"Convert pictures and DDS files, one or whole folders."`
	Mod     modCommand     `cmd:"" help:"Create, export, install and arrange mods."`

	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`
	Complete   completeCommand   `cmd:"" name:"__complete" hidden:"" passthrough:""`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Lists, exports and replaces the textures of Tony Hawk: SHRED (PS3) and Tactics Ogre: Reborn, and of any game that keeps them as picture files, loose or in zips.

PATH is the game's folder, or a folder or file inside it. It can also be a disc image, a picture, a zip or a folder of those. Commands save at once, to every copy of a texture, and keep the originals and every version.

Examples, where GAME stands for that path:

  texsmith list GAME --filter "brick format:bc1"
  texsmith export GAME levels/textures/brick -o brick.png
  texsmith replace GAME levels/textures/brick brick.png --flip h
  texsmith mod create GAME -o new-bricks.texmod
  texsmith restore GAME`

const (
	exitFailure   = 1
	exitWrongCall = 2
)

// wrongCall is an error in the command line that only shows once it has been parsed.
type wrongCall struct{ error }

func wrongCallf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

func main() {
	memory.Pace()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func newParser(stdout, stderr io.Writer) *kong.Kong {
	app := texsmith.App()
	return kong.Must(&commands{},
		kong.Name("texsmith"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.WithHyphenPrefixedParameters(true), // for --face -x
		kong.Vars{"version": app.Name + " " + app.Version, "filter": search.FilterHelp, "written": writtenExtensions()},
	)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	console, parser := newConsole(stdout, stderr), newParser(stdout, stderr)
	call, err := parser.Parse(args)
	if usage := new(kong.ParseError); len(args) == 0 && errors.As(err, &usage) {
		parser.Stdout = stderr
		_ = usage.Context.PrintUsage(false) // the exit status says enough
		return exitWrongCall
	}
	if err != nil {
		err = wrongCall{err}
	} else {
		call.BindTo(progress.With(ctx, console.progress), (*context.Context)(nil))
		err = call.Run(console)
	}
	switch err = errors.Join(err, console.close()); {
	case err == nil:
		return 0
	case errors.As(err, &wrongCall{}):
		console.fail(err.Error())
		console.note("Run texsmith --help for the commands and their flags.")
		return exitWrongCall
	case errors.Is(err, context.Canceled):
		console.fail("interrupted; no file was left half written")
	default:
		console.fail(err.Error() + cure(err))
	}
	return exitFailure
}
