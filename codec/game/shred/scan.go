package shred

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/collect"
)

// Scan reads the PAK's table and its THPs, and no pixels.
//
// A Copy's Parts are its TXP, that TXP's THP, and then its _m1 and prefetch entries.
func (Game) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	p, err := pakOf(file)
	if err != nil {
		return nil, []game.Finding{game.Fault(file, err)}, ctx.Err()
	}
	s := scanner{file: file, pak: p}
	s.checkTable()
	pairs, unpaired := p.pairs()
	for _, index := range unpaired {
		s.reportUnpaired(index)
	}
	var wholes, prefetches []*instance
	reader := headerReader{pak: p}
	for i, pair := range pairs {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		switch found := s.read(&reader, pair, pairs[i+1:]); {
		case found == nil:
		case found.prefetch:
			prefetches = append(prefetches, found)
		case s.fits(found):
			wholes = append(wholes, found)
		}
	}
	instances := wholes
	for _, alone := range s.attach(prefetches, wholes) {
		if s.fits(alone) {
			instances = append(instances, alone)
		}
	}
	copies := collect.Map(instances, s.copyOf)
	return copies, s.findings, ctx.Err()
}

type scanner struct {
	file     *archive.Node
	pak      *pak
	findings []game.Finding
}

// instance is a pair with its parsed header.
type instance struct {
	*pair
	header     header
	layout     layout
	prefetch   bool
	prefetches []*instance // of a whole texture
}

func textureName(stem string) string { return strings.ReplaceAll(stem, `\`, "/") }

func (s *scanner) report(index int, stem string, err error) {
	finding := game.Fault(s.file.Child(index), err)
	finding.Texture = textureName(stem)
	s.findings = append(s.findings, finding)
}

// checkTable reports bad names. It reports a truncated file once, however many entries are lost.
func (s *scanner) checkTable() {
	first, lost, end := 0, 0, int64(0)
	for index, r := range s.pak.records {
		if s.pak.entries[index].Name == "" {
			if _, err := s.pak.nameAt(r.nameAt); err != nil {
				s.report(index, "", err)
			}
		}
		if s.pak.lost(index) {
			if lost++; lost == 1 {
				first = index
			}
			end = max(end, r.end())
		}
	}
	if lost > 0 {
		s.report(first, "", fmt.Errorf("cut short: the file has %d bytes and its table needs %d, which loses %d of its %d entries, this one first",
			s.pak.data.Size(), end, lost, len(s.pak.records)))
	}
}

func (s *scanner) reportUnpaired(index int) {
	name := s.pak.entries[index].Name
	if stem, isHeader := cutExt(name, headerExt); isHeader {
		s.report(index, stem, errors.New("the header has no TXP with its pixels"))
		return
	}
	stem, _ := cutExt(name, pixelsExt)
	s.report(index, stem, errors.New("the pixels have no THP to describe them"))
}

// read parses a pair's header. It returns nil if that fails, and reports why unless checkTable has.
func (s *scanner) read(reader *headerReader, pair *pair, later []*pair) *instance {
	for _, index := range [...]int{pair.thp, pair.txp} {
		if s.pak.lost(index) {
			return nil
		}
		if attributes := s.pak.records[index].attributes; attributes > compressedEntry {
			s.report(index, pair.stem, archive.Unsupported("an entry with attributes %d is not read", attributes))
			return nil
		}
	}
	found := &instance{pair: pair, prefetch: isPrefetch(s.pak.entries[pair.thp].Section)}
	var err error
	if found.header, err = reader.read(pair.thp, later); err == nil {
		found.layout, err = found.header.layout()
	}
	if err != nil {
		s.report(pair.thp, pair.stem, err)
		return nil
	}
	return found
}

// fits checks a TXP's size in the table against its header, and reports a mismatch.
func (s *scanner) fits(found *instance) bool {
	_, err := storedLayout(found.layout, found.prefetch, int(s.pak.records[found.txp].size))
	if err != nil {
		s.report(found.txp, found.stem, err)
	}
	return err == nil
}

// attach assigns each prefetch pair to a full texture with the same name and header, and returns those without one. It
// prefers streamed textures, and matches duplicates within a section in order.
func (s *scanner) attach(prefetches, wholes []*instance) (alone []*instance) {
	type identity struct {
		stem   string
		header header
	}
	type turn struct {
		section string
		first   *instance
	}
	twins := make(map[identity][]*instance, len(wholes))
	for _, streamed := range [...]bool{true, false} {
		for _, whole := range wholes {
			if (s.pak.entries[whole.thp].Section == streamedSection) == streamed {
				id := identity{strings.ToLower(whole.stem), whole.header}
				twins[id] = append(twins[id], whole)
			}
		}
	}
	turns := map[turn]int{}
	for _, prefetch := range prefetches {
		candidates := twins[identity{strings.ToLower(prefetch.stem), prefetch.header}]
		if len(candidates) == 0 {
			alone = append(alone, prefetch)
			continue
		}
		twin := candidates[0]
		if len(candidates) > 1 {
			key := turn{s.pak.entries[prefetch.thp].Section, twin}
			twin = candidates[min(turns[key], len(candidates)-1)]
			turns[key]++
		}
		twin.prefetches = append(twin.prefetches, prefetch)
	}
	return alone
}

func (s *scanner) copyOf(found *instance) game.Copy {
	name := textureName(found.stem)
	steps := strings.Split(name, "/")
	c := game.Copy{
		Name:    name,
		Desc:    found.layout.Desc,
		Key:     name + ":" + hex.EncodeToString(found.header[:]),
		File:    s.file.File,
		Path:    s.pak.leaf(found.txp),
		Folders: slices.DeleteFunc(steps[:len(steps)-1], func(step string) bool { return step == "" }),
		Stored:  s.describe(found),
	}
	if found.prefetch {
		c.FirstMip = found.layout.tailStart()
	}
	for _, member := range append([]*instance{found}, found.prefetches...) {
		c.Parts = append(c.Parts, s.pak.leaf(member.txp), s.pak.leaf(member.thp))
		for _, tail := range member.tails {
			c.Parts = append(c.Parts, s.pak.leaf(tail))
		}
	}
	return c
}

// describe gives, for example, "TEXTURES_STREAMED, swizzled, compressed, with a prefetch copy".
func (s *scanner) describe(found *instance) string {
	facts := make([]string, 0, 6)
	add := func(fact string, holds bool) {
		if holds {
			facts = append(facts, fact)
		}
	}
	section := s.pak.entries[found.txp].Section
	add(section, section != "")
	add("linear", found.layout.linear)
	add("swizzled", !found.layout.linear)
	add("compressed", s.pak.records[found.txp].attributes == compressedEntry)
	add("only the smaller mips", found.prefetch && found.layout.tailStart() > 0)
	add("with a prefetch copy", len(found.prefetches) > 0)
	add("with an _m1 tail", len(found.tails) > 0)
	return strings.Join(facts, ", ")
}

const (
	// readThrough is the largest gap between two THPs that is cheaper to read than to skip with another system call.
	readThrough = 4 << 10
	maxWindow   = 64 << 10
)

// headerReader reads THPs in file order, with one system call for each run of nearby ones. Going through a Node would
// take three for each compressed THP.
type headerReader struct {
	pak    *pak
	start  int64
	window []byte
}

// read returns the header in an entry, which must lie within the file. later are the remaining pairs, for reading ahead.
func (r *headerReader) read(index int, later []*pair) (header, error) {
	entry := r.pak.records[index]
	if err := checkHeaderSize(int64(entry.size)); err != nil {
		return header{}, err
	}
	if entry.stored() > maxWindow || entry.stored() == 0 {
		return header{}, fmt.Errorf("a THP of %d bytes cannot be stored in %d", headerSize, entry.stored())
	}
	start := int64(entry.offset)
	if start < r.start || entry.end() > r.start+int64(len(r.window)) {
		if err := r.fill(start, entry.end(), later); err != nil {
			return header{}, err
		}
	}
	data := archive.Bytes(r.window[start-r.start:][:entry.stored()])
	if entry.attributes == compressedEntry {
		stream, err := openCSTR(data, headerSize)
		if err != nil {
			return header{}, err
		}
		if data, err = stream.Open(0); err != nil {
			return header{}, err
		}
	}
	return readHeader(data)
}

func (r *headerReader) fill(start, end int64, later []*pair) error {
	for _, pair := range later {
		next := r.pak.records[pair.thp]
		if gap := int64(next.offset) - end; gap < 0 || gap > readThrough || next.end() > min(start+maxWindow, r.pak.data.Size()) {
			break
		}
		end = next.end()
	}
	window, err := r.pak.data.Read(start, end-start)
	if err == nil {
		r.start, r.window = start, window
	}
	return err
}
