package zipbox

import (
	"errors"
	"math"
	"slices"
)

// Where a central record has the numbers that a rebuild changes.
const centralCRC, centralPacked, centralSize, centralOffset = 16, 20, 24, 42

// seeExtra stands in a 32-bit field whose value is in the zip64 extra field.
const seeExtra = math.MaxUint32

// record is a member's record in the central directory.
type record []byte

// extras returns where the extra fields start and end.
func (r record) extras() (start, end int) {
	start = CentralSize + u16(r, 28)
	return start, start + u16(r, 30)
}

// wideSlot returns where a number's 64-bit form belongs, and where the zip64 field's data starts
// and ends. That field holds only the numbers that their own fields refer to it, in a fixed order.
func (r record) wideSlot(field int) (slot, start, end int) {
	first, last := r.extras()
	start, end = findZip64(r, first, last)
	slot = start
	for _, earlier := range [...]int{centralSize, centralPacked} {
		if earlier == field {
			break
		}
		if u32(r, earlier) == seeExtra {
			slot += 8
		}
	}
	return slot, start, end
}

func (r record) number(field int) int64 {
	if u32(r, field) == seeExtra {
		if slot, _, end := r.wideSlot(field); slot+8 <= end {
			return u64(r, slot)
		}
	}
	return u32(r, field)
}

// with returns the record with one number changed, which moves to the zip64 field if it must.
func (r record) with(field int, value int64) (record, error) {
	if value == r.number(field) {
		return r, nil
	}
	r = slices.Clone(r)
	if u32(r, field) != seeExtra && value < seeExtra {
		le.PutUint32(r[field:], uint32(value))
		return r, nil
	}
	if u32(r, field) != seeExtra {
		r = r.widen(field)
	}
	slot, _, end := r.wideSlot(field)
	if u32(r, field) != seeExtra || slot+8 > end {
		return nil, errors.New("a member's zip64 field is damaged, or there is no room for one")
	}
	le.PutUint64(r[slot:], uint64(value))
	return r, nil
}

// widen makes room for a number in the zip64 field, where it can.
func (r record) widen(field int) record {
	slot, start, end := r.wideSlot(field)
	added := make([]byte, 8)
	switch {
	case slot > end || u16(r, 30)+4+len(added) > math.MaxUint16:
		return r
	case start == 0:
		slot, _ = r.extras()
		added = append([]byte{zip64Field, 0, 8, 0}, added...)
	default:
		le.PutUint16(r[start-2:], uint16(end-start+len(added)))
	}
	le.PutUint32(r[field:], seeExtra)
	le.PutUint16(r[30:], uint16(u16(r, 30)+len(added)))
	r[6] = max(r[6], zip64Version)
	return slices.Insert(r, slot, added...)
}

const zip64Field, zip64Version = 1, 45

// findZip64 returns where the zip64 field's data lies among the extra fields from first to last, or zeros.
func findZip64(header []byte, first, last int) (start, end int) {
	for at := first; at+4 <= last; at = end {
		if start, end = at+4, at+4+u16(header, at+2); u16(header, at) == zip64Field && end <= last {
			return start, end
		}
	}
	return 0, 0
}
