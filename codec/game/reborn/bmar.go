package reborn

import "texsmith/codec/archive"

// The offsets of the ARC in a BMAR, and of the nested ARC in a body with textures. Both come from another game on this engine.
const (
	bmarARC      = 8
	materialsARC = 12
)

// model is what was read from a BMAR's tables.
type model struct {
	walked     bool
	textures   map[int64]bool // where each btx starts
	compressed []extent
}

// walkBMAR reads a BMAR's tables. If they are invalid the result is empty, and textures are found only by searching.
func walkBMAR(data archive.Blob) model {
	m := model{textures: map[int64]bool{}}
	m.walked = m.walk(data, bmarARC, data.Size(), true)
	return m
}

func (m *model) walk(data archive.Blob, start, end int64, outer bool) bool {
	stored, err := data.Slice(start, end-start)
	if head, _ := stored.Head(arcOffsets); err != nil || !hasMagic(head, arcMagic) {
		return false
	}
	a, err := openARC(stored)
	if err != nil {
		return false
	}
	for _, body := range a.bodies {
		switch head, _ := span(stored, body.bytes, body.end).Head(int64(len(btxMagic))); {
		case body.compressed:
			m.compressed = append(m.compressed, extent{start + body.bytes, body.end - body.bytes})
		case hasMagic(head, btxMagic):
			m.textures[start+body.bytes] = true
		case outer:
			m.walk(data, start+body.bytes+materialsARC, start+body.end, false)
		}
	}
	return true
}
