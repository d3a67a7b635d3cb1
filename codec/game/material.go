package game

import (
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Materials is what a game says about how it uses its textures.
type Materials struct {
	All []Material
	// Packings says how the game packs normals in a format. Any other format has them in red, green and blue.
	Packings map[surface.Format]usage.Packing
	// Green is the way that Y points in the game's normal maps.
	Green usage.Green
}

// Material is a set of textures that are drawn together.
type Material struct {
	// ID is what the user calls it, such as "environments/43". Kind is the name of its shader.
	ID, Kind string
	// Slots leaves out the empty ones. A name may occur twice.
	Slots []Slot
}

// Slot binds a texture to a material.
type Slot struct {
	Name string
	Use  Use
	// Texture is a Copy's Name in any letter case. It means every texture of that name, and the game may have none.
	Texture string
}

// Use is what a slot's texture is for. A texture with several uses takes its role from the greatest.
type Use uint8

// The uses.
const (
	UnknownUse Use = iota
	AsData
	AsSpecular // the highlight's colour
	AsColour
	AsNormals
)

// Role returns the role of a texture with this use, or 0 if the use is unknown.
func (u Use) Role() usage.Role {
	return [...]usage.Role{AsData: usage.Data, AsSpecular: usage.Color, AsColour: usage.Color, AsNormals: usage.Normal}[u]
}
