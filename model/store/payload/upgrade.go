package payload

import (
	"encoding/binary"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// narrowed has the formats in which releases up to 1.1.0 read and stored deep PNG and DDS files.
var narrowed = map[surface.Format]surface.Format{
	surface.R16: surface.L8, surface.L16A16: surface.L8A8, surface.RGB16: surface.RGB, surface.RGBA16: surface.RGBA,
	surface.RG16: surface.RGB, surface.R10G10B10A2: surface.RGBA, surface.B10G10R10A2: surface.RGBA,
}

// IsNarrowed reports whether hash is that of a deep picture as those releases read it.
func IsNarrowed(s *surface.Surface, hash string) bool {
	narrow, err := pixel.Convert(s, narrowed[s.Format], pixel.Look{})
	return err == nil && hash != "" && strings.EqualFold(Hash(narrow), hash)
}

// UpgradedDesc describes what Upgraded returns.
func UpgradedDesc(d surface.Desc, original *surface.Surface, originalHash string) surface.Desc {
	switch {
	case d.Format.Deep() || !IsNarrowed(original, originalHash):
	case d.Format == narrowed[original.Format]:
		d.Format = original.Format
	case original.Format == surface.R16 || original.Format == surface.L16A16 || original.Format == surface.RGB16: // a PNG kept its depth
		d.Format = surface.Holding(d.Format.HasColor(), d.Format.HasAlpha(), true)
	}
	return d
}

// Upgraded returns a stored picture as a release up to 1.1.0 would have written it over a deep original, whose hash it has
// recorded: each value that rounds as the original's does keeps that one's precision. It returns any other picture as it is.
func Upgraded(s, original *surface.Surface, originalHash string) (*surface.Surface, error) {
	format := UpgradedDesc(s.Desc, original, originalHash).Format
	if format == s.Format {
		return s, nil
	}
	wide, err := pixel.Convert(s, surface.RGBA16, pixel.Look{})
	if err != nil {
		return nil, err
	}
	if s.As(original.Format) == original.Desc {
		old, err := pixel.Convert(original, surface.RGBA16, pixel.Look{})
		if err != nil {
			return nil, err
		}
		for at := 0; at < len(old.Data); at += 2 {
			if (int(binary.LittleEndian.Uint16(old.Data[at:]))+128)/257 == int(wide.Data[at]) {
				copy(wide.Data[at:], old.Data[at:at+2])
			}
		}
	}
	return pixel.Convert(wide, format, pixel.Look{})
}
