// Package squeeze makes a block-compressed texture fit a cap on its compressed size.
//
// The compressor in view is ashg: byte-wise LZ with no entropy coding, where n literals cost
// n + 1 bytes and a match costs 2. Ordinary BC7 hardly ever repeats three bytes, so squeeze
// writes blocks that do, and picks each by the lowest error + lambda × bytes.
//
// The candidates for a block are:
//   - the block as it was encoded, which wins a tie;
//   - fresh blocks in BC7's modes 4, 5 and 6, whose unused alpha bytes are constant;
//   - each of the eight blocks before it (and in a wider window the eight most like it): whole,
//     with new indices, or with endpoints refitted to its indices by least squares;
//   - the best three so far with an earlier block's indices, or with a match lengthened by a
//     byte and the unmatched bytes fitted around it.
//
// Bytes are priced by the cheapest parse so far, so open literal runs and matches that cross from
// one block to the next count. Endpoints that several blocks have come to share are then refitted
// to all of them, which leaves their matches whole. BC2 and BC3 take the same moves, and whole halves.
//
// Error is the sum of squared differences. Colour under alpha 0 counts a sixteenth, and a changed
// alpha of 0 or 255 outweighs everything else, so those stay exact.
//
// Blocks are taken in the order in which the file stores them: rows, or the Switch's tiles.
//
// Lambda is estimated on a sample. After one pass, stripes spread over the picture move to another
// lambda until the budget's own measure crosses the cap, and the last move is bisected block by block.
// Stripes are independent and all arithmetic is in integers, so the bytes are the same on every
// CPU and any number of cores.
package squeeze
