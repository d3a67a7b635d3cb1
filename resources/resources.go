// Package resources embeds Texsmith's icon and its sample games.
package resources

import (
	"embed"
	"io/fs"
)

// IconPNG is the icon at 512 × 512, rendered from icon.svg.
//
//go:embed icon.png
var IconPNG []byte

//go:generate go run texsmith/codec/game/synth/samplegen/write samples

//go:embed all:samples
var embedded embed.FS

// Samples holds the folders shred, reborn and loose: a small made-up install of each game, and loose files.
var Samples, _ = fs.Sub(embedded, "samples") // fails only on a malformed name
