package shred

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

// reshapedHeader returns the THP of the texture "a" once it has a new shape.
func reshapedHeader(t *testing.T, f *gametest.Folder, d surface.Desc) header {
	t.Helper()
	f = f.Replace(t, f.Texture(t, "a"), gametest.Noise(t, d, 1))
	found, err := findTexture(f.Files, f.Texture(t, "a")[0])
	require.NoError(t, err)
	return found.header
}

func TestDepthZeroStaysThroughANewShape(t *testing.T) {
	for from, to := range map[surface.Desc]surface.Desc{chain(surface.BC1, 64, 64): chain(surface.BC3, 32, 32), cube(surface.BC1, 256): cube(surface.BC1, 512)} {
		h := reshapedHeader(t, withHeader(generated(from), 0x49, 0), to)
		require.Zero(t, h.get(depthField))
	}
}

func TestRowSizeOfANewFormat(t *testing.T) {
	for _, c := range []struct {
		from, to     surface.Format
		stored, want int
	}{
		{surface.BC1, surface.ARGB, 64, 256}, {surface.BC1, surface.ARGB, 0, 256}, {surface.BC3, surface.B8, 32, 64},
		{surface.ARGB, surface.BC1, 256, 128}, {surface.BC1, surface.BC3, 32, 64}, {surface.BC1, surface.BC3, 0, 0},
	} {
		h := reshapedHeader(t, withHeader(generated(chain(c.from, 64, 64)), 0x18, byte(c.stored>>8), byte(c.stored)), chain(c.to, 64, 64))
		require.Equal(t, c.want, h.get(rowField), "%+v", c)
	}
}

func TestEntriesPairInAnyLetterCase(t *testing.T) {
	for _, upper := range []string{"_m1.txp", ".txp", ".thp", ""} {
		entries := shredgen.Entries(generated(cube(surface.BC1, 256)))
		for i, entry := range entries {
			if strings.HasSuffix(entry.Name, upper) {
				entries[i].Name = strings.ToUpper(entry.Name)
			}
		}
		f := folderOf(shredgen.Archive(entries))
		copies, findings := f.Scan(t)
		require.Empty(t, findings, upper)
		require.Len(t, copies, 1)
		require.Len(t, copies[0].Parts, 5)
		require.Empty(t, f.Replace(t, copies, gametest.Noise(t, copies[0].Desc, 1)).Audit(t), "a stale tail would be reported")
	}
}

// spread returns a PAK of these bodies, in which each starts on a multiple of its step, which its row states.
func spread(steps []int, bodies ...string) []byte {
	var entries []shredgen.Entry
	for i, body := range bodies {
		entries = append(entries, shredgen.Entry{Section: string(rune('A' + i)), Name: "x", Data: []byte(body)})
	}
	pak := shredgen.Archive(entries)
	pak = pak[:len(pak)-len(strings.Join(bodies, ""))]
	for i, body := range bodies {
		pak = append(pak, make([]byte, -len(pak)&(steps[i]-1))...)
		start := to(uint32(len(pak)))
		pak = withWord(withWord(withWord(pak, 2*i, 0x10, start), 2*i+1, 0x10, start), 2*i+1, 0x0C, to(uint32(min(steps[i], 128))))
		pak = append(pak, body...)
	}
	return pak
}

func TestGapsKeepEntriesAligned(t *testing.T) {
	for _, steps := range [][]int{slices.Repeat([]int{16}, 5), slices.Repeat([]int{2048}, 5), {16, 16, 128, 16, 64}} {
		pak := spread(steps, "one", "two", "three", "four", "five")
		for _, size := range []int{0, 1, 16, 17, 200, 5000} {
			body := bytes.Repeat([]byte("x"), size+1)
			got := folderOf(pak).Rebuild(t, testPAK, archive.Change{Path: archive.Path{3}, Data: archive.Bytes(body)})
			require.Equal(t, spread(steps, "one", string(body), "three", "four", "five"), got, "%v, %d", steps, size)
		}
	}
}
