package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"texsmith/codec/picture"
	"texsmith/model"
	"texsmith/model/importer"
)

type convertCommand struct {
	In  string `arg:"" help:"A PNG, TGA, BMP, JPEG, TIFF, WebP, PSD, HDR, DDS or .cube file."`
	Out string `arg:"" help:"A ${written} file."`
	encodingFlags
	rawFlag
	Slice     *int `xor:"slices" placeholder:"N" help:"Only one slice of a volume, from 0."`
	AllSlices bool `xor:"slices" help:"Every slice of a volume, from left to right in an image. That is the default."`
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
	encoding.Skip = cmd.skipped()
	files := model.OutputWithoutGame(model.Options{Force: cmd.Force, CacheDir: model.DefaultCacheDir()}, func(text string) { c.warn(text) })
	sources, err := importer.ReadSources(ctx, cmd.In)
	if err != nil {
		return err
	}
	conversion, err := importer.Convert(ctx, sources[0], importer.ConvertOptions{Extension: filepath.Ext(cmd.Out), Encoding: encoding, Selection: picture.Selection{Slice: cmd.Slice}})
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.In, err)
	}
	_, err = files.WriteFile(ctx, cmd.Out, conversion.Write)
	c.printNotes("", conversion.Notes)
	return err
}
