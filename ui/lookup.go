package ui

import (
	"context"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

func (d *display) chooseLookupPicture() {
	d.flow.Pick(pick.Request{Title: "Choose a picture to try the table on", Filters: pick.Pictures()}, func(path string) {
		shell.Run(d.flow.Shell, "Reading", func(ctx context.Context) ([]pixel.Source, error) {
			return importer.ReadSources(ctx, path)
		}, func(sources []pixel.Source, err error) {
			if !d.flow.ShowError("Cannot read the picture", err) {
				d.viewer.SetLookupPicture(sources[0].Surface)
			}
		})
	})
}

// photographIn returns a file's picture, unless that is a lookup table or a slice of one, or cannot be read.
func photographIn(ctx context.Context, path string, table surface.Desc) *surface.Surface {
	sources, err := importer.ReadSources(ctx, path)
	if err != nil {
		return nil
	}
	picture := sources[0].Surface
	if picture.Kind != surface.Flat || picture.Width == table.Width && picture.Height == table.Height {
		return nil
	}
	if whole, _, err := pixel.Arrange(ctx, sources, table, pixel.Part{}); err == nil && whole.Depth == whole.Width {
		return nil
	}
	return picture
}
