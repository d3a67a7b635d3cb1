package pixel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func (b *builder) warn(format string, args ...any) { b.warnOf(0, format, args...) }

func (b *builder) warnOf(loss Loss, format string, args ...any) {
	if warning := (Warning{loss, fmt.Sprintf(format, args...)}); !slices.Contains(b.result.Warnings, warning) {
		b.result.Warnings = append(b.result.Warnings, warning)
	}
}

// warnOfLosses names what the picture has and the target's format cannot hold.
func (b *builder) warnOfLosses(ctx context.Context) (err error) {
	format := b.Target.Format
	if b.result.Verbatim {
		return nil
	}
	var failure error
	wanted := sync.OnceValue(func() []byte {
		rgba, err := toRGBA(ctx, b.result.Wanted, Look{})
		if failure = err; err != nil {
			return nil
		}
		return rgba.Data
	})
	switch hasAlpha := b.working == surface.RGBA || b.Source.Format.HasAlpha() || b.Previous != nil && b.Previous.Format.HasAlpha(); {
	case !format.HasAlpha() && hasAlpha && !isOpaque(wanted()):
		b.warnOf(LostAlpha, "The picture's alpha is lost: %s has none.", format)
	case format.OneBitAlpha() && b.hasSoftAlpha():
		b.warnOf(LostAlpha, "Partial alpha is lost: in %s a pixel is opaque, or a hole where its alpha is under %d.", format, SolidAlpha)
	}
	switch {
	case format == surface.A8:
		b.warnOf(LostColour, "The picture's colour is lost: %s holds only alpha.", format)
	case format.OwnChannels() == 1 && HasColour(wanted()):
		b.warnOf(LostColour, "The picture's colour is lost: %s holds only red, which shows as grey.", format)
	case format.OwnChannels() == 2 && b.Usage.Role != usage.Normal && variesInBlue(wanted()): // a game works a normal's blue out again
		b.warnOf(LostColour, "The picture's blue is lost: %s holds only red and green.", format)
	case !format.HasColor() && b.working.HasColor() && HasColour(wanted()):
		b.warnOf(LostColour, "The picture's colour is lost: %s holds only grey.", format)
	}
	if b.working == surface.RGBA {
		b.result.Rounded, err = finerThanBytes(ctx, b.Source)
	}
	if err := cmp.Or(failure, err); err != nil || IsLookupTable(b.Target) {
		return err
	}
	clipping, err := Clipping(ctx, b.Source, format, Look{})
	if clipping != "" {
		b.warnOf(LostRange, "%s", clipping)
	}
	return err
}

// hasSoftAlpha looks past resampling, which softens the edges of a clean cut-out.
func (b *builder) hasSoftAlpha() bool {
	rgba := b.result.Wanted.Data
	if b.result.Resampled && !b.Retouch.Over.On && b.Part.Channel == AllChannels && b.Keep&surface.A == 0 && !b.Opaque {
		source, err := Convert(b.Source, surface.RGBA, Look{})
		if err != nil {
			return false
		}
		rgba = source.LevelData(0, 0)
	}
	return countAlpha(rgba).between(1, 254) > 0
}

func (b *builder) warnOfShape() {
	if b.Fit <= Stretch && !b.Retouch.Over.On && stretched(b.Source.Desc, b.Target) {
		b.warnOf(LostProportions, "The aspect ratio changes: the %d×%d picture is stretched to %d×%d.",
			b.Source.Width, b.Source.Height, b.Target.Width, b.Target.Height)
	}
	if b.Previous != nil && stretched(b.Previous.Desc, b.Target) {
		b.warn("The texture's aspect ratio changes, from %d×%d to %d×%d, so the game may show it stretched.",
			b.Previous.Width, b.Previous.Height, b.Target.Width, b.Target.Height)
	}
}

// stretched allows one part in a hundred, for sizes that were rounded.
func stretched(a, b surface.Desc) bool {
	x, y := a.Width*b.Height, b.Width*a.Height
	return 100*max(x, y) > 101*min(x, y)
}

func variesInBlue(rgba []byte) bool {
	for i := 2; i < len(rgba); i += 4 {
		if rgba[i] != rgba[2] {
			return true
		}
	}
	return false
}

// HasColour reports whether any RGBA pixel is not grey.
func HasColour(rgba []byte) bool {
	for ; len(rgba) >= 4; rgba = rgba[4:] {
		if rgba[0] != rgba[1] || rgba[1] != rgba[2] {
			return true
		}
	}
	return false
}
