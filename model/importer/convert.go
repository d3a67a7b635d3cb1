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

// Conversion is the choices for Convert.
type Conversion struct {
	Encoding
	// AllSlices makes an image of a volume DDS show its slices from left to right, not only the first.
	AllSlices bool
	// Force overwrites a file in the way without keeping it.
	Force bool
	// CacheDir, unless empty, remembers the files that were written, which need not be kept.
	CacheDir string
}

// Convert reads a picture file and writes another.
func Convert(ctx context.Context, files output.Writer, from, to string, encoding Conversion) (warnings []string, err error) {
	sources, err := ReadSources(ctx, from)
	if err != nil {
		return nil, err
	}
	s := sources[0].Surface
	if note := sources[0].Note; note != "" {
		warnings = append(warnings, note)
	}
	selection := picture.Selection{KeepFormat: encoding.Format != 0}
	is := func(path, extension string) bool { return strings.EqualFold(filepath.Ext(path), extension) }
	// A lookup table means nothing without all its slices.
	if s.Depth > 1 && !encoding.AllSlices && !is(to, ".dds") && !is(to, ".cube") && !is(from, ".cube") {
		selection.Slice = new(0)
		warnings = append(warnings, fmt.Sprintf("Only the first of %d slices is written; AllSlices lays them side by side.", s.Depth))
	}
	if encoding.Mips > 1 && !is(to, ".dds") {
		warnings = append(warnings, "Only a DDS holds mips, so only the largest is written.")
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
		s, warnings = result.Surface, append(warnings, result.Warnings...)
		if s.SRGB && is(to, ".dds") && !dds.HoldsSRGB(s.Format) {
			warnings = append(warnings, fmt.Sprintf("The sRGB flag is lost: %s has no such form.", s.Format))
		}
	}
	written, err := files.Write(ctx, output.File{Path: to}, func(out io.Writer) error {
		if err := picture.Write(out, filepath.Ext(to), s, selection); err != nil {
			return fmt.Errorf("%s: %w", to, err)
		}
		return nil
	})
	if notice := written.Notice(to); notice != "" {
		warnings = append(warnings, notice)
	}
	return warnings, err
}
