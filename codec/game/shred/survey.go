package shred

import (
	"context"
	"fmt"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
)

// Survey reports the header fields whose meaning is unconfirmed. Values that may depend on the size are given relative to it.
func (Game) Survey(ctx context.Context, file *archive.Node, copies []game.Copy, saw func(field, value string)) error {
	for _, c := range copies {
		if t, err := openTexture(file, c); err == nil {
			t.survey(saw)
		}
	}
	return ctx.Err()
}

func (t *texture) survey(saw func(field, value string)) {
	h, l := &t.header, t.layout
	tell := func(f field, of, value string) { saw("THP "+f.String()+of, value) }
	raw := func(f field) string { return f.show(h.get(f)) }
	tell(usageField, "", fmt.Sprintf("%s with %s", raw(usageField), l.Format))
	tell(identifierField, "", raw(identifierField))
	tell(strayTextField, "", raw(strayTextField))
	if l.linear {
		tell(rowField, ", linear", l.asWidth(h.get(rowField)))
	} else {
		tell(pitchField, ", swizzled", l.asWidth(h.get(pitchField)))
	}
	if !l.linear && !l.morton() {
		tell(rowField, ", swizzled DXT", l.asWidth(h.get(rowField)))
	}
	if l.Mips == 1 {
		tell(mipWordField, ", with one mip", raw(mipWordField))
	}
	if l.Kind != surface.Volume {
		tell(depthField, ", flat or cube", raw(depthField))
	}
	if l.Kind == surface.Cube {
		tell(tailEndFields[0], ", cube", "counts "+human.Count(h.facesInTailEnds(l), "face"))
		for _, tail := range t.tails {
			saw("bytes in a cube's tail", fmt.Sprintf("%d at %s", t.pak.records[tail[0]].size, l.Desc))
		}
	}
}

// asWidth describes a value in terms of the texture's width.
func (l layout) asWidth(value int) string {
	switch {
	case value == 0:
		return "0"
	case l.linear && value == l.pitch:
		return "the pitch"
	case value == l.rowBytes(0):
		return "the bytes in a row"
	case value%l.Width == 0:
		return fmt.Sprintf("%d × width", value/l.Width)
	case l.Width%value == 0:
		return fmt.Sprintf("width ÷ %d", l.Width/value)
	}
	return fmt.Sprintf("%d at width %d", value, l.Width)
}
