package folder

import (
	"context"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/usage"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/output"
)

// Export is a texture's file in a format of the user's choice, which can be looked at before it is written.
type Export struct {
	*importer.Conversion
	// UsageBefore is that of the conversion's Before.
	UsageBefore usage.Usage

	exporter Exporter
	from     subject
}

// Prepare encodes the export of a texture, or of its original. With no choice of encoding, the picture is the one that Texture writes.
func (e Exporter) Prepare(ctx context.Context, t *catalog.Texture, original bool, options importer.ConvertOptions) (*Export, error) {
	x, err := e.load(ctx, t, original, options.Extension, options.Selection)
	if err != nil {
		return nil, err
	}
	options.Usage, _ = x.view.UsageOf(ctx, t, x.stored) // without it, the picture alone tells
	source, toDDS := pixel.Source{Name: t.Name, Surface: x.stored}, filetype.ByName(options.Extension) == filetype.DDS
	if !toDDS {
		source.Surface, options.Skip = x.shown, options.Skip|importer.Raw // load has unpacked it
		if options.Usage.Role == usage.Normal {
			options.Usage.Packing = usage.RGB
		}
	}
	if options.Selection.Channel != pixel.AllChannels {
		options.Usage = usage.Usage{Role: usage.Data}
	} else if toDDS && options.Format == 0 {
		options.Format = picture.FormatInDDS(x.stored.Desc, false)
	}
	conversion, err := importer.Convert(ctx, source, options)
	if err != nil {
		return nil, err
	}
	return &Export{conversion, options.Usage, e, x}, nil
}

// Size returns that of the file. It costs little after a preview.
func (c *Export) Size() int64 {
	var size output.Counter
	_ = c.Write(&size) // WriteFile meets any fault again
	return int64(size)
}

// WriteFile writes the export, and records it in its folder.
func (c *Export) WriteFile(ctx context.Context, path string) error {
	return c.exporter.toFile(path, func(to destination, name string) (written exportedFile, err error) {
		written.Written, err = to.put(ctx, c.from, name, c.Write)
		return written, err
	})
}
