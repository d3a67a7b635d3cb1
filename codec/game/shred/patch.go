package shred

import (
	"bytes"
	"errors"
	"fmt"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Patch encodes s into every THP and TXP of a copy. If the size, format and mip count are the same, the headers and the
// padding are unchanged.
func (Game) Patch(files game.Files, c game.Copy, s *surface.Surface) ([]archive.Change, error) {
	t, err := findTexture(files, c)
	if err != nil {
		return nil, err
	}
	proof, err := t.prove()
	if err != nil {
		return nil, err
	}
	if err := proof.limits.Check(s.Desc); err != nil {
		return nil, t.fault(t.txp, err)
	}
	if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
		return nil, t.fault(t.txp, err)
	}
	thp, whole, sameShape := &t.header, t.layout, s.Desc == t.layout.Desc
	if !sameShape {
		if thp, whole, err = t.header.reshaped(t.layout, s.Desc); err != nil {
			return nil, t.fault(t.thps[0], err)
		}
	}
	var changes []archive.Change
	for _, old := range proof.txps {
		l, padding := whole, old.bytes
		if old.isTail {
			if l, err = whole.tail(); err != nil {
				return nil, t.fault(old.path, err)
			}
		}
		if !sameShape {
			padding = nil
		}
		changes = append(changes, archive.Change{Path: old.path, Data: archive.Bytes(l.write(s, padding))})
	}
	for _, part := range t.thps {
		changes = append(changes, archive.Change{Path: part, Data: archive.Bytes(thp[:])})
	}
	return changes, nil
}

// proof is the result of checking that the writer reproduces a copy from its own pixels.
type proof struct {
	limits game.Limits // of this copy alone
	txps   []pixels
}

// prove rewrites the copy in memory and compares. It fails only if the copy cannot be loaded; other problems tighten the limits.
func (t *texture) prove() (proof, error) {
	s, txp, err := t.read()
	if err != nil {
		return proof{}, err
	}
	p := proof{limits: t.layout.limits(t.hasTail()), txps: []pixels{txp}}
	if err := t.reproduce(s, &p); err != nil {
		p.limits.ReadOnly = err.Error()
	}
	if against := t.header.againstReshaping(t.layout); len(against) > 0 {
		p.limits.SameShape = t.fault(t.thps[0], errors.New(against[0])).Error()
	}
	return p, nil
}

func (t *texture) hasTail() bool { return t.prefetch || len(t.tails) > 0 }

// reproduce returns an error if the writer does not give the copy's current bytes. It also adds the tails to p.
func (t *texture) reproduce(s *surface.Surface, p *proof) error {
	if fields := t.header.unreproduced(t.layout); len(fields) > 0 {
		return t.fault(t.thps[0], errors.New(fields[0]))
	}
	if err := p.txps[0].holds(s); err != nil {
		return t.fault(t.txp, err)
	}
	for _, part := range t.thps[1:] {
		other, err := t.headerAt(part)
		if err != nil {
			return err
		}
		if other != t.header {
			return t.fault(part, staleHeader(&other, &t.header))
		}
	}
	for _, part := range t.tails {
		tail, err := t.pixelsAt(part, true)
		if err != nil {
			return err
		}
		if tail.holds(s) != nil {
			p.limits.Cautions = append(p.limits.Cautions, fmt.Sprintf(
				"A stale prefetch tail (%s, entry %d) shows other pixels than the texture, and will be rewritten with the rest.", t.file.File, part[0]))
		}
		p.txps = append(p.txps, tail)
	}
	if err := t.pak.rebuildFault(); err != nil {
		return t.file.Fault(err)
	}
	return nil
}

func staleHeader(prefetch, whole *header) error {
	return errors.New("a stale prefetch copy: " + prefetch.differences(whole, "its whole twin has")[0])
}

// holds returns an error if the TXP differs from what the writer makes of s, ignoring padding.
func (p pixels) holds(s *surface.Surface) error {
	if len(p.bytes) != p.layout.size() {
		return p.layout.wrongSize(len(p.bytes))
	}
	written := p.layout.write(s, p.bytes)
	if bytes.Equal(written, p.bytes) {
		return nil
	}
	at := 0
	for written[at] == p.bytes[at] {
		at++
	}
	return fmt.Errorf("its %d bytes are not those of the texture's levels, first at offset %d", len(written), at)
}

// The two channel remaps that occur on the disc.
const (
	remapNone = 0xAAE4
	remapGrey = 0xA9FF // B in each colour, and opaque
)

// remapped applies any other remap as the console would, and returns ARGB.
func remapped(s *surface.Surface, remap int) (*surface.Surface, error) {
	out, err := surface.New(s.As(surface.ARGB))
	if err != nil {
		return nil, err
	}
	for plane := range s.Planes() {
		img, err := pixel.Decode(s, plane, pixel.Look{})
		if err != nil {
			return nil, err
		}
		argb := out.PlaneData(plane)
		for channel := range 4 {
			source := (remap>>(2*channel) + 3) & 3 // from the order ARGB to the image's RGBA
			choice := remap >> (8 + 2*channel) & 3
			for at := 0; at < len(argb); at += 4 {
				switch choice {
				case 0:
				case 1:
					argb[at+channel] = 255
				default:
					argb[at+channel] = img.Pix[at+source]
				}
			}
		}
	}
	return out, nil
}
