// Package search finds textures by a filter's words or by a picture, and keeps the user's favourites.
//
// # Search by picture
//
// The search compares the query picture with an index, and never with the textures themselves. To build the index,
// each texture is read once, from a mip of at least 128 pixels a side if it has one, and stretched to a square.
// The index stores its brightness and alpha at 64 × 64, its colours at 8 × 8, and bits for the direction of the
// brightness gradient. For a sprite sheet, palettes that shade it alike share one of up to 12 such entries, and each
// palette adds only its own colours.
//
// Three cheap steps propose candidates:
//
//   - Colour. The 30 textures that are closest in colour are scored as whole pictures.
//   - Crops. The query's gradients are compared with those of every texture on a grid of 16 × 16 cells, at every
//     position and size, and in every rotation and flip.
//   - Walls, only if nothing has scored 0.8 yet. The query's perspective is corrected from the vanishing points of its
//     lines. It is then compared at every offset on a grid of 32 × 32 cells that wraps around, as a tiled texture does.
//     Only the 900,000 most likely combinations of texture, scale and orientation are tried, so the cost is the same
//     for a game of any size.
//
// The best 400 crops and the best 400 walls each get one quick correlation of their pixels, and the best 50 of each
// are scored. Scoring aligns the query with the texture, from coarse to fine, until the correlation is highest. The
// score is that correlation, reduced for differences in colour, contrast or alpha, and for a match that covers only
// a small part of the texture.
//
// Textures that were not scored come after the others, ordered by how close their colours are. Equal scores are
// ordered by id. The result does not depend on the number of cores.
package search
