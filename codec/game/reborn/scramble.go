package reborn

import (
	"crypto/subtle"
	"fmt"
	"io"
	"slices"
	"sync"

	"texsmith/codec/archive"
)

// The first key applies to every complete 32-bit word. The second applies after the head, starting from a key word that
// the head's last byte selects.
const (
	scrambledHead = 16
	firstKeyStart = 8 * 4
)

var (
	firstKey = newKey(
		0x196DBCB0, 0xEAB614E5, 0xB116CBF4, 0xB57FE57D, 0xC45E7C0B, 0x99314F2D, 0xE8199867, 0xC9DE5828,
		0x83C99BC1, 0x8564C434, 0xDE0EFA36, 0x9968E7FB, 0x36343271, 0x637D01E5, 0x7C77815C)
	secondKey = newKey(
		0xED9853C6, 0x1BE0AAD0, 0x32163143, 0x57520DCE, 0xFB0F727B, 0xF1C6A9B7, 0x892C72F1, 0xFA1BB25F, 0xE2E3DBA8,
		0xC9BEB541, 0x21C6AE5D, 0x7488D2E4, 0x874F2697, 0x7A69F07A, 0x09157EB7, 0xCAAD55BA, 0x763460B1)
)

// key is a sequence of words, repeated so that it can be XORed in long runs.
type key struct {
	stream []byte
	period int64
}

func newKey(words ...uint32) key {
	k := key{period: 4 * int64(len(words))}
	for i := range 128 * len(words) {
		k.stream = le.AppendUint32(k.stream, words[i%len(words)])
	}
	return k
}

// apply XORs data with the key, starting from the key's byte at.
func (k key) apply(data []byte, at int64) {
	for at %= k.period; len(data) > 0; at = 0 {
		data = data[subtle.XORBytes(data, data, k.stream[at:]):]
	}
}

func isScrambled(file string) bool { return extension(file) == ".dat" }

// scrambled is a .dat file. It is unscrambled on demand, so reading a table does not read the whole file.
type scrambled struct {
	stored    archive.Blob
	firstByte byte // of stored; the rotation wraps around to it
	selector  byte // the head's last byte, unscrambled
	plain     func() archive.Blob
}

func openScrambled(stored archive.Blob) (archive.Container, error) {
	if stored.Size() < scrambledHead {
		return nil, nil
	}
	raw, err := stored.Head(scrambledHead + 1)
	if err != nil {
		return nil, err
	}
	head := [scrambledHead]byte(raw)
	rotateLeft(head[:], raw[scrambledHead%len(raw)])
	firstKey.apply(head[:], firstKeyStart)
	s := &scrambled{stored: stored, firstByte: raw[0], selector: head[scrambledHead-1]}
	s.plain = sync.OnceValue(s.unscrambled)
	return s, nil
}

func (*scrambled) Kind() string               { return ".dat" }
func (s *scrambled) Entries() []archive.Entry { return onlyEntry(s.stored.Size()) }

func (s *scrambled) Open(int) (archive.Blob, error) { return s.plain(), nil }

// unscrambled does all of a file that is in memory at once, and otherwise each part as it is read.
func (s *scrambled) unscrambled() archive.Blob {
	onDemand := archive.Section(s, s.stored.Size())
	if s.stored.InMemory() {
		if data, err := onDemand.Bytes(); err == nil {
			return archive.Bytes(data)
		}
	}
	return onDemand
}

// scramblePiece is small enough to stay in the processor's cache between the steps.
const scramblePiece = 128 << 10

// ReadAt serves the child's Section, which never asks for bytes past the end.
func (s *scrambled) ReadAt(p []byte, at int64) (done int, err error) {
	for piece := range slices.Chunk(p, scramblePiece) {
		next, end := [1]byte{s.firstByte}, at+int64(len(piece))
		if _, err = s.stored.ReadAt(piece, at); err == nil && end < s.stored.Size() {
			_, err = s.stored.ReadAt(next[:], end)
		}
		if err != nil {
			return done, err
		}
		rotateLeft(piece, next[0])
		applyKeys(piece, at, s.stored.Size(), s.selector)
		done, at = done+len(piece), end
	}
	return done, nil
}

// rotateLeft shifts data left by three bits, and takes the last three from next.
func rotateLeft(data []byte, next byte) {
	const highFive = 0xF8F8F8F8F8F8F8F8
	for ; len(data) > 32; data = data[32:] {
		le.PutUint64(data, le.Uint64(data)<<3&highFive|le.Uint64(data[1:])>>5&^highFive)
		le.PutUint64(data[8:], le.Uint64(data[8:])<<3&highFive|le.Uint64(data[9:])>>5&^highFive)
		le.PutUint64(data[16:], le.Uint64(data[16:])<<3&highFive|le.Uint64(data[17:])>>5&^highFive)
		le.PutUint64(data[24:], le.Uint64(data[24:])<<3&highFive|le.Uint64(data[25:])>>5&^highFive)
	}
	for i := len(data) - 1; i >= 0; i-- {
		data[i], next = data[i]<<3|next>>5, data[i]
	}
}

// applyKeys XORs both keys into part, which starts at offset at in a file of the given size.
func applyKeys(part []byte, at, size int64, selector byte) {
	part = part[:max(min(int64(len(part)), size&^3-at), 0)]
	firstKey.apply(part, firstKeyStart+at)
	if skip := max(scrambledHead-at, 0); skip < int64(len(part)) {
		secondKey.apply(part[skip:], 4*int64(selector&0x7F)+at+skip-scrambledHead)
	}
}

func (s *scrambled) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	plain, ok := changed[0]
	if !ok {
		plain = s.plain()
	}
	size := plain.Size()
	if size < scrambledHead {
		return fmt.Errorf("a .dat needs at least %d bytes, not %d", scrambledHead, size)
	}
	head, err := plain.Head(scrambledHead)
	if err != nil {
		return err
	}
	const piece = 16 << 10
	// keyed[0] is the byte before the current piece. For the first piece that is the file's last byte.
	keyed, raw := make([]byte, 1+min(size, piece)), make([]byte, min(size, piece))
	fetch := func(dst []byte, at int64) error {
		_, err := plain.ReadAt(dst, at)
		applyKeys(dst, at, size, head[scrambledHead-1])
		return err
	}
	if err := fetch(keyed[:1], size-1); err != nil {
		return err
	}
	for at := int64(0); at < size; at += piece {
		count := min(size-at, piece)
		if err := fetch(keyed[1:1+count], at); err != nil {
			return err
		}
		rotateRight(raw[:count], keyed)
		keyed[0] = keyed[count]
		if _, err := w.Write(raw[:count]); err != nil {
			return err
		}
	}
	return nil
}

// rotateRight undoes rotateLeft. It fills raw from keyed, which starts one byte earlier.
func rotateRight(raw, keyed []byte) {
	const highThree = 0xE0E0E0E0E0E0E0E0
	for len(raw) >= 8 && len(keyed) >= 9 {
		le.PutUint64(raw, le.Uint64(keyed)<<5&highThree|le.Uint64(keyed[1:])>>3&^highThree)
		raw, keyed = raw[8:], keyed[8:]
	}
	for i := range raw {
		raw[i] = keyed[i]<<5 | keyed[i+1]>>3
	}
}
