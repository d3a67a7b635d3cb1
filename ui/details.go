package ui

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// copiesAtFirst bounds the copies that are listed unasked, as a common texture has hundreds.
const copiesAtFirst = 6

var kindNames = map[surface.Kind]string{surface.Flat: "2D", surface.Cube: "Cube map", surface.Volume: "Volume"}

// details is the pane that describes the shown texture.
type details struct {
	pane          *container.Scroll
	body          *fyne.Container
	folded        map[string]bool
	onSelect      func(*catalog.Texture) // of a namesake or a companion
	onStar        func()
	star          *style.Chip
	onVersion     func(*catalog.Texture, history.Version)
	onAllVersions func(*catalog.Texture)

	onOutside        func(*catalog.Texture) // of a companion that is not in what was opened
	onMaterial       func(id string)
	onMoreCompanions func()

	texture   *catalog.Texture
	staged    *surface.Desc    // nil unless there is an unsaved edit
	inspected *catalog.Details // nil until the header and the copies have been read
	failure   error            // why they could not be
	palettes  *inspect.Palettes
	past      pastVersions
	allCopies bool
	srgb      bool
	flips     bool // there is an original that differs from what is shown

	uses           uses
	mostCompanions int
}

func newDetails(onSelect func(*catalog.Texture)) *details {
	d := &details{onSelect: onSelect, body: style.VBox(8), folded: map[string]bool{"Header": true}}
	d.star = style.NewChip("", browse.NoStarIcon, func() { d.onStar() })
	d.pane = container.NewVScroll(style.Inset(12, 10, d.body))
	return d
}

// show describes a texture from the catalogue alone. What was read of the same one stays until it is read again.
func (d *details) show(t *catalog.Texture, staged *surface.Desc) {
	if d.texture == nil || t == nil || t.ID != d.texture.ID {
		d.inspected, d.failure, d.palettes, d.past, d.allCopies, d.flips = nil, nil, nil, pastVersions{}, false, true
		d.uses, d.mostCompanions, d.srgb = uses{}, companionsAtFirst, false
	}
	d.texture, d.staged = t, staged
	d.rebuild()
}

func (d *details) setFlips(flips bool) {
	if flips != d.flips {
		d.flips = flips
		if d.staged != nil || d.texture != nil && d.texture.Modified {
			d.rebuild()
		}
	}
}

func (d *details) setSRGB(srgb bool) {
	if srgb != d.srgb {
		d.srgb = srgb
		d.rebuild()
	}
}

func (d *details) setPalettes(palettes *inspect.Palettes) {
	stale := isRecoloured(d.palettes) || isRecoloured(palettes)
	if d.palettes = palettes; stale {
		d.rebuild()
	}
}

func (d *details) setFavorite(is bool) {
	if d.star.Icon = browse.NoStarIcon; is {
		d.star.Icon = browse.StarIcon
	}
	d.star.SetOn(is)
}

func (d *details) complete(inspected *catalog.Details, failure error) {
	d.inspected, d.failure = inspected, failure
	d.rebuild()
}

func (d *details) rebuild() {
	d.body.Objects = nil
	if t := d.texture; t != nil {
		name := title(t.Name[strings.LastIndex(t.Name, "/")+1:], theme.SizeNameSubHeadingText)
		d.add(container.NewBorder(nil, nil, nil, style.VBox(0, d.star), name))
		d.add(d.state()...)
		d.add(paletteStates(d.palettes)...)
		d.add(paragraph(d.introduction(), modal.Normal))
		if d.uses.usage.Role != 0 {
			d.add(d.usage())
		}
		if names := d.names(); len(names) > 0 {
			d.add(style.VBox(3, names...))
		}
		if len(d.uses.materials) > 0 {
			count := "no other texture"
			if d.uses.count > 0 {
				count = human.Count(d.uses.count, "other texture")
			}
			d.section("Used with", count, d.usedWith)
		}
		if d.past.count > 0 {
			d.section("History", human.Count(d.past.count, "version"), d.history)
		}
		d.section("Technical", "", func() []fyne.CanvasObject { return []fyne.CanvasObject{style.VBox(3, d.facts()...)} })
		where := "in " + human.Count(len(t.Files()), "file")
		if len(t.Copies) > len(t.Files()) {
			where = fmt.Sprintf("%d times, %s", len(t.Copies), where)
		}
		d.section("Stored", where, d.copies)
		switch {
		case d.failure != nil:
			d.add(widget.NewSeparator(), note(d.failure.Error(), modal.Bad))
		case d.inspected != nil:
			if others := d.inspected.Namesakes; len(others) > 0 {
				d.section("Same name", human.Count(len(others), "other picture"), d.namesakes)
			}
			d.section("What may change", "", func() []fyne.CanvasObject {
				return append(rules(d.inspected.Limits, d.shape()), paletteRules(d.palettes)...)
			})
			d.section("Header", human.Count(len(d.inspected.Header), "field"), d.header)
		}
	}
	relayout(d.pane, d.body)
}

func (d *details) add(objects ...fyne.CanvasObject) {
	d.body.Objects = append(d.body.Objects, objects...)
}

func (d *details) section(name, remark string, content func() []fyne.CanvasObject) {
	icon := theme.MenuDropDownIcon()
	if d.folded[name] {
		icon = theme.MenuExpandIcon()
	}
	fold := style.NewChip(name, icon, func() {
		d.folded[name] = !d.folded[name]
		d.rebuild()
	})
	d.add(style.VBox(3, widget.NewSeparator(), style.Inset(-9, 0, style.HBox(0, fold, style.NewCaption(remark)))))
	if !d.folded[name] {
		d.add(style.Inset(0, -3, style.VBox(5, content()...)), style.VBox(0))
	}
}

func (d *details) state() []fyne.CanvasObject {
	text, color := "Edited and saved.", modal.Good
	switch {
	case d.staged != nil && !d.flips:
		text, color = "Back to the original, and not yet saved.", modal.Info
	case d.staged != nil:
		text, color = "Edited and not yet saved.", modal.Info
	case d.inspected != nil && d.inspected.Mod != "":
		text = fmt.Sprintf("From the mod “%s”.", d.inspected.Mod)
	case !d.texture.Modified:
		return nil
	}
	if d.flips {
		text += " Space shows the original."
	}
	return []fyne.CanvasObject{note(text, color)}
}

// shape is that of the unsaved edit, if there is one.
func (d *details) shape() surface.Desc { return *cmp.Or(d.staged, &d.texture.Desc) }

func (d *details) introduction() string {
	if d.inspected != nil && d.inspected.Limits.ReadOnly != "" {
		return summary(d.shape()) + " It can be exported, but not replaced."
	}
	return summary(d.shape()) + " Drop a picture on it to replace it."
}

// names are what players would call the texture.
func (d *details) names() (facts []fyne.CanvasObject) {
	if names := d.texture.KnownAs(); len(names) > 0 {
		facts = append(facts, fact("Known as", strings.Join(names, ", ")))
	}
	if categories := d.texture.Categories(); len(categories) > 0 {
		facts = append(facts, fact("Category", strings.Join(categories, ", ")))
	}
	return facts
}

func (d *details) facts() []fyne.CanvasObject {
	t, now := d.texture, d.shape()
	changing := func(name string, value func(surface.Desc) string) fyne.CanvasObject {
		if value(now) != value(t.Desc) {
			return fact(name, value(now)+", was "+value(t.Desc))
		}
		return fact(name, value(now))
	}
	kind := kindNames[now.Kind]
	if now.Array > 0 {
		kind += fmt.Sprintf(" array, %d layers", now.Array)
	}
	facts := []fyne.CanvasObject{
		fact("Kind", kind),
		changing("Format", func(d surface.Desc) string { return formatName(d.Format) }),
		changing("Size", surface.Desc.Dimensions),
		changing("Mips", func(d surface.Desc) string { return fmt.Sprint(d.Mips) }),
		changing("Memory", func(d surface.Desc) string { return human.Bytes(int64(d.Bytes())) }),
	}
	if d.srgb {
		facts = slices.Insert(facts, 2, fact("Values", "sRGB"))
	}
	if t.ID != t.Name {
		facts = append(facts, fact("Id", t.ID))
	}
	if t.FirstMip > 0 {
		facts = append(facts, note(fmt.Sprintf("Only the mips from %d down are stored here.", t.FirstMip), modal.Info))
	}
	return facts
}

// formatName adds the Direct3D 9 name, which many modders know better.
func formatName(format surface.Format) string {
	older := map[surface.Format]string{surface.BC1: " (DXT1)", surface.BC2: " (DXT3)", surface.BC3: " (DXT5)"}
	return format.String() + older[format]
}

func (d *details) copies() (lines []fyne.CanvasObject) {
	for i, held := range d.texture.Copies {
		if i == copiesAtFirst && !d.allCopies {
			return append(lines, smallButton(fmt.Sprintf("Show all %d", len(d.texture.Copies)), func() {
				d.allCopies = true
				d.rebuild()
			}))
		}
		lines = append(lines, style.VBox(0, paragraph(held.File, modal.Normal), paragraph(held.Stored, modal.Dim)))
	}
	return lines
}

func (d *details) namesakes() []fyne.CanvasObject {
	order := paragraph("A game often loads only the last of a name, which is this one.", theme.ColorNamePlaceHolder)
	if d.inspected.Overriding != nil {
		order = note("A game often loads only the last of a name, so an edit of this one may not show.", modal.Warning)
	}
	lines := []fyne.CanvasObject{order}
	for _, other := range d.inspected.Namesakes {
		about := other.Desc.String()
		if name := path.Base(other.Name); name != path.Base(d.texture.Name) {
			about = name
		}
		if other == d.inspected.Overriding {
			about += "; the last"
		}
		lines = append(lines, newLink(strings.Join(other.Files(), ", "), about, theme.NavigateNextIcon(), func() { d.onSelect(other) }))
	}
	return lines
}

func (d *details) header() []fyne.CanvasObject {
	rows := style.VBox(2)
	for _, field := range d.inspected.Header {
		offset := style.NewCaption(fmt.Sprintf("%02X", field.Offset))
		offset.Style.Monospace, offset.MinWidth = true, 22
		rows.Objects = append(rows.Objects, container.NewBorder(nil, nil, style.VBox(0, offset), nil,
			container.NewGridWithColumns(2, paragraph(field.Name, theme.ColorNamePlaceHolder), paragraph(field.Value, theme.ColorNameForeground))))
	}
	return []fyne.CanvasObject{rows}
}

// summary says what a texture is, for someone who knows none of the terms that follow it in the details.
func summary(d surface.Desc) string {
	size := fmt.Sprintf("%d×%d pixels", d.Width, d.Height)
	text := "A picture of " + size + "."
	switch {
	case d.Kind == surface.Cube:
		text = "Six pictures of " + size + " that form a cube, as for a sky or a reflection."
	case pixel.IsLookupTable(d):
		text = "A stack of " + human.Count(d.Depth, "picture") + " of " + size + ", shaped like a table that tints the game's colours."
	case d.Kind == surface.Volume:
		text = "A stack of " + human.Count(d.Depth, "picture") + " of " + size + "."
	case d.Format.Indexed():
		text = "A picture of " + size + " that takes its colours from a palette."
	}
	if d.Array > 0 {
		text += fmt.Sprintf(" It is an array, with %d such layers.", d.Array)
	}
	return text
}

// rules says in the details what a texture's limits allow.
func rules(limits game.Limits, now surface.Desc) []fyne.CanvasObject {
	if limits.ReadOnly != "" {
		return []fyne.CanvasObject{note("Read-only: "+limits.ReadOnly+".", modal.Info)}
	}
	var lines []fyne.CanvasObject
	if limits.SameShape != "" {
		lines = append(lines, paragraph("Only the pixels. Size, format and mips must stay: "+limits.SameShape+".", theme.ColorNameForeground))
	} else {
		formats := collect.Map(importer.Formats(limits), surface.Format.String)
		facts := style.VBox(3, fact("Format", strings.Join(formats, ", ")), fact("Size", sizeRule(limits)))
		if counts := limits.MipCounts(now); len(counts) > 1 {
			facts.Add(fact("Mips", countsInWords(counts)+" at this size"))
		}
		lines = append(lines, facts)
	}
	if limits.Budget != nil {
		lines = append(lines, paragraph("The game caps its compressed size, so a busy picture may lose detail to fit.", theme.ColorNamePlaceHolder))
	}
	for _, caution := range limits.Cautions {
		lines = append(lines, paragraph(caution, theme.ColorNamePlaceHolder))
	}
	return lines
}

func sizeRule(limits game.Limits) string {
	step := limits.SideStep(limits.Present.Format)
	if limits.SameSize != "" {
		return "must stay: " + limits.SameSize
	}
	parts := []string{"any"}
	switch {
	case limits.PowerOfTwo:
		parts[0] = "powers of two"
	case step > 1:
		parts[0] = fmt.Sprintf("multiples of %d", step)
	}
	if limits.MaxSide > 0 {
		parts = append(parts, fmt.Sprintf("up to %d", limits.MaxSide))
	}
	return strings.Join(parts, ", ")
}

// countsInWords turns rising numbers into "1 or 7 to 10".
func countsInWords(counts []int) string { return strings.Join(style.Ranges(counts, " to "), " or ") }
