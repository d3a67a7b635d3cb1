// Viewer is Texsmith's window.
package main

import (
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/alecthomas/kong"

	"texsmith"
	"texsmith/cmd/viewer/internal/hush"
	"texsmith/resources"
	"texsmith/ui"
)

const (
	exitFailed    = 1
	exitWrongCall = 2
)

type arguments struct {
	Path    string           `arg:"" optional:"" help:"A game's folder, a folder or file inside it, loose files, or pictures and zips of them."`
	Select  string           `placeholder:"TEXTURE" help:"Show this texture: an id, or a name that only one has."`
	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Views and replaces the textures of Tony Hawk: SHRED (PS3) and Tactics Ogre: Reborn, and picture files, loose or in zips.

Examples:

  viewer
  viewer sky.dds
  viewer GAME --select levels/textures/brick`

func main() {
	hush.End()
	about := texsmith.App()
	var args arguments
	call := kong.Parse(&args, kong.Name("viewer"), kong.Description(description), kong.Vars{"version": about.Name + " " + about.Version},
		kong.Exit(func(code int) { os.Exit(min(code, exitWrongCall)) }))
	if args.Select != "" && args.Path == "" {
		call.Errorf("--select needs a PATH to find the texture in")
		os.Exit(exitWrongCall)
	}
	if err := checkDisplay(); err != nil {
		call.Errorf("%v", err)
		os.Exit(exitFailed)
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: about.ID, Name: about.Name, Version: about.Version, Build: about.Build,
		Icon: fyne.NewStaticResource("icon.png", resources.IconPNG), Migrations: map[string]bool{"fyneDo": true},
	})
	ui.NewWindow(app.NewWithID(about.ID), args.Path, args.Select).ShowAndRun()
}
