package reborn

import (
	"slices"

	"texsmith/codec/internal/zipbox"
)

func (a *auditor) zip(z *zipFile) error {
	a.expect("the zip's member count", int64(len(z.Members())), 1)
	if len(z.Members()) != 1 {
		return nil
	}
	local, err := z.stored.Read(0, zipbox.LocalSize)
	if err != nil {
		return err
	}
	member := z.Members()[0]
	a.expect("the zip's method", int64(member.Method), zipbox.Deflate)
	a.expect("the zip's version", int64(u16(local, 4)), stockZipVersion)
	a.expect("the zip's local flags word", int64(u16(local, 6)), 0)
	if member.Flags != 0 { // the stock flag only says that the name is UTF-8
		a.expect("the zip's central flags word", int64(member.Flags), stockZipCentralFlags)
	}
	a.expect("the zip's time", u32(local, 10), 0)
	a.expect("the zip's local CRC", u32(local, zipLocalSums), int64(member.CRC))
	a.expect("the zip's local compressed size", u32(local, zipLocalSums+4), member.PackedSize)
	a.expect("the zip's local size", u32(local, zipLocalSums+8), member.Size)
	a.expect("the size of the zip's extra fields", int64(u16(local, 28)+member.ExtraSize()), 0)
	plain := int64(zipbox.LocalSize+zipbox.CentralSize+zipbox.EndSize+2*len(member.RawName())+u16(local, 28)+member.ExtraSize()) + member.PackedSize
	a.expect("the zip's length, with no descriptor, comment or zip64,", z.stored.Size(), plain)
	return nil
}

func (a *auditor) pakd(p *pakd) error {
	for index, offset := range p.offsets {
		if offset%pakdAlign != 0 {
			a.unexpected("the pakd's offset %d is %d, and a multiple of %d is expected", index, offset, pakdAlign)
			break
		}
	}
	for index, entry := range p.entries {
		// If the entry fills its whole slot, its length is unknown or its padding is not the usual one.
		if slot := p.slot(index); entry.Size == slot.Size() {
			if size, known := ownLength(slot); known && size == slot.Size() {
				a.unexpected("the padding of pakd entry %d is 0 bytes, and %d are expected", index, paddedSize(size)-size)
			}
		}
	}
	return a.trailer("the pakd", p.offsets[len(p.entries)])
}

// trailer reports bytes after the end of a container, except for the zero padding of an extracted file.
func (a *auditor) trailer(what string, end int64) error {
	size := a.node.Data.Size()
	if a.node.Parent == nil && size-end <= pakdAlign {
		padding, err := from(a.node.Data, end).Bytes()
		if err != nil || allZero(padding) {
			return err
		}
	}
	if size != end {
		a.unexpected("%s's length is %d bytes, and it ends at %d", what, size, end)
	}
	return nil
}

func (a *auditor) ashg(file *ashgFile) error {
	child, used, err := file.decode()
	if err != nil {
		return nil //nolint:nilerr // Scan has reported it.
	}
	data, err := child.Bytes()
	if err != nil {
		return err
	}
	if hasMagic(data, btxMagic) {
		t, _ := readBTX(child)
		a.texture = t.shownName()
	}
	if stated, sum := file.header[ashgChecksum], ashgSum(data); stated != sum {
		a.damage("the ashg's checksum is %#02x, and its bytes give %#02x", stated, sum)
	}
	a.expect("the ashg's stored size", file.header.storedSize(), ashgHeaderSize+used)
	size := file.stored.Size()
	if pack, ok := parentOf[*pakd](a.node); ok {
		size = pack.slot(a.node.Index).Size()
	}
	if size > portraitCap && file.holdsPortrait(child, false) {
		a.damage("the portrait takes %d bytes: %s", size, portraitReason)
	}
	return a.trailer("the ashg", file.header.storedSize())
}

func (a *auditor) arc(file *arcFile) {
	if !slices.IsSorted(file.order) {
		a.unexpected("the ARC's bodies are not in the order of their indexes")
	}
	for rank, index := range file.order {
		body := file.bodies[index]
		if distance := body.bytes - body.start; distance != arcAlign {
			a.unexpected("the header of ARC body %d is %d bytes, and %d are expected", index, distance, arcAlign)
		}
		end, next := roundUp(body.end, arcAlign), body.next
		if rank+1 < len(file.order) {
			if next != end {
				a.unexpected("the offset of ARC body %d is %d, and %d is expected", file.order[rank+1], next, end)
			}
			continue
		}
		most := end + arcAlign - 1
		if _, ok := parentOf[*pakd](a.node); ok || a.node.Parent == nil {
			most += pakdAlign
		}
		if next < end || next > most {
			a.unexpected("the ARC's length is %d bytes, and %d to %d are expected", next, end, most)
		}
	}
}
