package picturefiles

import (
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/surface"
)

// decoded remembers a checksum of the pixels of the files that have been decoded. An import and its save each ask whether a picture
// is new to its file, and it nearly always is. The answers are the same without it.
var decoded pixelSums

type pixelSums struct {
	mu     sync.Mutex
	byFile map[uint64]uint64
}

func (p *pixelSums) note(file []byte, s *surface.Surface) {
	const most = 1 << 16
	key, sum := xxhash.Sum64(file), xxhash.Sum64(s.Data)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byFile == nil || len(p.byFile) == most {
		p.byFile = map[uint64]uint64{}
	}
	p.byFile[key] = sum
}

// rulesOut reports whether a file is known to have other pixels than s.
func (p *pixelSums) rulesOut(file []byte, s *surface.Surface) bool {
	key := xxhash.Sum64(file)
	p.mu.Lock()
	sum, known := p.byFile[key]
	p.mu.Unlock()
	return known && sum != xxhash.Sum64(s.Data)
}
