package squeeze

import (
	"math/rand/v2"

	"texsmith/codec/squeeze/internal/refit"
	"texsmith/codec/tile"
)

// place is a block of the surface.
type place struct {
	offset    int // in the surface's bytes
	plane     int
	left, top int // in pixels
}

// orders lists the blocks as rows store them, and as Tegra's tiles do.
func (j *job) orders() (rows, tiles []place) {
	format := j.encoded.Format
	for plane, picture := range j.pictures {
		across, down := format.Blocks(picture.Rect.Dx()), format.Blocks(picture.Rect.Dy())
		numbered := make([]byte, across*down*refit.Size)
		for i := range across * down {
			rows = append(rows, place{len(rows) * refit.Size, plane, i % across * 4, i / across * 4})
			refit.Block{Low: uint64(len(rows))}.Store(numbered[i*refit.Size:])
		}
		tiled := make([]byte, tile.TegraSize(across*refit.Size, down))
		tile.ToTegra(tiled, numbered, across*refit.Size, down)
		for at := 0; at < len(tiled); at += refit.Size {
			if number := refit.Load(tiled[at:]).Low; number != 0 { // zero is padding
				tiles = append(tiles, rows[number-1])
			}
		}
	}
	return rows, tiles
}

// findOrder sets the order in which the compressor meets the blocks. The budget does not say,
// but noise that repeats along the true order measures smaller than along the other.
func (j *job) findOrder() error {
	const repeats = 16
	random, probe := rand.NewPCG(0, 0), make([]byte, len(j.encoded.Data))
	var b refit.Block
	for i := range j.blocks() {
		if i%repeats == 0 {
			b = refit.Block{Low: random.Uint64(), High: random.Uint64()}
		}
		b.Store(probe[i*refit.Size:])
	}
	rows, tiles := j.orders()
	j.order = rows
	inRows, err := j.measure(probe)
	if err != nil {
		return err
	}
	j.order = tiles
	inTiles, err := j.measure(probe)
	// A window that spans rows of blocks sees the repeats in either order, and then rows are the likelier.
	if inRows.size-inTiles.size < len(probe)/(2*repeats) {
		j.order = rows
	}
	return err
}

// surfaceData takes blocks from the compressor's order to the surface's.
func (j *job) surfaceData(stream []byte) []byte {
	data := make([]byte, len(stream))
	for i, p := range j.order {
		refit.Load(stream[i*refit.Size:]).Store(data[p.offset:])
	}
	return data
}
