package reborn

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// Survey reports the fields and format variants that are unconfirmed.
func (Game) Survey(ctx context.Context, file *archive.Node, _ []game.Copy, saw func(field, value string)) error {
	return file.Walk(ctx, func(n *archive.Node) {
		switch container := n.Container.(type) {
		case *ashgFile:
			saw("ashg version, window and last byte", fmt.Sprintf("% x .. %02x", container.header[ashgVersion:ashgChecksum], container.header[ashgChecksum+1]))
		case *arcFile:
			saw("ARC bodies in the order of their indexes", yesOrNo(slices.IsSorted(container.order)))
		}
		head, _ := n.Data.Head(sheetPixels) // Scan reports what cannot be read
		if hasMagic(head, bmarMagic) {
			saw("BMAR is an ARC from byte 8", yesOrNo(walkBMAR(n.Data).walked))
		}
		if s, _ := readSheet(n.Data); s != nil && s.start > 0 {
			saw("sprite sheet data offset and bits", fmt.Sprintf("%#x with %d", s.start-sheetTexture, u16(head, sheetBits)))
			o, isOpaque := n.Container.(*opaque)
			saw("sprite sheet holds btx", yesOrNo(isOpaque && o.textures > 0))
			if s.start == sheetPixels && len(head) == sheetPixels {
				saw("sprite sheet word at 0x50", inDecimal(head[sheetBlocks:][:4]))
			}
		}
		if l, err := readLeaf(n); err == nil && l != nil && l.btx != nil {
			l.surveyBTX(saw)
		}
	})
}

func (l *leaf) surveyBTX(saw func(field, value string)) {
	t := l.btx
	saw("btx version at 0x04", inHex(t.header[btxVersion:][:2]))
	saw("btx bytes at 0x06", asBytes(t.header[0x06:][:2]))
	saw("btx tiling and mip count", fmt.Sprintf("%d with %d", t.header[btxTiling], t.statedMips()))
	saw("btx sampler and flags at 0x13", asBytes(t.header[0x13:][:5]))
	saw("btx bytes at 0x1C", asBytes(t.header[0x1C:][:4]))
	if t.old() {
		saw("btx bytes at 0x28, old header", asBytes(t.header[btxDepth:btxOldHeader]))
	} else {
		saw("btx bytes at 0x2A", asBytes(t.header[0x2A:][:2]))
	}
	sort := "other"
	if isSpritePart(l, maskEntry, maskSuffix) {
		sort = "mask"
	} else if isSpritePart(l, auraEntry, auraSuffix) {
		sort = "aura"
	}
	saw("btx name ends in a hash", sort+" "+yesOrNo(hashEnding.MatchString(t.name)))
}

func yesOrNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}
