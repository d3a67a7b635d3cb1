package usage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func TestChoicesAsText(t *testing.T) {
	var role usage.Role
	for text, want := range map[string]usage.Role{"DATA": usage.Data, "Colour": usage.Color, "normals": usage.Normal} {
		require.NoError(t, role.UnmarshalText([]byte(text)))
		require.Equal(t, want, role)
	}
	require.ErrorContains(t, role.UnmarshalText([]byte("srgb")), "use one of color, normal, data")
	var alpha usage.Alpha
	require.ErrorContains(t, alpha.UnmarshalText([]byte("x")), "use one of none, cutout, blend, data")
}

func TestPackingFollowsWhatTheFormatHolds(t *testing.T) {
	packed := usage.Usage{Role: usage.Normal, Packing: usage.AG, Green: usage.GreenDown, Alpha: usage.AlphaData, Tiles: usage.X}
	for format, want := range map[surface.Format]string{
		surface.BC3: "Normal map, X in alpha, green down, tiles across",
		surface.BC1: "Normal map, green down, data in alpha, tiles across",
		surface.BC5: "Normal map, X and Y only, green down, data in alpha, tiles across",
		surface.BC4: "Data, data in alpha, tiles across",
	} {
		require.Equal(t, want, packed.In(format).String())
	}
}
