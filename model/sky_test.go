package model

import (
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func TestASkysRevisionSaysWhichFaceIsEdited(t *testing.T) {
	files := map[string]*surface.Surface{}
	for seed, ending := range []string{"rt", "lf", "ft", "bk", "up", "dn"} {
		files["dawn_"+ending+".png"] = pixel.FromImage(painting(16, 16, seed))
	}
	revisionAfterPainting := func(id string) string {
		w := openFiles(t, files)
		sky := w.Catalog().SkyOf(find(t, w, id))
		require.Empty(t, w.View().EditRevision(sky))
		paint(t, w, id, 9)
		return w.View().EditRevision(sky)
	}
	require.NotEqual(t, revisionAfterPainting("dawn_up.png"), revisionAfterPainting("dawn_dn.png"))
}
