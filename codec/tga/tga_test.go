package tga

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"strings"
	"testing"

	"texsmith/codec/surface"
)

func file(h header, rest string) []byte {
	data, _ := binary.Append(nil, le, h)
	return append(data, rest...)
}

func pair(kind, bits, descriptor uint8, stored string) []byte {
	return file(header{Type: kind, Width: 2, Height: 1, Bits: bits, Descriptor: descriptor}, stored)
}

// stating adds an extension area that says what the alpha channel holds.
func stating(data []byte, alpha byte) []byte {
	area := uint32(len(data))
	data = append(append(data, make([]byte, 494)...), alpha)
	return append(le.AppendUint64(data, uint64(area)), signature...)
}

var cases = map[string]struct {
	data []byte
	want string
}{
	"hidden colour":     {pair(2, 32, 8, "\x01\x02\x03\x00\x04\x05\x06\x00"), "[3 2 1 0 6 5 4 0]"},
	"spare bytes":       {pair(2, 32, 0, "\x01\x02\x03\x00\x04\x05\x06\x00"), "[3 2 1 255 6 5 4 255]"},
	"alpha said absent": {stating(pair(2, 32, 8, "\x01\x02\x03\x00\x04\x05\x06\x00"), 0), "[3 2 1 255 6 5 4 255]"},
	"unannounced alpha": {pair(2, 32, 0, "\x01\x02\x03\x00\x04\x05\x06\x07"), "[3 2 1 0 6 5 4 7]"},
	"premultiplied":     {stating(pair(2, 32, 8, "\x01\x02\x03\x33\x04\x05\x06\x00"), 4), "[15 10 5 51 6 5 4 0]"},
	"right to left":     {pair(2, 24, 0x10, "\x01\x02\x03\x04\x05\x06"), "[6 5 4 255 3 2 1 255]"},
	"16 bits":           {pair(2, 16, 1, "\x00\xFC\x1F\x00"), "[255 0 0 255 0 0 255 0]"},
	"15 bits":           {pair(2, 16, 0, "\x00\xFC\x1F\x00"), "[255 0 0 255 0 0 255 255]"},
	"a run too long":    {pair(11, 8, 0, "\xFF\x07"), "[7 7 7 255 7 7 7 255]"},
	"bottom up":         {file(header{Type: 11, Width: 1, Height: 2, Bits: 16, IDLength: 2}, "id\x01\x01\x02\x03\x04"), "[3 3 3 4 1 1 1 2]"},
	"a map from slot 5": {file(header{Type: 1, HasMap: 1, MapFirst: 5, MapLength: 1, MapBits: 24, Width: 1, Height: 1, Bits: 8}, "\x01\x02\x03\x05"), "[5] {3 2 1 255}"},
}

func TestDecode(t *testing.T) {
	for name, c := range cases {
		s, err := Decode(c.data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := fmt.Sprintf("%d", s.Data)
		if s.Format == surface.P8 {
			got = fmt.Sprintf("%d %v", s.Data, s.Palettes[0][s.Data[0]])
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a TGA":         []byte("some text that is long enough"),
		"5 bytes do not":    pair(2, 24, 0, "12345"),
		"4 bytes do not":    pair(10, 24, 0, "\x01123"),
		"its 20000×20000":   file(header{Type: 10, Width: 20000, Height: 20000, Bits: 32}, "\xFF1234"),
		"past the limit":    file(header{Type: 2, Width: 65535, Height: 65535, Bits: 32}, ""),
		"inside its header": file(header{Type: 2, Width: 1, Height: 1, Bits: 32, IDLength: 9}, ""),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEncode(t *testing.T) {
	var got bytes.Buffer
	err := Encode(&got, &image.NRGBA{Pix: []byte{1, 2, 3, 0, 4, 5, 6, 7}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)})
	want := "\x00\x00\x02" + strings.Repeat("\x00", 9) + "\x01\x00\x02\x00\x20\x08\x06\x05\x04\x07\x03\x02\x01\x00" + strings.Repeat("\x00", 8) + signature
	if err != nil || got.String() != want {
		t.Errorf("got %q (%v)", got.String(), err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range cases {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode(data); err == nil {
			if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
				t.Fatal(err)
			}
		}
	})
}
