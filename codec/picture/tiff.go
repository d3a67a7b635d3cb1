package picture

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// Values of TIFF tags.
const (
	photometricWhiteIsZero = 0
	photometricRGB         = 2
	photometricPalette     = 3
	extraPremultiplied     = 1
	planarSeparate         = 2
	fillLowBitFirst        = 2
	predictorHorizontal    = 2
	fax3TwoDimensional     = 1
)

// tiffFile is a TIFF's first picture. golang.org/x/image/tiff would refuse or misread much that editors
// write: grey with alpha, an unnamed fourth channel, separate planes, a fill order, and most fax data.
type tiffFile struct {
	directory
	surface.Desc
	photometric, compression int
	bits, samples            int
	colours                  int // of the samples; one more is alpha
	planes                   int
	premultiplied            bool
}

func measureTIFF(head []byte, file *io.SectionReader) (surface.Desc, error) {
	if len(head) < tiffHeaderBytes {
		return surface.Desc{}, cutShort(filetype.TIFF)
	}
	list := io.NewSectionReader(file, int64(directoryStart(head)), file.Size())
	tags, _ := directoryFrom(list, head) // a missing tag has no value
	return tiffSize(tags)
}

// DescribeTIFF returns the size and depth that Decode gives a TIFF. It reads r only a little past the first directory.
func DescribeTIFF(r *bufio.Reader) (d surface.Desc, err error) {
	head, err := r.Peek(tiffHeaderBytes)
	if err != nil {
		return d, err
	}
	head = slices.Clone(head)
	if _, err := r.Discard(directoryStart(head)); err != nil {
		return d, err
	}
	tags, err := directoryFrom(r, head)
	width, height := orientations[tags.value(tagOrientation)].Size(tags.value(tagWidth), tags.value(tagHeight))
	return withDepth(surface.FlatDesc(surface.RGBA, width, height), tags.value(tagBitsPerSample), tags.value(tagSamplesPerPixel) <= 1), err
}

func tiffSize(tags directory) (surface.Desc, error) {
	if len(tags.entries) == 0 {
		return surface.Desc{}, cutShort(filetype.TIFF) // the tags usually come last
	}
	return statedSize(filetype.TIFF, tags.value(tagWidth), tags.value(tagHeight))
}

func readTIFF(data []byte) (pixel.Source, error) {
	t, err := parseTIFF(readDirectory(data))
	if err != nil {
		return pixel.Source{}, err
	}
	grid, err := t.grid()
	if err != nil {
		return pixel.Source{}, err
	}
	s, err := surface.New(withDepth(t.Desc, t.bits, t.samples == 1))
	if err != nil {
		return pixel.Source{}, err
	}
	s.Profile = t.blob(tagProfile)
	if err := grid.read(s); err != nil {
		return pixel.Source{}, damaged(filetype.TIFF, err)
	}
	if t.photometric == photometricPalette {
		if err := t.applyPalette(s); err != nil {
			return pixel.Source{}, err
		}
	}
	return pixel.Source{Surface: upright(s, t.value(tagOrientation)), NoAlpha: t.samples == t.colours}, nil
}

func parseTIFF(tags directory) (t tiffFile, err error) {
	t = tiffFile{
		directory: tags, photometric: tags.value(tagPhotometric), colours: 1, planes: 1,
		compression: cmp.Or(tags.value(tagCompression), compressionNone),
		bits:        cmp.Or(tags.value(tagBitsPerSample), 1),
		samples:     cmp.Or(tags.value(tagSamplesPerPixel), len(tags.values(tagBitsPerSample, 8)), 1),
		// An unnamed extra sample is straight alpha: that is how Photoshop and OpenCV save it.
		premultiplied: tags.value(tagExtraSamples) == extraPremultiplied,
	}
	if t.Desc, err = tiffSize(tags); err != nil {
		return t, err
	}
	if t.photometric == photometricRGB {
		t.colours = 3
	}
	if tags.value(tagPlanar) == planarSeparate {
		t.planes = t.samples
	}
	if kind := t.unreadable(); kind != "" {
		return t, fault.Unsupported("a TIFF with %s is not supported: save it as 8-bit or 16-bit RGB "+
			"with LZW, ZIP or no compression, or as PNG", kind)
	}
	if t.samples < t.colours {
		return t, damaged(filetype.TIFF, errors.New("it has too few channels for RGB"))
	}
	return t, nil
}

var rareColourModels = map[int]string{5: "CMYK colour", 6: "YCbCr colour", 8: "Lab colour", 9: "Lab colour"}

func (t tiffFile) unreadable() string {
	_, known := densestTIFF[t.compression]
	depths := t.values(tagBitsPerSample, 4)
	switch {
	case !known:
		return cmp.Or(rareCompressions[t.compression], fmt.Sprint("compression ", t.compression))
	case t.compression == compressionFax3 && t.value(tagFax3Options)&fax3TwoDimensional != 0:
		return "two-dimensional Group 3 fax compression"
	case t.isFax() && t.bits*t.samples != 1:
		return "fax compression of more than 1 bit"
	case t.photometric > photometricPalette:
		return cmp.Or(rareColourModels[t.photometric], fmt.Sprint("colour model ", t.photometric))
	case t.value(tagSampleFormat) > 1:
		return "float or signed samples"
	case t.samples > t.colours+1:
		return fmt.Sprintf("%d channels", t.samples)
	case len(slices.Compact(depths)) > 1:
		return "channels of different depths"
	case t.bits > 16 || t.photometric == photometricPalette && t.bits > 8:
		return fmt.Sprintf("%d-bit samples", t.bits)
	case t.value(tagPredictor) > predictorHorizontal:
		return "a predictor for floats"
	}
	return ""
}

// putRow turns a row's samples into the pixels from first on. A palette's slot goes into red as it is.
func (t tiffFile) putRow(s *surface.Surface, first int, samples []uint16) {
	top := uint32(1)<<t.bits - 1
	widen := func(v uint16) uint16 {
		if t.bits == 8 {
			return v * 257
		}
		return uint16(uint32(v) * 0xFFFF / top)
	}
	for x := range len(samples) / t.samples {
		p := samples[x*t.samples:][:t.samples]
		c := color.NRGBA64{R: widen(p[0]), A: 0xFFFF}
		switch t.photometric {
		case photometricRGB:
			c.G, c.B = widen(p[1]), widen(p[2])
		case photometricPalette:
			c.R = p[0] * 257
		case photometricWhiteIsZero:
			c.R, c.G, c.B = ^c.R, ^c.R, ^c.R
		default:
			c.G, c.B = c.R, c.R
		}
		if t.samples > t.colours {
			c.A = widen(p[t.colours])
		}
		if t.premultiplied && t.photometric != photometricPalette {
			c = straight(color.RGBA64(c))
		}
		putPixel(s, first+x, c)
	}
}

// applyPalette makes s indexed or, where each pixel has its own alpha, colours it.
func (t tiffFile) applyPalette(s *surface.Surface) error {
	levels := t.values(tagColourMap, 3*256)
	palette := make(surface.Palette, len(levels)/3)
	for slot := range palette {
		level := func(channel int) uint16 { return uint16(levels[channel*len(palette)+slot]) }
		palette[slot] = narrow(color.NRGBA64{R: level(0), G: level(1), B: level(2), A: 0xFFFF})
	}
	slots := make([]byte, 0, s.Pixels())
	for p := range slices.Chunk(s.Data, 4) {
		if int(p[0]) >= len(palette) {
			return damaged(filetype.TIFF, errors.New("its palette is too short"))
		}
		slots = append(slots, p[0])
		c := palette[p[0]]
		p[0], p[1], p[2] = c.R, c.G, c.B
	}
	if t.samples == 1 {
		s.Format, s.Data, s.Palettes, s.SolidSlotZero = surface.P8, slots, []surface.Palette{palette}, true
	}
	return nil
}

// tiffGrid is how a TIFF's pixels are cut into strips or tiles, here both called cells.
type tiffGrid struct {
	tiffFile
	cellWidth, cellHeight int
	across, down          int
	cells                 [][]byte // as stored, plane after plane
}

// grid refuses a file that cannot account for its size.
func (t tiffFile) grid() (tiffGrid, error) {
	const largestTile = 1024 // that may reach far past the picture
	g := tiffGrid{tiffFile: t, cellWidth: t.Width, cellHeight: cmp.Or(t.value(tagRowsPerStrip), t.Height)}
	var offsetsTag, sizesTag uint16 = tagStripOffsets, tagStripBytes
	if width := t.value(tagTileWidth); width > 0 {
		g.cellWidth, g.cellHeight, offsetsTag, sizesTag = width, t.value(tagTileHeight), tagTileOffsets, tagTileBytes
	}
	if g.cellHeight == 0 || g.cellWidth > max(largestTile, 2*t.Width) {
		return g, damaged(filetype.TIFF, errors.New("its tiles do not fit the picture"))
	}
	g.across, g.down = (t.Width+g.cellWidth-1)/g.cellWidth, (t.Height+g.cellHeight-1)/g.cellHeight
	if t.planes*g.across*t.Height*g.rowBytes()/densestTIFF[t.compression] > len(t.file) {
		return g, cannotHold(filetype.TIFF, len(t.file), t.Desc)
	}
	count := t.planes * g.across * g.down
	offsets, sizes := t.values(offsetsTag, count), t.values(sizesTag, count)
	if count == 1 && len(sizes) == 0 {
		sizes = []int{len(t.file)}
	}
	if len(offsets) < count || len(sizes) < count {
		return g, cutShort(filetype.TIFF)
	}
	// Equal cells may share their bytes, but not so often that a small file takes long to read.
	budget := len(t.file) + 8*t.Pixels()
	for i, offset := range offsets {
		rest := t.file[min(offset, len(t.file)):]
		g.cells = append(g.cells, rest[:min(sizes[i], len(rest))])
		budget -= len(g.cells[i])
	}
	if budget < 0 {
		return g, damaged(filetype.TIFF, errors.New("its strips overlap"))
	}
	return g, nil
}

// rowBytes is the size of a row in one cell of one plane.
func (g tiffGrid) rowBytes() int { return (g.cellWidth*g.samples/g.planes*g.bits + 7) / 8 }

func (g tiffGrid) read(s *surface.Surface) (err error) {
	stored, samples := make([]byte, g.rowBytes()), make([]uint16, g.cellWidth*g.samples)
	streams := make([]io.Reader, g.planes)
	predicted := g.value(tagPredictor) == predictorHorizontal
	for cell := range g.across * g.down {
		left, top := cell%g.across*g.cellWidth, cell/g.across*g.cellHeight
		width, rows := min(g.cellWidth, g.Width-left), min(g.cellHeight, g.Height-top)
		for plane := range streams {
			if streams[plane], err = g.expand(g.cells[plane*g.across*g.down+cell], rows); err != nil {
				return err
			}
		}
		for y := top; y < top+rows; y++ {
			for plane, stream := range streams {
				if _, err := io.ReadFull(stream, stored); err != nil {
					return err
				}
				g.unpack(samples[plane:], stored)
			}
			for i := g.samples; predicted && i < len(samples); i++ {
				samples[i] = (samples[i] + samples[i-g.samples]) & (1<<g.bits - 1)
			}
			g.putRow(s, y*g.Width+left, samples[:width*g.samples])
		}
	}
	return nil
}

// unpack spreads one plane's row among the other planes' samples.
func (g tiffGrid) unpack(samples []uint16, row []byte) {
	for i, at := 0, 0; at < len(samples); i, at = i+1, at+g.planes {
		switch g.bits {
		case 8:
			samples[at] = uint16(row[i])
		case 16:
			samples[at] = g.order.Uint16(row[2*i:])
		default:
			samples[at] = 0
			for bit := i * g.bits; bit < (i+1)*g.bits; bit++ {
				samples[at] = samples[at]<<1 | uint16(bitAt(row, bit))
			}
		}
	}
}

// bitAt counts from each byte's highest bit.
func bitAt(data []byte, at int) byte { return data[at/8] >> (7 - at%8) & 1 }
