package picturefiles

import (
	"bufio"
	"fmt"

	"texsmith/codec/game"
	"texsmith/codec/tga"
)

var tgaTypes = map[byte]string{
	1: "colour-mapped ", 3: "grey ", 9: "run-length colour-mapped ", 10: "run-length ", 11: "run-length grey ",
}

func readTGAHeader(r *bufio.Reader, _ int64) (header, error) {
	head := peek(r)
	desc, err := tga.Describe(head)
	if err != nil {
		return header{}, err
	}
	return header{
		Desc: desc, formats: imageFormats, formatRule: "it stays a TGA", exact: head[2]&7 != 1 && int(head[16]) == 8*desc.Format.BlockBytes(),
		stored: fmt.Sprintf("%d-bit %sTGA", head[16], tgaTypes[head[2]]),
		fields: func() []game.Field {
			return []game.Field{
				number(0, "id length", int(head[0])), number(1, "colour map", int(head[1])), number(2, "type", int(head[2])),
				number(3, "first slot", u16(head, 3)), number(5, "slots", u16(head, 5)), number(7, "bits in a slot", int(head[7])),
				number(12, "width", u16(head, 12)), number(14, "height", u16(head, 14)), number(16, "bits", int(head[16])),
				flags(17, "origin and alpha bits", int(head[17])),
			}
		},
	}, nil
}
