package picturefiles

import (
	"bufio"
	"encoding/binary"
	"fmt"

	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

var le = binary.LittleEndian

func u16(data []byte, at int) int { return int(le.Uint16(data[at:])) }
func u32(data []byte, at int) int { return int(le.Uint32(data[at:])) }

func readDDSHeader(r *bufio.Reader, size int64) (header, error) {
	head := peek(r)
	info, err := dds.Describe(head, int(size))
	if err != nil {
		return header{}, err
	}
	h := header{Desc: info.Desc, formats: info.Formats, oneRow: info.OneRow, exact: info.Exact, stored: "DDS with a legacy header"}
	if info.DX10 {
		h.stored = "DDS with a DX10 header"
	}
	if info.SRGB {
		h.stored += ", sRGB"
	}
	if info.XInAlpha {
		h.stored = "DDS with the FourCC RXGB"
	}
	h.tags = surface.Surface{Desc: info.Desc, SRGB: info.SRGB, StatesSRGB: info.DX10, XInAlpha: info.XInAlpha}
	h.formatRule = "it stays a " + h.stored + ", which a game may rely on"
	h.fields = func() []game.Field { return ddsFields(head, info.DX10) }
	return h, nil
}

func ddsFields(head []byte, dx10 bool) []game.Field {
	count := func(at int, name string) game.Field { return number(at, name, u32(head, at)) }
	bits := func(at int, name string) game.Field { return flags(at, name, u32(head, at)) }
	fields := []game.Field{
		bits(8, "flags"), count(12, "height"), count(16, "width"), count(20, "pitch or linear size"), count(24, "depth"), count(28, "mips"),
		bits(80, "format flags"), {Offset: 84, Name: "FourCC", Value: fmt.Sprintf("%+q", head[84:88])}, count(88, "bits"),
		bits(92, "red mask"), bits(96, "green mask"), bits(100, "blue mask"), bits(104, "alpha mask"), bits(108, "caps"), bits(112, "caps 2"),
	}
	if dx10 {
		fields = append(fields, count(128, "DXGI format"), count(132, "dimension"), bits(136, "DX10 flags"),
			count(140, "array size"), count(144, "alpha mode"))
	}
	return fields
}
