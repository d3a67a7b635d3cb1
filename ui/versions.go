package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/ui/internal/flow"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

const (
	// versionsAtFirst bounds the thumbnails in the details, the original's included. The dialog has all.
	versionsAtFirst = 6
	versionSide     = 44
)

// pastVersions is a texture's history, as the details show it.
type pastVersions struct {
	shown      []history.Version
	thumbnails []image.Image // nil for one that cannot be read
	count      int
}

// readVersions returns the newest versions and the original. The thumbnails that earlier has are not made again.
func readVersions(ctx context.Context, w *model.Workspace, t *catalog.Texture, earlier pastVersions, checker [2]color.NRGBA) (pastVersions, error) {
	all, err := history.Versions(w.View(), t)
	past := pastVersions{shown: all, count: len(all)}
	if len(all) > versionsAtFirst {
		past.shown = slices.Concat(all[:versionsAtFirst-1], all[len(all)-1:])
	}
	past.thumbnails = make([]image.Image, len(past.shown))
	for i, v := range past.shown {
		at := slices.IndexFunc(earlier.shown, func(old history.Version) bool { return old.Picture.Is(v.Picture) })
		if at >= 0 && v.Picture != nil && !t.Desc.Format.Indexed() {
			past.thumbnails[i] = earlier.thumbnails[at]
		} else if s, err := v.Load(ctx, w.View(), t); err == nil && ctx.Err() == nil {
			if small, err := w.Catalog().ThumbnailOf(ctx, t, s, false, 2*versionSide); err == nil {
				past.thumbnails[i] = render.Mounted(small, s.Kind, 2*versionSide, checker)
			}
		}
	}
	return past, cmp.Or(err, ctx.Err())
}

func (d *details) setVersions(past pastVersions) {
	stale := past.count+d.past.count > 0
	if d.past = past; stale {
		d.rebuild()
	}
}

// history has a row for each version, which goes back to it.
func (d *details) history() []fyne.CanvasObject {
	rows, t := style.VBox(0), d.texture
	for i, v := range d.past.shown {
		thumbnail := &canvas.Image{Image: d.past.thumbnails[i], FillMode: canvas.ImageFillContain}
		thumbnail.SetMinSize(fyne.NewSquareSize(versionSide))
		name, about := flow.DescribeVersion(v)
		var row fyne.CanvasObject = newLinkBeside(thumbnail, name, about, func() { d.onVersion(t, v) })
		if v.Present {
			row = style.NewPanel(theme.ColorNameSelection, 5, row)
		}
		rows.Add(row)
	}
	lines := []fyne.CanvasObject{style.Inset(-8, 0, rows)}
	if d.past.count > len(d.past.shown) {
		lines = append(lines, smallButton(fmt.Sprintf("Show all %d…", d.past.count), func() { d.onAllVersions(t) }))
	}
	return lines
}
