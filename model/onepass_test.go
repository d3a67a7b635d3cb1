package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/usage"
	"texsmith/model/catalog"
)

func TestOnePassServesEveryFilterAndTheSearch(t *testing.T) {
	for name, first := range map[string]func(*Workspace){
		"a filter": func(w *Workspace) { filtered(t, w, "is:readonly") },
		"a search": func(w *Workspace) { must(w.Finder.ByPicture(t.Context(), painting(64, 64, 1), w.Catalog().Textures)) },
	} {
		t.Run(name, func(t *testing.T) {
			game := newCounted(t)
			w := game.open()
			first(w)
			loads := game.loads.Load()
			require.LessOrEqual(t, int(loads), len(w.Catalog().Textures))
			check(t, w.Close())

			w = game.open()
			must(w.Finder.ByPicture(t.Context(), painting(64, 64, 1), w.Catalog().Textures))
			found := map[string][]*catalog.Texture{}
			for _, filter := range []string{"has:alpha", "-is:readonly", "role:color", "role:lookup"} {
				found[filter] = filtered(t, w, filter)
				require.NotEmpty(t, found[filter], filter)
			}
			require.Equal(t, loads, game.loads.Load())
			for _, texture := range w.Catalog().Textures {
				isColour := must(w.Catalog().Usage(t.Context(), texture)).Role == usage.Color
				require.Equal(t, isColour, slices.Contains(found["role:color"], texture), texture.ID)
			}
		})
	}
}
