package shredgen

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"strings"

	"texsmith/codec/surface"
)

// Texture describes one texture's entries in a PAK.
type Texture struct {
	Name    string           // with forward slashes and no extension
	Surface *surface.Surface // B8, ARGB, BC1 or BC3
	Linear  bool
	// Sections lists the sections that store it. The default is Prefetch and Streamed.
	Sections []string

	Compressed       bool // its TXPs
	CompressedHeader bool
}

// Noise returns seeded random pixels, which deflate to about three quarters of their size. d must be valid.
func Noise(d surface.Desc, seed uint64) *surface.Surface {
	r, size := rand.NewPCG(seed, 0), d.Bytes()
	data := make([]byte, size+8)
	for at := 0; at < size; at += 8 {
		binary.LittleEndian.PutUint64(data[at:], r.Uint64()&0xEEEEEEEEEEEEEEEE)
	}
	return &surface.Surface{Desc: d, Data: data[:size]}
}

func (t Texture) entries() (entries []Entry) {
	stem, sections := strings.ReplaceAll(t.Name, "/", `\`), t.Sections
	if len(sections) == 0 {
		sections = []string{Prefetch, Streamed}
	}
	for _, section := range sections {
		thp := Entry{section, stem + ".thp", t.THP(), t.CompressedHeader}
		first := 0
		switch section {
		case Local:
			thp.Section = "MAIN"
		case CacheLocal:
			thp.Section = "CACHE_MAIN"
		case Prefetch, ActorsPrefetch:
			first = tailStart(t.Surface.Desc)
		}
		entries = append(entries, thp, Entry{section, stem + ".txp", t.TXP(first), t.Compressed})
		if section == Streamed && t.Surface.Kind == surface.Cube {
			entries = append(entries, Entry{section, stem + "_m1.txp", t.TXP(tailStart(t.Surface.Desc)), t.Compressed})
		}
	}
	return entries
}

func tailStart(d surface.Desc) int {
	if d.Mips == 1 {
		return 0
	}
	for mip := range d.Mips {
		if width, height, _ := d.Level(mip); width <= 128 || height <= 128 {
			return mip
		}
	}
	return d.Mips
}

func (t Texture) pitch() int {
	row := t.Surface.Format.RowBytes(t.Surface.Width)
	if t.Linear {
		return (row + 63) &^ 63
	}
	return row
}

// THP returns the texture's header.
func (t Texture) THP() []byte {
	s := t.Surface
	code, word12, remap := uint32(0x86), 2, uint32(0xAAE4)
	switch s.Format {
	case surface.B8:
		code, word12, remap = 0x81, 16, 0xA9FF
	case surface.ARGB:
		code, word12 = 0x85, 1
	case surface.BC3:
		code, word12 = 0x88, 4
	}
	if t.Linear {
		code += 0x20
	}
	kind, shape := 1, uint32(0x0200)
	switch s.Kind {
	case surface.Volume:
		kind, shape = 2, 0x0300
	case surface.Cube:
		kind, shape = 4, 0x0201
	}
	word1A := 0
	if s.Mips > 1 {
		word1A = s.Mips << 8
	}
	var ends [4]uint32
	for mip, end := 0, 0; mip < min(tailStart(s.Desc), len(ends)); mip++ {
		if _, height, depth := s.Level(mip); t.Linear {
			end += t.pitch() * s.Format.Blocks(height) * depth
		} else {
			end += s.LevelBytes(mip)
		}
		ends[mip] = uint32(end)
	}
	halves := func(high, low int) uint32 { return uint32(high<<16 | low) }
	return appendWords(nil,
		0xAFAF0003, 0x54, 0x003C0000, 0xBEEFFACE,
		halves(kind, word12), halves(s.Width, s.Height), halves(t.pitch(), word1A), crc32.ChecksumIEEE([]byte(t.Name)), 0,
		ends[0], ends[1], ends[2], ends[3], 0, 0x3C,
		code<<24|uint32(s.Mips)<<16|shape, remap, halves(s.Width, s.Height), halves(s.Depth, 0), uint32(t.pitch()), 0)
}

// TXP returns the texture's stored pixels, from level first down.
func (t Texture) TXP(first int) []byte {
	s := t.Surface
	txp := make([]byte, 0, s.Bytes()>>first)
	for face := range surface.Face(s.Faces()) {
		if !t.Linear {
			txp = append(txp, make([]byte, -len(txp)&127)...)
		}
		for mip := first; mip < s.Mips; mip++ {
			width, height, depth := s.Level(mip)
			level, unit := s.LevelData(face, mip), s.Format.BlockBytes()
			switch {
			case t.Linear:
				for row := s.Format.RowBytes(width); len(level) > 0; level = level[row:] {
					txp = append(append(txp, level[:row]...), make([]byte, t.pitch()-row)...)
				}
			case !s.Format.Compressed():
				txp = append(txp, morton(level, unit, width, height, depth)...)
			case depth > 1:
				txp = append(txp, vtc(level, unit, depth)...)
			default:
				txp = append(txp, level...)
			}
		}
	}
	return txp
}

// morton swizzles a level. Each axis has a mask of address bits, and is incremented within that mask.
func morton(level []byte, unit, width, height, depth int) []byte {
	var masks [3]int
	for bit, next := 1, 1; next < width*height*depth; bit <<= 1 {
		for axis, side := range [3]int{width, height, depth} {
			if bit < side {
				masks[axis] |= next
				next <<= 1
			}
		}
	}
	stored := make([]byte, len(level))
	for x, y, z := 0, 0, 0; len(level) > 0; level = level[unit:] {
		copy(stored[(x|y|z)*unit:], level[:unit])
		if x = (x - masks[0]) & masks[0]; x == 0 {
			if y = (y - masks[1]) & masks[1]; y == 0 {
				z = (z - masks[2]) & masks[2]
			}
		}
	}
	return stored
}

func vtc(level []byte, unit, depth int) []byte {
	stored, blocks := make([]byte, len(level)), len(level)/unit/depth
	for i := range blocks * depth {
		slice, block := i/blocks, i%blocks
		first := slice &^ 3
		at := first*blocks + block*min(4, depth-first) + slice - first
		copy(stored[at*unit:], level[i*unit:][:unit])
	}
	return stored
}
