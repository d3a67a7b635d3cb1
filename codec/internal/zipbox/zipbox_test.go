package zipbox_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/internal/zipbox"
	"texsmith/internal/testkit"
)

var le = binary.LittleEndian

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func content(z *zipbox.Zip, index int) ([]byte, error) {
	blob, err := z.Open(index)
	if err != nil {
		return nil, err
	}
	return blob.Bytes()
}

func rebuilt(z *zipbox.Zip, changed map[int]archive.Blob) ([]byte, error) {
	var out bytes.Buffer
	err := z.Rebuild(&out, changed)
	return out.Bytes(), err
}

func text(r *rand.Rand) []byte {
	data := make([]byte, r.IntN(4)*r.IntN(1000))
	for i := range data {
		data[i] = "PK\x03\x04\x07\x08 ab"[r.IntN(9)]
	}
	return data
}

// anyZip mixes all the forms that a sound zip can have.
func anyZip(r *rand.Rand) zipgen.Zip {
	yes := func() bool { return r.IntN(2) == 0 }
	z := zipgen.Zip{
		Prefix: strings.Repeat("MZ", r.IntN(2)*50), CountPrefix: yes(), Zip64: yes(), Reversed: yes(),
		Comment: strings.Repeat("a note ", r.IntN(2)*r.IntN(9000)),
	}
	for i := range 1 + r.IntN(5) {
		z.Members = append(z.Members, zipgen.Member{
			Name: fmt.Sprintf("folder/%d.bin", i), Data: text(r), Method: uint16(8 * r.IntN(2)),
			Descriptor: zipgen.Descriptor(r.IntN(3)), Zip64: yes(), Comment: strings.Repeat("c", r.IntN(3)),
		})
	}
	return z
}

// edit gives some members new content. It returns the zip that would have been made of that, and the changes.
func edit(r *rand.Rand, z zipgen.Zip) (zipgen.Zip, map[int]archive.Blob) {
	z.Members = slices.Clone(z.Members)
	changed := map[int]archive.Blob{}
	for range 1 + r.IntN(2) {
		i := r.IntN(len(z.Members))
		z.Members[i].Data = text(r)
		changed[listed(z, i)] = archive.Bytes(z.Members[i].Data)
	}
	return z, changed
}

func listed(z zipgen.Zip, stored int) int {
	if z.Reversed {
		return len(z.Members) - 1 - stored
	}
	return stored
}

func TestARebuildChangesNothingButTheMembers(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		before := anyZip(r)
		z := must(zipbox.Open(archive.Bytes(before.Bytes())))
		for i, m := range before.Members {
			index := listed(before, i)
			if got, err := content(z, index); !bytes.Equal(got, m.Data) || z.Entries()[index].Name != m.Name || z.Test(t.Context(), index) != nil {
				t.Fatalf("seed %d: %s is not read as it was written: %v", seed, m.Name, err)
			}
		}
		if !bytes.Equal(must(rebuilt(z, nil)), before.Bytes()) {
			t.Fatalf("seed %d: a rebuild with no change differs", seed)
		}
		after, changed := edit(r, before)
		if got, err := rebuilt(z, changed); !bytes.Equal(got, after.Bytes()) {
			t.Fatalf("seed %d: the rebuild is not the zip that has the new content: %v", seed, err)
		}
	}
}

func TestOtherReadersAcceptARebuild(t *testing.T) {
	var paths []string
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		before := anyZip(r)
		before.CountPrefix = true // or unzip warns, before and after
		_, changed := edit(r, before)
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint(seed, ".zip")))
		testkit.WriteFile(t, paths[seed], must(rebuilt(must(zipbox.Open(archive.Bytes(before.Bytes()))), changed)))
	}
	testkit.CheckZips(t, paths...)
}

func TestAZipFromAnotherWriter(t *testing.T) {
	const count = 1<<16 + 5 // more than the plain end record can state
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for i := range count {
		must(fmt.Fprint(must(w.CreateHeader(&zip.FileHeader{Name: fmt.Sprint(i)})), "number ", i))
	}
	must(0, w.Close())
	data := must(rebuilt(must(zipbox.Open(archive.Bytes(file.Bytes()))), map[int]archive.Blob{7: archive.Bytes([]byte("something longer"))}))
	files := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File
	for i, want := range map[int]string{6: "number 6", 7: "something longer", count - 1: "number 65540"} {
		if got := must(io.ReadAll(must(files[i].Open()))); string(got) != want {
			t.Errorf("member %d holds %q, want %q", i, got, want)
		}
	}
}

func TestDeflate64IsReadAndReplacedByDeflate(t *testing.T) {
	dir, path, data := t.TempDir(), filepath.Join(t.TempDir(), "a.zip"), bytes.Repeat([]byte("texture "), 50_000)
	testkit.WriteFile(t, filepath.Join(dir, "a"), data)
	testkit.WriteFile(t, filepath.Join(dir, "b"), data)
	testkit.SevenZip(t, path, dir, "-mm=Deflate64")
	z := must(zipbox.Open(archive.Bytes(testkit.ReadFile(t, path))))
	require.Equal(t, data, must(content(z, 0)))
	require.Equal(t, data[:100], must(z.Glance(0))[:100])
	require.NoError(t, z.Test(t.Context(), 0))

	// The first keeps its CRC, so only its method and packed size change.
	testkit.WriteFile(t, path, must(rebuilt(z, map[int]archive.Blob{0: archive.Bytes(data), 1: archive.Bytes(data[1:])})))
	testkit.CheckZips(t, path)
}

func TestNames(t *testing.T) {
	for stored, want := range map[string]string{"mür.tga": "mür.tga", "m\x81r.tga": "mür.tga", `a\b.tga`: "a/b.tga"} {
		if got := must(zipbox.Open(archive.Bytes(zipgen.Of(zipgen.Deflated(stored, nil))))).Entries()[0].Name; got != want {
			t.Errorf("%q is listed as %q, want %q", stored, got, want)
		}
	}
}

func TestACommentMayHoldTheEndsSignature(t *testing.T) {
	file := zipgen.Zip{Members: []zipgen.Member{zipgen.Deflated("a", nil)}, Comment: zipbox.EndMagic + strings.Repeat("\x00", 18)}
	if z, err := zipbox.Open(archive.Bytes(file.Bytes())); err != nil || len(z.Entries()) != 1 {
		t.Fatalf("got %v, %v", z, err)
	}
}

func TestABadMemberLeavesTheOthersAlone(t *testing.T) {
	const crc, packedSize, size, offset = 16, 20, 24, 42
	data := bytes.Repeat([]byte("texture "), 500)
	stating := func(field int, value uint32) func([]byte, []byte) {
		return func(_, record []byte) { le.PutUint32(record[field:], value) }
	}
	for name, c := range map[string]struct {
		damage      func(file, record []byte)
		want        string
		unsupported bool
	}{
		"encrypted":       {func(_, record []byte) { record[8] |= 1 }, "encrypted", true},
		"LZMA":            {func(_, record []byte) { record[10] = 14 }, "method 14 (LZMA)", true},
		"wrong CRC":       {stating(crc, 1), "CRC-32", false},
		"inflates past":   {stating(size, 100), "stated size", false},
		"inflates short":  {stating(size, 4001), "stated", false},
		"impossible size": {stating(size, 1<<31), "cannot hold", false},
		"runs into next":  {stating(packedSize, 200), "overlapping", false},
		"outside":         {stating(offset, 1<<30), "cut short", false},
		"no local header": {func(file, _ []byte) { file[2] = 0 }, "local header", false},
	} {
		t.Run(name, func(t *testing.T) {
			file := zipgen.Of(zipgen.Deflated("bad", data), zipgen.Deflated("good", data))
			members, _, _ := bytes.Cut(file, []byte(zipbox.CentralMagic))
			c.damage(file, file[len(members):])
			z := must(zipbox.Open(archive.Bytes(file)))
			_, opened := content(z, 0)
			for _, err := range []error{opened, z.Test(t.Context(), 0)} {
				if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, errors.ErrUnsupported) != c.unsupported {
					t.Errorf("got %v, want an error with %q", err, c.want)
				}
			}
			edited := must(zipbox.Open(archive.Bytes(must(rebuilt(z, map[int]archive.Blob{1: archive.Bytes([]byte("new"))})))))
			_, was := z.AsStored(0)
			_, is := edited.AsStored(0)
			if string(must(content(edited, 1))) != "new" || !bytes.Equal(must(was.Bytes()), must(is.Bytes())) {
				t.Error("the good member is not replaced, or the bad one is not kept")
			}
		})
	}
}

func TestMembersThatShareTheirDataAreRefused(t *testing.T) {
	file := zipgen.Of(zipgen.Deflated("a", []byte("same")), zipgen.Deflated("b", []byte("same")))
	le.PutUint32(file[bytes.LastIndex(file, []byte(zipbox.CentralMagic))+42:], 0)
	z := must(zipbox.Open(archive.Bytes(file)))
	for index := range 2 {
		if _, err := rebuilt(z, map[int]archive.Blob{index: archive.Bytes(nil)}); err == nil || !strings.Contains(err.Error(), "overlapping") {
			t.Errorf("member %d: got %v", index, err)
		}
	}
}

func TestAZipWithoutAWholeDirectory(t *testing.T) {
	file := zipgen.Of(zipgen.Deflated("a", []byte("text")))
	split := bytes.Clone(file)
	split[len(split)-zipbox.EndSize+4] = 1
	for want, data := range map[string][]byte{"cut off": file[:len(file)-1], "split archive": split} {
		if _, err := zipbox.Open(archive.Bytes(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzZip(f *testing.F) {
	for seed := range uint64(8) {
		z := anyZip(rand.New(rand.NewPCG(seed, 2)))
		z.Comment = "note"
		f.Add(z.Bytes())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		z, err := zipbox.Open(archive.Bytes(file))
		if err != nil {
			return
		}
		if same, err := rebuilt(z, nil); err == nil && !bytes.Equal(same, file) {
			t.Fatal("a rebuild with no change differs")
		}
		for index := range z.Entries() {
			_, _ = z.Glance(index)
			if _, err := content(z, index); err != nil {
				continue
			}
			data, err := rebuilt(z, map[int]archive.Blob{index: archive.Bytes([]byte("new"))})
			if err == nil && string(must(content(must(zipbox.Open(archive.Bytes(data))), index))) != "new" {
				t.Fatalf("member %d is not replaced", index)
			}
		}
	})
}
