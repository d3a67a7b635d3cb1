package shred

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

const (
	materialsFile = "database/materials.pak"
	indexExt      = ".mbp"
	recordsExt    = ".mdp"

	indexMagic    = 0xFADD0001
	materialMagic = 0xAAAA0003
	rowSize       = 12
	parameterSize = 16
	slotSize      = 28
	// pointerBase is the byte of a record from which its pointers count.
	pointerBase = 0x40

	// maxBankBytes bounds the sum of all banks' entries and records. Rows may overlap, so the entries alone would not bound the work.
	maxBankBytes = 64 << 20
	// maxSkipped is how many of a bank's failed records are reported one by one.
	maxSkipped = 100
)

var errBanksTooLarge = fmt.Errorf("the materials are past the limit of %d bytes", maxBankBytes)

// namedSlots has the slots whose names are known, by their hashes.
var namedSlots = map[uint32]game.Slot{
	sdbm("Color_Map"):  {Name: "Color_Map", Use: game.AsColour},
	sdbm("Normal_Map"): {Name: "Normal_Map", Use: game.AsNormals},
	sdbm("Spec_Map"):   {Name: "Spec_Map", Use: game.AsSpecular},
	sdbm("Effect_Map"): {Name: "Effect_Map", Use: game.AsData},
}

// Materials reads the banks in database/materials.pak.
func (Game) Materials(files game.Files) (game.Materials, error) {
	file, err := files(materialsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return game.Materials{}, nil
	} else if err != nil {
		return game.Materials{}, err
	}
	all, _ := readBanks(file)
	return game.Materials{All: all, Packings: map[surface.Format]usage.Packing{surface.BC3: usage.AG}, Green: usage.GreenDown}, nil
}

// readBanks returns a file's materials, and reports what it has skipped. Any file but materialsFile has none.
func readBanks(file *archive.Node) ([]game.Material, []game.Finding) {
	p, isPAK := file.Container.(*pak)
	if !isPAK || !strings.EqualFold(file.File, materialsFile) {
		return nil, nil
	}
	stemOf := func(entry archive.Entry, ext string) (string, bool) {
		return cutExt(strings.ToLower(textureName(entry.Name)), ext)
	}
	records := map[string][]int{}
	for i, entry := range p.entries {
		if stem, ok := stemOf(entry, recordsExt); ok && !entry.Marker {
			records[stem] = append(records[stem], i)
		}
	}
	r := bankReader{file: file, pak: p}
	for i, entry := range p.entries {
		if stem, ok := stemOf(entry, indexExt); ok && !entry.Marker && len(records[stem]) > 0 && r.spent <= maxBankBytes {
			folder, name := path.Split(stem)
			r.bank(path.Base(cmp.Or(folder, name)), i, records[stem][0])
			records[stem] = records[stem][1:]
		}
	}
	return r.materials, r.findings
}

type bankReader struct {
	file      *archive.Node
	pak       *pak
	spent     int64 // of maxBankBytes
	materials []game.Material
	findings  []game.Finding
}

func (r *bankReader) report(entry int, err error) {
	r.findings = append(r.findings, game.Fault(r.file.Child(entry), err))
}

// afford counts some bytes of an entry towards the limit, and reports it if they pass that.
func (r *bankReader) afford(entry int, size int64) bool {
	if r.spent += size; r.spent > maxBankBytes {
		r.report(entry, errBanksTooLarge)
	}
	return r.spent <= maxBankBytes
}

// read returns an entry's decoded bytes, or reports why it cannot.
func (r *bankReader) read(entry int) (data []byte, ok bool) {
	if r.pak.lost(entry) || !r.afford(entry, int64(r.pak.records[entry].size)) {
		return nil, false // Scan reports a lost entry
	}
	n := r.file.Child(entry)
	if n.Err == nil && n.Container != nil {
		n = n.Child(0)
	}
	err := n.Err
	if err == nil {
		data, err = n.Data.Bytes()
	}
	if err != nil {
		r.findings = append(r.findings, game.Fault(n, err))
	}
	return data, err == nil
}

// bank adds the materials of an MBP and its MDP, given by their entries.
func (r *bankReader) bank(folder string, mbp, mdp int) {
	data, ok := r.read(mbp)
	if !ok {
		return
	}
	index := bounded{data: data}
	index.magic(indexMagic)
	rows := index.bytes("the table of rows", index.word(0x14), index.word(0x10)*rowSize)
	if index.err != nil {
		r.report(mbp, fmt.Errorf("this bank of materials is skipped: %w", index.err))
		return
	}
	if data, ok = r.read(mdp); !ok {
		return
	}
	skipped := 0
	for ; len(rows) > 0; rows = rows[rowSize:] {
		row, records := bounded{data: rows}, bounded{data: data}
		record := records.bytes("its record", row.word(4), row.word(8)&(1<<22-1))
		if !r.afford(mdp, int64(len(record))) {
			break
		}
		m, err := parseMaterial(record)
		if m.ID, err = fmt.Sprintf("%s/%d", folder, row.word(0)), cmp.Or(records.err, err); err == nil {
			r.materials = append(r.materials, m)
		} else if skipped++; skipped <= maxSkipped {
			r.report(mdp, fmt.Errorf("the material %s is skipped: %w", m.ID, err))
		}
	}
	if skipped > maxSkipped {
		r.report(mdp, fmt.Errorf("%d of its materials are skipped in all", skipped))
	}
}

// parseMaterial reads an MDP record. The material's id is in the MBP.
func parseMaterial(record []byte) (m game.Material, err error) {
	b := bounded{data: record}
	b.magic(materialMagic)
	pointer := func(at int64) int64 { return pointerBase + b.word(at) }
	b.path("the vertex shader's path", pointer(0x44))
	shader := b.path("the pixel shader's path", pointer(0x48))
	m.Kind = shader[strings.LastIndex(shader, "/")+1:]
	for i := int64(0); i < b.word(0x4C) && b.err == nil; i++ {
		parameter := pointer(0x50) + i*parameterSize
		b.bytes("a parameter", parameter, parameterSize)
		b.bytes("a parameter's value", pointer(parameter+12), 16)
	}
	for i := int64(0); i < b.word(0x54) && b.err == nil; i++ {
		at := pointer(0x58) + i*slotSize
		b.bytes("a slot", at, slotSize)
		hash, texture := uint32(b.word(at+0x10)), b.path("a texture's path", pointer(pointer(0x5C)+4*i))
		if texture == "" {
			continue
		}
		slot, named := namedSlots[hash]
		if slot.Texture = texture; !named {
			slot.Name = fmt.Sprintf("%08x", hash)
		}
		m.Slots = append(m.Slots, slot)
	}
	return m, b.err
}

// bounded reads from anywhere in some bytes. After the first read that fails it returns only zero values, and err says why.
type bounded struct {
	data []byte
	err  error
}

func (b *bounded) bytes(what string, at, size int64) []byte {
	if b.err == nil && at+size > int64(len(b.data)) {
		b.err = fmt.Errorf("%s would end at byte %d, and there are %d", what, at+size, len(b.data))
	}
	if b.err != nil {
		return nil
	}
	return b.data[at : at+size]
}

func (b *bounded) word(at int64) int64 {
	if word := b.bytes("a field", at, 4); word != nil {
		return int64(bigEndian.Uint32(word))
	}
	return 0
}

func (b *bounded) magic(want int64) {
	if got := b.word(0); got != want && b.err == nil {
		b.err = fmt.Errorf("it starts with 0x%08X and not 0x%08X", got, want)
	}
}

// path reads a zero-terminated path, and returns it with forward slashes.
func (b *bounded) path(what string, at int64) string {
	if b.bytes(what, at, 1) == nil {
		return ""
	}
	text, _, ended := bytes.Cut(b.data[at:min(at+maxName+1, int64(len(b.data)))], []byte{0})
	if !ended {
		b.err = fmt.Errorf("%s does not end within the record or the limit of %d bytes", what, maxName)
		return ""
	}
	return textureName(string(text))
}
