package dds

import (
	"context"
	"encoding/binary"
	"fmt"

	"texsmith/codec/internal/packing"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/memory"
)

// Rewrite returns a file like original that holds s. At the shape and format that Describe gives,
// only pixels change, and an alpha mode that they make untrue. Otherwise the header keeps its kind, what tools have noted
// in it and, unless s has flipped that, its sRGB flag.
func Rewrite(original []byte, s *surface.Surface) ([]byte, error) {
	info, err := Describe(original, len(original))
	if err != nil {
		return nil, err
	}
	if info.Formats == nil {
		return nil, fault.Unsupported("a DDS with a palette, premultiplied alpha or paired pixels is not written")
	}
	f, _ := parse(original, len(original)) // as Describe just has
	var data []byte
	if s.Desc == info.Desc && !s.FlippedSRGB {
		data = memory.Make[byte](len(original))
		copy(data, original)
	} else if data, err = f.reshape(s.Desc, s.Format != info.Format || s.FlippedSRGB, info.SRGB != s.FlippedSRGB); err != nil {
		return nil, err
	}
	if f.encoding.format == 0 {
		if s, err = pixel.Convert(s, surface.RGBA, pixel.Look{}); err != nil {
			return nil, err
		}
	}
	f.scatter(data[f.start:], s)
	if f.misstatesAlpha(s) {
		le.PutUint32(data[f.start-4:], f.extension.AlphaMode&^alphaModeBits|alphaStraight) // the header's last field
	}
	return data, nil
}

// misstatesAlpha reports whether a DX10 header's alpha mode is wrong for s, whose alpha is straight.
func (f *file) misstatesAlpha(s *surface.Surface) bool {
	switch f.extension.AlphaMode & alphaModeBits {
	case alphaOpaque:
		transparent, _ := pixel.HasTransparency(context.Background(), s) // whatever a DDS holds can be decoded
		return transparent
	case alphaPremultiplied: // harmless in the format that it had
		return f.isPremultiplied()
	}
	return false
}

// reshape makes the file one of another shape, and returns it with blank pixels.
func (f *file) reshape(d surface.Desc, newFormat, srgb bool) ([]byte, error) {
	if newFormat {
		n, _ := findNative(func(n native) bool { return n.format == d.Format })
		code, named := f.naming(n, srgb)
		if !named {
			return nil, fmt.Errorf("this DDS's kind of header cannot state the format %s", d.Format)
		}
		if f.extension.Format, f.encoding = code, (encoding{format: d.Format}); !f.isExtended() {
			toolFlags := f.header.Pixel.Flags & pixelToolFlags
			f.header.Pixel = n.pixelFormat()
			f.header.Pixel.Flags |= toolFlags
		}
	}
	f.Desc, f.align = d, 1
	setShape(&f.header, &f.extension, f.layout)
	data, err := binary.Append(nil, le, f.header)
	if err == nil && f.isExtended() {
		data, err = binary.Append(data, le, f.extension)
	}
	return append(data, make([]byte, f.size())...), err
}

// naming reports whether the file's kind of header can state a format, and gives its DXGI code where it needs one.
func (f *file) naming(n native, srgb bool) (code uint32, named bool) {
	switch {
	case srgb && !f.isExtended():
	case f.isRXGB(): // under any other name, a game would not know where X is
		return 0, n.format == surface.BC3
	case !f.isExtended():
		return 0, n.fourCCs != nil || n.masks.bits != 0 && !n.disputed
	case f.isOneRow() && n.format.Compressed():
	case srgb:
		return n.srgbCode()
	case n.dxgi != nil:
		return n.dxgi[0], true
	}
	return 0, false
}

// scatter is the reverse of gather. Padding stays as it is, and levels past the full chain repeat the last.
func (l layout) scatter(data []byte, s *surface.Surface) {
	for chain := range l.Layers() * l.Faces() {
		for mip := range l.Mips {
			rows, rowBytes, pitch := l.level(mip)
			level := s.Layer(chain/l.Faces()).LevelData(surface.Face(chain%l.Faces()), min(mip, s.Mips-1))
			for row := range rows {
				to, from := data[row*pitch:][:rowBytes], level[row*(len(level)/rows):][:len(level)/rows]
				if m := l.encoding.masks; l.encoding.format == 0 {
					packing.Masks(m.of).Pack(to, m.bits/8, from)
				} else {
					copy(to, from)
				}
			}
			data = data[rows*pitch:]
		}
	}
}
