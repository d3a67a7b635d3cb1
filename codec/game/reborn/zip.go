package reborn

import (
	"cmp"

	"texsmith/codec/archive"
	"texsmith/codec/internal/zipbox"
)

// zipFile reads a zip from any tool, and writes it in the game's own layout.
type zipFile struct {
	*zipbox.Zip
	stored  archive.Blob
	scratch *scratch // set only during a scan
}

func openZip(n *archive.Node) (archive.Container, error) {
	box, err := zipbox.Open(n.Data)
	if err != nil {
		return nil, err
	}
	if n.Parent == nil && len(box.Members()) != 1 {
		return nil, nil // a download or a backup, which must not be edited
	}
	for _, member := range box.Members() {
		if err := cmp.Or(member.Check(), archive.CheckDecodedSize(member.Size)); err != nil {
			return nil, err
		}
	}
	return &zipFile{Zip: box, stored: n.Data}, nil
}

// Open inflates immediately, since the contents are always needed.
func (z *zipFile) Open(index int) (archive.Blob, error) {
	packed, err := z.Packed(index)
	if err != nil {
		return archive.Blob{}, err
	}
	if err := archive.CheckDecodedSize(packed.Size()); err != nil {
		return archive.Blob{}, err
	}
	memory := cmp.Or(z.scratch, new(scratch))
	data := resize(&memory.packed, packed.Size())
	if _, err := packed.ReadAt(data, 0); err != nil && len(data) > 0 {
		return archive.Blob{}, err
	}
	data, err = z.Members()[index].Unpack(data, func(size int64) []byte { return resize(&memory.inflated, size) })
	if err != nil {
		return archive.Blob{}, err
	}
	return archive.Bytes(data), nil
}

// zipLength returns the length of a zip without a comment, which up to 16 bytes of padding may follow.
func zipLength(stored archive.Blob) (int64, bool) {
	start := max(stored.Size()-zipbox.EndSize-pakdAlign, 0)
	tail, err := from(stored, start).Bytes()
	for end := len(tail); err == nil && end >= zipbox.EndSize; end-- {
		if hasMagic(tail[end-zipbox.EndSize:], zipbox.EndMagic) && u16(tail, end-2) == 0 {
			return start + int64(end), true
		}
	}
	return 0, false
}
