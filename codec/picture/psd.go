package picture

import (
	"encoding/binary"
	"errors"
	"fmt"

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
	resourceUnicodeNames     = 1045
	resourceTransparentIndex = 1047
	resourceChannelIDs       = 1053
	resourceVersion          = 1057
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
	used := f.colours()
	if f.hasTransparency() {
		used++
	}
	planes, err := f.planes(used)
	if err != nil {
		return pixel.Source{}, err
	}
	source := pixel.Source{Surface: f.compose(planes)}
	if int(f.Channels) > used {
		source.Note = "The PSD's saved selections and spot colours are left out, as they are not its transparency. " +
			"To use such a channel as alpha, make it a layer mask, or save a 32-bit TGA."
	}
	return source, nil
}

// hasTransparency reports whether the first extra channel is the merged picture's transparency,
// and not a saved selection or a spot colour.
func (f psdFile) hasTransparency() bool {
	ids := f.resources[resourceChannelIDs]
	switch {
	case int(f.Channels) == f.colours() || f.Mode == modeBitmap || f.Mode == modeIndexed:
		return false
	case f.transparent:
		return true
	case len(ids) >= 4:
		return be.Uint32(ids) == 0
	}
	// Photoshop names every channel. Other programs write flat RGBA and say nothing.
	return !f.layered && len(f.resources[resourceChannelNames])+len(f.resources[resourceUnicodeNames]) == 0
}
