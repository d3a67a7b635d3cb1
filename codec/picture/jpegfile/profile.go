package jpegfile

import (
	"bytes"
	"maps"
	"slices"
)

// profilePrefix starts each part of an ICC profile. The part's number and the count of parts follow it (ICC.1, annex B.4).
const profilePrefix = "ICC_PROFILE\x00"

// Profile gathers the segments that hold an ICC profile, in whatever order they come. The zero value has none.
type Profile struct{ parts map[byte][]byte }

// Take keeps a segment if it is a part of the profile.
func (p *Profile) Take(s Segment) {
	if part, ok := bytes.CutPrefix(s.Data, []byte(profilePrefix)); ok && s.Marker == APP2 && len(part) > 2 {
		if p.parts == nil {
			p.parts = map[byte][]byte{}
		}
		p.parts[part[0]] = bytes.Clone(part)
	}
}

// Bytes returns the profile, or nil.
func (p Profile) Bytes() (profile []byte) {
	for _, number := range slices.Sorted(maps.Keys(p.parts)) {
		profile = append(profile, p.parts[number][2:]...)
	}
	return profile
}

// AppendTo appends the segments to a file.
func (p Profile) AppendTo(file []byte) []byte {
	for _, number := range slices.Sorted(maps.Keys(p.parts)) {
		file = Segment{Marker: APP2, Data: append([]byte(profilePrefix), p.parts[number]...)}.AppendTo(file)
	}
	return file
}
