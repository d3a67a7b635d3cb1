// Package inflate decodes a whole DEFLATE stream (RFC 1951) whose size is known.
//
// With all input and output in memory it needs no window and no state between symbols, which
// is what makes it faster than a streaming reader. It also reads Deflate64, which no Go library does.
package inflate

import (
	"errors"
	"fmt"
	"sync"
)

// MaxRatio is the most that a stream can expand: 258 bytes from two bits.
const MaxRatio = 1032

var (
	errCut      = errors.New("the deflate stream is cut short")
	errTooLong  = errors.New("the deflate stream holds more than its stated size")
	errCode     = errors.New("the deflate stream uses a code that it does not define")
	errLengths  = errors.New("a deflate block has an impossible code")
	errDistance = errors.New("a deflate match reaches before the start")
)

type decoder struct {
	*dialect
	src, dst []byte
	in, out  int           // in passes len(src) where zeros stood in for missing input
	more     func() []byte // returns the input after src, or nothing at its end
	pauseAt  int           // decoding stops between two symbols once out has passed this

	last  bool   // the final block has begun
	block *codes // of a block that has not ended

	bits  uint64 // the next input, lowest bit first; those past count are zero or right
	count uint

	codes // of the latest dynamic block
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// Decode fills dst from the stream at the start of src, which must hold exactly that much.
func Decode(dst, src []byte) error { return decode(rfc1951(), dst, src, nil) }

// DecodePieces is Decode for a stream that is cut at any places, as a PNG's is.
func DecodePieces(dst []byte, pieces [][]byte) error { return decode(rfc1951(), dst, nil, pieces) }

func decode(dialect *dialect, dst, src []byte, later [][]byte) error {
	d := decoders.Get().(*decoder)
	d.more = func() (piece []byte) {
		for len(piece) == 0 && len(later) > 0 {
			piece, later = later[0], later[1:]
		}
		return piece
	}
	d.dialect, d.pauseAt, d.last, d.block = dialect, len(dst), false, nil
	d.src, d.dst, d.in, d.out, d.bits, d.count = src, dst, 0, 0, 0, 0
	err := d.blocks()
	switch {
	case d.starved():
		err = errCut
	case err == nil && d.out < len(dst):
		err = fmt.Errorf("the deflate stream holds %d bytes, not the stated %d", d.out, len(dst))
	}
	d.src, d.dst, d.more = nil, nil, nil
	decoders.Put(d)
	return err
}

func (d *decoder) ended() bool { return d.last && d.block == nil }

func (d *decoder) blocks() (err error) {
	for err == nil && !d.ended() && d.out <= d.pauseAt {
		if d.block != nil {
			err = d.codedBlock(d.block)
			continue
		}
		d.last = d.take(1) == 1
		switch d.take(2) {
		case 0:
			err = d.storedBlock()
		case 1:
			d.block = &d.fixed
		case 2:
			d.block, err = &d.codes, d.readCodes()
		default:
			err = errors.New("a deflate block is of the reserved type")
		}
	}
	return err
}

// starved reports whether bits from past the input's end were used.
func (d *decoder) starved() bool { return d.in-int(d.count/8) > len(d.src) }

// hasInput moves on to the next piece where one is used up.
func (d *decoder) hasInput() bool {
	if d.in == len(d.src) {
		if piece := d.more(); len(piece) > 0 {
			d.src, d.in = piece, 0
		}
	}
	return d.in < len(d.src)
}

// fill makes at least 48 bits ready, enough for a whole match.
func (d *decoder) fill() {
	for ; d.count < 48; d.count += 8 {
		if d.in < len(d.src) || d.hasInput() {
			d.bits |= uint64(d.src[d.in]) << d.count
		}
		d.in++
	}
}

func (d *decoder) take(count uint) int {
	d.fill()
	value := int(d.bits & (1<<count - 1))
	d.bits >>= count
	d.count -= count
	return value
}

func (d *decoder) storedBlock() error {
	d.take(d.count % 8)
	size, inverse := d.take(16), d.take(16)
	switch {
	case size != inverse^0xFFFF:
		return errors.New("a stored deflate block's two sizes disagree")
	case size > len(d.dst)-d.out:
		return errTooLong
	}
	end := d.out + size
	for ; d.out < end && d.count > 0; d.out++ {
		d.dst[d.out], d.bits, d.count = byte(d.bits), d.bits>>8, d.count-8
	}
	for d.out < end {
		if !d.hasInput() {
			return errCut
		}
		copied := copy(d.dst[d.out:end], d.src[d.in:])
		d.in, d.out = d.in+copied, d.out+copied
	}
	return nil
}

// codedBlock leaves to bulk all that it can, and takes what that stops at one symbol at a time.
func (d *decoder) codedBlock(c *codes) error {
	for !d.starved() {
		if d.bulk(c); d.out > d.pauseAt {
			return nil
		}
		e, length := d.symbol(c.literals[:], literalBits)
		switch {
		case e&isLong == isLong:
		case e&isEnd != 0:
			d.block = nil
			return nil
		case e&isInvalid != 0:
			return errCode
		case e&isLiteral != 0:
			if d.out == len(d.dst) {
				return errTooLong
			}
			d.dst[d.out] = byte(length)
			d.out++
			continue
		}
		e, distance := d.symbol(c.distances[:], distanceBits)
		switch {
		case e&isInvalid != 0:
			return errCode
		case distance > d.out:
			return errDistance
		case length > len(d.dst)-d.out:
			return errTooLong
		}
		repeat(d.dst[d.out-distance:d.out+length], distance)
		d.out += length
	}
	return errCut
}

// symbol reads one code and its extra bits.
func (d *decoder) symbol(table []entry, rootBits uint) (e entry, value int) {
	d.fill()
	e = table[d.bits&(1<<rootBits-1)]
	if e&isLink != 0 {
		e = table[e.follow(d.bits, rootBits)]
	}
	value = e.value(d.bits)
	d.bits >>= e.width()
	d.count -= e.width()
	return e, value
}

// repeat fills run with its own first bytes.
func repeat(run []byte, period int) {
	for done := period; done < len(run); {
		done += copy(run[done:], run[:done])
	}
}
