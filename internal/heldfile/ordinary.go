package heldfile

import "io/fs"

// IsOrdinary reports whether the mode that Stat gives is that of a file with bytes of its own. Unlike FileMode.IsRegular, it
// accepts the placeholders of OneDrive and the like, which Go reports as irregular even once they are downloaded.
func IsOrdinary(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }
