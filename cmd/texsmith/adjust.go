package main

import (
	"context"
	"errors"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/source"
)

type adjustCommand struct {
	gamePath
	Texture string        `arg:"" optional:"" help:"An id from list, or a name that only one texture has."`
	Filter  *string       `placeholder:"QUERY" help:"In place of one texture: all that match, as in list. An edit that does not suit one is left out there."`
	JSON    bool          `help:"With --filter: print JSON, as import does."`
	Layer   *int          `placeholder:"N" help:"Change only this layer of an array, from 0."`
	Face    *surface.Face `placeholder:"px|nx|py|ny|pz|nz" help:"Change only this face of a cube."`
	Slice   *int          `placeholder:"N" help:"Change only this slice of a volume, from 0."`
	Channel pixel.Channel `placeholder:"r|g|b|a" help:"Change only this channel."`
	shapeFlags
}

func (adjustCommand) Help() string {
	return "Without --layer, --face or --slice, each of those is turned in its place.\n\nExamples:\n\n" +
		"  texsmith adjust GAME levels/textures/brick --lightness=-30 --contrast 10\n" +
		"  texsmith adjust GAME --filter levels/ --saturation=-40\n" +
		"  texsmith adjust GAME levels/textures/brick --size 256x256 --format bc3\n" +
		"  texsmith adjust GAME levels/textures/sky --face py --turn 90\n  texsmith adjust GAME levels/textures/sky --fix-seams"
}

func (cmd *adjustCommand) part() pixel.Part {
	return pixel.Part{Layer: cmd.Layer, Face: cmd.Face, Slice: cmd.Slice, Channel: cmd.Channel}
}

func (cmd *adjustCommand) Validate() error {
	asked := cmd.encoding()
	asked.Content, asked.Wrap, asked.Quality = 0, 0, 0 // they only say how
	switch many := cmd.Filter != nil; {
	case many == (cmd.Texture != ""):
		return errors.New("give either a texture or --filter")
	case many && cmd.part() != pixel.Part{}:
		return errors.New("--layer, --face, --slice and --channel are for one texture, not for --filter")
	case !many && cmd.JSON:
		return errors.New("--json needs --filter")
	}
	if err := cmd.encodingFlags.Validate(); err != nil || asked != (importer.Encoding{}) {
		return err
	}
	return errors.New("say what is to change: --format, --size, --mips, --rebuild-mips, --turn, --flip, --fix-seams, or an edit such as --lightness")
}

func (cmd *adjustCommand) Run(ctx context.Context, c *console) error {
	if cmd.Filter != nil {
		return cmd.adjustMany(ctx, c)
	}
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if w.Source.Disc != nil {
		return source.ErrDisc
	}
	adjusted, err := importer.Prepare(ctx, w.View(), t, importer.Request{Part: cmd.part(), Encoding: cmd.encoding()})
	if err != nil {
		return err
	}
	return c.saveImport(ctx, w, adjusted, cmd.shapeFlags, "is so already")
}

func (cmd *adjustCommand) adjustMany(ctx context.Context, c *console) error {
	w, textures, err := c.openFiltered(ctx, cmd.Path, *cmd.Filter)
	switch {
	case err != nil:
		return err
	case w.Source.Disc != nil:
		return source.ErrDisc
	case len(textures) == 0:
		return errors.New("there is no texture to adjust")
	}
	v := w.View()
	batch, err := folder.ListOwn(v, textures)
	if err == nil {
		batch, err = batch.Revise(ctx, v, cmd.encoding(), nil)
	}
	if err != nil {
		return err
	}
	return batchSave{cmd.gamePath, cmd.DryRun, cmd.JSON, "texture"}.run(ctx, c, w, batch, w.Save)
}
