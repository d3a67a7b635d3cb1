package palette

import (
	"encoding/binary"
	"errors"
	"image/color"
	"io"
	"slices"

	"texsmith/codec/surface"
)

// Photoshop's .act may end with the number of colours in use and the index of the transparent one.
const (
	actBytes     = 3 * fullTable
	actTailBytes = 4
)

func opaqueColours(table []byte, bytesEach int) (colours surface.Palette) {
	for c := range slices.Chunk(table, bytesEach) {
		colours = append(colours, color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}
	return colours
}

// readACT ignores the transparent index, since Aseprite always writes 0 there.
func readACT(data []byte) File {
	colours := opaqueColours(data[:actBytes], 3)
	if len(data) > actBytes {
		if used := int(binary.BigEndian.Uint16(data[actBytes:])); used > 0 && used < fullTable {
			colours = colours[:used]
		}
	}
	return File{Colours: colours}
}

func writeACT(w io.Writer, _ string, colours surface.Palette) error {
	table := make([]byte, actBytes+actTailBytes)
	for slot, c := range colours {
		copy(table[3*slot:actBytes], []byte{c.R, c.G, c.B})
	}
	binary.BigEndian.PutUint16(table[actBytes:], uint16(len(colours)))
	_, err := w.Write(table)
	return err
}

const riffHeadBytes, chunkHeadBytes = 12, 8

func isRIFF(data []byte) bool {
	return len(data) >= riffHeadBytes && string(data[:4]) == "RIFF" && string(data[8:riffHeadBytes]) == "PAL "
}

// readRIFF reads Microsoft's .pal, in which a colour's fourth byte is flags and not alpha. It ignores the data chunk's
// size, which some programs get wrong, and uses the colour count.
func readRIFF(data []byte) (File, error) {
	const versionBytes, countBytes, colourBytes = 2, 2, 4
	for rest := data[riffHeadBytes:]; len(rest) >= chunkHeadBytes+versionBytes+countBytes; {
		name, size, body := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:])), rest[chunkHeadBytes:]
		if name == "plth" {
			return File{}, errors.New("this is Microsoft's extended palette format; save it as a plain .pal")
		}
		if name != "data" {
			rest = body[min(size+size%2, int64(len(body))):]
			continue
		}
		count, table := int(binary.LittleEndian.Uint16(body[versionBytes:])), body[versionBytes+countBytes:]
		if count*colourBytes <= len(table) {
			return File{Colours: opaqueColours(table[:count*colourBytes], colourBytes)}, nil
		}
		break
	}
	return File{}, errors.New("the file ends before its colours do: save it again")
}
