package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/internal/filetype"
)

// ConvertOptions say what file a picture is to become.
type ConvertOptions struct {
	// Extension chooses the type of file, as ".dds" does.
	Extension string
	// By default a DDS gets the picture's own format. A DDS or a game's texture keeps its mips, and any other picture gets all.
	Encoding
	// Selection is the part to convert, and how a cube is laid out.
	Selection picture.Selection
	// Usage is the texture's. If it is zero, it is worked out from the picture.
	Usage usage.Usage
	// Preview asks for Wanted, After and PSNR, which take time.
	Preview bool
}

// Validate refuses the choices that no picture could meet.
func (o ConvertOptions) Validate() error {
	switch {
	case o.SRGB != On:
	case filetype.ByName("."+o.Extension) != filetype.DDS:
		return errors.New("only a DDS can say that it is sRGB")
	case o.Format != 0 && !dds.HoldsSRGB(picture.FormatInDDS(surface.Desc{Format: o.Format}, true)):
		return fmt.Errorf("%s has no sRGB form", o.Format)
	}
	return picture.CheckWritable(o.Extension)
}

// Conversion is a picture that is ready to be written as a file.
type Conversion struct {
	// Before is the selected part of the source. After is what the file holds, and Wanted the pixels that were asked for,
	// in the same shape. In a flat type of file that is a cross for a cube, and a strip for a volume.
	Before, Wanted, After *surface.Surface
	// Result describes the texture that is written, before it is laid flat.
	Result surface.Desc
	// Usage is what the result is taken to be.
	Usage usage.Usage
	PSNR  float64 // +Inf if nothing is lost
	Notes []Note

	write func(io.Writer) error
}

// Write writes the file.
func (c *Conversion) Write(w io.Writer) error { return c.write(w) }

// converter carries one picture through Convert.
type converter struct {
	*adapter
	file pixel.Source
	to   filetype.Type
}

// Convert takes a picture through the steps of an import, as its own texture. It touches no file.
func Convert(ctx context.Context, source pixel.Source, options ConvertOptions) (_ *Conversion, err error) {
	if source.Surface, err = options.Selection.Part(source.Surface); err != nil {
		return nil, err
	}
	result := &Conversion{Before: source.Surface}
	c, err := newConverter(ctx, source, options)
	if err != nil {
		return nil, err
	}
	built, err := c.build(ctx, options.Selection.Look.Palette, options.Preview)
	if err != nil {
		return nil, err
	}
	s, err := c.markSRGB(built.Surface)
	if err != nil {
		return nil, err
	}
	selection := picture.Selection{
		Look: options.Selection.Look, Layout: options.Selection.Layout, KeepFormat: true, Bleed: true, AlphaChannel: !source.NoAlpha && c.Alpha != usage.Opaque,
	}
	if s.Kind != surface.Cube && c.Mixed {
		selection.Layout = 0
	}
	clipping, err := picture.Clipping(ctx, options.Extension, s, selection)
	if err != nil {
		return nil, err
	}
	if clipping != "" {
		c.note(Note{Text: clipping})
	}
	c.warnOfFile(s)
	result.Result, result.Usage, result.Notes = s.Desc, c.usage, slices.Concat(readingNotes([]pixel.Source{source}), c.notes)
	result.write = func(w io.Writer) error { return picture.Write(w, options.Extension, s, selection) }
	if !options.Preview {
		return result, nil
	}
	result.Wanted, result.After, result.PSNR = built.Wanted, s, built.PSNR
	if c.to == filetype.DDS && selection.Layout == 0 || c.to == filetype.Cube {
		return result, nil
	}
	return result, result.readBack(ctx, selection, c.to == filetype.JPEG)
}

// readBack writes the file to memory, since only that shows how a texture is laid flat and what a lossy type loses.
func (c *Conversion) readBack(ctx context.Context, selection picture.Selection, lossy bool) (err error) {
	var file bytes.Buffer
	if err := c.Write(&file); err != nil {
		return err
	}
	c.write = func(w io.Writer) error {
		_, err := w.Write(file.Bytes())
		return err
	}
	if c.After, err = picture.Decode(file.Bytes()); err != nil || !lossy && math.IsInf(c.PSNR, 1) {
		c.Wanted = c.After
		return err
	}
	wanted, err := picture.Image(c.Wanted, selection)
	if err != nil {
		return err
	}
	if c.Wanted = pixel.FromImage(wanted); !lossy {
		return nil
	}
	if c.Wanted, err = pixel.Convert(c.Wanted, surface.RGB, pixel.Look{}); err == nil { // a note tells of alpha
		c.PSNR, err = pixel.Fidelity(ctx, c.Wanted, c.After)
	}
	return err
}

func newConverter(ctx context.Context, file pixel.Source, options ConvertOptions) (c converter, err error) {
	c.file, c.to = file, filetype.ByName("."+options.Extension)
	if err := options.Validate(); err != nil {
		return c, err
	}
	e, u := options.Encoding, options.Usage
	if e.Retouch.Relief != 0 {
		e.Content = usage.Normal
	}
	if u.Role == 0 || e.Content != 0 && e.Content != u.Role {
		if u, err = infer.Usage(ctx, e.corrected(usage.Hint{}), file.Name, file.Surface); err != nil {
			return c, err
		}
	}
	c.file.Surface = file.Toned(c.toneOfSource(e, u))
	format, err := c.chooseFormat(ctx, e, options.Extension)
	if err != nil {
		return c, err
	}
	c.adapter = newAdapter(e, u, format)
	c.own, c.ownPicture = u.In(file.Format).Packing, true
	if e.Retouch.Relief != 0 {
		c.usage = usage.Usage{Role: usage.Normal, Packing: usage.RGB, Mips: usage.Mips{Plain: true, Unit: true}}.In(format)
	}
	if u.Role == usage.Normal && c.to != filetype.DDS && e.does(PackNormals) { // only a DDS keeps normals packed
		c.usage.Packing = usage.RGB
	}
	if c.own == usage.RG && c.usage.HasZ() && format != file.Format && format.HasColor() {
		c.usage.Packing = usage.RGB
		c.usage = c.usage.In(format)
	}
	request := Request{Encoding: e}
	leftOut, err := request.suit(c.usage, file.As(format))
	for _, note := range leftOut {
		note.Text = "An edit is left out: " + note.Text + "."
		c.note(note)
	}
	c.Retouch = request.Retouch
	return c, err
}

// toneOfSource says what the source's floats mean. Those of a DDS file are numbers, unless the user calls them colour,
// or the file is a cube or a volume that is laid flat as in an export.
func (c converter) toneOfSource(e Encoding, u usage.Usage) surface.Tone {
	switch s := c.file.Surface; {
	case !s.Format.Float() || s.Format == surface.RGBE:
	case !e.does(ApplyTone):
		return surface.AsStored
	case e.Content != 0 || s.Kind != surface.Flat && c.to != filetype.DDS:
		return u.Tone(s.Format)
	}
	return c.file.Tone
}

// chooseFormat returns the format in which the picture is built.
func (c converter) chooseFormat(ctx context.Context, e Encoding, extension string) (format surface.Format, err error) {
	switch s := c.file.Surface; {
	case e.Format != 0:
		format = e.Format
	case c.to == filetype.HDR && !s.Format.Float(): // writing it makes it linear
		format = picture.FlatFormat(".png", s)
	case c.to != filetype.DDS:
		format = cmp.Or(picture.FlatFormat(extension, s), surface.RGBA32F)
	case s.Format.Indexed():
		format = surface.RGBA
	case s.Format == surface.RGBE:
		var clipping string
		if clipping, err = pixel.Clipping(ctx, s, surface.RGBA16F, pixel.Look{}); clipping == "" {
			return surface.RGBA16F, err
		}
		format = surface.RGBA32F
	default:
		format = s.Format
	}
	if e.Retouch.Relief != 0 && e.Format == 0 && !format.HasColor() {
		format = surface.Holding(true, true, format.Deep())
	}
	if c.to == filetype.DDS && !format.Indexed() {
		format = picture.FormatInDDS(c.file.As(format), true)
	}
	return format, err
}

// build returns the texture to write. A picture that goes to a flat type of file unchanged is passed on as it is.
func (c converter) build(ctx context.Context, palette int, measured bool) (*pixel.Result, error) {
	sources, err := c.sources(ctx, []pixel.Source{c.file})
	if err != nil {
		return nil, err
	}
	s := sources[0].Surface
	if c.Pose != 0 {
		if s, err = pixel.Posed(ctx, s, c.Pose); err != nil {
			return nil, err
		}
	}
	target, err := c.shape(s.Desc)
	if err != nil {
		return nil, err
	}
	retouches := c.Retouch != retouch.Settings{}
	if c.to != filetype.DDS && c.Format == 0 && !retouches && target.SameSize(s.Desc) && !c.FixSeams && c.Alpha != usage.Opaque {
		return &pixel.Result{Surface: s, Wanted: s, PSNR: math.Inf(1)}, nil
	}
	if s.Format.Indexed() && palette != 0 {
		if s, err = pixel.Convert(s, surface.RGBA, pixel.Look{Palette: palette}); err != nil {
			return nil, err
		}
	}
	job := pixel.Job{Source: s, Target: target, Unmeasured: !measured}
	if retouches && s == c.file.Surface && s.Format == target.Format && s.SameSize(target) {
		job.Previous = s // what the retouching leaves alone keeps its blocks and painted mips
	}
	if job, err = c.complete(ctx, job, false); err != nil {
		return nil, err
	}
	built, err := pixel.Build(ctx, job)
	if err != nil {
		return nil, err
	}
	c.report(job, built)
	for _, warning := range built.Warnings {
		c.warnOfLoss(warning, target)
	}
	if c.FixSeams {
		advice, err := mend(ctx, job, built)
		if err != nil {
			return nil, err
		}
		for _, text := range advice {
			c.note(Note{Kind: Reading, Text: "The seams were fixed: " + text})
		}
	}
	return built, nil
}

// limits are what Direct3D asks of a DDS with a texture's kind and format. A conversion only warns of breaking them.
func (c converter) limits(d surface.Desc) game.Limits {
	limits := game.Limits{Present: surface.Desc{Kind: d.Kind, Format: d.Format, Array: d.Array}}
	if c.to == filetype.DDS {
		limits.Formats, limits.WholeBlocks, limits.MaxSide = DDSFormats(d), true, dds.MaxSide
	}
	return limits
}

// shape returns the size, format and mip count for the turned picture.
func (c converter) shape(posed surface.Desc) (target surface.Desc, err error) {
	e, own := c.Encoding, c.file.Desc
	switch target = posed.As(c.format); e.size() {
	case "", ImageSize, LargerSize:
	case KeepSize:
		target.Width, target.Height = own.Width, own.Height
	case NearestSize:
		target = c.limits(target).Nearest(target)
	default:
		if target, err = e.Resize(target, posed, pixel.Part{}, c.limits(target)); err != nil {
			return target, err
		}
	}
	from := cmp.Or(c.file.Type, filetype.ByName(c.file.Name))
	switch full := target.FullChain(); {
	case c.to != filetype.DDS:
		if target.Mips = 1; e.Mips > 1 || e.Mips == FullMips {
			c.note(Warn("Only a DDS holds mips, so only the largest is written."))
		}
	case e.Mips == FullMips || e.Mips > full && e.Mixed:
		target.Mips = full
	case e.Mips != 0:
		target.Mips = e.Mips
	case from == "" || from == filetype.DDS || from == filetype.Cube:
		target.Mips = mipsAtNewSize(own, target, game.Limits{})
	default:
		target.Mips = full
	}
	return target, target.Validate()
}

func (c converter) warnOfLoss(warning pixel.Warning, target surface.Desc) {
	note := Note{Text: warning.Text}
	switch {
	case warning.Loss == pixel.LostAlpha && c.to != filetype.DDS && c.Format == 0:
		note.Text = picture.AlphaLoss(c.to)
	case warning.Loss != 0:
		note.Fixes = fixesForLoss(warning.Loss, target, game.Limits{Present: target, Formats: c.limits(target).Formats})
	}
	c.note(note)
}

// markSRGB gives the result the sRGB flag that the user has chosen, or else its source's if the format has that.
func (c converter) markSRGB(s *surface.Surface) (*surface.Surface, error) {
	switch holds := dds.HoldsSRGB(s.Format); {
	case c.SRGB == On && !holds:
		return nil, fmt.Errorf("%s has no sRGB form", s.Format)
	case c.SRGB == On && c.usage.Role == usage.Normal:
		c.note(Warn("The picture is a normal map, whose directions the sRGB flag will bend."))
	case c.SRGB == 0 && c.file.SRGB && c.to == filetype.DDS && !holds:
		c.note(Warn("The sRGB flag is lost: %s has no such form.", s.Format))
	}
	return s.WithSRGB(c.WantsSRGB(c.file.Surface, s.Format)), nil
}

// warnOfFile warns of a DDS that Direct3D refuses.
func (c converter) warnOfFile(s *surface.Surface) {
	refused := func(format string, args ...any) {
		c.note(Note{Text: "Direct3D does not load " + fmt.Sprintf(format, args...), Fixes: []Fix{{Size: NearestSize}}})
	}
	if c.to == filetype.DDS && !s.WholeBlocks() {
		refused("%s at %s: each side must be a multiple of 4.", s.Format, s.Dimensions())
	}
	if c.to == filetype.DDS && max(s.Width, s.Height) > dds.MaxSide {
		refused("%s: no side may pass %d.", s.Dimensions(), dds.MaxSide)
	}
}
