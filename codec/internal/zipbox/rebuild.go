package zipbox

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
)

// Rebuild copies the file around the changed members, which keep their method, place and headers.
// Only CRCs, sizes and offsets are stated anew, in zip64's fields where they have come to need them.
func (z *Zip) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	out := splice{w: w, from: z.data}
	members := make([]Member, len(z.members))
	for _, index := range z.inStoredOrder() {
		member := z.members[index]
		member.offset += out.shift
		if content, ok := changed[index]; ok {
			if err := z.replace(&out, &member, content); err != nil {
				return fmt.Errorf("%s: %w", z.entries[index].Name, err)
			}
		}
		members[index] = member
	}
	directory := make([]byte, 0, z.end.directorySize)
	for _, member := range members {
		stated, err := member.restated()
		if err != nil {
			return err
		}
		directory = append(directory, stated...)
	}
	records := z.end.moved(out.shift, int64(len(directory))-z.end.directorySize, len(members))
	if err := out.put(z.end.directoryStart, z.end.directorySize, archive.Bytes(directory)); err != nil {
		return err
	}
	return out.put(z.end.start, int64(len(z.end.records)), archive.Bytes(records))
}

// splice copies a file from front to back, with some runs of it replaced.
type splice struct {
	w     io.Writer
	from  archive.Blob
	done  int64 // of from
	shift int64 // how much later than before the rest will stand
}

// put copies up to start, and writes parts in place of the length bytes there.
func (s *splice) put(start, length int64, parts ...archive.Blob) error {
	before, err := s.from.Slice(s.done, start-s.done)
	if err != nil {
		return err
	}
	s.done = start + length
	s.shift -= length
	for _, part := range parts {
		s.shift += part.Size()
	}
	return archive.WriteAll(s.w, slices.Insert(parts, 0, before)...)
}

// replace writes a member with new content, and gives it the CRC and the sizes of that.
func (z *Zip) replace(out *splice, member *Member, content archive.Blob) error {
	was := *member
	headerSize, err := z.localHeader(was)
	if err != nil {
		return err
	}
	header, err := z.data.Read(was.start, headerSize)
	if err != nil {
		return err
	}
	if was.Method == deflate64 {
		member.Method = Deflate
	}
	packed, sum, err := pack(content, member.Method)
	if err != nil {
		return err
	}
	member.CRC, member.PackedSize, member.Size = sum, packed.Size(), content.Size()
	length := headerSize + was.PackedSize
	var descriptor []byte
	if u16(header, 6)&FlagDescriptor != 0 {
		form, err := z.descriptorOf(was, length)
		if err != nil {
			return err
		}
		descriptor = form.of(*member)
	}
	header = member.localLike(header)
	return out.put(was.start, length+int64(len(descriptor)), archive.Bytes(header), packed, archive.Bytes(descriptor))
}

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, 6) // only a wrong level fails; 7 is far slower, and gains little
	return w
}}

// pack returns the bytes to store for a member. One from another zip, such as the original, keeps those that it has there.
func pack(data archive.Blob, method uint16) (packed archive.Blob, sum uint32, err error) {
	if c, ok := data.Packed().(*content); ok && c.member.Method == method {
		return c.packed, c.member.CRC, nil
	}
	if err := archive.CheckDecodedSize(data.Size()); err != nil {
		return archive.Blob{}, 0, err
	}
	crc := crc32.NewIEEE()
	if method == Store {
		_, err = data.WriteTo(crc)
		return data, crc.Sum32(), err
	}
	stream, deflater := bytes.NewBuffer(make([]byte, 0, data.Size()/2)), deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(stream)
	_, err = data.WriteTo(io.MultiWriter(crc, deflater))
	err = errors.Join(err, deflater.Close())
	return archive.Bytes(stream.Bytes()), crc.Sum32(), err
}

// restated returns the member's central record with its present numbers.
func (m Member) restated() (r record, err error) {
	r = m.record
	if le.Uint32(r[centralCRC:]) != m.CRC || le.Uint16(r[10:]) != m.Method {
		r = bytes.Clone(r)
		le.PutUint16(r[10:], m.Method)
		le.PutUint32(r[centralCRC:], m.CRC)
	}
	for _, number := range [...]struct {
		field int
		value int64
	}{{centralSize, m.Size}, {centralPacked, m.PackedSize}, {centralOffset, m.offset}} {
		if r, err = r.with(number.field, number.value); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// localLike returns a local header with the member's numbers. Those that it leaves to a descriptor stay zero.
func (m Member) localLike(old []byte) []byte {
	header, deferred := bytes.Clone(old), u16(old, 6)&FlagDescriptor != 0
	le.PutUint16(header[8:], m.Method)
	if !deferred || u32(old, 14) != 0 {
		le.PutUint32(header[14:], m.CRC)
	}
	wide, wideEnd := findZip64(old, LocalSize+u16(old, 26), len(old))
	for i, size := range [...]int64{m.Size, m.PackedSize} {
		if at := 22 - 4*i; u32(old, at) != seeExtra && (!deferred || u32(old, at) != 0) {
			le.PutUint32(header[at:], uint32(size))
		}
		if at := wide + 8*i; at+8 <= wideEnd && (!deferred || u64(old, at) != 0) {
			le.PutUint64(header[at:], uint64(size))
		}
	}
	return header
}

// descriptorForm is one of the four ways in which tools write a data descriptor.
type descriptorForm struct{ signed, wide bool }

func (f descriptorForm) of(m Member) (descriptor []byte) {
	if f.signed {
		descriptor = []byte(descriptorMagic)
	}
	descriptor = le.AppendUint32(descriptor, m.CRC)
	if f.wide {
		return le.AppendUint64(le.AppendUint64(descriptor, uint64(m.PackedSize)), uint64(m.Size))
	}
	return le.AppendUint32(le.AppendUint32(descriptor, uint32(m.PackedSize)), uint32(m.Size))
}

// descriptorOf tells the form by what the descriptor must say, since nothing announces it.
func (z *Zip) descriptorOf(m Member, after int64) (descriptorForm, error) {
	const longest = 24
	stored, err := z.data.Read(m.start+after, min(m.room-after, longest))
	if err != nil {
		return descriptorForm{}, err
	}
	for _, form := range [...]descriptorForm{{true, true}, {true, false}, {false, true}, {false, false}} {
		if bytes.HasPrefix(stored, form.of(m)) {
			return form, nil
		}
	}
	return descriptorForm{}, errors.New("its data descriptor disagrees with the zip's directory")
}
