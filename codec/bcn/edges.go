package bcn

import (
	"image"

	"texsmith/codec/bcn/internal/encode"
)

// edges is copies of the blocks that reach past a picture, each made whole with the nearest pixels inside.
type edges struct {
	pix    []byte
	blocks []encode.Block
}

// add takes the block whose top left pixel is that far from the picture's.
func (e *edges) add(src *image.NRGBA, left, top, out int) {
	columns, rows := min(4, src.Rect.Dx()-left), min(4, src.Rect.Dy()-top)
	inside := uint16(1<<columns-1) * (0x1111 >> (16 - 4*rows))
	e.blocks = append(e.blocks, encode.Block{At: len(e.pix), Out: out, Inside: inside})
	for i := range 16 {
		at := (top+min(i/4, rows-1))*src.Stride + 4*(left+min(i%4, columns-1))
		e.pix = append(e.pix, src.Pix[at:at+4]...)
	}
}

// encode does them as a job like the picture's, and forgets them.
func (e *edges) encode(encoder *encode.Encoder, job encode.Job) {
	job.Source = encode.Source{Pix: e.pix, Stride: 16}
	encoder.Begin(job)
	for _, block := range e.blocks {
		encoder.Add(block, 1)
	}
	encoder.Flush()
	e.pix, e.blocks = e.pix[:0], e.blocks[:0]
}
