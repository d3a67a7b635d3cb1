package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/importer"
)

type infoCommand struct {
	gamePath
	Texture string `arg:"" help:"An id from list, or a name that only one texture has."`
	JSON    bool   `help:"Print JSON."`
}

type infoJSON struct {
	textureJSON
	KnownAs    []string        `json:"known_as,omitempty"`
	Categories []string        `json:"categories,omitempty"`
	Bytes      int             `json:"bytes"`
	Palettes   int             `json:"palettes,omitempty"`
	Mod        string          `json:"mod,omitempty"`
	Header     []game.Field    `json:"header"`
	Limits     game.Limits     `json:"limits"`
	Seams      *cubemap.Report `json:"seams,omitempty"`
	// Namesakes are other pictures that a game may load in this one's place.
	Namesakes    []textureJSON `json:"namesakes,omitempty"`
	OverriddenBy string        `json:"overridden_by,omitempty"`
	// PaletteList has a sheet's palettes, where they can be changed, and Colours the sheets of a palette.
	PaletteList []paletteJSON `json:"palette_list,omitempty"`
	Colours     []string      `json:"colours,omitempty"`
}

func (cmd *infoCommand) Run(ctx context.Context, c *console) error {
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	details, err := w.Catalog().Inspect(ctx, t)
	if err != nil {
		return err
	}
	s, err := w.View().Load(ctx, details.Texture)
	if err != nil {
		return err
	}
	info := infoJSON{
		textureJSON: describe(details.Texture), Bytes: len(s.Data), Palettes: len(s.Palettes),
		KnownAs: details.Texture.KnownAs(), Categories: details.Texture.Categories(),
		Mod: details.Mod, Header: details.Header, Limits: details.Limits,
		PaletteList: describePalettes(w.Catalog(), t), Colours: idsOf(w.Catalog().ColouredBy(t)),
	}
	for _, other := range details.Namesakes {
		info.Namesakes = append(info.Namesakes, describe(other))
	}
	if details.Overriding != nil {
		info.OverriddenBy = details.Overriding.ID
	}
	if info.Seams, err = pixel.Seams(s); err != nil {
		return err
	}
	if cmd.JSON {
		return printJSON(c, info)
	}
	c.table(info.rows())
	c.printf("")
	header := make([][]string, len(info.Header))
	for i, field := range info.Header {
		header[i] = []string{fmt.Sprintf("0x%02X", field.Offset), field.Name, field.Value}
	}
	c.table(header)
	return nil
}

func (info infoJSON) namesakeLines() (lines []string) {
	for _, other := range info.Namesakes {
		files := collect.Map(other.Copies, func(stored copyJSON) string { return stored.File })
		lines = append(lines, other.ID+", in "+strings.Join(slices.Compact(files), ", "))
	}
	if lines == nil {
		return nil
	}
	return append(lines, "A game often loads only the last of a name, which is "+cmp.Or(info.OverriddenBy, "this one")+".")
}

func (info infoJSON) rows() [][]string {
	rows := [][]string{{"id", info.ID}, {"texture", fmt.Sprintf("%s (%s)", info.Desc, human.Bytes(int64(info.Bytes)))}}
	add := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				rows, label = append(rows, []string{label, value}), ""
			}
		}
	}
	add("known as", strings.Join(info.KnownAs, ", "))
	add("category", strings.Join(info.Categories, ", "))
	if info.FirstMip > 0 {
		add("stored", fmt.Sprintf("only mips %d and smaller", info.FirstMip))
	}
	if info.Palettes > 0 {
		add("palettes", append([]string{fmt.Sprint(info.Palettes)}, paletteLines(info.PaletteList)...)...)
	}
	add("colours", info.Colours...)
	if info.Edited {
		add("edited", cmp.Or(info.Mod, "yes"))
	}
	var copies, formats []string
	for _, stored := range info.Copies {
		copies = append(copies, stored.File+": "+stored.Stored)
	}
	add("copies", copies...)
	add("namesakes", info.namesakeLines()...)
	limits := info.Limits
	for _, format := range importer.Formats(limits) {
		formats = append(formats, format.String())
	}
	if add("read-only", limits.ReadOnly); limits.ReadOnly == "" {
		add("formats", strings.Join(formats, ", "))
		add("fixed shape", limits.SameShape)
		add("fixed size", limits.SameSize)
	}
	if limits.Budget != nil {
		add("cap", fmt.Sprintf("%d compressed bytes: %s", limits.Budget.Bytes, limits.Budget.Reason))
	}
	add("cautions", limits.Cautions...)
	if info.Seams != nil {
		add("seams", describeSeams(info.Seams)...)
	}
	return rows
}
