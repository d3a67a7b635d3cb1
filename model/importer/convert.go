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
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/output"
)

// Convert reads a picture file and writes it in the file type of to's extension. Unless encoding says otherwise,
// a DDS gets one mip and the source's pixel format, or rgba if the source has a palette, or floats if it is an HDR.
func Convert(ctx context.Context, files output.Writer, from, to string, encoding Encoding) (notes []Note, err error) {
	sources, err := ReadSources(ctx, from)
	if err != nil {
		return nil, err
	}
	notes = readingNotes(sources)
	s := sources[0].Surface
	is := func(path, extension string) bool { return strings.EqualFold(filepath.Ext(path), extension) }
	encodes := is(to, ".dds") || encoding.Format != 0
	format := encoding.Format
	if encoding.Retouch.Relief != 0 {
		encoding.Content = usage.Normal
	}
	if !encodes {
		format = cmp.Or(picture.FlatFormat(filepath.Ext(to), s), surface.RGBA32F)
	} else if format == 0 {
		if format, err = formatInDDS(ctx, s); err != nil {
			return nil, err
		}
	}
	if encoding.Retouch.Relief != 0 && encoding.Format == 0 && !format.HasColor() {
		format = surface.Holding(true, true, format.Deep())
	}
	a, err := conversionAdapter(ctx, sources[0], encoding, format, is(to, ".dds"))
	if err == nil {
		_, err = (&Request{Encoding: encoding}).suit(a.usage, s.As(format))
	}
	if err == nil {
		sources, err = a.sources(ctx, sources)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	s = sources[0].Surface

	selection := picture.Selection{KeepFormat: encoding.Format != 0}
	// A .cube colour lookup table is useless without all its slices.
	if s.Depth > 1 && !encoding.AllSlices && !is(to, ".dds") && !is(to, ".cube") && !is(from, ".cube") {
		selection.Slice = new(0)
		notes = append(notes, Note{Text: fmt.Sprintf("Only the first of %d slices is written.", s.Depth), Fixes: []Fix{{AllSlices: true}}})
	}
	if encoding.Mips > 1 && !is(to, ".dds") {
		notes = append(notes, Warn("Only a DDS holds mips, so only the largest is written."))
	}
	if encodes || encoding.Retouch != (retouch.Settings{}) {
		target := s.As(format)
		target.Mips = max(encoding.Mips, 1)
		result, err := a.convert(ctx, s, target)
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
		if is(to, ".dds") && !s.WholeBlocks() {
			notes = append(notes, Warn("Direct3D does not load %s at %s: each side must be a multiple of 4.", s.Format, s.Dimensions()))
		}
		if is(to, ".dds") && max(s.Width, s.Height) > dds.MaxSide {
			notes = append(notes, Warn("Direct3D does not load %s: no side may pass %d.", s.Dimensions(), dds.MaxSide))
		}
	}
	clipping, err := picture.Clipping(ctx, filepath.Ext(to), s, selection)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	if clipping != "" {
		notes = append(notes, Note{Text: clipping})
	}
	_, err = files.WriteFile(ctx, to, func(out io.Writer) error {
		if err := picture.Write(out, filepath.Ext(to), s, selection); err != nil {
			return fmt.Errorf("%s: %w", to, err)
		}
		return nil
	})
	return append(notes, a.notes...), err
}

// formatInDDS returns the format that a picture gets in a DDS, if the user has chosen none.
func formatInDDS(ctx context.Context, s *surface.Surface) (surface.Format, error) {
	switch {
	case s.Format.Indexed():
		return surface.RGBA, nil
	case s.Format != surface.RGBE:
		return s.Format, nil
	}
	if clipping, err := pixel.Clipping(ctx, s, surface.RGBA16F, pixel.Look{}); clipping != "" || err != nil {
		return surface.RGBA32F, err
	}
	return surface.RGBA16F, nil
}

// conversionAdapter takes a file for its own texture. Only a DDS keeps normals packed.
func conversionAdapter(ctx context.Context, file pixel.Source, e Encoding, format surface.Format, toDDS bool) (*adapter, error) {
	u, err := infer.Usage(ctx, e.corrected(usage.Hint{}), file.Name, file.Surface)
	a := newAdapter(e, u, format)
	a.own, a.ownPicture = u.Packing, true
	if e.Retouch.Relief != 0 {
		a.usage = usage.Usage{Role: usage.Normal, Packing: usage.RGB, Mips: usage.Mips{Plain: true, Unit: true}}.In(format)
	}
	if !toDDS && e.Format == 0 && format.Float() && e.Retouch == (retouch.Settings{}) { // picture.Write has its own rule for that
		a.Skip |= ApplyTone
	}
	if u.Role == usage.Normal && !toDDS && e.does(PackNormals) {
		a.usage.Packing = usage.RGB
	}
	if u.Packing == usage.RG && a.usage.HasZ() && format != file.Format && format.HasColor() {
		a.usage.Packing = usage.RGB
		a.usage = a.usage.In(format)
	}
	return a, err
}

func (a *adapter) convert(ctx context.Context, s *surface.Surface, target surface.Desc) (*pixel.Result, error) {
	if err := target.Validate(); err != nil {
		return nil, err
	}
	job, err := a.complete(ctx, pixel.Job{Source: s, Target: target, Unmeasured: true}, false)
	if err != nil {
		return nil, err
	}
	result, err := pixel.Build(ctx, job)
	if err == nil {
		a.report(job, result)
	}
	return result, err
}
