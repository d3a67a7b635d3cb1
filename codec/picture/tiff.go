package picture

import (
	"cmp"
	"image"
	"image/color"
	"io"
	"slices"

	"golang.org/x/image/tiff"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

var tiffFiles = library{name: "TIFF", config: tiff.DecodeConfig, decode: tiff.Decode}

// Values of TIFF tags.
const (
	compressionFax3    = 3
	compressionFax4    = 4
	compressionOldJPEG = 6
	compressionJPEG    = 7
	photometricGrey    = 1
	photometricCMYK    = 5
	extraUnnamed       = 0
	extraPremultiplied = 1
	extraStraight      = 2
)

// readTIFF covers what editors write and the library does not read: it relabels, in a copy, an
// unnamed fourth channel and grey with alpha, and refuses by name what would be misread.
func readTIFF(data []byte) (*surface.Surface, error) {
	data = slices.Clone(data)
	tags, files := readDirectory(data), tiffFiles
	if kind := unreadableTIFF(tags); kind != "" {
		return nil, fault.Unsupported("a TIFF with %s is not supported: save it as 8-bit or 16-bit RGB, interleaved, or as PNG", kind)
	}
	if compression := tags.value(tagCompression); compression != compressionFax3 && compression != compressionFax4 {
		files.densest = 8 * 4096 // a bit each, at LZW's best
	}
	switch samples := tags.value(tagSamplesPerPixel); {
	case samples == 4 && tags.value(tagExtraSamples) == extraUnnamed:
		tags.set(tagExtraSamples, extraStraight) // this is how Photoshop saves an alpha channel
	case samples == 2 && tags.value(tagPhotometric) == photometricGrey:
		files = files.asGreyAlpha(tags)
	}
	s, err := files.read(data)
	if err != nil {
		return nil, err
	}
	return upright(s, tags.value(tagOrientation)), nil
}

func unreadableTIFF(tags directory) string {
	switch compression := tags.value(tagCompression); {
	case tags.value(tagPlanar) == 2 && tags.value(tagSamplesPerPixel) > 1:
		return "its channels in separate planes"
	case compression == compressionOldJPEG || compression == compressionJPEG:
		return "JPEG compression"
	case tags.value(tagPhotometric) == photometricCMYK:
		return "CMYK colour"
	case tags.value(tagSampleFormat) > 1:
		return "float or signed samples"
	case tags.value(tagSamplesPerPixel) > 4:
		return "more than four channels"
	}
	return ""
}

// asGreyAlpha has the library read pairs of grey and alpha as a grey picture twice as wide.
// The predictor runs along each channel by itself, so it is undone here.
func (l library) asGreyAlpha(tags directory) library {
	width, bits := tags.value(tagWidth), tags.value(tagBitsPerSample)
	run, predicted := cmp.Or(tags.value(tagTileWidth), width), tags.value(tagPredictor) == 2
	premultiplied := tags.value(tagExtraSamples) == extraPremultiplied
	tags.set(tagWidth, 2*width)
	tags.set(tagTileWidth, 2*run)
	tags.set(tagBitsPerSample, bits)
	tags.set(tagSamplesPerPixel, 1)
	tags.set(tagPredictor, 1)
	l.decode = func(r io.Reader) (image.Image, error) {
		decoded, err := tiff.Decode(r)
		if err != nil {
			return nil, err
		}
		pairs, ok := decoded.(image.RGBA64Image)
		if !ok || run == 0 {
			return nil, tiff.FormatError("bad width")
		}
		img := image.NewNRGBA(image.Rect(0, 0, pairs.Bounds().Dx()/2, pairs.Bounds().Dy()))
		for y := range img.Rect.Dy() {
			var sums [2]uint16
			for x := range img.Rect.Dx() {
				if !predicted || x%run == 0 {
					sums = [2]uint16{}
				}
				for c := range sums {
					if sums[c] += pairs.RGBA64At(2*x+c, y).R & (0xFFFF << (16 - min(bits, 16))); bits <= 8 {
						sums[c] = sums[c] >> 8 * 257
					}
				}
				c := color.NRGBA64{R: sums[0], G: sums[0], B: sums[0], A: sums[1]}
				if img.SetNRGBA(x, y, narrow(c)); premultiplied {
					img.SetNRGBA(x, y, straight(color.RGBA64(c)))
				}
			}
		}
		return img, nil
	}
	return l
}
