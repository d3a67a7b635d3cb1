package verify

import (
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
)

// pixelSums has a checksum of each copy that has been loaded, so that copies which agree need not be loaded again.
type pixelSums struct{ byPlace sync.Map }

type place struct{ file, path string }

type pixelSum struct {
	desc surface.Desc
	sum  uint64
}

func (p *pixelSums) add(stored game.Copy, s *surface.Surface) {
	p.byPlace.Store(place{stored.File, stored.Path.String()}, pixelSum{s.Desc, xxhash.Sum64(s.Data)})
}

// agree reports whether all of a texture's copies are known to have the same pixels.
func (p *pixelSums) agree(t *catalog.Texture) bool {
	sumOf := func(stored game.Copy) any {
		sum, _ := p.byPlace.Load(place{stored.File, stored.Path.String()})
		return sum
	}
	shown := sumOf(t.Shown())
	return shown != nil && !slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return sumOf(stored) != shown })
}
