package shred

import (
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

const headerSize = 84

// header is a THP's bytes. Keeping them all preserves the unknown fields through an edit.
type header [headerSize]byte

// field is one number in a header.
type field struct {
	offset, size int
	name         string
	hex          bool
}

var (
	magicField      = field{0x00, 4, "magic", true}
	sizeField       = field{0x04, 4, "header size", false}
	splitField      = field{0x08, 4, "constant", true}
	markField       = field{0x0C, 4, "mark", true}
	kindField       = field{0x10, 2, "kind", false}
	usageField      = field{0x12, 2, "unknown word", false}
	widthField      = field{0x14, 2, "width", false}
	heightField     = field{0x16, 2, "height", false}
	rowField        = field{0x18, 2, "row size", false}
	mipWordField    = field{0x1A, 2, "shifted mip count", true}
	identifierField = field{0x1C, 4, "identifier", true}
	strayTextField  = field{0x20, 4, "stray text", true}
	tailEndFields   = [...]field{{0x24, 4, "tail_ends[0]", false}, {0x28, 4, "tail_ends[1]", false}, {0x2C, 4, "tail_ends[2]", false}, {0x30, 4, "tail_ends[3]", false}}
	zeroField       = field{0x34, 4, "constant", true}
	gcmAtField      = field{0x38, 4, "CellGcmTexture offset", true}
	formatField     = field{0x3C, 1, "format", true}
	mipsField       = field{0x3D, 1, "mip count", false}
	dimensionsField = field{0x3E, 1, "dimensions", false}
	cubeField       = field{0x3F, 1, "cube flag", false}
	remapField      = field{0x40, 4, "remap", true}
	gcmWidthField   = field{0x44, 2, "GPU width", false}
	gcmHeightField  = field{0x46, 2, "GPU height", false}
	depthField      = field{0x48, 2, "depth", false}
	locationField   = field{0x4A, 2, "constant", true}
	pitchField      = field{0x4C, 4, "pitch", false}
	gcmOffsetField  = field{0x50, 4, "constant", true}
)

// fields covers every byte of a header, in order.
var fields = [...]field{
	magicField, sizeField, splitField, markField, kindField, usageField, widthField, heightField, rowField, mipWordField,
	identifierField, strayTextField, tailEndFields[0], tailEndFields[1], tailEndFields[2], tailEndFields[3], zeroField, gcmAtField,
	formatField, mipsField, dimensionsField, cubeField, remapField,
	gcmWidthField, gcmHeightField, depthField, locationField, pitchField, gcmOffsetField,
}

func (f field) String() string { return fmt.Sprintf("%s at 0x%02X", f.name, f.offset) }

func (f field) show(value int) string {
	if f.hex {
		return fmt.Sprintf("0x%0*X", 2*f.size, value)
	}
	return fmt.Sprint(value)
}

func (f field) holds(value int) bool { return value < 1<<(8*f.size) }

func (h *header) get(f field) (value int) {
	for _, b := range h[f.offset:][:f.size] {
		value = value<<8 | int(b)
	}
	return value
}

func (h *header) set(f field, value int) {
	for i := range f.size {
		h[f.offset+i] = byte(value >> (8 * (f.size - 1 - i)))
	}
}

// differences describes each field that differs from want. source says where want comes from, for the message.
func (h *header) differences(want *header, source string) (texts []string) {
	for _, f := range fields {
		if h.get(f) != want.get(f) {
			texts = append(texts, fmt.Sprintf("the header's %s is %s, where %s %s", f, f.show(h.get(f)), source, f.show(want.get(f))))
		}
	}
	return texts
}

const (
	headerMagic = 0xAFAF0003
	linearFlag  = 0x20
)

// pixelFormat has the header values for one of the game's formats.
type pixelFormat struct {
	code   int
	remap  int
	usages []int // the values seen at 0x12
}

var pixelFormats = map[surface.Format]pixelFormat{
	surface.B8:   {0x81, remapGrey, []int{16}},
	surface.ARGB: {0x85, remapNone, []int{1, 2}},
	surface.BC1:  {0x86, remapNone, []int{2}},
	surface.BC3:  {0x88, remapNone, []int{4, 8}},
}

var allFormats = []surface.Format{surface.BC1, surface.BC3, surface.ARGB, surface.B8}

func checkHeaderSize(size int64) error {
	if size != headerSize {
		return fmt.Errorf("a THP has %d bytes, and this one has %d", headerSize, size)
	}
	return nil
}

func readHeader(data archive.Blob) (header, error) {
	if err := checkHeaderSize(data.Size()); err != nil {
		return header{}, err
	}
	raw, err := data.Bytes()
	if err != nil {
		return header{}, err
	}
	return header(raw), nil
}

// layout uses only the fields that are passed to the GPU, so that an unconfirmed field cannot make a texture unreadable.
func (h *header) layout() (layout, error) {
	if magic := h.get(magicField); magic != headerMagic {
		return layout{}, fmt.Errorf("not a THP: it starts with 0x%08X, not 0x%08X", magic, uint32(headerMagic))
	}
	code := h.get(formatField)
	l := layout{Desc: surface.Desc{Width: h.get(gcmWidthField), Height: h.get(gcmHeightField), Depth: 1, Mips: h.get(mipsField)}}
	for _, format := range allFormats {
		if pixelFormats[format].code == code&^linearFlag {
			l.Format = format
		}
	}
	switch volume, cube := h.get(dimensionsField) == 3, h.get(cubeField) != 0; {
	case l.Format == 0:
		return layout{}, archive.Unsupported("texture format 0x%02X is not read, only B8, A8R8G8B8, DXT1 and DXT5", code)
	case volume && cube:
		return layout{}, fmt.Errorf("the header's %s and %s make it both a volume and a cube", dimensionsField, cubeField)
	case volume:
		l.Kind, l.Depth = surface.Volume, h.get(depthField)
	case cube:
		l.Kind = surface.Cube
	}
	if code&linearFlag != 0 {
		l.linear, l.pitch = true, h.get(pitchField)
	}
	return l, l.validate()
}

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
	if l.linear || h.get(pitchField) != 0 { // Sony's converter gives a swizzled texture none
		assumed.set(pitchField, l.stride(0))
	}
	if l.Mips == 1 {
		assumed.set(mipWordField, 0)
	}
	if l.Kind != surface.Volume {
		assumed.set(depthField, min(h.get(depthField), 1))
	}
	return h.differences(&assumed, "we assume")
}
