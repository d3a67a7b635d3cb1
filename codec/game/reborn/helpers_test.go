package reborn

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
)

func folderOf(file string, data []byte) *gametest.Folder {
	return gametest.New(Game{}, map[string][]byte{file: data})
}

func nodeOf(file string, data []byte) *archive.Node {
	return archive.Open(file, archive.Bytes(data), Game{}.Open)
}

func bytesOf(t testing.TB, blob archive.Blob) []byte {
	t.Helper()
	data, err := blob.Bytes()
	require.NoError(t, err)
	return data
}

// rebuilt returns a node's container with one entry changed.
func rebuilt(n *archive.Node, index int, data []byte) ([]byte, error) {
	var out bytes.Buffer
	err := n.Container.Rebuild(&out, map[int]archive.Blob{index: archive.Bytes(data)})
	return out.Bytes(), err
}

// icon is a 16 × 16 BC7 btx: 64 bytes of header where the name has up to 7, and 256 of pixels.
func icon(name string) []byte {
	return gen.Texture{Name: name, Width: 16, Height: 16, Format: gen.BC7}.BTX()
}

// with returns data with some bytes overwritten.
func with(data []byte, at int, values ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[at:], values)
	return data
}

func randomBytes(random *rand.Rand, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

func names(copies []game.Copy) (names []string) {
	for _, c := range copies {
		names = append(names, c.Name)
	}
	return names
}

// requireFinding wants exactly one finding, of that severity and with that text in it.
func requireFinding(t *testing.T, findings []game.Finding, severity game.Severity, text string) {
	t.Helper()
	require.Len(t, findings, 1)
	require.Contains(t, findings[0].String(), text)
	require.Equal(t, severity, findings[0].Severity)
}
