package shred

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// Audit reports out-of-date prefetch and _m1 entries, materials that cannot be read, and any table or header field that
// differs from docs/formats/shred.md. It reads pixels only for textures that have a tail.
func (Game) Audit(ctx context.Context, _ game.Files, file *archive.Node, copies []game.Copy) ([]game.Finding, error) {
	p, isPAK := file.Container.(*pak)
	if !isPAK {
		return nil, ctx.Err()
	}
	a := auditor{file: file, wholeHeaders: map[string]*header{}}
	_, a.findings = readBanks(file)
	a.table(p)
	var prefetches []namedTexture
	for _, c := range copies {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t, err := openTexture(file, c)
		if err != nil {
			continue // Load reports the error
		}
		named := namedTexture{t, c.Name}
		a.rules(named)
		a.tails(named)
		if t.prefetch {
			prefetches = append(prefetches, named)
		} else {
			a.wholeHeaders[c.Name] = &t.header
		}
	}
	for _, t := range prefetches {
		if whole := a.wholeHeaders[t.name]; whole != nil && *whole != t.header {
			a.add(game.Damage, t.thps[0][0], t.name, staleHeader(&t.header, whole).Error())
		}
	}
	return a.findings, ctx.Err()
}

type auditor struct {
	file         *archive.Node
	wholeHeaders map[string]*header // by name
	findings     []game.Finding
}

type namedTexture struct {
	*texture
	name string
}

func (a *auditor) add(severity game.Severity, index int, name, text string) {
	a.findings = append(a.findings, game.Finding{Severity: severity, File: a.file.File, Place: a.file.Child(index).Place(), Texture: name, Text: text})
}

func (a *auditor) table(p *pak) {
	end := p.tableEnd()
	for index, r := range p.records {
		unexpected := func(holds bool, format string, args ...any) {
			if holds {
				a.add(game.Unexpected, index, "", fmt.Sprintf(format, args...))
			}
		}
		if name, err := p.nameAt(r.nameAt); err == nil && sdbm(name) != r.hash {
			a.add(game.Damage, index, "", fmt.Sprintf("the table's name hash is 0x%08X, where the name's is 0x%08X", r.hash, sdbm(name)))
		}
		unexpected(r.attributes > compressedEntry, "the table's attributes are %d, where we know 0, 1 and 2", r.attributes)
		unexpected(!slices.Contains([]uint32{0, 16, 64, 128}, r.alignment), "the table's alignment is %d, where we know 0, 16, 64 and 128", r.alignment)
		unexpected(int64(r.offset) != end, "the table's offset is %d, where the data before it ends at %d", r.offset, end)
		unexpected(r.attributes == markerEntry && r.size != 0, "the table's size is %d, where a section marker has 0", r.size)
		unexpected(r.attributes < compressedEntry && r.packedSize != 0, "the table's stored size is %d, where an entry that is not compressed has 0", r.packedSize)
		unexpected(r.reserved != 0, "the table's word at 0x1C is %d, where the disc has 0", r.reserved)
		if r.stored() > 0 {
			end = r.end()
		}
	}
	for _, r := range p.records {
		if r.stored() > 0 {
			end = max(end, r.end())
		}
	}
	if end < p.data.Size() {
		a.findings = append(a.findings, game.Finding{Severity: game.Unexpected, File: a.file.File,
			Text: fmt.Sprintf("the file has %d bytes, where its last entry ends at %d", p.data.Size(), end)})
	}
}

// rules checks a header against the writer's assumptions and limits.
func (a *auditor) rules(t namedTexture) {
	l := t.layout
	texts := slices.Concat(t.header.unreproduced(l), t.header.againstReshaping(l), t.header.againstAssumptions(l))
	if !slices.Contains(l.offered(), l.Format) {
		texts = append(texts, fmt.Sprintf("the header's %s is %s, where we know only %v for its layout", formatField, l.Format, l.offered()))
	}
	if max(l.Width, l.Height, l.Depth) > l.maxSide() {
		texts = append(texts, fmt.Sprintf("its size is %s, where our rule is that no side passes %d", l.Dimensions(), l.maxSide()))
	}
	if !l.linear && !l.PowerOfTwo() {
		texts = append(texts, fmt.Sprintf("its size is %s, where our rule is that swizzled sides are powers of two", l.Dimensions()))
	}
	if _, err := l.tail(); err != nil && t.hasTail() {
		texts = append(texts, err.Error())
	}
	for _, text := range texts {
		a.add(game.Unexpected, t.thps[0][0], t.name, text)
	}
	if size := int(t.pak.records[t.txp[0]].size); !t.prefetch && size > l.size() {
		a.add(game.Unexpected, t.txp[0], t.name, l.wrongSize(size).Error())
	}
}

// tails compares each prefetch and _m1 entry with the mip levels that it duplicates.
func (a *auditor) tails(t namedTexture) {
	if len(t.tails) == 0 || t.layout.tailStart() == t.layout.Mips {
		return
	}
	s, _, err := t.read()
	if err != nil {
		return // Load reports the error
	}
	for _, part := range t.tails {
		if t.pak.lost(part[0]) {
			continue // Scan has reported it
		}
		tail, err := t.pixelsAt(part, true)
		if fault, ok := errors.AsType[*entryError](err); ok {
			a.add(game.Fault(fault.entry, fault.cause).Severity, part[0], t.name, "its prefetch tail cannot be read: "+fault.cause.Error())
		} else if err := tail.holds(s); err != nil {
			a.add(game.Damage, part[0], t.name, "a stale prefetch tail: "+err.Error())
		}
	}
}
