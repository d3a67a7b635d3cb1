package game

import "texsmith/codec/sprite"

// Animations are those that a sprite sheet takes part in. Their frames may also come from a second sheet, its partner.
type Animations struct {
	All []*sprite.Animation
	// Own is the number that frames have for the sheet: 0 or 1.
	Own int
	// Partner has the File and Path of the sheet with the other number. Its Path is nil if there is none.
	Partner Copy
}
