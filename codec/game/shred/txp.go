package shred

import (
	"fmt"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

const (
	tailSide      = 128 // a prefetch tail starts at the first level with a side this small
	faceAlignment = 128 // in a swizzled cube
)

// layout describes where each mip level lies in a TXP.
type layout struct {
	surface.Desc
	linear bool
	pitch  int // the same for every level; only for linear textures
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// morton reports whether texels are in Morton order. DXT never is, swizzled or not.
func (l layout) morton() bool { return !l.linear && !l.Format.Compressed() }

func (l layout) vtc() bool { return !l.linear && l.Format.Compressed() && l.Kind == surface.Volume }

// isPlain reports whether a TXP has the very bytes of its surface, which can then share them.
func (l layout) isPlain() bool { return !l.morton() && !l.vtc() && l.size() == l.Bytes() }

func (l layout) validate() error {
	if err := l.Validate(); err != nil {
		return err
	}
	switch {
	case l.morton() && !l.PowerOfTwo():
		return fmt.Errorf("a swizzled %s texture has sides that are powers of two, not %s", l.Format, l.Dimensions())
	case l.linear && l.pitch < l.rowBytes(0):
		return fmt.Errorf("the header's %s is %d, and a row takes %d bytes", pitchField, l.pitch, l.rowBytes(0))
	}
	return archive.CheckDecodedSize(int64(l.size()))
}

func (l layout) rowBytes(mip int) int {
	width, _, _ := l.Level(mip)
	return l.Format.RowBytes(width)
}

// stride is the distance between two rows of a level.
func (l layout) stride(mip int) int {
	if l.linear {
		return l.pitch
	}
	return l.rowBytes(mip)
}

func (l layout) levelSize(mip int) int {
	_, height, depth := l.Level(mip)
	return l.stride(mip) * l.Format.Blocks(height) * depth
}

// faceSizes returns the size of one face's chain, and the distance between two faces.
func (l layout) faceSizes() (chain, step int) {
	for mip := range l.Mips {
		chain += l.levelSize(mip)
	}
	if l.linear {
		return chain, chain
	}
	return chain, roundUp(chain, faceAlignment)
}

// size returns the size of the whole TXP. No padding follows the last face.
func (l layout) size() int {
	chain, step := l.faceSizes()
	return (l.Faces()-1)*step + chain
}

// tailStart returns the first level of the prefetch tail, or Mips if no level is small enough.
func (l layout) tailStart() (mip int) {
	for l.Mips > 1 && mip < l.Mips && min(l.Width, l.Height)>>mip > tailSide {
		mip++
	}
	return mip
}

// tail returns the layout of a prefetch or _m1 entry.
func (l layout) tail() (layout, error) {
	if l.tailStart() == l.Mips {
		return layout{}, fmt.Errorf("%s has a prefetch tail, but no level with a side of %d or less to put in it", l.Desc, tailSide)
	}
	l.Desc = l.From(l.tailStart())
	return l, nil
}

// tailEnds returns where each level above the tail ends, within one face.
func (l layout) tailEnds() (ends [len(tailEndFields)]int) {
	end := 0
	for mip := range min(l.tailStart(), len(ends)) {
		end += l.levelSize(mip)
		ends[mip] = end
	}
	return ends
}

// wrongSize returns the error for a TXP whose size does not match the layout.
func (l layout) wrongSize(size int) error {
	return fmt.Errorf("the TXP has %d bytes, where %s takes %d", size, l.Desc, l.size())
}

// read returns the surface in a TXP. Bytes after it are ignored.
func (l layout) read(txp []byte) (*surface.Surface, error) {
	if len(txp) < l.size() {
		return nil, l.wrongSize(len(txp))
	}
	if l.isPlain() {
		return surface.Wrap(l.Desc, txp[:l.size():l.size()])
	}
	s, err := surface.New(l.Desc)
	if err != nil {
		return nil, err
	}
	l.eachLevel(txp, s, func(mip int, stored, plain []byte) {
		width, height, depth := l.Level(mip)
		switch {
		case l.morton():
			tile.FromMorton(plain, stored, l.Format.BlockBytes(), width, height, depth)
		case l.vtc():
			tile.FromVTC(plain, stored, l.Format.BlockBytes(), len(plain)/depth, depth)
		default:
			tile.CopyRows(plain, l.rowBytes(mip), stored, l.stride(mip))
		}
	})
	return s, nil
}

// write encodes the smallest levels of s, as many as the layout has, as a TXP. It copies the padding from old, which may be nil.
func (l layout) write(s *surface.Surface, old []byte) []byte {
	if l.isPlain() && l.Faces() == 1 {
		return s.Chain(0, s.Mips-l.Mips).Data
	}
	txp := make([]byte, l.size())
	copy(txp, old)
	l.eachLevel(txp, s, func(mip int, stored, plain []byte) {
		width, height, depth := l.Level(mip)
		switch {
		case l.morton():
			tile.ToMorton(stored, plain, l.Format.BlockBytes(), width, height, depth)
		case l.vtc():
			tile.ToVTC(stored, plain, l.Format.BlockBytes(), len(plain)/depth, depth)
		default:
			tile.CopyRows(stored, l.stride(mip), plain, l.rowBytes(mip))
		}
	})
	return txp
}

// eachLevel visits each level of a TXP together with the same level of s, which may have larger levels too.
func (l layout) eachLevel(txp []byte, s *surface.Surface, visit func(mip int, stored, plain []byte)) {
	_, step := l.faceSizes()
	for face := range l.Faces() {
		rest := txp[face*step:]
		for mip := range l.Mips {
			size := l.levelSize(mip)
			visit(mip, rest[:size], s.LevelData(surface.Face(face), s.Mips-l.Mips+mip))
			rest = rest[size:]
		}
	}
}
