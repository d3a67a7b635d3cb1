package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/folder"
)

// partFlags choose a part of one texture.
type partFlags struct {
	Layer   *int          `placeholder:"N" help:"One layer of an array, from 0."`
	Face    *surface.Face `placeholder:"px|nx|py|ny|pz|nz" help:"One face of a cube."`
	Slice   *int          `placeholder:"N" help:"One slice of a volume, from 0."`
	Palette int           `placeholder:"N" help:"The palette of a sprite sheet, from 0."`
}

type exportCommand struct {
	gamePath
	Texture string `arg:"" optional:"" help:"An id from list, or a name that only one texture has."`
	Output  string `short:"o" required:"" placeholder:"FILE|DIR" help:"A ${written} file; with --all, a folder."`
	Mip     *int   `placeholder:"N" help:"The mip, from 0; a DDS also gets those below it."`
	partFlags
	Channel   pixel.Channel    `placeholder:"r|g|b|a" help:"Only this channel, as it is stored, as a grey picture."`
	Layout    pixel.CubeLayout `placeholder:"cross|strip|panorama" help:"How a whole cube is laid out (cross)."`
	Animation *int             `placeholder:"N" help:"An action of a sprite sheet, from info. It is written as a .gif."`
	Facing    *int             `placeholder:"N" help:"With --animation: 0 and 1 are from the front, 2 and 3 from behind (0)."`
	Exposure  float64          `placeholder:"STOPS" help:"Brightens or darkens a float texture, except in a DDS."`
	Original  bool             `help:"The picture as it was before any edit."`
	Raw       bool             `help:"The channels as they are stored. Otherwise a packed normal map is written as an ordinary blue one, and linear light gets the sRGB curve."`

	All    bool   `help:"Export every texture, each to a file named after it."`
	Type   string `placeholder:"png|dds|hdr" help:"With --all: the kind of file (png)."`
	Filter string `placeholder:"QUERY" help:"With --all: only textures that match, as in list."`

	ByCategory bool `help:"With --all: into folders such as portraits and sprites, in a game that has categories."`
	forceFlag
}

func (exportCommand) Help() string {
	return "Except in a DDS or .cube, a cube is written as a 4 × 3 cross, a volume as a row of slices, and an array as a column of layers. All can be imported again.\n\nExamples:\n\n" +
		"  texsmith export GAME levels/textures/sky -o top.png --face py\n  texsmith export GAME levels/textures/sky -o sky.png --layout panorama\n" +
		"  texsmith export GAME Knight -o walk.gif --animation 0 --palette 1\n  texsmith export GAME --all -o work --filter menu"
}

func (cmd *exportCommand) Validate() error {
	cmd.Type = strings.ToLower(cmd.Type)
	switch {
	case cmd.All == (cmd.Texture != ""):
		return errors.New("give either a texture or --all")
	case cmd.All && (cmd.Mip != nil || cmd.partFlags != partFlags{} || cmd.Exposure != 0):
		return errors.New("--mip, --layer, --face, --slice, --palette and --exposure are for one texture, not for --all")
	case cmd.All && (cmd.Layout != 0 || cmd.Animation != nil || cmd.Channel != pixel.AllChannels):
		return errors.New("--channel, --layout and --animation are for one texture, not for --all")
	case cmd.Facing != nil && cmd.Animation == nil:
		return errors.New("--facing needs --animation")
	case cmd.All && !slices.Contains([]string{"", "png", "dds", "hdr"}, cmd.Type):
		return fmt.Errorf("--type is png, dds or hdr, not %q", cmd.Type)
	case cmd.All:
		return nil
	case cmd.Type != "" || cmd.Filter != "":
		return errors.New("--type and --filter need --all")
	case cmd.ByCategory:
		return errors.New("--by-category needs --all")
	case (cmd.Animation != nil) != strings.EqualFold(filepath.Ext(cmd.Output), ".gif") && cmd.Output != "":
		return errors.New("--animation writes a .gif, and nothing else does")
	case cmd.Animation != nil && (cmd.Mip != nil || cmd.Layout != 0 || cmd.Channel != pixel.AllChannels || cmd.partFlags != partFlags{Palette: cmd.Palette}):
		return errors.New("--mip, --layer, --face, --slice, --channel and --layout are not for an animation")
	case cmd.Animation != nil:
		return nil
	}
	return checkOutputKind(cmd.Output)
}

// writtenExtensions lists, for help texts, the types of picture file that can be written.
func writtenExtensions() string {
	_, kinds := filetype.Extensions()
	last := len(kinds) - 1
	return strings.Join(kinds[:last], ", ") + " or " + kinds[last]
}

func checkOutputKind(path string) error {
	_, kinds := filetype.Extensions()
	if path != "" && !slices.Contains(kinds, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s must end in one of %s", path, strings.Join(kinds, ", "))
	}
	return nil
}

func (cmd *exportCommand) Run(ctx context.Context, c *console) error {
	c.willWrite(cmd.Output, cmd.forceFlag)
	if cmd.All {
		return cmd.exportAll(ctx, c)
	}
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if cmd.Palette != 0 && !t.Desc.Format.Indexed() {
		return fmt.Errorf("%s has no palettes; --palette is for sprite sheets", t.ID)
	}
	if cmd.Animation != nil {
		if err = w.Exporter.Animation(ctx, t, cmd.Original, *cmd.Animation, *cmp.Or(cmd.Facing, new(0)), cmd.Palette, cmd.Output); err == nil {
			c.printf("Exported animation %d of %s to %s.", *cmd.Animation, t.ID, cmd.Output)
		}
		return err
	}
	w.Exporter.Raw = cmd.Raw
	export, mips := w.Exporter.Texture, t.Desc.Mips
	if cmd.Original {
		original, err := w.Catalog().Original(ctx, t)
		if err != nil {
			return err
		}
		export, mips = w.Exporter.Original, t.FirstMip+original.Mips
	}
	selection := picture.Selection{
		Layer: cmd.Layer, Face: cmd.Face, Slice: cmd.Slice, Channel: cmd.Channel, Layout: cmd.Layout,
		Look: pixel.Look{Palette: cmd.Palette, Exposure: cmd.Exposure},
	}
	if cmd.Mip != nil {
		if *cmd.Mip < t.FirstMip || *cmd.Mip >= mips {
			return fmt.Errorf("%s has no mip %d: the game stores mips %d to %d", t.ID, *cmd.Mip, t.FirstMip, mips-1)
		}
		selection.Mip = *cmd.Mip - t.FirstMip
	}
	if err := export(ctx, t, cmd.Output, selection); err != nil {
		return err
	}
	c.printf("Exported %s to %s.", t.ID, cmd.Output)
	return nil
}

func (cmd *exportCommand) exportAll(ctx context.Context, c *console) error {
	debug.SetGCPercent(300) // gigabytes of pixels pass by, and each collection goes through the whole catalogue
	w, textures, err := c.openFiltered(ctx, cmd.Path, cmd.Filter)
	if err != nil {
		return err
	}
	w.Exporter.Raw = cmd.Raw
	exported, err := w.Exporter.Folder(ctx, textures, cmd.Output, folder.ExportOptions{
		Extension: "." + cmp.Or(cmd.Type, "png"), Original: cmd.Original, ByCategory: cmd.ByCategory,
	})
	for _, file := range exported.Replaced {
		c.printf("Moved a painted file out of the way, to %s.", filepath.Join(cmd.Output, filepath.FromSlash(file)))
	}
	if err != nil {
		return err
	}
	for _, clipping := range exported.Clipped {
		c.warn(clipping)
	}
	for _, failure := range exported.Failures {
		c.warn(failure.Error())
	}
	c.printf("Exported %s to %s.", human.Count(exported.Written, "texture"), cmd.Output)
	if len(exported.Failures) > 0 {
		return fmt.Errorf("%s could not be exported", human.Count(len(exported.Failures), "texture"))
	}
	return nil
}
