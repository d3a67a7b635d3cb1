// Package human formats names and numbers for display.
package human

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text escapes control characters, direction overrides and invalid UTF-8, so that a name from a file cannot control a
// terminal or impersonate another name.
func Text(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, Steers) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if Steers(r) || (r == utf8.RuneError && size == 1) {
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// Steers reports whether a character changes how the text around it is shown.
func Steers(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Count returns "1 file", "2 files" or "3 copies".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Bytes returns "512 bytes" or "1.5 MiB".
func Bytes(n int64) string {
	if n < 1024 {
		return Count(int(n), "byte")
	}
	size, unit := float64(n)/1024, 0
	for ; size >= 1023.95 && unit < 3; unit++ { // what would be rounded to 1024.0 too
		size /= 1024
	}
	return fmt.Sprintf("%.1f %ciB", size, "KMGT"[unit])
}
