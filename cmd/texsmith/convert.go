package main

import (
	"context"
	"errors"
	"strings"

	"texsmith/model"
)

type convertCommand struct {
	In  string `arg:"" help:"A PNG, TGA, BMP, JPEG, TIFF, WebP, PSD, HDR, DDS or .cube file."`
	Out string `arg:"" help:"A ${written} file."`
	encodingFlags
	AllSlices bool `help:"From a volume DDS to an image: every slice from left to right, not only the first."`
	forceFlag
}

func (convertCommand) Help() string {
	return "A DDS gets one mip unless you give --mips. Without --format, a DDS keeps its format and any other file becomes rgba.\n\nExample:\n\n" +
		"  texsmith convert wall.png wall.dds --format bc7 --mips 9"
}

func (cmd *convertCommand) Validate() error {
	return errors.Join(cmd.encodingFlags.Validate(), checkOutputKind(cmd.Out))
}

func (cmd *convertCommand) Run(ctx context.Context, c *console) error {
	choices := model.Conversion{Encoding: cmd.encoding(), AllSlices: cmd.AllSlices, Force: cmd.Force, CacheDir: model.DefaultCacheDir()}
	warnings, err := model.Convert(ctx, cmd.In, cmd.Out, choices)
	for _, warning := range warnings {
		c.warn(strings.Replace(warning, "AllSlices", "--all-slices", 1))
	}
	return err
}
