package bundle

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/internal/testkit"
)

// prose returns text that packs well, and differs for each seed.
func prose(size int, seed uint64) string {
	random, words := rand.New(rand.NewPCG(seed, 0)), strings.Fields("wall roof sky brick moss \xE8\x01\x00\x00\x00")
	var text strings.Builder
	for text.Len() < size {
		fmt.Fprint(&text, words[random.IntN(len(words))], random.IntN(99))
	}
	return text.String()
}

func opened(ctx context.Context, t *testing.T, data []byte) *Bundle {
	b := &Bundle{tempDir: t.TempDir(), claimed: new(claims)}
	require.NoError(t, b.listSevenZip(ctx, archive.Bytes(data)))
	return b
}

func TestASevenZipMethodThatIsNotReadIsNamed(t *testing.T) {
	for _, method := range []string{"IA64", "ARMT", "Swap2", "Swap4"} {
		_, err := unpacked(t, sevenZipOf(t, map[string]string{"a": prose(99, 1)}, "-mf="+method))
		require.ErrorContains(t, err, "packed by the 7z method "+method+", which is not read")
	}

	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "a.7z")
	testkit.WriteFile(t, filepath.Join(dir, "tool", "tool.exe"), []byte(prose(99, 1)))
	testkit.WriteFile(t, filepath.Join(dir, "art", "a.png"), []byte("wall"))
	testkit.SevenZip(t, path, filepath.Join(dir, "tool"), "-mf=IA64")
	testkit.SevenZip(t, path, filepath.Join(dir, "art"))
	b := opened(t.Context(), t, testkit.ReadFile(t, path))
	require.Len(t, b.Files, 2)
	text, err := b.ReadFile(t.Context(), b.Files[slices.IndexFunc(b.Files, func(f File) bool { return f.Name == "a.png" })])
	require.NoError(t, err, "the other blocks are read")
	require.Equal(t, "wall", string(text))
}

func TestADamagedSevenZipIsCalledSoOrReadRight(t *testing.T) {
	files := map[string]string{"a": prose(300, 1), "b": prose(300, 2)}
	for _, switches := range []string{
		"-mf=delta:4", "-mf=delta:256", "-mf=bcj", "-mf=bcj2", "-mf=arm", "-m0=lzma", "-m0=ppmd", "-m0=bzip2", "-m0=deflate",
		"-m0=delta:1 -m1=deflate", "-m0=bcj -m1=delta:2 -m2=lzma2",
	} {
		sound := sevenZipOf(t, files, strings.Fields(switches)...)
		got, err := unpacked(t, sound)
		require.NoError(t, err, switches)
		require.Equal(t, files, got, switches)
		for at := sevenZipStart; at < len(sound); at += 1 + at/64 {
			data := slices.Clone(sound)
			data[at] = 0
			if got, err := unpacked(t, data); err == nil {
				require.Equal(t, files, got, "%s at %d", switches, at)
			} else {
				require.Regexp(t, `^(.: )?the archive is damaged[^:]*(: its list of files[^:]*)?$`, err.Error(), "%s at %d", switches, at)
			}
		}
	}
}

func TestASevenZipIsCheckedBeforeItIsCalledOfAnotherKind(t *testing.T) {
	data := sevenZipOf(t, map[string]string{"a": "text"}, "-mhc=off")
	_, err := unpacked(t, bytes.Replace(data, []byte("\x21\x21\x01"), []byte("\x21\x22\x01"), 1))
	require.ErrorContains(t, err, "is damaged")
}

func TestAnInterruptStopsTheSearchForAFileInASolidBlock(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	b := opened(ctx, t, sevenZipOf(t, map[string]string{"a": prose(1<<16, 1), "b": "last"}))
	interrupt()
	require.ErrorIs(t, b.Files[1].unpack(io.Discard), context.Canceled)
}

func TestADictionaryIsNoLargerThanItsBlock(t *testing.T) {
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprint(i)] = prose(99, uint64(i))
	}
	data := sevenZipOf(t, files, "-ms=off", "-mhc=off", "-mf=off")
	start := bytes.Index(data, []byte("\x01\x04\x06\x00"))
	const small, huge = "\x21\x21\x01\x00", "\x21\x21\x01\x25" // LZMA2 with 4 KiB and with 1.5 GiB
	require.Equal(t, 40, bytes.Count(data[start:], []byte(small)))
	data = withStreams(data[sevenZipStart:start], strings.ReplaceAll(string(data[start:]), small, huge))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := unpacked(t, data)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	require.Equal(t, files, got)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(32<<20))
}

func TestTheDecodersOfHalfReadBlocksAreDropped(t *testing.T) {
	files := map[string]string{}
	for i := range 6 {
		files[fmt.Sprint(i)] = prose(99, uint64(i))
	}
	z := &sevenZip{data: archive.Bytes(sevenZipOf(t, files, "-ms=2f")), blocks: slices.Repeat([]block{{memory: maxIdleMemory}}, 3), current: -1}
	require.NoError(t, z.open())
	first := z.reader
	for _, index := range []int{0, 2, 4, 1} {
		var text bytes.Buffer
		require.NoError(t, z.unpack(index, &text))
		require.Equal(t, files[fmt.Sprint(index)], text.String())
		require.Equal(t, index == 0 || index == 2, z.reader == first, index)
	}
}
