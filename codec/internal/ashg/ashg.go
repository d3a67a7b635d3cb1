// Package ashg reads and writes the compressed stream of a version 2 ashg, without its 16-byte header.
//
// A byte under 0x80 counts the literal bytes after it. Any other starts a match of two bytes,
// whose 15 bits hold a distance in the low windowBits and a length in the rest.
package ashg

import "fmt"

const (
	maxLiterals = 0x7F
	matchFlag   = 0x8000
	matchBits   = 15
	matchBytes  = 2
	minMatch    = 3
)

// distanceBits allows for a header that names more bits than a match has.
func distanceBits(windowBits int) int { return min(max(windowBits, 0), matchBits) }

// Window returns how far back a match can reach.
func Window(windowBits int) int { return 1 << distanceBits(windowBits) }

func maxMatch(windowBits int) int { return minMatch + (matchFlag-1)>>distanceBits(windowBits) }

// Decompress returns the size bytes that stream encodes, and how much of stream they took.
func Decompress(stream []byte, size, windowBits int) (data []byte, used int, err error) {
	if most := len(stream) / matchBytes * maxMatch(windowBits); size < 0 || size > most {
		return nil, 0, fmt.Errorf("%d compressed bytes cannot hold the stated %d", len(stream), size)
	}
	data = make([]byte, size)
	shift, mask := distanceBits(windowBits), Window(windowBits)-1
	for done := 0; done < size; {
		if used == len(stream) {
			return nil, 0, cutShort(done, size)
		}
		count := int(stream[used])
		used++
		if count <= maxLiterals {
			switch {
			case count > len(stream)-used:
				return nil, 0, cutShort(done, size)
			case count > size-done:
				return nil, 0, overrun(done+count, size)
			}
			done += copy(data[done:], stream[used:used+count])
			used += count
			continue
		}
		if used == len(stream) {
			return nil, 0, cutShort(done, size)
		}
		match := (count<<8 | int(stream[used])) - matchFlag
		used++
		from, end := done-1-match&mask, done+minMatch+match>>shift
		switch {
		case from < 0:
			return nil, 0, fmt.Errorf("a match at byte %d reaches %d back, before the start", done, done-from)
		case end > size:
			return nil, 0, overrun(end, size)
		}
		for done < end { // an overlapping match doubles with each copy
			done += copy(data[done:end], data[from:done])
		}
	}
	return data, used, nil
}

func cutShort(done, size int) error {
	return fmt.Errorf("the stream ends after %d of %d bytes", done, size)
}

func overrun(end, size int) error {
	return fmt.Errorf("the stream runs to %d bytes, past the stated %d", end, size)
}
