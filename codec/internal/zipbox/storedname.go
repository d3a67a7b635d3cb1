package zipbox

import "texsmith/codec/archive"

var _ archive.NameKeeper = (*Zip)(nil)

// StoredName implements archive.NameKeeper.
func (z *Zip) StoredName(index int) archive.StoredName {
	const flagUTF8 = 1 << 11
	member := z.members[index]
	return archive.StoredName{Bytes: string(member.RawName()), UTF8: member.Flags&flagUTF8 != 0}
}
