package shred

import (
	"bytes"
	stdflate "compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"texsmith/codec/archive"
)

func randomBytes(size int, seed byte) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func streamOf(t testing.TB, blocks []block) []byte {
	var out bytes.Buffer
	must(t, writeCSTR(&out, blocks))
	return out.Bytes()
}

func decodeStream(stream []byte) ([]byte, error) {
	_, size, err := readCSTRHeader(archive.Bytes(stream))
	if err != nil {
		return nil, err
	}
	c, err := openCSTR(archive.Bytes(stream), size)
	if err != nil {
		return nil, err
	}
	data, err := c.Open(0)
	if err != nil {
		return nil, err
	}
	return data.Bytes()
}

func TestBlockRuleAtItsEdges(t *testing.T) {
	for _, c := range []struct {
		name              string
		size, deflatesTo  int
		wantStoredAndSize [][2]int
	}{
		{"the largest that is always plain", 3276, 10, [][2]int{{3276, 3276}}},
		{"the smallest that is deflated", 3277, 10, [][2]int{{10, 3277}}},
		{"deflated although it grows", 5001, 5006, [][2]int{{5006, 5001}}},
		{"deflated to the most", 65531, 62255, [][2]int{{62255, 65531}}},
		{"deflated to one more", 65531, 62256, [][2]int{{65531, 65531}}},
		{"the smallest that may be plain", 62256, 62261, [][2]int{{62256, 62256}}},
		{"too large deflated, too small plain", 62255, 62260, [][2]int{{100, 31127}, {100, 31128}}},
		{"deflated to its own size", 8000, 8000, [][2]int{{100, 4000}, {100, 4000}}},
		{"split into a plain and a deflated half", 6553, 6553, [][2]int{{3276, 3276}, {100, 3277}}},
	} {
		var got [][2]int
		for _, b := range pack(make([]byte, c.size), func(data []byte) []byte {
			if len(data) == c.size {
				return make([]byte, c.deflatesTo)
			}
			return make([]byte, 100)
		}) {
			got = append(got, [2]int{len(b.stored), b.size})
		}
		if !slices.Equal(got, c.wantStoredAndSize) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.wantStoredAndSize)
		}
	}
}

func TestGameAndOtherToolsReadOurBlocksAlike(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	sizes := []int{0, 1, 3276, 3277, 62249, 62250, 62251, 62255, 62256, 65531, 65532, 65531 + 62255}
	for range 20 {
		sizes = append(sizes, r.IntN(200000))
	}
	for i, size := range sizes {
		for _, flat := range []int{0, min(size, 30), size / 19, size} {
			data := randomBytes(size, byte(i))
			clear(data[:flat])
			blocks := compress(data)
			var theirs []byte
			for _, b := range blocks {
				inflates := len(b.stored) <= 62255 && b.size > 3276
				if inflates != (len(b.stored) != b.size) || b.size > 65531 {
					t.Fatalf("the game misreads a block of %d/%d", len(b.stored), b.size)
				}
				part := b.stored
				if inflates {
					var err error
					part, err = io.ReadAll(stdflate.NewReader(bytes.NewReader(b.stored)))
					must(t, err)
				}
				theirs = append(theirs, part...)
			}
			ours, err := decodeStream(streamOf(t, blocks))
			must(t, err)
			if !bytes.Equal(theirs, data) || !bytes.Equal(ours, data) {
				t.Fatalf("%d bytes, %d of them zero, do not come back", size, flat)
			}
		}
	}
}

func TestCompressionDoesNotDependOnCores(t *testing.T) {
	data := bytes.Repeat(randomBytes(9000, 1), 60)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := streamOf(t, compress(data))
	runtime.GOMAXPROCS(5)
	if !bytes.Equal(streamOf(t, compress(data)), want) {
		t.Error("five cores give other bytes than one")
	}
}

func TestCSTRHeaderBytes(t *testing.T) {
	want := "CSTR\xFE\xED\x00\x01\x00\x01\xF3\x2F\x00\x00\x00\x03" + "\x00\x03\x00\x03abc"
	if got := streamOf(t, compress([]byte("abc"))); string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestDamagedCSTR(t *testing.T) {
	zeros := deflate(make([]byte, 5000))
	sound := streamOf(t, []block{{zeros, 5000}})
	with := func(at int, value ...byte) []byte { return slices.Concat(sound[:at], value, sound[at+len(value):]) }
	for want, stream := range map[string][]byte{
		"16 bytes are needed":                sound[:9],
		"not as a CSTR":                      with(0, 'X'),
		"version 2":                          with(7, 2),
		"cannot decode to 2147483647":        with(8, 0xFF, 0xFF, 0xF3, 0x2F, 0x7F, 0xFF, 0xFF, 0xFF),
		"decode to 5000 bytes, and their":    with(14, 0x13, 0x89),
		"block 0 of 1 runs past":             sound[:len(sound)-1],
		"does not inflate to its 4999 bytes": streamOf(t, []block{{zeros, 4999}}),
		"does not inflate to its 5001 bytes": streamOf(t, []block{{zeros, 5001}}),
		"does not inflate to its 4000 bytes": streamOf(t, []block{{bytes.Repeat([]byte{0xFF}, 4000), 4000}}),
		"the game would copy it":             streamOf(t, []block{{deflate(make([]byte, 3276)), 3276}}),
		"of 1 bytes cannot decode to 4000":   streamOf(t, []block{{zeros[:1], 4000}, {make([]byte, 100), 100}}),
	} {
		_, err := decodeStream(stream)
		wantError(t, err, want)
		if errors.Is(err, errors.ErrUnsupported) != (want == "version 2") {
			t.Errorf("%v is taken for the wrong sort of fault", err)
		}
	}
	_, err := openCSTR(archive.Bytes(sound), 84)
	wantError(t, err, "5000 bytes, and the PAK's table says 84")
}
