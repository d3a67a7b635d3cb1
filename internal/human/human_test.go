package human

import "testing"

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Text(`騎士 é\x`), `騎士 é\x`},
		{Text("a\x1b[2J\n\x7f\u009b\u202e\xff"), `a\x1b[2J\n\x7f\u009b\u202e\xff`},
		{Count(1, "copy"), "1 copy"}, {Count(0, "copy"), "0 copies"}, {Count(2, "file"), "2 files"},
		{Bytes(1023), "1023 bytes"}, {Bytes(1536), "1.5 KiB"}, {Bytes(3 << 30), "3.0 GiB"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
