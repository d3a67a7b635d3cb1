// Package search finds textures: by a filter's words, among the favourites, and by their likeness to a picture.
// It never writes to the game.
package search
