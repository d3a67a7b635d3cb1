package main

import (
	"context"
	"errors"

	"texsmith/model"
	"texsmith/model/importer"
)

type convertCommand struct {
	In  string `arg:"" help:"A PNG, TGA, BMP, JPEG, TIFF, WebP, PSD, HDR, DDS or .cube file."`
	Out string `arg:"" help:"A ${written} file."`
	encodingFlags
	rawFlag
	AllSlices bool `help:"From a volume DDS to an image: every slice from left to right, not only the first."`
	forceFlag
}

func (convertCommand) Help() string {
	return "A DDS gets one mip unless you give --mips. Without --format, a DDS keeps its format, a picture of 16 bits becomes r16 or rgba16, an HDR gets floats, and any other file becomes rgba.\n\nExample:\n\n" +
		"  texsmith convert wall.png wall.dds --format bc7 --mips 9"
}

func (cmd *convertCommand) Validate() error {
	if cmd.MatchTone {
		return errors.New("--match-tone needs a game's original, so it is for replace, import and adjust")
	}
	return errors.Join(cmd.encodingFlags.Validate(), checkOutputKind(cmd.Out))
}

func (cmd *convertCommand) Run(ctx context.Context, c *console) error {
	encoding := cmd.encoding()
	encoding.AllSlices, encoding.Skip = cmd.AllSlices, cmd.skipped()
	files := model.OutputWithoutGame(model.Options{Force: cmd.Force, CacheDir: model.DefaultCacheDir()}, func(text string) { c.warn(text) })
	notes, err := importer.Convert(ctx, files, cmd.In, cmd.Out, encoding)
	c.printNotes("", notes)
	return err
}
