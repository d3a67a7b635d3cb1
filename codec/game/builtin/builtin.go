// Package builtin lists the games that Texsmith comes with. A program may use its own list instead.
package builtin

import (
	"texsmith/codec/game"
	"texsmith/codec/game/picturefiles"
	"texsmith/codec/game/reborn"
	"texsmith/codec/game/shred"
)

// All returns the games in the order in which they are tried.
func All() []game.Game { return []game.Game{shred.Game{}, reborn.Game{}, picturefiles.Game{}} }

// Samples are the folders of resources.Samples.
var Samples = []struct{ Folder, Title, About string }{
	{"shred", shred.Game{}.Title(), "Made-up PAKs, with a cube map and volumes"},
	{"reborn", reborn.Game{}.Title(), "Made-up .dat files, with sprite sheets"},
	{"loose", "Loose files", "A few .btx, .tex and .pakd files"},
}
