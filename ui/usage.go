package ui

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/game"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

// A common texture has hundreds of materials and companions, so the details show only the first.
const (
	materialsAtMost   = 3
	companionsAtFirst = 6
	companionsAtATime = 24
	companionSide     = 36
)

// uses is how the game uses a texture, as the details show it.
type uses struct {
	usage     usage.Usage // zero if it is not known
	materials []game.Material
	shown     []companion
	count     int // of all its companions
}

type companion struct {
	catalog.Companion
	thumbnail image.Image // nil if it is absent or cannot be read
	outside   bool        // it is not in the part of the game that is open
}

// readUses returns a texture's usage and materials, and up to most of the textures that are used with it.
func readUses(ctx context.Context, v edit.View, t *catalog.Texture, most int, checker [2]color.NRGBA) (u uses, err error) {
	materials, err := v.Materials()
	if err != nil {
		return u, err
	}
	u.materials = collect.Map(materials.Using(t), func(i int) game.Material { return materials.All[i] })
	all := v.Companions(t, materials.Bindings(t))
	if !v.Complete { // an absent texture may be in a file that is still to be read
		all = slices.DeleteFunc(all, func(c catalog.Companion) bool { return c.Found == nil })
	}
	u.count = len(all)
	u.shown = collect.Map(all[:min(most, len(all))], func(c catalog.Companion) companion {
		shown := companion{Companion: c}
		if c.Found != nil && ctx.Err() == nil {
			shown.outside = !slices.ContainsFunc(c.Found.Files(), v.Shows)
			if small, err := v.Thumbnail(ctx, c.Found, 2*companionSide); err == nil {
				shown.thumbnail = render.Mounted(small, c.Found.Desc.Kind, 2*companionSide, checker)
			}
		}
		return shown
	})
	u.usage, err = v.Usage(ctx, t)
	return u, err
}

func (d *details) setUses(u uses) {
	d.uses = u
	d.rebuild()
}

// usage says what the texture is for and, unless that is ordinary colour, why.
func (d *details) usage() fyne.CanvasObject {
	lines := style.VBox(0, title(d.uses.usage.String(), theme.SizeNameCaptionText))
	if d.uses.usage.Role != usage.Color {
		lines.Add(paragraph(d.uses.usage.Why, modal.Dim))
	}
	return lines
}

// usedWith has a row for each companion, which leads to it, and a button for each material, which shows all its textures.
func (d *details) usedWith() []fyne.CanvasObject {
	rows := style.VBox(0)
	for _, c := range d.uses.shown {
		rows.Add(d.companionRow(c))
	}
	lines := []fyne.CanvasObject{style.Inset(-8, 0, rows)}
	if left := d.uses.count - len(d.uses.shown); left > 0 {
		lines = append(lines, smallButton(fmt.Sprintf("Show %d more", min(left, companionsAtATime)), func() {
			d.mostCompanions += companionsAtATime
			d.onMoreCompanions()
		}))
	}
	for i, m := range d.uses.materials {
		if i == materialsAtMost {
			return append(lines, paragraph("and "+human.Count(len(d.uses.materials)-i, "other material"), modal.Dim))
		}
		row := newLinkBeside(inPlaceOfThumbnail(theme.GridIcon()), m.ID, "Material · "+m.Kind, func() { d.onMaterial(m.ID) })
		lines = append(lines, style.Inset(-8, -2, row))
	}
	return lines
}

func inPlaceOfThumbnail(icon fyne.Resource) fyne.CanvasObject {
	sign := container.NewCenter(widget.NewIcon(theme.NewDisabledResource(icon)))
	return container.NewGridWrap(fyne.NewSquareSize(companionSide), sign)
}

func (d *details) companionRow(c companion) fyne.CanvasObject {
	about := c.Name
	if all := len(d.uses.materials); c.Shared < all {
		about += fmt.Sprintf(" · in %d of %d", c.Shared, all)
	}
	if c.Found == nil {
		sign := inPlaceOfThumbnail(theme.BrokenImageIcon())
		text := style.VBox(0, paragraph(c.Texture, modal.Normal), paragraph(about+" · not in the game", modal.Dim))
		return style.Inset(8, 4, container.NewBorder(nil, nil, sign, nil, style.Inset(6, 0, text)))
	}
	thumbnail := &canvas.Image{Image: c.thumbnail, FillMode: canvas.ImageFillContain}
	thumbnail.SetMinSize(fyne.NewSquareSize(companionSide))
	name, show := strings.TrimPrefix(c.Found.ID, path.Dir(c.Found.Name)+"/"), d.onSelect
	if c.outside {
		about, show = about+" · opens the game", d.onOutside
	}
	return newLinkBeside(thumbnail, name, about, func() { show(c.Found) })
}
