// Package infer works out a texture's usage from the game's hint, its format, its pixels and mips, and its name.
package infer

import (
	"cmp"
	"context"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Usage returns how the game uses a texture. s should be the game's original.
func Usage(ctx context.Context, hint usage.Hint, name string, s *surface.Surface) (usage.Usage, error) {
	u := usage.Usage{Role: usage.Color, Alpha: usage.Opaque, Why: cmp.Or(hint.Why, "Its name and pixels suggest it.")}
	if pixel.GuessContent(name, s) == pixel.Data {
		u.Role = usage.Data
	}
	u.Role, u.Packing, u.Green = cmp.Or(hint.Role, u.Role), hint.Packing, hint.Green
	translucent, err := pixel.HasTransparency(ctx, s)
	if translucent {
		u.Alpha = usage.Blend
	}
	return u, err
}
