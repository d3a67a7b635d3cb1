package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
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
	// Sky is the id of the sky that this is a face of. A sky itself has its Faces' ids, and an id under which those fit better.
	Sky        string          `json:"sky,omitempty"`
	Faces      []string        `json:"faces,omitempty"`
	FitsAs     string          `json:"fits_as,omitempty"`
	Animations []animationJSON `json:"animations,omitzero"`
}

type animationJSON struct {
	Action int    `json:"action"`
	Facing int    `json:"facing"`
	Label  string `json:"label"`
	Ticks  int    `json:"ticks"`
}

type materialJSON struct {
	ID string `json:"id"`
	// Slots has each slot's texture, or nil where the game lacks that.
	Slots map[string]*string `json:"slots"`

	lines []string // for people
}

func (infoCommand) Help() string {
	return "Examples:\n\n  texsmith info GAME levels/textures/brick\n" +
		"  texsmith info helmet.dds helmet.dds --json"
}

func (cmd *infoCommand) Run(ctx context.Context, c *console) error {
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	// The rest of the info still holds if the pixels cannot be read, so that error comes after it.
	details, unread := w.Catalog().Inspect(ctx, t)
	if details == nil {
		return unread
	} else if unread != nil {
		details.Limits = game.Limits{ReadOnly: "it cannot be read"}
	}
	info := infoJSON{
		textureJSON: describe(details.Texture), Bytes: details.Texture.Desc.From(details.Texture.FirstMip).Bytes(),
		KnownAs: details.Texture.KnownAs(), Categories: details.Texture.Categories(),
		Mod: details.Mod, Header: details.Header, Limits: details.Limits,
		PaletteList: describePalettes(w.Catalog(), t), Colours: idsOf(w.Catalog().ColouredBy(t)),
	}
	for _, other := range details.Namesakes {
		info.Namesakes = append(info.Namesakes, describe(other))
	}
	if sky := w.Catalog().SkyOf(t); sky != nil {
		info.Sky = sky.ID
	}
	info.Faces = idsOf(t.Faces)
	if details.Overriding != nil {
		info.OverriddenBy = details.Overriding.ID
	}
	if err := info.addMaterials(w.Catalog(), details.Texture); err != nil {
		return err
	}
	unread = cmp.Or(unread, info.addPixels(ctx, w.View(), details.Texture))
	if err := ctx.Err(); err != nil {
		return err
	}
	if cmd.JSON {
		return errors.Join(printJSON(c, info), unread)
	}
	c.table(info.rows())
	c.printf("")
	header := make([][]string, len(info.Header))
	for i, field := range info.Header {
		header[i] = []string{fmt.Sprintf("0x%02X", field.Offset), field.Name, field.Value}
	}
	c.table(header)
	return unread
}

// addPixels adds what only the texture's pixels tell.
func (info *infoJSON) addPixels(ctx context.Context, v edit.View, t *catalog.Texture) error {
	s, err := v.Load(ctx, t)
	if err != nil {
		return err
	}
	info.Bytes, info.Palettes = len(s.Data), len(s.Palettes)
	if info.Seams, err = pixel.Seams(s); err != nil || t.Palette != nil {
		return err
	}
	if t.Faces != nil && info.Seams.Order != nil {
		info.FitsAs = t.Reordered(*info.Seams.Order).ID
	}
	u, err := v.Usage(ctx, t)
	if err != nil {
		return err
	}
	if info.Usage = &u; s.Format.Indexed() {
		info.Animations = []animationJSON{}
	}
	set, err := v.Sprites(ctx, t, v.Load)
	if set != nil {
		info.Animations = collect.Map(set.Animations, func(a *sprite.Animation) animationJSON { return animationJSON{a.Action, a.Facing, a.Label, a.Ticks()} })
	}
	return err
}

// animationLines has one for each action.
func (info infoJSON) animationLines() (lines []string) {
	for i, a := range info.Animations {
		if i == 0 || a.Action != info.Animations[i-1].Action {
			lines = append(lines, fmt.Sprintf("%-18s facings %d", fmt.Sprint(a.Action, " ", a.Label), a.Facing))
		} else {
			lines[len(lines)-1] += fmt.Sprint(", ", a.Facing)
		}
	}
	return lines
}

func (info *infoJSON) addMaterials(c *catalog.Catalog, t *catalog.Texture) error {
	materials, err := c.Materials()
	if err == nil && len(materials.All) > 0 {
		info.Materials = collect.Map(materials.Using(t), func(i int) materialJSON { return describeMaterial(c, materials.All[i], t) })
	}
	return err
}

// describeMaterial describes one of t's materials. A slot's name that repeats gets "#2" and so on.
func describeMaterial(c *catalog.Catalog, m game.Material, t *catalog.Texture) materialJSON {
	described, count := materialJSON{ID: m.ID, Slots: map[string]*string{}}, map[string]int{}
	described.lines = []string{m.ID + " (" + m.Kind + ")"}
	for _, slot := range m.Slots {
		name, found := slot.Name, idsOf(c.InSlot(slot, t))
		if count[name]++; count[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, count[name])
		}
		if described.Slots[name] = nil; len(found) > 0 {
			described.Slots[name] = &found[0]
		}
		held := cmp.Or(strings.Join(found, " or "), slot.Texture+" (not in the game)")
		described.lines = append(described.lines, fmt.Sprintf("  %-10s  %s", name, held))
	}
	return described
}

// materialsAtMost bounds the materials that are printed for people, as a common texture has hundreds.
const materialsAtMost = 5

func (info infoJSON) materialLines() (lines []string) {
	for i, m := range info.Materials {
		if i == materialsAtMost {
			return append(lines, fmt.Sprintf("and %d more, which --json lists", len(info.Materials)-i))
		}
		lines = append(lines, m.lines...)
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
	add("animations", info.animationLines()...)
	add("sky", info.Sky)
	for face, id := range info.Faces {
		add("face "+surface.Face(face).String(), id)
	}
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
	if info.FitsAs != "" {
		add("order", "The files fit in another order, which some engines use. To read them so, give the id "+info.FitsAs)
	}
	return rows
}
