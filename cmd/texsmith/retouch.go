package main

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"texsmith/codec/retouch"
	"texsmith/codec/surface"
)

// retouchFlags are the everyday edits, in the order in which they are made.
type retouchFlags struct {
	MatchTone  bool           `group:"Editing" help:"Give the picture the mean colour and the contrast of the game's original."`
	Levels     retouch.Levels `group:"Editing" placeholder:"BLACK,WHITE[,GAMMA]" help:"Map BLACK to 0 and WHITE to 255. A GAMMA above 1 brightens."`
	Contrast   int            `group:"Editing" placeholder:"PCT" help:"From -100 to 100."`
	Hue        int            `group:"Editing" placeholder:"DEG" help:"Turn the hue, from red towards green."`
	Saturation int            `group:"Editing" placeholder:"PCT" help:"From -100, which is grey, to 100."`
	Lightness  int            `group:"Editing" placeholder:"PCT" help:"From -100, which is black, to 100."`
	Invert     channelLetters `group:"Editing" placeholder:"CHANNELS" help:"Invert some of r, g, b and a, as in g or rgb."`
	Offset     offset         `group:"Editing" placeholder:"X,Y" help:"Move the picture right and down, and wrap it round."`
	Seamless   bool           `group:"Editing" help:"Make the picture tile. Its middle stays as it is."`
	FromHeight *float64       `group:"Editing" placeholder:"STRENGTH" help:"Make normals from the picture's brightness; 1 is moderate. adjust takes the material's colour map."`
}

func (f retouchFlags) settings() retouch.Settings {
	s := retouch.Settings{Invert: surface.Channels(f.Invert), Offset: image.Point(f.Offset), Seamless: f.Seamless}
	s.MatchTone, s.Levels, s.Contrast = f.MatchTone, f.Levels, f.Contrast
	s.Shift = retouch.Shift{Hue: f.Hue, Saturation: f.Saturation, Lightness: f.Lightness}
	if f.FromHeight != nil {
		s.Relief = *f.FromHeight
	}
	return s
}

func (f retouchFlags) validate() error {
	if f.FromHeight != nil && *f.FromHeight == 0 {
		return errors.New("--from-height needs a strength above 0")
	}
	return f.settings().Validate()
}

type (
	channelLetters surface.Channels
	offset         image.Point
)

func (c *channelLetters) UnmarshalText(text []byte) error {
	letters := strings.ToLower(string(text))
	if letters == "" || strings.Trim(letters, "rgba") != "" {
		return fmt.Errorf("%q is not some of the letters r, g, b and a", text)
	}
	for _, letter := range letters {
		*c |= 1 << strings.IndexRune("rgba", letter)
	}
	return nil
}

func (o *offset) UnmarshalText(text []byte) error {
	by, err := retouch.ParseOffset(string(text))
	*o = offset(by)
	return err
}
