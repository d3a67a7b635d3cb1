package reborn

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

// rewrite returns the btx in data with its pixels replaced by s. At the same shape it keeps even the padding. Otherwise
// it also updates the six header fields that describe the shape.
func (t *btx) rewrite(data []byte, s *surface.Surface) ([]byte, error) {
	return t.rewriteIn(nil, data, s)
}

// rewriteIn is rewrite, and uses room if the result has the same shape and fits there.
func (t *btx) rewriteIn(room, data []byte, s *surface.Surface) ([]byte, error) {
	next, err := t.reshaped(s.Desc)
	if err != nil {
		return nil, err
	}
	out := room[:0]
	if s.Desc == t.desc {
		out = append(out, data...)
	} else {
		trailer := data[t.end():]
		out = make([]byte, next.end()+int64(len(trailer)))
		copy(out, data[:t.start])
		copy(out[next.end():], trailer)
	}
	copy(out, next.header[:btxOldHeader])
	stored := out[t.start:]
	for mip := range s.Mips {
		l, plain := next.level(mip), s.LevelData(0, mip)
		if t.tiled() {
			tile.ToTegra(stored, plain, l.rowBytes, l.rows)
		} else {
			tile.CopyRows(stored[:l.size], l.pitch, plain, l.rowBytes)
		}
		stored = stored[l.size:]
	}
	return out, nil
}

// reshaped returns the header that describes d.
func (t *btx) reshaped(d surface.Desc) (*btx, error) {
	code, err := formatCode(d.Format)
	if err != nil {
		return nil, err
	}
	if d.Kind != t.desc.Kind || d.Depth != t.desc.Depth {
		return nil, fmt.Errorf("a btx of %s cannot become %s", t.desc, d)
	}
	next := *t
	next.desc = d
	if d != t.desc {
		next.pitch = rowPitch(d.Format, d.Width)
	}
	le.PutUint16(next.header[btxWidth:], uint16(d.Width))
	le.PutUint16(next.header[btxHeight:], uint16(d.Height))
	le.PutUint32(next.header[btxPitch:], uint32(next.pitch))
	next.header[btxFormat], next.header[btxExtraMips] = code, byte(d.Mips-1)
	if next.end() != t.end() {
		err = putSize(next.header[btxPixelsEnd:], roundUp(next.end(), 64))
	}
	return &next, err
}

// prove checks that rewriting the btx with its own pixels gives the same bytes. The error names the field that differs.
func (t *btx) prove(data []byte) error {
	if t.hasTiledMips() {
		return fmt.Errorf("its mip count is %d, and how a tiled btx stores its smaller mips is not known", t.statedMips())
	}
	if rule := rowPitch(t.desc.Format, t.desc.Width); t.pitch != rule && t.desc.Mips > 1 {
		return fmt.Errorf("its row pitch is %d where the rule gives %d, so where its smaller mips lie is not known", t.pitch, rule)
	}
	memory := scratches.Get().(*scratch)
	defer scratches.Put(memory)
	again, err := t.rewriteIn(resize(&memory.inflated, int64(len(data))), data, t.pixels(data))
	if err != nil || bytes.Equal(again, data) {
		return err
	}
	for _, field := range btxFields {
		if was, now := field.text(data), field.text(again); was != now {
			return fmt.Errorf("its %s is %s, and the writer would make it %s", field.name, was, now)
		}
	}
	return errors.New("the writer does not reproduce its pixel bytes")
}

// brokenShapeRules describes the fields that differ from what reshaped would compute for them.
func (t *btx) brokenShapeRules() (broken []string) {
	if !t.pitchFits() {
		broken = append(broken, fmt.Sprintf("its row pitch is %d, and the rule gives %d", t.field32(btxPitch), rowPitch(t.desc.Format, t.desc.Width)))
	}
	// If the pixels end on a multiple of 64, the rounding may or may not add another 64.
	stated, rule := t.field32(btxPixelsEnd), []int64{roundUp(t.end(), 64), roundUp(t.end()+1, 64)}
	if !slices.Contains(rule, stated) && !t.hasTiledMips() && !t.old() {
		broken = append(broken, fmt.Sprintf("its end offset at 0x20 is %d, and the rule gives %d", stated, rule[0]))
	}
	return broken
}
