// Package usage says what a texture's values mean to the game. Its infer works that out from the texture.
package usage

import (
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/surface"
)

// Usage is how a game uses a texture.
type Usage struct {
	Role  Role  `json:"role"`
	Alpha Alpha `json:"alpha"`
	Tiles Axes  `json:"tiles"`
	// Why is a sentence with the evidence for the role.
	Why string `json:"why"`
	// Packing and Green are set for normals only.
	Packing Packing `json:"packing,omitzero"`
	Green   Green   `json:"green,omitzero"`

	// Assumed is set if nothing spoke for any role, so that Role is Color.
	Assumed bool `json:"-"`
	// GreenShown is set if the pixels clearly show Green, which is otherwise only the game's habit.
	GreenShown bool `json:"-"`
	// Signed is set for normals in a float format that run from -1 to 1.
	Signed bool `json:"-"`
	// Spare says what red, green and blue hold where they are not part of the Packing.
	Spare [3]Spare `json:"-"`
	// Fill has the values of the spare channels that are Constant.
	Fill [3]byte `json:"-"`
	// HiddenColour is set if there is colour under the holes, and not just a flat filling.
	HiddenColour bool `json:"-"`
	Mips         Mips `json:"-"`
}

// In returns the usage of the texture once it has a format, which may not hold its normals as they were packed.
func (u Usage) In(format surface.Format) Usage {
	switch {
	case u.Role != Normal:
	case format.OwnChannels() == 2:
		u.Packing, u.Spare = RG, [3]Spare{2: SpareZ}
	case !format.HasColor() || format.Indexed():
		u.Role, u.Packing, u.Green = Data, 0, 0
	case u.Packing == AG && (!format.HasAlpha() || format.OneBitAlpha()):
		u.Packing, u.Spare = RGB, [3]Spare{}
	}
	return u
}

// Tone returns how the texture's values stand for a picture's, once it has a format.
func (u Usage) Tone(format surface.Format) surface.Tone {
	switch {
	case format.Float() && u.Role == Normal && u.Signed:
		return surface.Signed
	case format.Float() && u.Role <= Color && format.Channels()&surface.B != 0:
		return surface.Light
	}
	return surface.AsStored
}

// HasZ reports whether blue holds the Z of a normal map.
func (u Usage) HasZ() bool { return u.Packing == RGB || u.Spare[2] == SpareZ }

// Spares returns the channels that a normal's packing leaves over, and of those the ones that hold something else.
func (u Usage) Spares() (all, other surface.Channels) {
	all = [...]surface.Channels{RG: surface.B, AG: surface.R | surface.B}[u.Packing]
	for c, spare := range u.Spare {
		if spare == Other {
			other |= 1 << c
		}
	}
	return all, all & other
}

// Mips is how a texture's mips were made.
type Mips struct {
	// Plain is set if the stored numbers were averaged, and not the light that they stand for.
	Plain bool
	// Unit is set if normals have unit length in every mip.
	Unit bool
	// KeepCoverage and ThinOut say whether a cut-out has the same share of solid pixels in every mip.
	// Neither is set if the texture does not show it.
	KeepCoverage, ThinOut bool
	// Painted are the channels whose mips no filter would give.
	Painted surface.Channels
}

// Hint is what a game says about a texture. The zero value says nothing.
type Hint struct {
	Role Role
	// Packing and Green are the game's habit for normals. They give way to pixels that clearly differ.
	Packing Packing
	Green   Green
	// Why is a sentence, such as "The material environments/43 uses it as its Normal_Map."
	Why string
}

// Role is what a texture's values stand for. The zero value is "not known" or "not chosen".
type Role uint8

// The roles.
const (
	Color  Role = iota + 1 // sRGB
	Normal                 // a surface's directions, in tangent space
	Data                   // masks, heights and other numbers
	Lookup                 // a colour lookup table
)

var roleNames = []string{"", "color", "normal", "data", "lookup"}

func (r Role) String() string { return roleNames[r] }

// MarshalText returns the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText takes a role's name in any letter case, and also "colour" and "normals".
func (r *Role) UnmarshalText(text []byte) error {
	return parse(r, "a role", roleNames, strings.NewReplacer("colour", "color", "normals", "normal").Replace(strings.ToLower(string(text))))
}

// Packing says which channels hold a normal.
type Packing uint8

// The packings.
const (
	RGB Packing = iota + 1 // X, Y and Z: an ordinary blue normal map
	RG                     // X and Y, as in BC5
	AG                     // X in alpha and Y in green, as in DXT5nm
)

func (p Packing) String() string { return []string{"", "rgb", "rg", "ag"}[p] }

// MarshalText returns the packing's name.
func (p Packing) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// X returns the index of the channel that holds X. Y is always in green.
func (p Packing) X() int {
	if p == AG {
		return 3
	}
	return 0
}

// Spare is what a channel holds that a shader does not read a normal from.
type Spare uint8

// The contents of a spare channel.
const (
	Other Spare = iota // something that is no part of the normal, such as gloss
	Constant
	SpareX
	SpareY
	SpareZ
)

// Green says which way a normal map's Y points in the picture.
type Green uint8

// The conventions.
const (
	GreenUnknown Green = iota + 1
	GreenUp            // OpenGL's
	GreenDown          // Direct3D's
)

func (g Green) String() string { return []string{"", "unknown", "up", "down"}[g] }

// MarshalText returns the convention's name.
func (g Green) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// Alpha is what a texture's alpha means. The zero value is "not chosen".
type Alpha uint8

// The meanings of alpha.
const (
	Opaque    Alpha = iota + 1
	Cutout          // a pixel shows or is a hole
	Blend           // glass and smoke
	AlphaData       // gloss, height and the like
)

var alphaNames = []string{"", "none", "cutout", "blend", "data"}

func (a Alpha) String() string { return alphaNames[a] }

// MarshalText returns the meaning's name.
func (a Alpha) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText takes a meaning's name, in any letter case.
func (a *Alpha) UnmarshalText(text []byte) error {
	return parse(a, "a meaning of alpha", alphaNames, strings.ToLower(string(text)))
}

// Axes is a set of a picture's axes.
type Axes uint8

// The axes.
const (
	X Axes = 1 << iota
	Y
)

func (a Axes) String() string { return []string{"none", "x", "y", "xy"}[a] }

// MarshalText returns "none", "x", "y" or "xy".
func (a Axes) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

func parse[T ~uint8](value *T, what string, names []string, text string) error {
	at := slices.Index(names, text)
	if at < 0 {
		return fmt.Errorf("%q is not %s; use one of %s", text, what, strings.Join(names[1:], ", "))
	}
	*value = T(at)
	return nil
}

// String sums the usage up for people, as in "Normal map, X in alpha, green down, tiles".
func (u Usage) String() string {
	parts := []string{
		[]string{"", "Colour", "Normal map", "Data", "Lookup table"}[u.Role],
		[]string{"", "", "X and Y only", "X in alpha"}[u.Packing],
		[]string{"", "", "green up", "green down"}[u.Green],
		[]string{"", "", "cut-out", "translucent", "data in alpha"}[u.Alpha],
		[]string{"", "tiles across", "tiles down", "tiles"}[u.Tiles],
	}
	if u.Packing == AG {
		parts[3] = ""
	}
	if u.Mips.Painted != 0 {
		parts = append(parts, "painted mips")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
