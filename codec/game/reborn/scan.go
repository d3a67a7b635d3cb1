package reborn

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

// Scan lists the btx and sprite sheets in a file, followed by the palettes that sheets use.
func (Game) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	var s scanner
	if isFileTable(file.File) && file.Err == nil {
		if _, err := readFileTable(file.Data); err != nil {
			s.findings = append(s.findings, game.Fault(file, err))
		}
	}
	if zeroed(file) {
		return nil, []game.Finding{game.Fault(file, errors.New("it holds nothing but zeros"))}, nil
	}
	memory := scratches.Get().(*scratch)
	defer scratches.Put(memory)
	if _, err := s.visit(ctx, memory.reopen(file)); err != nil {
		return nil, nil, err
	}
	s.tellApart()
	return append(s.copies, s.palettes...), s.findings, nil
}

// zeroed reports whether a game file is all zeros, as after a crash or a broken download. It would otherwise pass as a
// file without textures.
func zeroed(file *archive.Node) bool {
	const step = 4096
	size := file.Data.Size()
	if size < scrambledHead || !slices.Contains(ownExtensions, extension(file.File)) {
		return false
	}
	for at := int64(0); at < size; at += step {
		if part, err := file.Data.Read(at, min(step, size-at)); err != nil || !allZero(part) {
			return false
		}
	}
	return true
}

type scanner struct {
	copies   []game.Copy
	palettes []game.Copy
	findings []game.Finding
	// entries has each copy's indexes in containers of several entries, such as "3.1".
	entries []string
	steps   []string // the same for the node being visited
}

// visit scans n and its children. It returns the texture that n is or wraps, if any.
func (s *scanner) visit(ctx context.Context, n *archive.Node) (*leaf, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	n = unwrap(n)
	if o, isOpaque := n.Container.(*opaque); isOpaque && o.unread != nil {
		s.findings = append(s.findings, game.Fault(n, o.unread))
	}
	l, err := readLeaf(n)
	if err != nil {
		finding := game.Fault(n, err)
		finding.Texture = l.name()
		s.findings, l = append(s.findings, finding), nil
	} else if l != nil {
		s.copies, s.entries = append(s.copies, l.copy()), append(s.entries, strings.Join(s.steps, "."))
	}
	s.palettes = append(s.palettes, palettesIn(n, l != nil)...)
	return l, s.visitContainer(ctx, n)
}

func (s *scanner) visitContainer(ctx context.Context, n *archive.Node) error {
	type group struct{ index, first, end int }
	var groups []group
	first, unmasked := len(s.copies), -1
	for index := range n.Entries() {
		before := len(s.copies)
		s.steps = append(s.steps, fmt.Sprint(index))
		l, err := s.visit(ctx, n.Child(index))
		s.steps = s.steps[:len(s.steps)-1]
		switch {
		case err != nil:
			return err
		case l == nil:
		case l.sheet != nil:
			unmasked = before
		case unmasked >= 0 && isSpritePart(l, maskEntry, maskSuffix):
			followMask(&s.copies[unmasked], s.copies[before])
			unmasked = -1
		}
		if len(s.copies) > before+1 {
			groups = append(groups, group{index, before, len(s.copies)})
		}
	}
	// An entry becomes a folder only if it has several textures, and its siblings have textures too.
	for _, g := range groups {
		if g.end-g.first < len(s.copies)-first {
			for i := g.first; i < g.end; i++ {
				s.copies[i].Folders = slices.Insert(s.copies[i].Folders, 0, entryLabel(n, g.index))
			}
		}
	}
	return nil
}

func entryLabel(n *archive.Node, index int) string {
	if name := n.Entries()[index].Name; name != "" {
		return name
	}
	return fmt.Sprint("entry ", index)
}

// tellApart puts textures with the same name and folder into separate folders.
func (s *scanner) tellApart() {
	label := func(c game.Copy) string { return strings.Join(c.Folders, "\x00") + "\x00" + c.Name }
	counts := make(map[string]int, len(s.copies))
	for _, c := range s.copies {
		counts[label(c)]++
	}
	for i, c := range s.copies {
		if counts[label(c)] > 1 {
			s.copies[i].Folders = append(s.copies[i].Folders, "entry "+s.entries[i])
		}
	}
}

func (l *leaf) copy() game.Copy {
	c := game.Copy{
		Name: l.name(), Desc: l.desc, Key: l.key(), Exact: true, Borrows: l.borrows(),
		File: l.node.File, Path: l.node.Path(), Parts: []archive.Path{l.part()}, Stored: l.stored(), HoldsData: holdsData(l),
	}
	if c.Name == "" {
		c.Name, c.Guessed = stem(c.File), true
	}
	return c
}

// key hashes what copies have in common: a btx's name, shape and pixels, or a sheet's shape, indices and own palettes.
// It ignores padding and tiling.
func (l *leaf) key() string {
	var hash xxhash.Digest
	hash.Reset()
	add := func(part []byte) {
		_, _ = hash.Write(le.AppendUint64(nil, uint64(len(part))))
		_, _ = hash.Write(part)
	}
	add([]byte(l.desc.String()))
	add(l.encoding().pixels(l.data).Data)
	if t := l.btx; t == nil {
		for _, palette := range l.sheet.palettes {
			add(palette)
		}
	} else if add([]byte(t.name)); t.statedMips() != l.desc.Mips {
		add(t.header[btxExtraMips:][:1])
		add(l.data[t.end():])
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (l *leaf) stored() string {
	text := "btx"
	switch t := l.btx; {
	case t == nil && len(l.sheet.palettes) == 0 && weaponPack(l.node) != nil:
		text = "sprite sheet with the weapons' palettes"
	case t == nil && len(l.sheet.palettes) == 0:
		text = "sprite sheet with the bank's palettes"
	case t == nil:
		text = "sprite sheet with its own palettes"
	case t.hasTiledMips():
		text = fmt.Sprintf("tiled btx, of whose %d mips the first is read", t.statedMips())
	case t.tiled():
		text = "tiled btx"
	}
	if l.node.Parent == nil {
		return "loose " + text
	}
	return l.node.Place() + " > " + text
}
