package main

import (
	"context"
	"errors"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/model/source"
)

type adjustCommand struct {
	gamePath
	Texture string        `arg:"" help:"An id from list, or a name that only one texture has."`
	Layer   *int          `placeholder:"N" help:"Turn or flip only this layer of an array, from 0."`
	Face    *surface.Face `placeholder:"F" help:"Turn or flip only this face of a cube: px, nx, py, ny, pz or nz."`
	Slice   *int          `placeholder:"N" help:"Turn or flip only this slice of a volume, from 0."`
	shapeFlags
}

func (adjustCommand) Help() string {
	return "Without --layer, --face or --slice, each of those is turned in its place.\n\nExamples:\n\n" +
		"  texsmith adjust GAME levels/textures/brick --size 256x256 --format bc3\n" +
		"  texsmith adjust GAME levels/textures/sky --face py --turn 90\n  texsmith adjust GAME levels/textures/sky --fix-seams"
}

func (cmd *adjustCommand) Validate() error {
	asked := cmd.encoding()
	asked.Content, asked.Wrap, asked.Quality = 0, 0, 0 // they only say how
	if asked == (importer.Encoding{}) {
		return errors.New("say what is to change: --format, --size, --mips, --rebuild-mips, --turn, --flip or --fix-seams")
	}
	return cmd.encodingFlags.Validate()
}

func (cmd *adjustCommand) Run(ctx context.Context, c *console) error {
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if w.Source.Disc != nil {
		return source.ErrDisc
	}
	adjusted, err := importer.Adjust(ctx, w.View(), t, importer.Request{Part: pixel.Part{Layer: cmd.Layer, Face: cmd.Face, Slice: cmd.Slice}, Encoding: cmd.encoding()})
	if err != nil {
		return err
	}
	return c.saveImport(ctx, w, adjusted, cmd.shapeFlags, "is so already")
}
