package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"

	"texsmith/codec/inflate"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// psdHeader starts a Photoshop file. The layout is in Adobe's Photoshop File Formats Specification.
type psdHeader struct {
	Magic         [4]byte
	Version       uint16
	_             [6]byte
	Channels      uint16
	Height, Width uint32
	Bits, Mode    uint16
}

const (
	psdSmall, psdLarge = 1, 2 // the versions: PSD and PSB

	modeBitmap, modeIndexed, modeRGB = 0, 2, 3 // 1 is greyscale

	resourceChannelNames     = 1006
	resourceOldDisplayInfo   = 1007
	resourceProfile          = 1039
	resourceUnicodeNames     = 1045
	resourceTransparentIndex = 1047
	resourceChannelIDs       = 1053
	resourceVersion          = 1057
	resourceDisplayInfo      = 1077
)

var rareModes = map[uint16]string{4: "CMYK", 7: "Multichannel", 8: "Duotone", 9: "Lab"}

// psdFile is a Photoshop file with its sections found.
type psdFile struct {
	psdHeader
	size      surface.Desc
	palette   []byte
	resources map[int][]byte
	// layered says that it has layers, and transparent that they announce the merged picture's transparency.
	layered, transparent bool
	layers               []byte // their records, and then their pixels
	merged               []byte
}

func measurePSD(head []byte) (surface.Desc, error) {
	f, err := parsePSDHeader(head)
	return f.size, err
}

func parsePSDHeader(head []byte) (f psdFile, err error) {
	if _, err := binary.Decode(head, be, &f.psdHeader); err != nil {
		return f, cutShort(filetype.PSD)
	}
	switch {
	case f.Version != psdSmall && f.Version != psdLarge:
		return f, damaged(filetype.PSD, fmt.Errorf("its version is %d", f.Version))
	case rareModes[f.Mode] != "":
		return f, fault.Unsupported("a PSD in %s mode is not supported: "+
			"choose Image > Mode > RGB Color and save it again, or export a PNG", rareModes[f.Mode])
	case f.Bits == 32:
		return f, fault.Unsupported("a PSD with 32 bits in a channel is not supported: " +
			"save it with 8 or 16, or as Radiance HDR")
	case !f.isPossible():
		return f, damaged(filetype.PSD, fmt.Errorf("mode %d with %d channels of %d bits", f.Mode, f.Channels, f.Bits))
	}
	f.size, err = statedSize(filetype.PSD, int(f.Width), int(f.Height))
	return f, err
}

func (h psdHeader) isPossible() bool {
	switch {
	case int(h.Channels) < h.colours():
		return false
	case h.Mode == modeBitmap:
		return h.Bits == 1
	case h.Mode == modeIndexed:
		return h.Bits == 8
	}
	return h.Mode <= modeRGB && (h.Bits == 8 || h.Bits == 16)
}

// colours is the number of channels before the extra ones.
func (h psdHeader) colours() int {
	if h.Mode == modeRGB {
		return 3
	}
	return 1
}

// readPSD reads the merged picture that is stored behind the layers.
func readPSD(data []byte) (pixel.Source, error) {
	f, err := parsePSDHeader(data)
	if err != nil {
		return pixel.Source{}, err
	}
	if !f.findSections(data[binary.Size(f.psdHeader):]) {
		return pixel.Source{}, cutShort(filetype.PSD)
	}
	if version := f.resources[resourceVersion]; f.layered && len(version) > 4 && version[4] == 0 {
		return pixel.Source{}, fault.Unsupported("the PSD has only its layers, and no merged picture: " +
			`save it with "Maximize Compatibility" on, or export a PNG`)
	}
	if f.Mode == modeIndexed && len(f.palette) < 3*256 {
		return pixel.Source{}, damaged(filetype.PSD, errors.New("its palette is too short"))
	}
	return f.read()
}

// read takes the transparency as alpha or, if all is opaque, the one channel that the artist has added.
func (f psdFile) read() (pixel.Source, error) {
	transparency, added := f.alphaChannels()
	planes, err := f.planes(max(f.colours(), transparency+1, added+1))
	if err != nil {
		return pixel.Source{}, err
	}
	colours, leftOut := planes[:f.colours()], int(f.Channels)-f.colours()
	var alpha []byte
	matted := false
	if transparency > 0 {
		alpha = planes[transparency]
		matted = f.isMatted(colours, alpha)
		leftOut--
	}
	if added > 0 && bytes.Count(alpha, []byte{0xFF}) == len(alpha) {
		alpha, matted = planes[added], false
		leftOut--
	}
	source := pixel.Source{NoAlpha: alpha == nil}
	if source.Surface, err = f.compose(colours, alpha, matted); err != nil {
		return pixel.Source{}, err
	}
	source.Profile = bytes.Clone(f.resources[resourceProfile])
	if leftOut > 0 {
		source.Note = "The PSD's other channels are left out. An added channel is used as alpha " +
			"if it is the only one besides spot colours, and the layers are opaque."
	}
	return source, nil
}

// cursor reads big-endian fields. Past the end it gives nothing, and notes that.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(count int) []byte {
	if count < 0 || count > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	return taken
}

func (c *cursor) number(size int) (n int) {
	for _, b := range c.take(size) {
		n = n<<8 | int(b)
	}
	return n
}

// section takes a length of size bytes, and then that many.
func (c *cursor) section(size int) []byte { return c.take(c.number(size)) }

// wide gives the size of a field that is twice as long in a PSB.
func (h psdHeader) wide(size int) int { return size * int(h.Version) }

// findSections takes all that follows the header, and reports whether the sections are whole.
func (f *psdFile) findSections(data []byte) bool {
	c := cursor{rest: data}
	f.palette = c.section(4)
	f.resources = readResources(c.section(4))
	f.surveyLayers(c.section(f.wide(4)))
	f.merged = c.rest
	return !c.short
}

func readResources(data []byte) map[int][]byte {
	resources := map[int][]byte{}
	for c := (cursor{rest: data}); len(c.rest) > 0; {
		c.take(4) // the signature
		id := c.number(2)
		c.take(c.number(1) | 1) // the name, padded to an even length with its count
		resources[id] = c.section(4)
		c.take(len(resources[id]) % 2)
	}
	return resources
}

// wideBlocks are those that the specification gives a longer length in a PSB.
var wideBlocks = []string{
	"LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn", "Alph", "FMsk", "lnk2", "FEid", "FXid", "PxSD",
}

// surveyLayers looks at the count of layers, whose sign announces transparency, and at the blocks behind
// the layers. A 16-bit file has its layers in one of those, and another announces its transparency.
func (f *psdFile) surveyLayers(section []byte) {
	count := func(layers []byte) {
		if len(layers) >= 2 {
			n := int16(be.Uint16(layers))
			f.layered, f.transparent = f.layered || n != 0, f.transparent || n < 0
			if n != 0 {
				f.layers = layers
			}
		}
	}
	c := cursor{rest: section}
	count(c.section(f.wide(4)))
	c.section(4) // the global layer mask
	for len(c.rest) > 0 {
		if c.rest[0] == 0 { // programs pad a block in different ways
			c.take(1)
			continue
		}
		signature, key, size := string(c.take(4)), string(c.take(4)), 4
		if signature == "8B64" || slices.Contains(wideBlocks, key) {
			size = f.wide(4)
		}
		switch block := c.section(size); key {
		case "Layr", "Lr16":
			count(block)
		case "Mtrn", "Mt16":
			f.transparent = true
		}
	}
}

// The compressions of a merged picture.
const psdRaw, psdRunLength, psdZip, psdPredictedZip = 0, 1, 2, 3

var densestPSD = []int{psdRaw: 1, psdRunLength: packBitsBest, psdZip: inflate.MaxRatio, psdPredictedZip: inflate.MaxRatio}

func (f psdFile) rowBytes() int { return (f.size.Width*int(f.Bits) + 7) / 8 }

// planes returns the merged picture's first channels.
func (f psdFile) planes(count int) ([][]byte, error) {
	c := cursor{rest: f.merged}
	compression, planeBytes := c.number(2), f.size.Height*f.rowBytes()
	if compression >= len(densestPSD) {
		return nil, damaged(filetype.PSD, fmt.Errorf("its compression is %d", compression))
	}
	if count*planeBytes > densestPSD[compression]*len(c.rest) {
		return nil, cannotHold(filetype.PSD, len(c.rest), f.size)
	}
	plain := c.rest
	var err error
	switch compression {
	case psdRunLength:
		plain = make([]byte, count*planeBytes)
		err = f.unpackRows(plain, c)
	case psdZip, psdPredictedZip:
		plain = make([]byte, count*planeBytes)
		err = unzip(plain, c.rest)
	}
	if err != nil {
		return nil, damaged(filetype.PSD, err)
	}
	if compression == psdPredictedZip {
		f.addUpRows(plain)
	}
	return slices.Collect(slices.Chunk(plain[:count*planeBytes], planeBytes)), nil
}

// unpackRows takes the length of every row of every channel, and then the rows.
func (f psdFile) unpackRows(plain []byte, c cursor) error {
	lengths := cursor{rest: c.take(int(f.Channels) * f.size.Height * f.wide(2))}
	for row := range slices.Chunk(plain, f.rowBytes()) {
		if err := unpackBits(row, c.take(lengths.number(f.wide(2)))); err != nil {
			return err
		}
	}
	return nil
}

func unzip(plain, stored []byte) error {
	stream, err := zlib.NewReader(bytes.NewReader(stored))
	if err == nil {
		_, err = io.ReadFull(stream, plain)
	}
	return err
}

// addUpRows undoes the prediction of each sample from the one to its left.
func (f psdFile) addUpRows(plain []byte) {
	for row := range slices.Chunk(plain, f.rowBytes()) {
		for i := 1; f.Bits != 16 && i < len(row); i++ {
			row[i] += row[i-1]
		}
		for i := 2; f.Bits == 16 && i < len(row); i += 2 {
			be.PutUint16(row[i:], be.Uint16(row[i:])+be.Uint16(row[i-2:]))
		}
	}
}

// sampler returns the function that reads a plane's sample, as 16 bits.
func (f psdFile) sampler() func(plane []byte, i int) uint16 {
	switch f.Bits {
	case 16:
		return func(plane []byte, i int) uint16 { return be.Uint16(plane[2*i:]) }
	case 1: // a set bit is black
		width, rowBits := f.size.Width, 8*f.rowBytes()
		return func(plane []byte, i int) uint16 { return uint16(bitAt(plane, i/width*rowBits+i%width)) - 1 }
	}
	return func(plane []byte, i int) uint16 { return uint16(plane[i]) * 257 }
}

// compose takes the colour planes and the alpha, which may be nil.
func (f psdFile) compose(colours [][]byte, alpha []byte, matted bool) (*surface.Surface, error) {
	if f.Mode == modeIndexed {
		return f.indexed(colours[0]), nil
	}
	sample := f.sampler()
	red, green, blue := colours[0], colours[1%len(colours)], colours[2%len(colours)]
	s, err := surface.New(withDepth(f.size, int(f.Bits), len(colours) == 1 && alpha == nil))
	if err != nil {
		return nil, err
	}
	for i := range f.size.Pixels() {
		c := color.NRGBA64{R: sample(red, i), G: sample(green, i), B: sample(blue, i), A: 0xFFFF}
		if alpha != nil {
			c.A = sample(alpha, i)
		}
		if matted {
			c.R, c.G, c.B = offWhite(c.R, c.A), offWhite(c.G, c.A), offWhite(c.B, c.A)
		}
		putPixel(s, i, c)
	}
	return s, nil
}

// offWhite undoes the mixing with white that a translucent pixel is stored with.
func offWhite(mixed, alpha uint16) uint16 {
	if alpha == 0 || alpha == 0xFFFF {
		return mixed
	}
	return ^uint16(min(uint32(^mixed)*0xFFFF/uint32(alpha), 0xFFFF))
}

// indexed reads a palette that has all its reds, then its greens and then its blues.
func (f psdFile) indexed(slots []byte) *surface.Surface {
	palette := make(surface.Palette, 256)
	for slot := range palette {
		palette[slot] = color.NRGBA{R: f.palette[slot], G: f.palette[256+slot], B: f.palette[512+slot], A: 255}
	}
	if index := f.resources[resourceTransparentIndex]; len(index) >= 2 && index[0] == 0 {
		palette[index[1]].A = 0
	}
	return &surface.Surface{
		Desc: surface.FlatDesc(surface.P8, f.size.Width, f.size.Height), Data: slices.Clone(slots),
		Palettes: []surface.Palette{palette}, SolidSlotZero: true,
	}
}
