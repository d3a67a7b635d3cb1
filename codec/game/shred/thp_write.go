package shred

import (
	"fmt"
	"slices"

	"texsmith/codec/surface"
)

// pitchStep is the alignment of the pitch that is written for a linear texture.
const pitchStep = 64

// describing returns a copy of h with all confirmed fields set for l.
func (h header) describing(l layout) *header {
	kind, dimensions, cube, linear := 1, 2, 0, 0
	switch l.Kind {
	case surface.Volume:
		kind, dimensions = 2, 3
	case surface.Cube:
		kind, cube = 4, 1
	}
	if l.linear {
		linear = linearFlag
	}
	format := pixelFormats[l.Format]
	for _, set := range [...]struct {
		field
		value int
	}{
		{magicField, headerMagic}, {sizeField, headerSize}, {splitField, 0x003C0000}, {markField, 0xBEEFFACE},
		{kindField, kind}, {widthField, l.Width}, {heightField, l.Height}, {zeroField, 0}, {gcmAtField, 0x3C},
		{formatField, format.code | linear}, {mipsField, l.Mips}, {dimensionsField, dimensions}, {cubeField, cube},
		{remapField, format.remap}, {gcmWidthField, l.Width}, {gcmHeightField, l.Height},
		{locationField, 0}, {gcmOffsetField, 0},
	} {
		h.set(set.field, set.value)
	}
	if l.Kind == surface.Volume {
		h.set(depthField, l.Depth)
	}
	return &h
}

// reshaped returns the header and layout for a new size, format or mip count. Calling it with old's own description
// tests these rules against what the game wrote.
func (h *header) reshaped(old layout, d surface.Desc) (*header, layout, error) {
	l := layout{Desc: d, linear: old.linear}
	if l.linear {
		l.pitch = roundUp(l.rowBytes(0), pitchStep)
	}
	out := h.describing(l)
	if seen := pixelFormats[d.Format].usages; !slices.Contains(seen, h.get(usageField)) {
		out.set(usageField, seen[0])
	}
	switch {
	case d.Mips > 1:
		out.set(mipWordField, d.Mips<<8)
	case old.Mips > 1:
		out.set(mipWordField, 0)
	}
	for i, end := range l.tailEnds() {
		out.set(tailEndFields[i], end*h.facesInTailEnds(old))
	}
	// The rule for these fields is unconfirmed, so the game's values are scaled.
	for _, f := range [...]field{rowField, pitchField} {
		value := h.get(f) * l.stride(0) / old.stride(0)
		if f == rowField && (old.morton() || l.morton()) {
			value = l.stride(0)
		}
		if !f.holds(value) {
			return nil, layout{}, fmt.Errorf("the header's %s cannot hold %d, which %s would need", f, value, d)
		}
		out.set(f, value)
	}
	return out, l, nil
}

// facesInTailEnds returns how many faces the header's tail_ends count: one, or all six of a cube.
func (h *header) facesInTailEnds(l layout) int {
	if end := l.tailEnds()[0]; end > 0 && h.get(tailEndFields[0]) == end*l.Faces() {
		return l.Faces()
	}
	return 1
}

// unreproduced describes the confirmed fields that differ from what the writer would set.
func (h *header) unreproduced(l layout) []string {
	return h.differences(h.describing(l), "our writer gives")
}

// againstReshaping describes the fields in which reshaped disagrees with the header, at the same shape.
func (h *header) againstReshaping(l layout) []string {
	known := h.describing(l)
	ruled, _, err := known.reshaped(l, l.Desc)
	if err != nil {
		return []string{err.Error()}
	}
	texts := known.differences(ruled, "our rule for a new shape gives")
	if l.tailStart() > len(tailEndFields) {
		texts = append(texts, fmt.Sprintf("%d levels lie above the prefetch tail, where the header's tail_ends has room for %d", l.tailStart(), len(tailEndFields)))
	}
	return texts
}

// againstAssumptions describes the unconfirmed fields that differ from our guesses. They do not limit edits, since
// reshaped scales or keeps them.
func (h *header) againstAssumptions(l layout) []string {
	assumed := *h
	if !l.morton() {
		assumed.set(rowField, l.stride(0))
	}
	assumed.set(pitchField, l.stride(0))
	if l.Mips == 1 {
		assumed.set(mipWordField, 0)
	}
	if l.Kind != surface.Volume {
		assumed.set(depthField, min(h.get(depthField), 1))
	}
	return h.differences(&assumed, "we assume")
}
