package reborn

import (
	"bytes"
	"compress/flate"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	fastflate "github.com/klauspost/compress/flate"
	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/inflate"
)

// BenchmarkScan scans a tenth of a game on one core, beside the inflating of its files alone by
// three decoders. Each counts the inflated bytes.
func BenchmarkScan(b *testing.B) {
	dir := b.TempDir()
	require.NoError(b, reborngen.Install(dir, 0.1))
	var files []string
	require.NoError(b, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	eachFile := func(b *testing.B, visit func(*archive.Node)) {
		for _, path := range files {
			file, err := os.Open(path)
			require.NoError(b, err)
			info, err := file.Stat()
			require.NoError(b, err)
			visit(archive.Open(filepath.ToSlash(path), archive.Section(file, info.Size()), Game{}.Open))
			require.NoError(b, file.Close())
		}
	}
	type member struct {
		stream []byte
		size   int64
	}
	var members []member
	var total, largest int64
	eachFile(b, func(n *archive.Node) {
		if isScrambled(n.File) {
			size := n.Child(0).Entries()[0].Size
			total, largest = total+size, max(largest, size)
		}
	})
	b.Run("scan", func(b *testing.B) {
		b.SetBytes(total)
		for b.Loop() {
			eachFile(b, func(n *archive.Node) {
				_, findings, err := Game{}.Scan(b.Context(), n)
				require.NoError(b, err)
				require.Empty(b, findings)
			})
		}
	})

	eachFile(b, func(n *archive.Node) {
		if isScrambled(n.File) {
			z := n.Child(0).Container.(*zipFile)
			packed, err := z.Packed(0)
			require.NoError(b, err)
			members = append(members, member{bytesOf(b, packed), z.Entries()[0].Size})
		}
	})
	streaming := func(r io.Reader) func(dst, src []byte) error {
		return func(dst, src []byte) error {
			require.NoError(b, r.(interface{ Reset(io.Reader, []byte) error }).Reset(bytes.NewReader(src), nil))
			_, err := io.ReadFull(r, dst)
			return err
		}
	}
	for name, decode := range map[string]func(dst, src []byte) error{
		"ours": inflate.Decode, "klauspost": streaming(fastflate.NewReader(nil)), "standard": streaming(flate.NewReader(nil)),
	} {
		b.Run("inflate/"+name, func(b *testing.B) {
			b.SetBytes(total)
			dst := make([]byte, largest)
			for b.Loop() {
				for _, m := range members {
					require.NoError(b, decode(dst[:m.size], m.stream))
				}
			}
		})
	}
}
