package picturefiles

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

const shapeCaution = "A game that reads this file may rely on its size, format or mip count."

// Limits checks only the first copy, since all have the same bytes.
func (Game) Limits(files game.Files, copies []game.Copy) (game.Limits, error) {
	if len(copies) == 0 {
		return game.Limits{}, errors.New("a texture needs at least one copy")
	}
	f, err := read(files, copies[0])
	if err != nil {
		return game.Limits{}, about(copies[0], err)
	}
	limits := game.Limits{
		Present: f.Desc, Formats: f.formats, FormatRule: f.formatRule, MaxSide: math.MaxUint16, ShapeCaution: shapeCaution,
	}
	if f.kind == filetype.DDS {
		limits.MaxSide, limits.WholeBlocks, limits.SRGBChoice = dds.MaxSide, true, f.tags.StatesSRGB
	} else {
		limits.MaxMips = 1
	}
	if f.oneRow {
		limits.SameSize = "a 1D texture keeps its size"
	}
	// Whether a file can be written does not depend on the pixels, so a 1 × 1 trial is enough.
	if _, err := f.withDot(f.Format); err != nil {
		limits.ReadOnly, limits.Formats = err.Error(), []surface.Format{}
	}
	return limits, nil
}

// withDot returns the file with one pixel in it.
func (f pictureFile) withDot(format surface.Format) (pictureFile, error) {
	dot, err := surface.New(surface.FlatDesc(format, 1, 1))
	if err != nil {
		return f, err
	}
	return f.rewrite(dot)
}

func (f pictureFile) rewrite(s *surface.Surface) (pictureFile, error) {
	rewrite := kinds[f.kind].rewrite
	switch {
	case rewrite == nil:
		return f, archive.Unsupported("Texsmith shows %s files, and does not write them", f.kind)
	case s.Format != f.Format && !s.FlippedSRGB && !slices.Contains(f.formats, s.Format),
		f.kind != filetype.DDS && s.Desc != surface.FlatDesc(s.Format, s.Width, s.Height):
		return f, fmt.Errorf("a %s cannot hold %s", f.stored, s.Desc)
	}
	data, err := rewrite(f.data, s)
	if err != nil {
		return f, err
	}
	return parse(f.name, data)
}

// holding returns the file's pixels if s is those, or is what importing this same file gives. Otherwise it returns nil.
func (f pictureFile) holding(s *surface.Surface) (*surface.Surface, error) {
	if s.Desc != f.Desc {
		return nil, nil
	}
	if !decoded.rulesOut(f.data, s) {
		if present, err := f.decode(); err != nil || present.Equal(s) {
			return present, err
		}
	}
	if f.importsAs(s) {
		return f.decode()
	}
	return nil, nil
}

func (f pictureFile) importsAs(s *surface.Surface) bool {
	if mayDiffer := kinds[f.kind].mayDiffer; mayDiffer == nil || !mayDiffer(f.data) {
		return false
	}
	imported, err := picture.Decode(f.data)
	if err == nil {
		imported, err = inFormat(imported, s.Format)
	}
	return err == nil && imported.Equal(s)
}

// Round writes the file in memory and decodes the result.
func (Game) Round(files game.Files, c game.Copy, s *surface.Surface) (held *surface.Surface, warnings []string, err error) {
	before, err := read(files, c)
	if err != nil {
		return nil, nil, about(c, err)
	}
	if s.Desc == before.Desc && !s.FlippedSRGB && before.kind == filetype.DDS && before.exact {
		return s.Tagged(&before.tags), nil, nil // these bytes are stored unchanged, and a trial would copy them three times
	}
	if before.kind == filetype.DDS && s.Format == surface.RGB && before.Format != surface.RGB {
		if s, err = inFormat(s, surface.BGR); err != nil { // the only order of 24 bits that DirectXTex knows
			return nil, nil, about(c, err)
		}
	}
	hasSlots := s.Slots != nil
	after, held, rounded, err := before.try(s)
	if err == nil && held.Slots != nil && hasSlots {
		held, err = before.pin(held)
	}
	if err != nil {
		return nil, nil, about(c, err)
	}
	if held.FlippedSRGB = held.SRGB != before.tags.SRGB; after.stored != before.stored {
		warnings = append(warnings, fmt.Sprintf("The file changes from %s to %s, which a game may not expect.", before.stored, after.stored))
	}
	if rounded {
		warnings = append(warnings, fmt.Sprintf("The file stays %s, which cannot hold all of the picture's values, so it gets the nearest.", after.stored))
	}
	return held, warnings, nil
}

// try returns the header of the file with s in it, and the pixels that it then holds. rounded says that it lacks some of the values.
func (f pictureFile) try(s *surface.Surface) (_ header, held *surface.Surface, rounded bool, err error) {
	if held, err = f.holding(s); held != nil || err != nil {
		return f.header, held, false, err
	}
	// One pixel shows all that the file would say of a picture that it takes as it is.
	if isFile := f.kind == filetype.JPEG && hasOrdinaryJPEG(s); isFile || f.exact && f.kind != filetype.DDS && s.Desc == surface.FlatDesc(s.Format, s.Width, s.Height) {
		if dot, err := f.withDot(s.Format); err == nil && (isFile || dot.exact) && dot.Format == s.Format {
			if held, err = dot.decode(); err == nil {
				if held.Desc, held.Data = s.Desc, s.Data; isFile {
					held.JPEG = s.JPEG
				}
				return dot.header, held, false, nil
			}
		}
	}
	after, err := f.rewrite(s)
	if err != nil {
		return header{}, nil, false, err
	}
	if f.kind == filetype.JPEG { // its loss goes without saying, and the memory of s can go to the decoder
		held, err = after.decode()
		return after.header, held, false, err
	}
	held, err = after.decode()
	return after.header, held, err == nil && !bytes.Equal(held.Data, s.Data) && !bytes.Equal(after.data, f.data), err
}

// pin marks the slots of what try has returned, unless its colours alone get the same ones.
func (f pictureFile) pin(held *surface.Surface) (*surface.Surface, error) {
	colours := *held
	colours.Slots = nil
	_, byColour, _, err := f.try(&colours)
	if err != nil || byColour.Slots != nil && byColour.Equal(held) {
		return byColour, err
	}
	held.Slots.Pinned = true
	return held, nil
}

// Patch rewrites the whole file, and keeps as much of the original's encoding as s allows.
func (Game) Patch(files game.Files, c game.Copy, s *surface.Surface) ([]archive.Change, error) {
	f, err := read(files, c)
	var present *surface.Surface
	if err == nil && !hasOrdinaryJPEG(s) {
		present, err = f.holding(s)
	}
	if err == nil && present == nil {
		f, err = f.rewrite(s)
	}
	if err != nil {
		return nil, about(c, err)
	}
	return []archive.Change{{Path: c.Path, Data: archive.Bytes(f.data)}}, nil
}
