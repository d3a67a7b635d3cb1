package importer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"texsmith/codec/dds"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/output"
)

// Convert reads a picture file and writes it in the file type of to's extension. Unless encoding says otherwise,
// a DDS gets one mip and the source's pixel format, or rgba if the source has a palette.
func Convert(ctx context.Context, files output.Writer, from, to string, encoding Encoding) (notes []Note, err error) {
	sources, err := ReadSources(ctx, from)
	if err != nil {
		return nil, err
	}
	s := sources[0].Surface
	notes = readingNotes(sources)
	selection := picture.Selection{KeepFormat: encoding.Format != 0}
	is := func(path, extension string) bool { return strings.EqualFold(filepath.Ext(path), extension) }
	// A .cube colour lookup table is useless without all its slices.
	if s.Depth > 1 && !encoding.AllSlices && !is(to, ".dds") && !is(to, ".cube") && !is(from, ".cube") {
		selection.Slice = new(0)
		notes = append(notes, Note{Text: fmt.Sprintf("Only the first of %d slices is written.", s.Depth), Fixes: []Fix{{AllSlices: true}}})
	}
	if encoding.Mips > 1 && !is(to, ".dds") {
		notes = append(notes, Warn("Only a DDS holds mips, so only the largest is written."))
	}
	if is(to, ".dds") || encoding.Format != 0 {
		target := s.Desc
		if target.Format.Indexed() {
			target.Format = surface.RGBA
		}
		target.Format, target.Mips = cmp.Or(encoding.Format, target.Format), max(encoding.Mips, 1)
		if err := target.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", from, err)
		}
		content := encoding.content(sources[0].Name, s, target.Format)
		result, err := pixel.Build(ctx, pixel.Job{Source: s, Target: target, Content: content, Quality: encoding.Quality})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", from, err)
		}
		s = result.Surface
		for _, warning := range result.Warnings {
			notes = append(notes, Note{Text: warning.Text})
		}
		if s.SRGB && is(to, ".dds") && !dds.HoldsSRGB(s.Format) {
			notes = append(notes, Warn("The sRGB flag is lost: %s has no such form.", s.Format))
		}
	}
	_, err = files.WriteFile(ctx, to, func(out io.Writer) error {
		if err := picture.Write(out, filepath.Ext(to), s, selection); err != nil {
			return fmt.Errorf("%s: %w", to, err)
		}
		return nil
	})
	return notes, err
}
