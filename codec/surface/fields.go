package surface

import (
	"slices"
	"strconv"
	"strings"
)

// Number says how a field's bits stand for a value.
type Number uint8

// The kinds of number.
const (
	Fraction       Number = iota // from 0 to 1
	SignedFraction               // from -1 to 1
	Integer
	SignedInteger
	Float    // of 32 bits, or else a half, which without its sign may also lack its lowest bits
	Mantissa // of a float whose exponent all channels share. That fills the rest of the pixel.
)

// Field is where a channel lies in a little-endian pixel. A channel that is not stored has no Bits.
type Field struct {
	Shift, Bits int
	Number      Number
}

// Signed reports whether the field holds a whole number in two's complement.
func (f Field) Signed() bool { return f.Number == SignedFraction || f.Number == SignedInteger }

// plain reads fields such as "g16f" from the lowest bit up: a channel or x for none, its bits, and a letter unless it is a Fraction.
func plain(name, layout string) formatFacts {
	facts, shift := formatFacts{name: name, blockEdge: 1}, 0
	for word := range strings.FieldsSeq(layout) {
		bits, _ := strconv.Atoi(strings.TrimRight(word[1:], "suifm"))
		if channel := strings.IndexByte("rgba", word[0]); channel >= 0 {
			facts.fields[channel] = Field{shift, bits, Number(1 + strings.IndexByte("suifm", word[len(word)-1]))}
		}
		shift += bits
	}
	facts.blockBytes = shift / 8
	return facts
}

// coded describes a format of blocks or palette slots, with the layout of the values that it decodes to.
func coded(name string, blockEdge, blockBytes int, layout string) formatFacts {
	return formatFacts{name, blockEdge, blockBytes, plain(name, layout).fields}
}

// Fields returns red, green, blue and alpha. Grey is in red. For blocks and slots they describe the decoded values.
func (f Format) Fields() *[4]Field { return &f.facts().fields }

// Plain reports whether each pixel holds its own values.
func (f Format) Plain() bool { return f.known() && !f.Compressed() && !f.Indexed() }

// Channels returns those that the format stores.
func (f Format) Channels() (channels Channels) {
	for c, field := range f.Fields() {
		if field.Bits > 0 {
			channels |= 1 << c
		}
	}
	return channels
}

// HasAlpha reports whether the format can hold any transparency.
func (f Format) HasAlpha() bool { return f.Fields()[3].Bits > 0 }

// OneBitAlpha reports whether a pixel is either opaque or a hole.
func (f Format) OneBitAlpha() bool { return f.Fields()[3].Bits == 1 }

// HasColor reports whether the format can hold more than grey.
func (f Format) HasColor() bool { return f.Fields()[1].Bits > 0 }

// Float reports whether values can pass 1, so that showing them needs an exposure.
func (f Format) Float() bool { return f.Fields()[0].Number >= Float }

// Deep reports whether 8 bits in a channel are too few for the format's values.
func (f Format) Deep() bool {
	return f.Float() || slices.ContainsFunc(f.Fields()[:], func(field Field) bool { return field.Bits > 8 })
}

// Numeric reports whether the format holds signed values or integers, and so no picture.
func (f Format) Numeric() bool { return f.Fields()[0].Number != Fraction && !f.Float() }

// OwnChannels counts the channels, from red, of a format that drops the other colours. It is 0 for the rest.
func (f Format) OwnChannels() int {
	switch {
	case f.Channels() == R|G:
		return 2
	case f.Channels() == R && f.Compressed():
		return 1
	}
	return 0
}

// Holding returns the smallest of the formats that picture files have, of 8 bits or of 16, with grey or colour and perhaps alpha.
func Holding(colour, alpha, deep bool) Format {
	formats := []Format{L8, L8A8, RGB, RGBA}
	if deep {
		formats = []Format{R16, L16A16, RGB16, RGBA16}
	}
	return formats[slices.IndexFunc(formats, func(f Format) bool { return f.HasColor() == colour && f.HasAlpha() == alpha })]
}

// Tone says how floats stand for the values of a picture, which run from 0 to 1.
type Tone uint8

// The tones.
const (
	AsStored Tone = iota
	Light         // linear light, which a picture has under the sRGB curve
	Signed        // from -1 to 1, as in some normal maps
)
