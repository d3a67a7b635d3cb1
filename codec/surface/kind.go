package surface

import (
	"fmt"
	"slices"
	"strings"

	"texsmith/internal/facename"
)

// Kind tells a picture from a cube map and a volume.
type Kind uint8

// The kinds of texture.
const (
	Flat Kind = iota
	Cube
	Volume
)

var kindNames = []string{"2d", "cube", "volume"}

// String returns "2d", "cube" or "volume".
func (k Kind) String() string { return nameOf(kindNames, int(k)) }

// MarshalText stores the kind by its name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText takes a kind's name in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a kind; use 2d, cube or volume", text)
	}
	*k = Kind(i)
	return nil
}

// Face is a side of a cube map. Other kinds have only face 0.
type Face uint8

// The faces, in the order in which they are stored.
const (
	PosX Face = iota
	NegX
	PosY
	NegY
	PosZ
	NegZ
)

var faceNames = []string{"+X", "-X", "+Y", "-Y", "+Z", "-Z"}

// String returns "+X", "-X" and so on.
func (f Face) String() string { return nameOf(faceNames, int(f)) }

// MarshalText stores the face by its name.
func (f Face) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText takes "px" or "+x", "nx" or "-x" and so on, in any letter case.
func (f *Face) UnmarshalText(text []byte) error {
	face, byAxis, _ := facename.Parse(string(text))
	if !byAxis {
		return fmt.Errorf("%q is not a cube face; use px, nx, py, ny, pz or nz", text)
	}
	*f = Face(face)
	return nil
}

func nameOf(names []string, i int) string {
	if i >= len(names) {
		return "unknown"
	}
	return names[i]
}
