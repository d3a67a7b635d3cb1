package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/internal/testkit"
)

// unpacked returns all that an archive holds.
func unpacked(t testing.TB, data []byte) (map[string]string, error) {
	outer := &Bundle{tempDir: t.TempDir(), claimed: new(claims)}
	b, err := outer.Enter(t.Context(), File{Size: int64(len(data)), unpack: func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}})
	if err != nil {
		return nil, err
	}
	defer b.Close()
	files := map[string]string{}
	for _, f := range b.Files {
		text, err := b.ReadFile(t.Context(), f)
		if err != nil {
			return nil, err
		}
		files[f.Name] = string(text)
	}
	return files, nil
}

func sevenZipOf(t testing.TB, files map[string]string, switches ...string) []byte {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "a.7z")
	for name, text := range files {
		testkit.WriteFile(t, filepath.Join(dir, name), []byte(text))
	}
	testkit.SevenZip(t, path, dir, switches...)
	return testkit.ReadFile(t, path)
}

func TestEveryUsualKindOfArchiveIsRead(t *testing.T) {
	files := map[string]string{"Data/a.dat": strings.Repeat("large", maxInMemory/4), "Data/b.dat": "small", "empty": "", "tool.exe": "MZ program"}
	for _, switches := range []string{
		"-mx9", "-mx0", "-ms=off", "-mhc=off", "-m0=lzma", "-m0=ppmd", "-m0=bzip2", "-m0=deflate", "-m0=deflate64", "-mf=bcj2", "-mf=delta:4",
		"-tzip", "-tzip -mm=Deflate64",
	} {
		got, err := unpacked(t, sevenZipOf(t, files, strings.Fields(switches)...))
		require.NoError(t, err, switches)
		require.Equal(t, files, got, switches)
	}
	for _, switches := range [][]string{{"-pword"}, {"-pword", "-mhe=on"}} {
		_, err := unpacked(t, sevenZipOf(t, files, switches...))
		require.ErrorIs(t, err, errPassword)
	}
	_, err := unpacked(t, bytes.Replace(sevenZipOf(t, files, "-mx0"), []byte("small"), []byte("SMALL"), 1))
	require.ErrorContains(t, err, "Data/b.dat: the archive is damaged")
}

// withHeader returns a 7z of just a header, with sound checksums.
func withHeader(header string) []byte { return withStreams(nil, header) }

func withStreams(streams []byte, header string) []byte {
	start := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(len(streams))), uint64(len(header)))
	start = binary.LittleEndian.AppendUint32(start, crc32.ChecksumIEEE([]byte(header)))
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(sevenZipMagic+"\x00\x04"), crc32.ChecksumIEEE(start)), start, streams, []byte(header))
}

// claiming returns a zip whose members state a size, and hold nothing.
func claiming(t testing.TB, members int, size uint64) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for i := range members {
		_, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), Method: zip.Deflate, UncompressedSize64: size})
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return file.Bytes()
}

const billions = "\xF0\xFF\xFF\xFF\xFF"

func TestAnArchivePastALimitIsRefusedByWhatItClaims(t *testing.T) {
	for i, c := range []struct {
		want string
		data []byte
	}{
		{"limit of 100000 entries", claiming(t, maxEntries+1, 0)},
		{"limit of 4.0 GiB for one file", claiming(t, 1, maxFile+1)},
		{"limit of 32.0 GiB", claiming(t, 9, maxFile)},
		{"limit of 100000 entries", withHeader("\x01\x05" + billions + "\x00\x00")},
		{"limit of 100000 entries", withHeader("\x01\x04\x07\x0B\x01\x00\x01\x01\x00\x0C\x00\x00\x08\x0D" + billions + "\x09")},
		{"limit of 100000 entries", withHeader("\x17\x07\x0B\x01\x00\x01\x21\x21\x01\x00\x0C" + billions + "\x00\x00")},
		{"dictionary is past the limit", withHeader("\x01\x04\x07\x0B\x01\x00\x01\x21\x21\x01\x28\x0C" + billions + "\x00\x00\x00")},
		{"more than its bytes can hold", withHeader("\x01\x04\x07\x0B\x01\x00\x01\x21\x21\x01\x25\x0C\xF0\x00\x00\x00\x30\x00\x00\x00")},
		{"PPMd model is past the limit", withHeader("\x01\x04\x07\x0B\x01\x00\x01\x23\x03\x04\x01\x05\x06\x00\x00\x00\x60\x0C\x01\x00\x00\x00")},
		{"is damaged", withHeader("\x01\x05\x01\x00\x00")}, // a file with no stream
		{"is damaged", withHeader("\x01\x05\x01\x00\x00")[:30]},
		{"folders are nested in it past the limit", zipgen.Of(zipgen.Member{Name: strings.Repeat(`a/a\`, maxFolders)})},
		{"needs a password", zipgen.Of(zipgen.Member{Name: "a", Encrypted: true})},
		{"zip method 98", zipgen.Of(zipgen.Member{Name: "a", Method: 98})},
		{"is damaged", bytes.Replace(zipgen.Of(zipgen.Member{Name: "a", Data: []byte("text")}), []byte("text"), []byte("TEXT"), 1)},
		{"RAR", []byte("Rar!\x1A\x07\x00")},
		{"neither a zip nor a 7z", nil},
	} {
		_, err := unpacked(t, c.data)
		require.ErrorContains(t, err, c.want, i)
	}
}

func FuzzSevenZipHeader(f *testing.F) {
	f.Add("\x01\x04\x06\x00\x01\x09\x00\x00\x07\x0B\x01\x00\x01\x01\x00\x0C\x00\x00\x08\x0D\x01\x00\x00\x05\x01\x00\x00")
	f.Fuzz(func(t *testing.T, header string) {
		b := &Bundle{claimed: new(claims)}
		if b.listSevenZip(t.Context(), archive.Bytes(withHeader(header))) == nil {
			require.LessOrEqual(t, len(b.Files), maxEntries)
		}
	})
}
