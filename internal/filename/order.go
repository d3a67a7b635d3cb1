package filename

import "strings"

// Compare orders names for people. It ignores the case of ASCII letters, and puts "entry 2" before "entry 10".
func Compare(a, b string) int {
	for a != "" && b != "" {
		if digitsA, digitsB := leadingDigits(a), leadingDigits(b); digitsA > 0 && digitsB > 0 {
			numberA, numberB := strings.TrimLeft(a[:digitsA], "0"), strings.TrimLeft(b[:digitsB], "0")
			if len(numberA) != len(numberB) {
				return len(numberA) - len(numberB)
			}
			if order := strings.Compare(numberA, numberB); order != 0 {
				return order
			}
			a, b = a[digitsA:], b[digitsB:]
			continue
		}
		if order := int(lower(a[0])) - int(lower(b[0])); order != 0 {
			return order
		}
		a, b = a[1:], b[1:]
	}
	return len(a) - len(b)
}

func leadingDigits(s string) (count int) {
	for count < len(s) && '0' <= s[count] && s[count] <= '9' {
		count++
	}
	return count
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
