package reborn

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
)

const (
	maxSide      = 16384 // Direct3D 11's limit
	sideMultiple = 4

	sizeCaution = "The game does not rescale sprites, layouts or models that address this texture by pixel, so a new size can show cropped or shifted. Gallery pictures are scaled to the screen."
	greyCaution = "This sheet's palettes, in " + bankFile + ", are missing or unreadable, so its slots are shown and matched as greys."
)

// Limits returns the limits that hold for all of the copies.
func (Game) Limits(files game.Files, copies []game.Copy) (game.Limits, error) {
	if len(copies) == 0 {
		return game.Limits{}, errors.New("a texture needs at least one copy")
	}
	var limits *limiter
	for _, c := range copies {
		l, err := findLeaf(files, c)
		if err != nil {
			return game.Limits{}, err
		}
		if limits == nil {
			limits = newLimiter(files, l.desc)
			if l.sheet != nil {
				if _, grey := l.shownPalettes(files); grey {
					limits.Cautions = append(limits.Cautions, greyCaution)
				}
			}
		}
		limits.add(l)
	}
	return limits.result(), nil
}

// limiter tightens the game's general limits for each copy in turn. It keeps the first reason for each restriction.
type limiter struct {
	game.Limits
	files     game.Files
	portraits []portrait
}

func newLimiter(files game.Files, present surface.Desc) *limiter {
	return &limiter{files: files, Limits: game.Limits{
		Present: present, Formats: slices.Clone(offeredFormats), SizeCaution: sizeCaution,
		MaxSide: maxSide, MultipleOf: sideMultiple, MipsEndAtSmallerSide: true,
	}}
}

func (r *limiter) keepShape(reason string) { r.SameShape = cmp.Or(r.SameShape, reason) }
func (r *limiter) keepSize(reason string)  { r.SameSize = cmp.Or(r.SameSize, reason) }

func (r *limiter) onlyFormats(allowed ...surface.Format) {
	r.Formats = slices.DeleteFunc(r.Formats, func(f surface.Format) bool { return !slices.Contains(allowed, f) })
}

func (r *limiter) atMostMips(count int) { r.MaxMips = min(cmp.Or(r.MaxMips, count), count) }

func (r *limiter) add(l *leaf) {
	inCopy := "in " + l.node.File + ", "
	if err := l.encoding().prove(l.data); err != nil {
		r.ReadOnly = cmp.Or(r.ReadOnly, inCopy+err.Error())
	}
	if l.desc != r.Present {
		r.ReadOnly = cmp.Or(r.ReadOnly, fmt.Sprintf("%sit is %s, and its first copy is %s", inCopy, l.desc, r.Present))
	}
	if l.sheet != nil {
		r.Formats = []surface.Format{l.desc.Format}
		r.keepShape("the game addresses a sprite sheet's frames by pixel, and colours them by palette")
		return
	}
	if l.btx == nil {
		r.Formats = []surface.Format{l.desc.Format}
		r.keepShape("a palette keeps its count of colours")
		return
	}
	if reason := whyShapeStays(l); reason != "" {
		r.keepShape(inCopy + reason)
	}
	if l.desc.Kind == surface.Volume {
		r.keepSize("no volume ships with the game, so none is resized")
		r.atMostMips(bits.Len(uint(l.desc.Depth)))
	}
	if isMask(l) {
		r.keepSize("a mask keeps the size that goes with its sprite sheet")
		// BC1 cannot store colour under alpha 0, where a mask has its blue.
		r.onlyFormats(surface.BC7, surface.RGBA, surface.BC3, surface.BC2, surface.BGRA)
	}
	if wrapper, ok := parentOf[*ashgFile](l.node); ok {
		r.addCompressed(l, wrapper)
	}
}

func whyShapeStays(l *leaf) string {
	if container, ok := parentOf[*opaque](l.node); ok {
		return "it lies in a container that cannot be rebuilt (" + container.kind + "), and is overwritten in place"
	}
	if l.btx.tiled() {
		return "it is tiled for the Switch"
	}
	if broken := l.btx.brokenShapeRules(); len(broken) > 0 {
		return broken[0]
	}
	return strayBytes(l)
}

// strayBytes describes any bytes after a btx's pixels. It ignores the pakd padding that an extracted file may have.
func strayBytes(l *leaf) string {
	trailer := l.data[l.btx.end():]
	if len(trailer) == 0 || l.node.Parent == nil && len(trailer) <= pakdAlign && allZero(trailer) {
		return ""
	}
	return fmt.Sprintf("its length is %d bytes, and its pixels end at %d", len(l.data), l.btx.end())
}

func (r *limiter) addCompressed(l *leaf, wrapper *ashgFile) {
	if wrapper.holdsPortrait(l.node.Data, r.outOfGame()) {
		p := portrait{ashg: wrapper, texture: l.btx, data: l.data}
		if !slices.ContainsFunc(r.portraits, p.measuresLike) {
			r.portraits = append(r.portraits, p)
		}
		r.onlyFormats(p.formats()...)
		r.atMostMips(l.desc.Mips)
	} else if !portraitPath.MatchString(l.node.File) {
		return
	}
	r.keepSize("a portrait keeps its size")
}

func (r *limiter) outOfGame() bool {
	_, err := r.files(fileTableName)
	return errors.Is(err, fs.ErrNotExist)
}

func (r *limiter) result() game.Limits {
	d := r.Present
	wholeBlocks := d.Width%sideMultiple == 0 && d.Height%sideMultiple == 0
	if r.ReadOnly != "" || r.SameShape != "" || r.SameSize != "" && !wholeBlocks {
		r.onlyFormats(d.Format)
	}
	for _, format := range r.Formats {
		if !slices.Contains(shippedFormats, format) && !format.Indexed() {
			if r.FormatCautions == nil {
				r.FormatCautions = map[surface.Format]string{}
			}
			r.FormatCautions[format] = fmt.Sprintf("The game's loader takes %s, but none of its own textures uses it.", format)
		}
	}
	if !knownToLoad(d.Format) && !d.Format.Indexed() {
		r.Cautions = append(r.Cautions, fmt.Sprintf("This texture is %s, which the game is not known to load.", d.Format))
	}
	if len(r.portraits) > 0 {
		r.Budget = portraitBudget(r.portraits)
	}
	return r.Limits
}
