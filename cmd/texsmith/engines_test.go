package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func TestDDSHeadersAreWhatEnginesLoad(t *testing.T) {
	const flags, height, width, mips, bits, redMask, alphaMode = 8, 12, 16, 28, 88, 92, 144
	type fields = map[int]uint32 // by offset
	for _, c := range []struct {
		folder, command string
		want            fields
	}{
		{"dds-mipflag", "replace game a.dds new.png --size image", fields{flags: 0x81007, width: 16, mips: 0}},
		{"dds-mipflag", "adjust game a.dds --format rgb", fields{bits: 24, redMask: 0xFF0000}},
		{"dds-mult4", "replace game a.dds new.png --size nearest", fields{width: 32, height: 20}},
		{"dds-mult4", "adjust game a.dds --mips 1", fields{flags: 0x81007, mips: 0}},
		{"dds-opaque-mode", "replace game a.dds new.png", fields{alphaMode: 1}},
		{"dds-opaque-mode", "adjust game a.dds --format bc7 --size 200%", fields{width: 16, alphaMode: 3}},
		{"dds-rgb24", "export game wall.jpg -o a.dds", fields{bits: 24, redMask: 0xFF0000}},
		{"dds-rgb24", "convert game/wall.jpg a.dds --format rgb", fields{bits: 24, redMask: 0xFF0000}},
	} {
		t.Run(c.command, func(t *testing.T) {
			enterCase(t, c.folder)
			succeed(t, strings.Fields(c.command)...)
			written := "a.dds"
			if strings.Contains(c.command, "game a.dds") {
				written = "game/a.dds"
			}
			for offset, want := range c.want {
				require.Equal(t, want, binary.LittleEndian.Uint32(testkit.ReadFile(t, written)[offset:]), "at %d", offset)
			}
		})
	}
}

func TestConvertNamesSidesThatDirect3DRefuses(t *testing.T) {
	ownCache(t)
	for _, c := range []struct {
		width        int
		format, says string
	}{{30, "bc1", "multiple of 4"}, {30, "bgra", ""}, {32, "bc1", ""}, {16388, "bgra", "no side may pass 16384"}} {
		in := writePNG(t, filepath.Join(t.TempDir(), "in.png"), image.NewGray(image.Rect(0, 0, c.width, 4)))
		warnings := succeed(t, "convert", in, filepath.Join(t.TempDir(), "out.dds"), "--format", c.format)
		require.Contains(t, warnings, c.says)
		require.Equal(t, c.says == "", warnings == "", warnings)
	}
}

func TestADDSWithOddSidesKeepsThem(t *testing.T) {
	enterCase(t, "dds-mult4")
	succeed(t, "convert", "new.png", "game/odd.dds", "--format", "bc1")
	succeed(t, "replace", "game", "odd.dds", writePNG(t, "grey.png", image.NewGray(image.Rect(0, 0, 30, 18))), "--format", "bc3")
	require.Equal(t, image.Rect(0, 0, 30, 18), readImage(t, "game/odd.dds").Rect)

	var complaints strings.Builder
	require.NotZero(t, run(t.Context(), strings.Fields("adjust game odd.dds --size 60x34"), &complaints, &complaints))
	require.Contains(t, complaints.String(), "the nearest size that works is 60×36")
}

func TestADDSWithRedFirstSurvivesItsExport(t *testing.T) {
	enterCase(t, "dds-rgb24")
	succeed(t, "convert", "game/wall.jpg", "a.dds", "--format", "bgr", "--mips", "3")
	file := testkit.ReadFile(t, "a.dds")
	copy(file[92:], "\xFF\x00\x00\x00\x00\xFF\x00\x00\x00\x00\xFF\x00")
	file[len(file)-1] ^= 0x80 // no filter would make this mip
	testkit.WriteFile(t, "game/a.dds", file)
	succeed(t, "export", "game", "a.dds", "-o", "out.dds")
	require.Equal(t, readImage(t, "game/a.dds"), readImage(t, "out.dds"))
	succeed(t, "replace", "game", "a.dds", "out.dds")
	require.Equal(t, file, testkit.ReadFile(t, "game/a.dds"))
}

func TestAPNGLosesUnsafeChunksAndKeepsItsTail(t *testing.T) {
	enterCase(t, "png-chunks")
	succeed(t, "replace", "game", "a.png", "new.png")
	file := testkit.ReadFile(t, "game/a.png")
	for name, kept := range map[string]bool{"mkBT": false, "prVW": false, "teSt": true} {
		require.Equal(t, kept, bytes.Contains(file, []byte(name)), name)
	}
	require.True(t, bytes.HasSuffix(file, []byte("IEND\xAE\x42\x60\x82GAME DATA AFTER IEND")))
}
