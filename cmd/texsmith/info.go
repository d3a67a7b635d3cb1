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
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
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
	// Usage is left out for a palette, and for a texture that cannot be decoded.
	Usage     *usage.Usage   `json:"usage,omitempty"`
	Materials []materialJSON `json:"materials,omitzero"`
	// Namesakes are other pictures that a game may load in this one's place.
	Namesakes    []textureJSON `json:"namesakes,omitempty"`
	OverriddenBy string        `json:"overridden_by,omitempty"`
	// PaletteList has a sheet's palettes, where they can be changed, and Colours the sheets of a palette.
	PaletteList []paletteJSON `json:"palette_list,omitempty"`
	Colours     []string      `json:"colours,omitempty"`
}

type materialJSON struct {
	ID string `json:"id"`
	// Slots has each slot's texture, or nil where the game lacks that.
	Slots map[string]*string `json:"slots"`

	line string // for people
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
	if err := info.addUsage(ctx, c, w.Catalog(), details.Texture); err != nil {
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

// addUsage adds what a texture is for. What cannot be worked out is a warning, since the rest of the info still holds.
func (info *infoJSON) addUsage(ctx context.Context, c *console, textures *catalog.Catalog, t *catalog.Texture) error {
	if t.Palette != nil {
		return nil
	}
	materials, err := textures.Materials()
	if err != nil {
		return err
	}
	if len(materials.All) > 0 {
		info.Materials = collect.Map(materials.Using(t), func(i int) materialJSON { return describeMaterial(textures, materials.All[i], t) })
	}
	if u, err := textures.Usage(ctx, t); err == nil {
		info.Usage = &u
	} else if ctx.Err() == nil {
		c.warn(fmt.Sprintf("the usage of %s is not known: %v", t.ID, err))
	}
	return ctx.Err()
}

// describeMaterial describes one of t's materials. A slot's name that repeats gets "#2" and so on.
func describeMaterial(textures *catalog.Catalog, m game.Material, t *catalog.Texture) materialJSON {
	described, count := materialJSON{ID: m.ID, Slots: map[string]*string{}}, map[string]int{}
	var parts []string
	for _, slot := range m.Slots {
		name, found := slot.Name, idsOf(textures.InSlot(slot, t))
		if count[name]++; count[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, count[name])
		}
		if described.Slots[name] = nil; len(found) > 0 {
			described.Slots[name] = &found[0]
		}
		parts = append(parts, name+" "+cmp.Or(strings.Join(found, " or "), slot.Texture+" (not in the game)"))
	}
	described.line = fmt.Sprintf("%s (%s): %s", m.ID, m.Kind, strings.Join(parts, ", "))
	return described
}

// materialsAtMost bounds the materials that are printed for people, as a common texture has hundreds.
const materialsAtMost = 8

func (info infoJSON) materialLines() []string {
	lines := collect.Map(info.Materials, func(m materialJSON) string { return m.line })
	if len(lines) > materialsAtMost+1 {
		return append(lines[:materialsAtMost], fmt.Sprintf("and %d more, which --json lists", len(lines)-materialsAtMost))
	}
	return lines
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
	if info.Usage != nil {
		add("usage", info.Usage.String(), info.Usage.Why)
	}
	add("materials", info.materialLines()...)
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
