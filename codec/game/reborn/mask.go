package reborn

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

const (
	maskSuffix    = "_mask"
	auraSuffix    = "_aura"
	mapMaskSuffix = "_m" // only in bg: elsewhere it means male

	// The entries of the aura and the mask in a sprite pack.
	auraEntry = 1
	maskEntry = 2
)

var hashEnding = regexp.MustCompile(`-[0-9a-fA-F]{1,16}$`)

// cutSuffix removes the trailing hash and then a suffix from a btx's name, ignoring letter case.
func cutSuffix(name, suffix string) (rest string, found bool) {
	if strings.Contains(name, "-") {
		name = hashEnding.ReplaceAllString(name, "")
	}
	at := max(len(name)-len(suffix), 0)
	return name[:at], strings.EqualFold(name[at:], suffix)
}

// isSpritePart recognises an aura or a mask: by its index in a sprite pack, as the game does, and elsewhere by its name.
func isSpritePart(l *leaf, entry int, suffix string) bool {
	if pack, index := holder(l.node); pack != nil && isSpritePack(pack) {
		return l.btx != nil && index == entry
	}
	_, named := cutSuffix(l.name(), suffix)
	return named
}

func isSpritePack(n *archive.Node) bool {
	p, isPakd := n.Container.(*pakd)
	return isPakd && p.tag == spritePackTag
}

// holdsData reports whether a texture's values are data rather than colours.
func holdsData(l *leaf) bool {
	_, mask := cutSuffix(l.name(), maskSuffix)
	_, aura := cutSuffix(l.name(), auraSuffix)
	_, mapMask := cutSuffix(l.name(), mapMaskSuffix)
	return mask || aura || isSpritePart(l, maskEntry, maskSuffix) || isSpritePart(l, auraEntry, auraSuffix) ||
		mapMask && strings.Contains("/"+strings.ToLower(l.node.File), "/bg/")
}

// isMask reports whether a btx is the mask of an earlier sheet in its pack. An extracted file is judged by its name.
func isMask(l *leaf) bool {
	if !isSpritePart(l, maskEntry, maskSuffix) {
		return false
	}
	pack, index := holder(l.node)
	if pack == nil {
		return !isScrambled(l.node.File)
	}
	for before := range index {
		if s, err := readSheet(unwrap(pack.Child(before)).Data); err == nil && s.hasTexture() {
			return true
		}
	}
	return false
}

// followMask makes the mask a follower of the sheet, and names the sheet after it.
func followMask(sheet *game.Copy, mask game.Copy) {
	sheet.Followers = []archive.Path{mask.Path}
	if name, found := cutSuffix(mask.Name, maskSuffix); found && name != "" {
		sheet.Name, sheet.Guessed = name, false
	}
}

// Follow updates a sheet's mask when the sprites' outline changes, since the game clips sprites to the mask.
func (Game) Follow(ctx context.Context, before, after, mask *surface.Surface) (*surface.Surface, error) {
	if !after.Format.Indexed() {
		return nil, nil
	}
	if before.Desc != after.Desc {
		return nil, fmt.Errorf("a sprite sheet of %s cannot become %s", before.Desc, after.Desc)
	}
	if sameOutline(before.Data, after.Data) {
		return nil, nil
	}
	picture, err := pixel.Decode(mask, surface.Plane{}, pixel.Look{})
	if err != nil {
		return nil, fmt.Errorf("reading the sheet's mask: %w", err)
	}
	wanted := paintOutline(picture, before, after, mask.Format.Compressed())
	result, err := pixel.Build(ctx, pixel.Job{Source: pixel.FromImage(wanted), Previous: mask, Target: mask.Desc, Usage: usage.Usage{Role: usage.Data}})
	if err != nil {
		return nil, fmt.Errorf("renewing the sheet's mask: %w", err)
	}
	if result.Surface.Equal(mask) {
		return nil, nil
	}
	return result.Surface, nil
}

func sameOutline(a, b []byte) bool {
	for i, slot := range a {
		if (slot == 0) != (b[i] == 0) {
			return false
		}
	}
	return true
}

// paintOutline returns the mask with the new coverage in alpha, and its inverse in blue.
//
// Where the outline is unchanged, a compressed mask keeps its approximate values, so that its blocks need no
// re-encoding. A mask of another size than its sheet keeps its own edges there.
func paintOutline(mask *image.NRGBA, before, after *surface.Surface, compressed bool) *image.NRGBA {
	size := mask.Rect.Size()
	painted := image.NewNRGBA(image.Rectangle{Max: size})
	scaled := size != image.Pt(after.Width, after.Height)
	for y := range size.Y {
		row := painted.Pix[y*painted.Stride:][:4*size.X]
		copy(row, mask.Pix[y*mask.Stride:])
		for x := range size.X {
			slot := (2*y+1)*after.Height/(2*size.Y)*after.Width + (2*x+1)*after.Width/(2*size.X)
			rgba, covered := row[4*x:][:4], after.Data[slot] != 0
			if covered == (before.Data[slot] != 0) && (scaled || compressed && covered == (rgba[3] >= 128)) {
				continue
			}
			rgba[2], rgba[3] = 255, 0
			if covered {
				rgba[2], rgba[3] = 0, 255
			}
		}
	}
	return painted
}
