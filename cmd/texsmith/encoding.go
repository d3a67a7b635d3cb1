package main

import (
	"errors"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model"
)

// encodingFlags are the choices that convert shares with the commands that import.
type encodingFlags struct {
	Format  surface.Format `placeholder:"FORMAT" help:"bc1 to bc5, bc7, argb, rgba, bgra, b8 and so on; dxt1, dxt3 and dxt5 too."`
	Mips    *int           `placeholder:"N" help:"The number of mips."`
	Content pixel.Content  `placeholder:"color|data" help:"Filter as colour, in linear light, or as plain data. Guessed by default."`
	Quality bcn.Quality    `placeholder:"fast|normal|best" help:"The encoder's effort (normal)."`
}

func (f encodingFlags) Validate() error {
	if f.Mips != nil && *f.Mips < 1 {
		return errors.New("--mips is at least 1")
	}
	return nil
}

func (f encodingFlags) encoding() model.Encoding {
	encoding := model.Encoding{Format: f.Format, Content: f.Content, Quality: f.Quality}
	if f.Mips != nil {
		encoding.Mips = *f.Mips
	}
	return encoding
}

// importFlags are the choices for an import into a game. By default a texture keeps its format and mips.
type importFlags struct {
	encodingFlags
	Size   model.Size `placeholder:"keep|image" help:"For an image of another size: resample it, or resize the texture."`
	DryRun bool       `help:"Encode and report, but write nothing."`
}

func (f importFlags) encoding() model.Encoding {
	encoding := f.encodingFlags.encoding()
	encoding.Size = f.Size
	return encoding
}

// cure names the flags that would avoid an error, to follow its text.
func cure(err error) string {
	if _, ok := errors.AsType[*model.SizeError](err); ok {
		return "; choose --size keep to resample the image, or --size image to resize the texture"
	}
	if errors.Is(err, model.ErrDisc) {
		return ": texsmith extract DISC.iso -o DIR"
	}
	return ""
}
