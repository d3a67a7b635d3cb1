package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"texsmith/model/importer"
	"texsmith/model/search"
)

type findCommand struct {
	gamePath
	Image  string    `arg:"" path:"" optional:"" help:"A screenshot, a texture dump or any other picture."`
	Like   string    `placeholder:"TEXTURE" help:"In place of an image: find the other textures that look like this one."`
	Crop   *cropFlag `placeholder:"X,Y,W,H" help:"Look only for this rectangle of the image, in pixels from its top left."`
	Top    int       `default:"10" placeholder:"N" help:"How many to print; ten unless given."`
	Filter string    `placeholder:"QUERY" help:"Only textures that match: ${filter}."`
	JSON   bool      `help:"Print JSON."`
}

func (findCommand) Help() string {
	return "Prints the best first, each with a score from 0 to 1. The first search of a game reads all its textures.\n\n" +
		"Examples:\n\n  texsmith find GAME dump.png\n  texsmith find GAME screenshot.jpg --crop 220,110,500,420 --top 20\n" +
		"  texsmith find GAME --like levels/textures/brick"
}

type cropFlag struct{ area image.Rectangle }

func (c *cropFlag) UnmarshalText(text []byte) error {
	wrong := fmt.Errorf("%q is not X,Y,W,H: four whole numbers, with a width and a height of at least 1", text)
	var numbers []int
	for field := range strings.SplitSeq(string(text), ",") {
		number, err := strconv.ParseUint(strings.TrimSpace(field), 10, 30)
		if err != nil {
			return wrong
		}
		numbers = append(numbers, int(number))
	}
	if len(numbers) != 4 || numbers[2] == 0 || numbers[3] == 0 {
		return wrong
	}
	c.area = image.Rect(0, 0, numbers[2], numbers[3]).Add(image.Pt(numbers[0], numbers[1]))
	return nil
}

func (cmd *findCommand) Validate() error {
	switch {
	case (cmd.Image == "") == (cmd.Like == ""):
		return errors.New("give either an image or --like TEXTURE")
	case cmd.Crop != nil && cmd.Like != "":
		return errors.New("--crop is for an image, and not for --like")
	case cmd.Top < 1:
		return errors.New("--top must be at least 1")
	}
	return nil
}

// matchJSON is one texture in the output of find.
type matchJSON struct {
	textureJSON
	Score float64 `json:"score"`
}

func (cmd *findCommand) Run(ctx context.Context, c *console) error {
	matches, err := cmd.search(ctx, c)
	if err != nil {
		return err
	}
	matches = matches[:min(len(matches), cmd.Top)]
	if cmd.JSON {
		list := make([]matchJSON, len(matches))
		for i, m := range matches {
			list[i] = matchJSON{describe(m.Texture), math.Round(m.Score*1e4) / 1e4}
		}
		return printJSON(c, list)
	}
	rows := make([][]string, len(matches))
	for i, m := range matches {
		d := m.Texture.Desc
		rows[i] = []string{fmt.Sprintf("%.3f", m.Score), m.Texture.ID, d.Kind.String(), d.Format.String(), d.Dimensions()}
	}
	c.table(rows)
	if len(matches) == 0 {
		c.warn("there is no texture to compare it with")
	}
	return nil
}

func (cmd *findCommand) search(ctx context.Context, c *console) ([]search.Match, error) {
	query, err := cmd.picture(ctx) // first, as a game takes longer to open
	if err != nil {
		return nil, err
	}
	w, among, err := c.openFiltered(ctx, cmd.Path, cmd.Filter)
	if err != nil {
		return nil, err
	}
	if query != nil {
		return w.Finder.ByPicture(ctx, query, among)
	}
	t, err := w.Catalog().Find(ctx, cmd.Like)
	if err != nil {
		return nil, err
	}
	if t.Faces != nil {
		return nil, errors.New("--like takes one of a sky's files, not the whole sky")
	}
	return w.Finder.Similar(ctx, t, among)
}

// picture returns the part of the image to look for, or nil with --like.
func (cmd *findCommand) picture(ctx context.Context) (*image.NRGBA, error) {
	if cmd.Image == "" {
		return nil, nil
	}
	sources, err := importer.ReadSources(ctx, cmd.Image)
	if err != nil {
		return nil, err
	}
	img, err := search.PictureOf(sources[0].Surface)
	if err != nil || cmd.Crop == nil {
		return img, err
	}
	if !cmd.Crop.area.In(img.Rect) {
		return nil, wrongCallf("--crop reaches outside %s, which is %d×%d", cmd.Image, img.Rect.Dx(), img.Rect.Dy())
	}
	return img.SubImage(cmd.Crop.area).(*image.NRGBA), nil
}
