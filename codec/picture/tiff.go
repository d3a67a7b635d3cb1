package picture

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"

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

// TIFFSize returns the size that Decode gives a TIFF. It reads r only up to the end of the first directory.
func TIFFSize(r *bufio.Reader) (width, height int, err error) {
	head, err := r.Peek(tiffHeaderBytes)
	if err != nil {
		return 0, 0, err
	}
	head = slices.Clone(head)
	if _, err := r.Discard(directoryStart(head)); err != nil {
		return 0, 0, err
	}
	tags, err := directoryFrom(r, head)
	width, height = orientations[tags.value(tagOrientation)].Size(tags.value(tagWidth), tags.value(tagHeight))
	return width, height, err
}

func tiffSize(tags directory) (surface.Desc, error) {
	if len(tags.entries) == 0 {
		return surface.Desc{}, cutShort(filetype.TIFF) // the tags usually come last
	}
	return statedSize(filetype.TIFF, tags.value(tagWidth), tags.value(tagHeight))
}

func readTIFF(data []byte) (*surface.Surface, error) {
	t, err := parseTIFF(readDirectory(data))
	if err != nil {
		return nil, err
	}
	grid, err := t.grid()
	if err != nil {
		return nil, err
	}
	s := &surface.Surface{Desc: t.Desc, Data: make([]byte, t.Bytes())}
	if err := grid.read(s.Data); err != nil {
		return nil, damaged(filetype.TIFF, err)
	}
	if t.photometric == photometricPalette {
		if err := t.applyPalette(s); err != nil {
			return nil, err
		}
	}
	return upright(s, t.value(tagOrientation)), nil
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

// putRow turns a row's samples into RGBA. A palette's slot goes into red as it is.
func (t tiffFile) putRow(rgba []byte, samples []uint16) {
	top := uint32(1)<<t.bits - 1
	widen := func(v uint16) uint16 {
		if t.bits == 8 {
			return v * 257
		}
		return uint16(uint32(v) * 0xFFFF / top)
	}
	for x := range len(rgba) / 4 {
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
		out := narrow(c)
		if t.premultiplied && t.photometric != photometricPalette {
			out = straight(color.RGBA64(c))
		}
		*(*[4]byte)(rgba[4*x:]) = [4]byte{out.R, out.G, out.B, out.A}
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
