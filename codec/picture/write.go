package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/tiff"

	"texsmith/codec/dds"
	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/packing"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/internal/resample"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/tga"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
)

// Selection is the part of a texture to write. The zero value is all that the file can hold.
type Selection struct {
	Mip   int // a DDS also gets the mips below it
	Layer *int
	Face  *surface.Face
	Slice *int
	// Channel gives one stored channel as grey.
	Channel pixel.Channel
	Look    pixel.Look
	// Layout is for a whole cube.
	Layout pixel.CubeLayout
	// KeepFormat stops the widening of a format that DDS has and common tools lack,
	// for a user who asked for that very format.
	KeepFormat bool
	// Bleed hides the colours of the faces' edges in a cross's blank cells. An upscaler would draw black ones into the faces.
	Bleed bool
	// AlphaChannel gives a PNG an alpha channel if the texture has one, even where all is opaque. Importing the file
	// then brings that alpha back, whereas one without the channel leaves a texture's alpha as it is.
	AlphaChannel bool

	shares bool // the flat picture is only read, so it may be the texture itself
}

// Write picks the kind of file by its extension, such as ".png", in any letter case.
func Write(w io.Writer, extension string, s *surface.Surface, sel Selection) error {
	if err := CheckWritable(extension); err != nil {
		return err
	}
	part, err := sel.of(s)
	if err != nil {
		return err
	}
	sel.shares = true
	return codecs[filetype.ByName("."+extension)].write(w, part, sel)
}

// CheckWritable refuses an extension that Write does not take.
func CheckWritable(extension string) error {
	if codecs[filetype.ByName("."+extension)].write != nil {
		return nil
	}
	_, written := filetype.Extensions()
	return fmt.Errorf("a file ending in %q cannot be written: use one of %s", extension, strings.Join(written, ", "))
}

// FlatFormat returns the format in which Write lays a texture flat. It is 0 for a DDS and a .cube, which keep its shape and its values.
func FlatFormat(extension string, s *surface.Surface) surface.Format {
	if depth := codecs[filetype.ByName("."+extension)].depth; depth != nil {
		return depth(s)
	}
	return 0
}

// Clipping returns sentences on the values that Write would clip and the alpha that it would drop, or "".
func Clipping(ctx context.Context, extension string, s *surface.Surface, sel Selection) (string, error) {
	format := FlatFormat(extension, s)
	dropsAlpha := s.Format.HasAlpha() && !format.HasAlpha()
	if format == 0 || !s.Format.Float() && !dropsAlpha {
		return "", nil
	}
	part, err := sel.Part(s)
	if err != nil {
		return "", err
	}
	clipping, err := pixel.Clipping(ctx, part, format, sel.Look)
	if err != nil || !dropsAlpha {
		return clipping, err
	}
	if transparent, err := pixel.HasTransparency(ctx, part); !transparent {
		return clipping, err
	}
	return strings.TrimSpace(clipping + " " + AlphaLoss(filetype.ByName("."+extension))), nil
}

// AlphaLoss returns the sentence for a picture with alpha that goes into a type of file without.
func AlphaLoss(to filetype.Type) string {
	return fmt.Sprintf("The picture's alpha is lost: a %s has none.", to)
}

// Image returns what Write would put in a PNG, as RGBA.
func Image(s *surface.Surface, sel Selection) (*image.NRGBA, error) {
	part, err := sel.of(s)
	if err != nil {
		return nil, err
	}
	return sel.image(part)
}

func always(format surface.Format) func(*surface.Surface) surface.Format {
	return func(*surface.Surface) surface.Format { return format }
}

// upTo16Bits gives 16 bits to a deep texture, unless it is light: more bits would not save that from being clipped.
func upTo16Bits(s *surface.Surface) surface.Format {
	switch format := s.Format; {
	case !format.Deep() || format.Float() && s.Tone == surface.Light:
		return surface.RGBA
	case format.Channels() == surface.R:
		return surface.R16
	}
	return surface.RGBA16
}

func (sel Selection) flatten(part *surface.Surface, format surface.Format) (*surface.Surface, error) {
	if part.Format == surface.RGBA && format == part.Format && part.Kind == surface.Flat && part.Array == 0 && sel.Look == (pixel.Look{}) && sel.shares {
		return part, nil
	}
	flat, err := pixel.LayFlat(part, 0, format, sel.Look)
	if err == nil && sel.Bleed && part.Kind == surface.Cube && format.HasAlpha() {
		layout.Bleed(flat)
	}
	return flat, err
}

func (sel Selection) image(part *surface.Surface) (*image.NRGBA, error) {
	flat, err := sel.flatten(part, surface.RGBA)
	if err != nil {
		return nil, err
	}
	return resample.ImageOf(flat, surface.Plane{}), nil
}

func writeTGA(w io.Writer, part *surface.Surface, sel Selection) error {
	img, err := sel.image(part)
	if err != nil {
		return err
	}
	return tga.Encode(w, img)
}

func writeTIFF(w io.Writer, part *surface.Surface, sel Selection) error {
	flat, err := sel.flatten(part, upTo16Bits(part))
	if err != nil {
		return err
	}
	stride, bounds := flat.Format.RowBytes(flat.Width), image.Rect(0, 0, flat.Width, flat.Height)
	if flat.Format.Deep() {
		quickpng.SwapBytes(flat.Data)
	}
	return tiff.Encode(w, map[surface.Format]image.Image{
		surface.RGBA:   &image.NRGBA{Pix: flat.Data, Stride: stride, Rect: bounds},
		surface.RGBA16: &image.NRGBA64{Pix: flat.Data, Stride: stride, Rect: bounds},
		surface.R16:    &image.Gray16{Pix: flat.Data, Stride: stride, Rect: bounds},
	}[flat.Format], &tiff.Options{Compression: tiff.Deflate})
}

// Part returns the selected mips, layer, face, slice and channel as a texture of their own.
func (sel Selection) Part(s *surface.Surface) (*surface.Surface, error) {
	part, err := sel.planesOf(s)
	if err != nil || sel.Channel == pixel.AllChannels {
		return part, err
	}
	return pixel.ChannelOf(context.Background(), part, sel.Channel)
}

// of is Part in the selected layout.
func (sel Selection) of(s *surface.Surface) (*surface.Surface, error) {
	part, err := sel.Part(s)
	switch {
	case err != nil || sel.Layout == 0:
		return part, err
	case part.Kind != surface.Cube:
		return nil, fmt.Errorf("only a whole cube can be written as a %s", sel.Layout)
	case sel.Layout == pixel.Cross:
		return part, nil
	}
	return pixel.LayOut(context.Background(), part, sel.Layout)
}

func (sel Selection) planesOf(s *surface.Surface) (*surface.Surface, error) {
	part := pixel.Part{Layer: sel.Layer, Face: sel.Face, Slice: sel.Slice}
	p := part.Plane()
	p.Mip = sel.Mip
	switch {
	case sel.Face != nil && s.Kind != surface.Cube:
		return nil, fmt.Errorf("a %s texture has no faces", s.Kind)
	case sel.Slice != nil && s.Kind == surface.Cube:
		return nil, errors.New("a cube texture has no slices")
	}
	if err := s.Check(p); err != nil {
		return nil, err
	}
	if sel.Layer != nil {
		s = s.Layer(p.Layer)
	}
	switch {
	case sel.Slice != nil && s.Kind == surface.Volume:
		return s.Picture(p), nil
	case s.Array == 0 && (sel.Face != nil || s.Kind != surface.Cube):
		return s.Chain(p.Face, p.Mip), nil
	case sel.Mip == 0 && sel.Face == nil:
		return s, nil
	}
	chains := *s
	chains.Desc, chains.Data = s.From(p.Mip), nil
	if sel.Face != nil {
		chains.Kind = surface.Flat
	}
	for i := range chains.Layers() * chains.Faces() {
		chains.Data = append(chains.Data, s.Layer(i/chains.Faces()).Chain(p.Face+surface.Face(i%chains.Faces()), p.Mip).Data...)
	}
	return &chains, nil
}

// writePNG writes one mip with straight alpha: a whole cube as a cross, a whole volume as a
// strip, and a sprite sheet or an indexed picture file as an indexed PNG.
func writePNG(w io.Writer, part *surface.Surface, sel Selection) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if part.Format.Indexed() && part.Kind == surface.Flat && part.Array == 0 {
		img, err := paletted(part, sel.Look)
		if err != nil {
			return err
		}
		return encoder.Encode(w, img)
	}
	if format := upTo16Bits(part); format.Deep() {
		if format == surface.RGBA16 && !part.Format.HasAlpha() && part.Kind != surface.Cube {
			format = surface.RGB16
		}
		flat, err := sel.flatten(part, format)
		if err != nil {
			return err
		}
		return quickpng.EncodeDeep(w, flat.Data, flat.Width, format.BlockBytes()/2)
	}
	img, err := sel.image(part)
	if err != nil {
		return err
	}
	if indexed, ok := slotsOf(part, img); ok {
		palette := collect.Map(indexed.Palette, func(c color.NRGBA) color.Color { return c })
		return encoder.Encode(w, &image.Paletted{Pix: indexed.Slots, Stride: part.Width, Rect: img.Rect, Palette: palette})
	}
	if sel.AlphaChannel && part.Format.HasAlpha() && part.Format != surface.BC1 {
		return quickpng.EncodeRGBA(w, img)
	}
	return quickpng.Encode(w, img)
}

// slotsOf returns the image of an indexed picture file in that file's slots.
func slotsOf(part *surface.Surface, img *image.NRGBA) (_ packing.Indexed, ok bool) {
	if part.Slots == nil {
		return packing.Indexed{}, false
	}
	return packing.Indexed{}.Or(part).Repaint(img.Pix, 256)
}

// paletted gives the image a colour for every slot that it uses, or that an artist may use.
func paletted(s *surface.Surface, look pixel.Look) (*image.Paletted, error) {
	everySlot := *s
	everySlot.Desc, everySlot.Data = surface.FlatDesc(surface.P8, 256, 1), make([]byte, 256)
	for slot := range everySlot.Data {
		everySlot.Data[slot] = byte(slot)
	}
	colours, err := pixel.Decode(&everySlot, surface.Plane{}, look)
	if err != nil {
		return nil, err
	}
	img := &image.Paletted{Pix: s.LevelData(0, 0), Stride: s.Width, Rect: image.Rect(0, 0, s.Width, s.Height)}
	count := min(len(s.Palettes[look.Palette]), s.Format.Slots())
	for slot := range max(count, int(slices.Max(img.Pix))+1) {
		img.Palette = append(img.Palette, colours.NRGBAAt(slot, 0))
	}
	return img, nil
}

// FormatInDDS returns the format in which a texture is written to a DDS. One that DDS, DirectXTex or Pillow lacks
// goes out in a wider one, which loses nothing. keep is as Selection.KeepFormat.
func FormatInDDS(d surface.Desc, keep bool) surface.Format {
	format := d.Format
	switch {
	case format == surface.B8:
		format = surface.L8
	case format == surface.RGB:
		format = surface.BGR
	case slices.Contains([]surface.Format{surface.A8, surface.B5G6R5, surface.B5G5R5A1}, format) && !keep:
		format = surface.BGRA
	}
	switch {
	case dds.Holds(d.As(format)):
		return format
	case format.Deep():
		return deep.Working(format)
	}
	return surface.BGRA
}

// writeDDS writes the stored bytes with their layers, mips, faces and slices.
func writeDDS(w io.Writer, part *surface.Surface, sel Selection) error {
	if sel.Layout == pixel.Cross {
		cross, err := sel.flatten(part, deep.Working(part.Format))
		if err != nil {
			return err
		}
		part = cross
	}
	format := FormatInDDS(part.Desc, sel.KeepFormat)
	if format != part.Format {
		converted, err := pixel.Convert(part, format, pixel.Look{Palette: sel.Look.Palette})
		if err != nil {
			return err
		}
		part = converted
	}
	return dds.Encode(w, part)
}
