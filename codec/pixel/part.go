package pixel

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Channel picks one channel of a texture, or all of them.
type Channel uint8

// The channels.
const (
	AllChannels Channel = iota
	Red
	Green
	Blue
	Alpha
)

var channelNames = []string{"all", "red", "green", "blue", "alpha"}

// String returns "all", "red", "green", "blue" or "alpha".
func (c Channel) String() string {
	if c > Alpha {
		return "unknown"
	}
	return channelNames[c]
}

// MarshalText stores the channel by its name.
func (c Channel) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText takes a channel's name or its first letter, in any letter case.
func (c *Channel) UnmarshalText(text []byte) error {
	lower := strings.ToLower(string(text))
	for channel := Alpha; channel >= Red; channel-- {
		if name := channelNames[channel]; lower == name || lower == name[:1] {
			*c = channel
			return nil
		}
	}
	if lower != "" && lower != channelNames[AllChannels] {
		return fmt.Errorf("%q is not a channel; use r, g, b or a", text)
	}
	*c = AllChannels
	return nil
}

func (c Channel) missingIn(format surface.Format) error {
	return fmt.Errorf("%s has no %s channel of its own", format, c)
}

func (c Channel) set() surface.Channels {
	if c == AllChannels {
		return surface.EveryChannel
	}
	return surface.R << (c - Red)
}

// Part is what an import replaces. The zero value is the whole texture.
type Part struct {
	Layer   *int
	Face    *surface.Face
	Slice   *int
	Channel Channel
}

// onePlane reports whether a single face or slice is replaced.
func (p Part) onePlane() bool { return p.Face != nil || p.Slice != nil }

// Shape describes this part of a texture.
func (p Part) Shape(whole surface.Desc) surface.Desc {
	if p.onePlane() {
		whole.Kind, whole.Depth = surface.Flat, 1
	}
	if p.Layer != nil {
		whole.Array = 0
	}
	return whole
}

// Plane returns the layer, face or slice in mip 0.
func (p Part) Plane() (plane surface.Plane) {
	if p.Layer != nil {
		plane.Layer = *p.Layer
	}
	if p.Face != nil {
		plane.Face = *p.Face
	}
	if p.Slice != nil {
		plane.Slice = *p.Slice
	}
	return plane
}

// check reports why a texture has no such part.
func (p Part) check(d surface.Desc) error {
	switch {
	case p.Layer == nil && p.Face != nil && d.Array > 0 && d.Kind == surface.Cube:
		return fmt.Errorf("the texture is an array of %d cubes: choose the layer that the face is in", d.Array)
	case p.Face != nil && d.Kind != surface.Cube:
		return fmt.Errorf("a %s texture has no faces", d.Kind)
	case p.Slice != nil && *p.Slice != 0 && d.Kind != surface.Volume, p.Slice != nil && d.Kind == surface.Cube:
		return fmt.Errorf("a %s texture has no slices", d.Kind)
	case p.Channel > Alpha:
		return errors.New("there is no such channel")
	}
	d.Mips = 1
	return d.Check(p.Plane())
}

// ChannelOf returns one stored channel of every plane as a grey texture, which is what an import into that channel takes.
func ChannelOf(ctx context.Context, s *surface.Surface, channel Channel) (*surface.Surface, error) {
	if !channel.IsIn(s.Format) {
		return nil, channel.missingIn(s.Format)
	}
	working := deep.Working(s.Format)
	grey, err := mapPixels(ctx, s, working, Look{}, func(_ int, band []byte) {
		for to := Red; to <= Blue; to++ {
			copyChannel(band, to, band, channel, working)
		}
	})
	if err != nil {
		return nil, err
	}
	if channel == Alpha {
		grey.Tone = surface.AsStored
	}
	return convert(ctx, grey, greyFormats[working], Look{})
}
