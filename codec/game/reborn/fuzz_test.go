package reborn

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	gen "texsmith/codec/game/synth/reborngen"
)

// fuzzFormat puts a whole game's methods to one loose file. It starts from the seeds, and from
// each small part of the samples that has their magic.
func fuzzFormat(f *testing.F, file string, seeds ...[]byte) {
	for _, name := range sampleNames {
		folder := sample(f, name)
		for _, claimed := range folder.Claimed() {
			require.NoError(f, nodeOf(claimed, folder.Bytes(claimed)).Walk(f.Context(), func(n *archive.Node) {
				if data := bytesOf(f, n.Data); len(data) < 8192 && bytes.HasPrefix(data, seeds[0][:4]) {
					f.Add(data)
				}
			}))
		}
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		folder := folderOf(file, data)
		folder.Exercise(t, file)
		_, _ = Game{}.Resized(folder.Files, map[string]int64{"menu/a.bin": 1})
	})
}

func FuzzBTX(f *testing.F) {
	fuzzFormat(f, "a.btx", icon("a"),
		gen.Texture{Name: "volume", Width: 6, Height: 4, ExtraSlices: 2, ExtraMips: 1}.BTX(),
		gen.Texture{Name: "tiled", Width: 8, Height: 8, Tiling: 3, Pixels: make([]byte, 512)}.BTX())
}

func FuzzSheet(f *testing.F) {
	own := body(4)
	own.Palettes = gen.Palettes(2, 16)
	fuzzFormat(f, "a.spr", body(8).Bytes(), own.Bytes(), gen.Sheet{Palettes: own.Palettes}.Bytes())
}

func FuzzPakd(f *testing.F) {
	fuzzFormat(f, "a.pakd", gen.SpritePack(body(8).Bytes(), icon("a_aura"), body(8).Mask("a_mask").BTX()),
		gen.Pakd(gen.MLZ0(icon("a")), gen.Zip("z", icon("b")), gen.Ashg(icon("c"), 2, 7), gen.Pakd(nil)))
}

func FuzzZip(f *testing.F) { fuzzFormat(f, "a.pack", gen.Zip("a", icon("a"))) }

func FuzzAshg(f *testing.F) {
	fuzzFormat(f, "a.ashg", gen.Ashg(icon("a"), 2, 7), gen.Ashg(gen.Pakd(icon("a")), 0, 0))
}

func FuzzMLZ(f *testing.F) {
	fuzzFormat(f, "a.efz", gen.MLZ0(gen.Opaque(gen.EFX, icon("a"))), gen.MLZ0(nil))
}

func FuzzARC(f *testing.F) {
	fuzzFormat(f, "a.pac", gen.ARC(gen.Body{Name: "a.lyt", Data: []byte("layout")}, gen.Body{Name: "a.tex", Data: icon("a")}))
}

func FuzzOpaque(f *testing.F) {
	fuzzFormat(f, "a.fnt", gen.Opaque(gen.BMAR, icon("a"), gen.Ashg(icon("b"), 0, 7), gen.Zip("z", icon("c"))))
}

func FuzzFileTable(f *testing.F) { fuzzFormat(f, "FileTable.bin", tableWith(3)) }

// FuzzScrambled scrambles its input, so that the fuzzer can reach what lies beneath.
func FuzzScrambled(f *testing.F) {
	f.Add(icon("a"))
	f.Add(gen.Zip("a", gen.Pakd(icon("a"))))
	f.Fuzz(func(t *testing.T, plain []byte) {
		stored := plain
		if len(plain) >= scrambledHead {
			stored = gen.Scramble(plain)
			require.Equal(t, plain, bytesOf(t, nodeOf("a.dat", stored).Child(0).Data))
		}
		folderOf("a.dat", stored).Exercise(t, "a.dat")
	})
}
