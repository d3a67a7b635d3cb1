package iso

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/isogen"
	"texsmith/internal/progress"
	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

func someFiles() fstest.MapFS {
	files := fstest.MapFS{"GAME/large.pak": {Data: bytes.Repeat([]byte("0123456"), 450_000)}, "GAME/deep/empty": {}, "été.txt": {Data: []byte("summer")}}
	for i := range 60 { // more records than fit a sector
		files[fmt.Sprintf("many/file-%d.bin", i)] = &fstest.MapFile{Data: []byte{byte(i)}}
	}
	return files
}

func openBytes(image []byte) (*Image, error) {
	file, err := disk.StatIn(fstest.MapFS{"a.iso": {Data: image}}, "a.iso")
	if err != nil {
		return nil, err
	}
	return Open(file)
}

func TestExtractGivesTheJolietNamesAndEveryByte(t *testing.T) {
	for _, options := range []isogen.Options{{Joliet: true}, {Joliet: true, ExtentSectors: 100}, {}} {
		image, err := openBytes(isogen.Image(someFiles(), options))
		require.NoError(t, err)
		dir, want, last := t.TempDir(), map[string]string{}, progress.Progress{}
		for name, file := range someFiles() {
			if !options.Joliet {
				name = strings.ToUpper(name)
			}
			want[name] = string(file.Data)
		}
		all, err := image.Extract(progress.With(t.Context(), func(p progress.Progress) { last = p }), dir)
		require.NoError(t, err)
		require.Equal(t, Extracted{63, 3_150_066}, all)
		require.Equal(t, want, testkit.Snapshot(t, dir))
		require.Equal(t, progress.Progress{Step: "Extracting MiB", Done: 3, Total: 3}, last)
	}
}

func TestImageIsAFileSystem(t *testing.T) {
	image, err := openBytes(isogen.Image(fstest.MapFS{"a/b": {Data: bytes.Repeat([]byte("xyz"), 2000)}, "c": {}}, isogen.Options{Joliet: true, ExtentSectors: 1}))
	require.NoError(t, err)
	require.NoError(t, fstest.TestFS(image, "a/b", "c"))
}

func TestARefusedExtractionLeavesNothing(t *testing.T) {
	sound := isogen.Image(someFiles(), isogen.Options{Joliet: true})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, spoil := range map[string]func(image *Image, dir string) context.Context{
		"canceled": func(*Image, string) context.Context { return cancelled },
		"cut short": func(image *Image, _ string) context.Context {
			image.needs = image.file.Stamp.Size + 1
			return t.Context()
		},
		"of free space": func(image *Image, _ string) context.Context {
			image.root.children[2].size = 1 << 60
			return t.Context()
		},
		"is there already": func(_ *Image, dir string) context.Context {
			require.NoError(t, os.Mkdir(filepath.Join(dir, "game"), 0o777))
			return t.Context()
		},
	} {
		image, err := openBytes(sound)
		require.NoError(t, err)
		dir := t.TempDir()
		_, err = image.Extract(spoil(image, dir), dir)
		require.ErrorContains(t, err, want)
		require.Empty(t, testkit.Snapshot(t, dir))
	}
}

func TestDamageIsNamed(t *testing.T) {
	sound := isogen.Image(fstest.MapFS{"DIR/NAME.TXT": {Data: []byte("x")}, "DIR/NAMF.TXT": {}}, isogen.Options{})
	name, folder := bytes.Index(sound, []byte("NAME.TXT")), bytes.Index(sound, []byte("\x03DIR"))-recordNameLength
	changed := func(at int, values ...byte) []byte {
		image := bytes.Clone(sound)
		copy(image[at:], values)
		return image
	}
	for want, image := range map[string][]byte{
		"no name for a file":  changed(name, []byte("../")...),
		"twice":               changed(name+3, 'F'),
		"lacks its last part": changed(name-recordName+recordFlags, continues),
		"does not fit":        changed(name-1, 200),
		"inside one another":  changed(folder+recordSector, sound[firstDescriptor*sectorSize+rootRecord+recordSector:][:16]...),
		"past the limits":     changed(folder+recordSize, binary.LittleEndian.AppendUint32(nil, 1<<31)...),
		"cut short":           sound[:len(sound)-sectorSize],
	} {
		_, err := openBytes(image)
		require.ErrorContains(t, err, want)
	}
}

func FuzzImage(f *testing.F) {
	const unused = firstDescriptor * sectorSize
	f.Add(isogen.Image(fstest.MapFS{"a/b": {Data: []byte("x")}}, isogen.Options{Joliet: true})[unused:])
	f.Fuzz(func(t *testing.T, data []byte) {
		if image, err := openBytes(append(make([]byte, unused), data...)); err == nil {
			require.NoError(t, fs.WalkDir(image, ".", func(name string, _ fs.DirEntry, err error) error {
				require.True(t, fs.ValidPath(name), name)
				return err
			}))
		}
	})
}
