package reborngen

import (
	"bytes"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/pierrec/lz4/v4"
)

// Dat zips and scrambles a payload, as most of the game's files are stored.
func Dat(payload []byte) []byte { return Scramble(Zip("pack", payload)) }

var (
	maskA = [15]uint32{
		0x196DBCB0, 0xEAB614E5, 0xB116CBF4, 0xB57FE57D, 0xC45E7C0B, 0x99314F2D, 0xE8199867, 0xC9DE5828,
		0x83C99BC1, 0x8564C434, 0xDE0EFA36, 0x9968E7FB, 0x36343271, 0x637D01E5, 0x7C77815C,
	}
	maskB = [17]uint32{
		0xED9853C6, 0x1BE0AAD0, 0x32163143, 0x57520DCE, 0xFB0F727B, 0xF1C6A9B7, 0x892C72F1, 0xFA1BB25F, 0xE2E3DBA8,
		0xC9BEB541, 0x21C6AE5D, 0x7488D2E4, 0x874F2697, 0x7A69F07A, 0x09157EB7, 0xCAAD55BA, 0x763460B1,
	}
)

// Scramble turns at least 16 bytes into a .dat.
func Scramble(plain []byte) []byte {
	out, s := bytes.Clone(plain), uint(plain[15]&0x7F)
	for i := range uint(len(out) / 4) {
		word := le.Uint32(out[4*i:]) ^ maskA[(8+i)%15]
		if i >= 4 {
			word ^= maskB[(s+i-4)%17]
		}
		le.PutUint32(out[4*i:], word)
	}
	before := out[len(out)-1]
	for i, b := range out {
		out[i], before = before<<5|b>>3, b
	}
	return out
}

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, 5) // a valid level
	return w
}}

// Zip returns a zip of one deflated member, by the game's conventions.
func Zip(name string, payload []byte) []byte {
	stream := bytes.NewBuffer(make([]byte, 0, len(payload)))
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(stream)
	_, _ = w.Write(payload) // a buffer takes everything
	_ = w.Close()
	facts := slices.Concat([]byte{8, 0}, words(0, int(crc32.ChecksumIEEE(payload)), stream.Len(), len(payload), len(name)))
	local := slices.Concat([]byte("PK\x03\x04\x14\x00\x00\x00"), facts, []byte(name))
	central := slices.Concat([]byte("PK\x01\x02\x14\x00\x14\x00\x00\x08"), facts, make([]byte, 14), []byte(name))
	end := slices.Concat([]byte("PK\x05\x06"), words(0, 1<<16|1, len(central), len(local)+stream.Len()), []byte{0, 0})
	return slices.Concat(local, stream.Bytes(), central, end)
}

// Pakd returns a pack of the entries, each with its 1 to 16 bytes of padding.
func Pakd(entries ...[]byte) []byte { return pakd(0, entries) }

// SpritePack returns the tagged pack of a unit's sheet, aura and mask.
func SpritePack(sheet, aura, mask []byte) []byte {
	return pakd(0x1FF10001, [][]byte{sheet, aura, mask})
}

func pakd(tag int, entries [][]byte) []byte {
	header := make([]byte, align(16+4*len(entries), 16))
	parts, offsets := [][]byte{header}, []int{len(header)}
	for i, entry := range entries {
		padding := 16 - len(entry)%16
		parts, offsets = append(parts, entry, make([]byte, padding)), append(offsets, offsets[i]+len(entry)+padding)
	}
	copy(header, slices.Concat([]byte("pakd"), words(len(entries)), words(offsets...), words(tag)))
	return slices.Concat(parts...)
}

// Ashg wraps data in an ashg. Version 2 compresses it greedily; other versions store it.
func Ashg(data []byte, version, windowBits byte) []byte {
	stream := data
	if version == 2 {
		stream = ashgStream(data, windowBits)
	}
	return slices.Concat([]byte("ashg"), words(16+len(stream), len(data)),
		[]byte{version, windowBits, byte(crc32.ChecksumIEEE(data)), 0}, stream)
}

// ashgStream compresses data. It tries only the match distances 1, 4 and 16, at which pixels and blocks repeat.
func ashgStream(data []byte, windowBits byte) (stream []byte) {
	pending := 0 // literals before at
	flush := func(at int) {
		for run := range slices.Chunk(data[at-pending:at], 0x7F) {
			stream = append(append(stream, byte(len(run))), run...)
		}
		pending = 0
	}
	for at := 0; at < len(data); {
		best, distance := 0, 0
		for back := 1; back <= min(at, 1<<windowBits, 16); back *= 4 {
			length := 0
			for length < min(3+0x7FFF>>windowBits, len(data)-at) && data[at+length] == data[at+length-back] {
				length++
			}
			if length > best {
				best, distance = length, back
			}
		}
		if best < 3 {
			at, pending = at+1, pending+1
			continue
		}
		flush(at)
		code := (best-3)<<windowBits | (distance - 1)
		stream, at = append(stream, 0x80|byte(code>>8), byte(code)), at+best
	}
	flush(len(data))
	return stream
}

// MLZ0 compresses data as in an effect file.
func MLZ0(data []byte) []byte {
	block := make([]byte, lz4.CompressBlockBound(len(data)))
	size, _ := lz4.CompressBlock(data, block, nil) // there is room
	return slices.Concat([]byte("MLZ0"), words(len(data)), block[:size])
}

// Body is one file of an ARC.
type Body struct {
	Name string
	Data []byte
}

// ARC returns an archive with one record for each body.
func ARC(bodies ...Body) []byte {
	out := make([]byte, align(0x30+4*len(bodies), 32))
	copy(out, "ARC\x00")
	put16(out[4:], 0x100, len(bodies), len(bodies))
	for i, body := range bodies {
		kind := "lyt\x00"
		if bytes.HasPrefix(body.Data, []byte("btx\x00")) {
			kind = "tex\x00"
		}
		fields := words(i<<16|i, int(crc32.ChecksumIEEE([]byte(body.Name))), (len(body.Name)+1)<<16, i)
		out = padTo(append(out, kind+string(fields)+body.Name+"\x00"...), 32)
	}
	for i, body := range bodies {
		put32(out[0x30+4*i:], len(out))
		out = padTo(append(out, words(len(body.Data), 32)...), 32)
		out = padTo(append(out, body.Data...), 32)
	}
	return out
}

// The magics of containers whose layout is unknown.
const (
	BMAR     = "BMAR104\x00"
	EFX      = "EFX0011\x00"
	Untagged = "\x00\x00\x00\x00"
)

// Opaque returns a container that starts with magic and its size, and has filler around its parts.
func Opaque(magic string, parts ...[]byte) []byte {
	out := append([]byte(magic), "sizetable of unknown layout"...)
	for _, part := range parts {
		out = append(append(padTo(out, 16), part...), "model data"...)
	}
	out = padTo(out, 16)
	put32(out[len(magic):], len(out))
	return out
}

// Listed is one record of FileTable.bin.
type Listed struct {
	Path string
	Size int
}

// FileTable returns FileTable.bin, without the ids that only the game needs.
func FileTable(files ...Listed) []byte {
	out := make([]byte, 0x44+4*len(files))
	records := len(out)
	put16(out, 0x1EF1, 0, 0, 4)
	put32(out[8:], 0x44, records)
	for i, file := range files {
		put32(out[0x44+4*i:], (len(out)-records)/8)
		out = append(out, padTo(append([]byte(file.Path+"\x00"), words(file.Size)...), 8)...)
	}
	return out
}
