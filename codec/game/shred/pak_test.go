package shred

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
)

// threeEntries has a marker and then entries 1 to 3, of five bytes each.
func threeEntries() []byte {
	return shredgen.Archive([]shredgen.Entry{
		{Section: "MAIN", Name: "a", Data: []byte("first")},
		{Section: "MAIN", Name: "b", Data: []byte("other")},
		{Section: "MAIN", Name: "a", Data: []byte("third")},
	})
}

func TestClaimsAndRoot(t *testing.T) {
	g, magic := Game{}, []byte("PAK\x00\xFE\xEB")
	if !g.Claims("x.bin", 99, magic, false) || !g.Claims("X.PAK", 0, nil, true) || g.Claims("x.pak", 99, []byte("PACK"), false) || g.Claims("x.bik", 99, []byte("BIK"), true) {
		t.Error("a PAK is known by its magic or, where one is expected, its name")
	}
	if !g.IsRoot("usrdir", nil) || g.IsRoot("PS3_GAME", nil) {
		t.Error("the root is USRDIR in any case")
	}
}

func TestHash(t *testing.T) {
	if got := sdbm("AB"); got != 65*65599+66 {
		t.Errorf("got %d", got)
	}
}

// Plain entries have one right layout, so the generator's is the answer.
func TestRebuildMatchesAFreshArchive(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		entries := make([]shredgen.Entry, 1+r.IntN(9))
		for i := range entries {
			entries[i] = shredgen.Entry{Section: []string{"MAIN", "LOCAL"}[r.IntN(2)], Name: string(rune('a' + r.IntN(4))),
				Data: randomBytes(r.IntN(3)*r.IntN(3000), byte(i)), Compressed: r.IntN(3) == 0}
		}
		file := shredgen.Archive(entries)
		var changes []archive.Change
		next := 0
		for index, entry := range nodeOf(file).Entries() {
			if entry.Marker {
				continue
			}
			if e := &entries[next]; r.IntN(2) == 0 {
				e.Data = randomBytes(r.IntN(2)*r.IntN(3276), 99) // small enough to be stored alike by both
				changes = append(changes, archive.Change{Path: nodeOf(file).Container.(*pak).leaf(index), Data: archive.Bytes(e.Data)})
			}
			next++
		}
		if !bytes.Equal(folderOf(file).Rebuild(t, testPAK, changes...), shredgen.Archive(entries)) {
			t.Fatalf("%d changes to %d entries give another archive", len(changes), len(entries))
		}
	}
}

func TestOddLayoutsKeepTheirBytes(t *testing.T) {
	sound := threeEntries()
	plus := func(n int) func(uint32) uint32 { return func(v uint32) uint32 { return v + uint32(n) } }
	for _, c := range []struct {
		pak           []byte
		ends, finding string
	}{
		{append(bytes.Clone(sound), "END"...), "first2third" + "END", "where its last entry ends"},
		{withWord(slices.Insert(bytes.Clone(sound), len(sound)-5, []byte("GAP")...), 3, 0x10, plus(3)), "first2GAPthird", "entry 3 (a): the table's offset"},
		{withWord(withWord(sound, 1, 0x10, plus(10)), 3, 0x10, plus(-10)), "first2third", "entry 1 (a): the table's offset"},
		{withWord(sound, 0, 0x10, to(0)), "first2third", "entry 0 (MAIN): the table's offset is 0"},
		{withWord(sound, 3, 0x1C, to(9)), "first2third", "0x1C is 9"},
		{withWord(sound, 3, 0x0C, to(32)), "first2third", "alignment is 32"},
		{withWord(sound, 3, 0x08, to(4)), "first2third", "attributes are 4"},
	} {
		f := folderOf(c.pak)
		wantFinding(t, f.Audit(t), game.Unexpected, c.finding)
		if same, err := nodeOf(c.pak).Reproduces(); !same {
			t.Errorf("%s: not reproduced: %v", c.finding, err)
		}
		changes := []archive.Change{{Path: archive.Path{2}, Data: archive.Bytes([]byte("2"))}}
		rebuilt := f.Rebuild(t, testPAK, changes...)
		kept, err := nodeOf(c.pak).Compare(t.Context(), nodeOf(rebuilt), changes)
		if kept != 2 || err != nil || !bytes.HasSuffix(rebuilt, []byte(c.ends)) {
			t.Errorf("%s: kept %d, %v, in %q", c.finding, kept, err, rebuilt[140:])
		}
	}
}

func TestRebuildRefusesBeforeWriting(t *testing.T) {
	sound := threeEntries()
	for _, c := range []struct {
		want    string
		pak     []byte
		changed map[int]archive.Blob
	}{
		{"entry 2 starts at 155, inside other data that ends at 158", withWord(sound, 2, 0x10, to(155)), nil},
		{"cut short", sound[:len(sound)-1], nil},
		{"attributes 1 cannot be given new bytes", sound, map[int]archive.Blob{0: archive.Bytes([]byte("x"))}},
		{"32-bit offsets", sound, map[int]archive.Blob{1: archive.Section(bytes.NewReader(nil), math.MaxUint32-160)}},
	} {
		var out bytes.Buffer
		wantError(t, nodeOf(c.pak).Container.Rebuild(&out, c.changed), c.want)
		if out.Len() > 0 {
			t.Errorf("%s: %d bytes were written", c.want, out.Len())
		}
	}
}

func TestDamagedTables(t *testing.T) {
	sound := threeEntries()
	with := func(at int, value ...byte) []byte { return slices.Concat(sound[:at], value, sound[at+len(value):]) }
	for want, pak := range map[string][]byte{
		"there are 0":                  nil,
		"not a PAK":                    with(0, 'X'),
		"past the limit of 1048576":    with(8, 0xFF),
		"name table of 4278190089":     with(12, 0xFF),
		"the table of 4 entries: cut":  sound[:100],
		"its name starts at 500":       withWord(sound, 2, 4, to(500)),
		"its name does not end":        with(16+4*32+8, 'x'),
		"name hash is 0x00000001, whe": withWord(sound, 2, 0, to(1)),
	} {
		wantFinding(t, folderOf(pak).Audit(t), game.Damage, want)
	}
	if err := nodeOf(with(7, 5)).Err; !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("version 5 gives %v", err)
	}
}

func TestPlainEntryIsNeverTakenForCompressed(t *testing.T) {
	stream := streamOf(t, compress([]byte("abc")))
	if n := nodeOf(shredgen.Archive([]shredgen.Entry{{Name: "a", Data: stream}})).Child(0); n.Container != nil || n.Err != nil {
		t.Errorf("got %v, %v", n.Container, n.Err)
	}
}

func TestCutFileKeepsItsSoundTextures(t *testing.T) {
	second := generated(chain(surface.BC1, 256, 256))
	second.Name = "b"
	pak := shredgen.PAK(generated(chain(surface.BC1, 256, 256)), second)
	f := folderOf(pak[:len(pak)-1])
	copies, findings := f.Scan(t)
	if len(copies) != 2 || copies[0].FirstMip != 0 || copies[1].FirstMip != 1 || len(findings) != 1 {
		t.Fatalf("want a whole, b's prefetch copy and one finding; got %+v, %v", copies, findings)
	}
	wantFinding(t, findings, game.Damage, "test.pak: PAK entry 9 (b.txp): cut short")
	if !f.Load(t, copies[0]).Equal(second.Surface) {
		t.Error("the sound texture does not load")
	}
	wantText(t, f.Limits(t, copies[:1]).ReadOnly, "cut short")
}

type countingReader struct {
	io.ReaderAt
	calls, bytes, largest int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.calls, c.bytes, c.largest = c.calls+1, c.bytes+len(p), max(c.largest, len(p))
	return c.ReaderAt.ReadAt(p, at)
}

func TestScanAndRebuildReadLittleAtOnce(t *testing.T) {
	var textures []shredgen.Texture
	for i := range 40 {
		texture := generated(chain(surface.BC3, 512, 512), "EFFECTS")
		if i >= 10 {
			texture = linear(single(surface.BC1, 100, 100)) // their THPs lie together
		}
		texture.Name, texture.CompressedHeader = string(rune('A'+i)), i%2 == 0
		textures = append(textures, texture)
	}
	pak := shredgen.PAK(textures...)
	file := &countingReader{ReaderAt: bytes.NewReader(pak)}
	n := archive.Open(testPAK, archive.Section(file, int64(len(pak))), Game{}.Open)
	copies, _, err := Game{}.Scan(t.Context(), n)
	must(t, err)
	if len(copies) != 40 || file.calls != 2+10+1 || file.bytes > 8000 {
		t.Errorf("%d copies took %d reads of %d bytes in all", len(copies), file.calls, file.bytes)
	}
	must(t, n.Container.Rebuild(io.Discard, nil))
	if file.largest > 1<<20 {
		t.Errorf("a rebuild read %d of %d bytes at once", file.largest, len(pak))
	}
}
