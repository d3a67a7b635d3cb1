package pixel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"texsmith/codec/bcn"
	"texsmith/codec/internal/resample"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
)

// builder carries one Job through Build.
type builder struct {
	Job
	working surface.Format
	blend   resample.Blending
	result  Result
	// reworked says that the source's pixels were framed or given alpha, so that none of its bytes go in as stored.
	reworked bool
	// pictures has the faces that were framed ahead of their turn.
	pictures [6]framedPicture
}

// Build encodes an import. Whatever it can, it keeps: the source's own blocks and mips where
// they have the target's format and size, and the previous texture's blocks, in every mip,
// where the pixels behind them have not changed. It changes neither surface.
func Build(ctx context.Context, job Job) (*Result, error) {
	if err := job.check(); err != nil {
		return nil, err
	}
	if job.Target.Array > 0 {
		return buildArray(ctx, job)
	}
	b := &builder{Job: job.toned(), working: job.workingFormat(), blend: job.blending(), result: Result{Verbatim: true}}
	var err error
	if job.Target.Format.Indexed() {
		if job.Retouch.Over.On {
			if job.Source, err = b.compose(ctx, 0); err != nil {
				return nil, err
			}
		}
		if job.Keep != 0 && job.Source.SameSize(job.Previous.Desc) {
			if job.Source, err = b.withChannelsOf(ctx, job.Source, job.Previous, job.Keep); err != nil {
				return nil, err
			}
		}
		sheet, err := buildIndexed(ctx, job)
		if err == nil {
			sheet.Rounded, err = finerThanBytes(ctx, b.Source)
		}
		return sheet, err
	}
	if err := b.matchTone(ctx); err != nil {
		return nil, err
	}
	b.result.Surface = (&surface.Surface{Desc: b.stored()}).Tagged(cmp.Or(b.Previous, b.Source)).Toned(b.Tone)
	var wanted []*surface.Surface
	for face := range surface.Face(b.Target.Faces()) {
		top, err := b.buildFace(ctx, face)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, top)
	}
	if b.unencoded {
		return &b.result, nil
	}
	if b.result.Wanted, err = stack(ctx, wanted, b.Target.Kind); err != nil {
		return nil, err
	}
	if !b.Unmeasured {
		if b.result.PSNR, err = b.fidelity(ctx); err != nil {
			return nil, err
		}
	}
	b.result.Wanted = b.result.Wanted.Toned(b.Tone)
	b.keepSlots()
	if err := b.warnOfLosses(ctx); err != nil {
		return nil, err
	}
	b.warnOfShape()
	return &b.result, nil
}

// toned gives a float target's tone to all that goes into it.
func (j Job) toned() Job {
	if !j.Target.Format.Float() {
		j.Tone = surface.AsStored
		return j
	}
	j.Source, j.Earlier = j.Source.Toned(j.Tone), collect.Map(j.Earlier, func(s *surface.Surface) *surface.Surface { return s.Toned(j.Tone) })
	for _, s := range []**surface.Surface{&j.Previous, &j.Master, &j.Original} {
		if *s != nil {
			*s = (*s).Toned(j.Tone)
		}
	}
	return j
}

func (j Job) blending() resample.Blending {
	blend := resample.Plain()
	if j.Usage.Role <= usage.Color && !IsLookupTable(j.Target) {
		if !j.Usage.Mips.Plain {
			blend = resample.Colour()
		}
		blend = blend.ByAlpha(j.Target.Format.HasAlpha() && j.Usage.Alpha != usage.AlphaData)
	}
	if j.Target.Kind == surface.Flat {
		blend.Wrap = j.Usage.Tiles
	}
	blend.Gentle = j.Usage.Tone(j.Target.Format) == surface.Light
	return blend
}

func (j Job) check() error {
	if j.Source == nil {
		return errors.New("there is no picture to import")
	}
	if err := cmp.Or(j.Source.As(surface.L8).Validate(), j.Target.Validate()); err != nil { // a source may be decoded floats
		return err
	}
	if len(j.Source.Data) != j.Source.Bytes() {
		return fmt.Errorf("%s takes %d bytes, but there are %d", j.Source.Desc, j.Source.Bytes(), len(j.Source.Data))
	}
	if err := cmp.Or(j.Part.check(j.Target), j.Retouch.Validate(), j.checkPlacement()); err != nil {
		return err
	}
	kind, format, channel := j.Part.Shape(j.Target).Kind, j.Target.Format, j.Part.Channel
	switch {
	case j.Source.Layers() != j.Part.Shape(j.Target).Layers():
		return fmt.Errorf("a picture of %d layers cannot fill %d", j.Source.Layers(), j.Part.Shape(j.Target).Layers())
	case j.Previous != nil && j.Previous.Array != j.Target.Array:
		return fmt.Errorf("a texture of %d layers cannot get %d", j.Previous.Layers(), j.Target.Layers())
	case j.Source.Kind != kind:
		return fmt.Errorf("a %s picture cannot fill a %s texture", j.Source.Kind, kind)
	case j.Previous == nil && (j.Part.Shape(j.Target) != j.Target || channel != AllChannels):
		return errors.New("a layer, face, slice or channel can only be replaced in a texture that exists")
	case j.Keep != 0 && (j.Previous == nil || channel != AllChannels):
		return errors.New("alpha can only be kept where all the colour of a texture is replaced, and not one channel")
	case j.Previous != nil && j.Previous.Kind != j.Target.Kind:
		return fmt.Errorf("a %s texture cannot become a %s one", j.Previous.Kind, j.Target.Kind)
	case channel != AllChannels && !channel.IsIn(format):
		return channel.missingIn(format)
	case j.Retouch.MatchTone && j.Original == nil && j.Match == nil:
		return ErrNoOriginal
	}
	return nil
}

// Source is an artist's file: its base name and its pixels.
type Source struct {
	Name string
	*surface.Surface
	// Type is what the file's content showed it to be. It is empty for pixels that come from no file.
	Type filetype.Type
	// Note is what the user should know of how the file was read, in whole sentences, or "".
	Note string
	// NoAlpha is set if the file has no alpha channel, which is not the same as one that is opaque everywhere.
	NoAlpha bool
	// Rounded is set if the file holds finer values than the surface does, as a BMP of 10 bits does.
	Rounded bool
}

// Job is one import or conversion.
type Job struct {
	Source   *surface.Surface // from Arrange
	Previous *surface.Surface // what is being replaced; nil for a conversion
	// Master, unless nil, is what Previous was encoded from, as Unencoded gives it. Pixels are taken from it and compared with it.
	Master *surface.Surface
	// Earlier are what the texture was before Previous. A block that returns to their pixels takes their bytes.
	Earlier []*surface.Surface
	Target  surface.Desc
	Part    Part
	// Usage says how to filter, and what the mips keep. Its Alpha and Tiles are those of the source. The zero value is colour.
	Usage usage.Usage
	// Tone is that of a float target. A float source goes into any other target by its own.
	Tone surface.Tone

	Quality bcn.Quality
	Palette int // which of Previous's palettes the source was painted with

	Fit Fit
	// Crop is the part of the source that Fill uses. An empty one stands for as much of its middle as can be.
	Crop image.Rectangle
	// Keep are the channels that stay as Previous has them.
	Keep surface.Channels
	// Derived are the channels that only follow from others, such as a normal's Z. A difference in them alone changes no block.
	Derived surface.Channels
	// Opaque ignores the source's alpha.
	Opaque bool
	// Spread replaces one flat colour under the source's holes with the colours of their edges.
	Spread bool
	// RebuildMips makes every mip anew from the largest, and SharpMips with a sharper filter than the box.
	RebuildMips, SharpMips bool

	Retouch retouch.Settings
	// Original has the tone to match. Match, unless nil, is used in place of measuring that.
	Original *surface.Surface
	Match    *retouch.Match
	// SeamlessAxes are those on which the picture is made to tile. None stand for both.
	SeamlessAxes usage.Axes

	// Unmeasured leaves the result's PSNR at 0, which spares decoding it.
	Unmeasured bool

	unencoded bool
}

// Result is an encoded import.
type Result struct {
	Surface *surface.Surface
	// Wanted is what was to be encoded: mip 0 of the layers that are replaced, in a plain format as deep as the target's.
	Wanted    *surface.Surface
	PSNR      float64 // of Surface against Wanted in mip 0, over the face or slice that is replaced; +Inf where they are equal
	Resampled bool    // the source had another size
	Verbatim  bool    // mip 0 is the source's or the previous texture's own bytes
	Rounded   bool    // the source has finer values than the target's 8 bits
	MadeMips  bool    // some mips were filtered anew
	Spread    bool    // colour was spread under the holes
	// KeptMips are the painted channels that kept their mips, since the source did not change them.
	KeptMips surface.Channels
	// Match is what matched the tone, except in an array, whose layers each have their own.
	Match    retouch.Match
	Warnings []Warning
}

// Warning is something that the user should know about a result.
type Warning struct {
	// Loss is zero unless another choice would avoid the warning.
	Loss Loss
	Text string
}

// Loss is something of the picture or the texture that an import gives up.
type Loss uint8

// The losses.
const (
	LostProportions Loss = iota + 1
	LostAlpha            // the picture's, or all that is between opaque and a hole
	LostColour
	LostRange // floats past what the format holds
)

// CanEncode reports whether Build can make the format from any picture. No picture has the precision for 32-bit integers.
// An indexed format also needs the palettes of the texture that is being replaced.
func CanEncode(format surface.Format) bool {
	bits := format.Fields()[0].Bits
	return format.Channels() != 0 && (bits <= 16 || format.Float())
}
