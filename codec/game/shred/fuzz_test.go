package shred

import (
	"bytes"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
)

// smallTextures keeps seeds short, so that most mutations land in a table or header.
func smallTextures() []shredgen.Texture {
	return []shredgen.Texture{
		generated(chain(surface.B8, 8, 4)), generated(cube(surface.BC1, 4)), generated(volume(surface.BC3, 4, 4)),
		generated(volume(surface.ARGB, 2, 2)), linear(chain(surface.ARGB, 3, 2)),
	}
}

func FuzzPAK(f *testing.F) {
	f.Add(sample(f).Bytes("database/db.pak"))
	for i, texture := range smallTextures() {
		texture.Compressed, texture.CompressedHeader = i%2 == 0, i%3 == 0
		f.Add(shredgen.PAK(texture))
	}
	f.Fuzz(func(t *testing.T, pak []byte) { folderOf(pak).Exercise(t, testPAK) })
}

func FuzzCSTR(f *testing.F) {
	f.Add(sample(f).Leaf(f, "levels/park.pak", archive.Path{12}))
	f.Add(streamOf(f, compress(bytes.Repeat([]byte("texture"), 10000))))
	f.Fuzz(func(t *testing.T, stream []byte) {
		data, err := decodeStream(stream)
		if err != nil {
			data = stream
		}
		if again, err := decodeStream(streamOf(t, compress(data))); err != nil || !bytes.Equal(again, data) {
			t.Fatalf("%d bytes do not come back: %v", len(data), err)
		}
	})
}

func FuzzMaterials(f *testing.F) {
	bank := testBank()
	f.Add(bank[0].Data, bank[1].Data)
	f.Fuzz(func(t *testing.T, mbp, mdp []byte) {
		bank := testBank()
		bank[0].Data, bank[0].Compressed, bank[1].Data, bank[1].Compressed = mbp, false, mdp, false
		materials, _ := readEntries(t, bank)
		for _, m := range materials {
			for _, slot := range m.Slots {
				if slot.Name == "" || slot.Texture == "" || len(slot.Texture) > maxName {
					t.Fatalf("%s has the slot %+v", m.ID, slot)
				}
			}
		}
	})
}

func FuzzTexture(f *testing.F) {
	samples := sample(f)
	ramp := samples.Texture(f, "levels/textures/ramp")[0]
	f.Add(samples.Leaf(f, ramp.File, ramp.Parts[1]), samples.Leaf(f, ramp.File, ramp.Path))
	for _, texture := range smallTextures() {
		f.Add(texture.THP(), texture.TXP(0))
	}
	f.Fuzz(func(t *testing.T, thp, txp []byte) {
		var entries []shredgen.Entry
		for _, section := range []string{shredgen.Prefetch, shredgen.Streamed} {
			entries = append(entries, shredgen.Entry{Section: section, Name: "a.thp", Data: thp}, shredgen.Entry{Section: section, Name: "a.txp", Data: txp})
		}
		folderOf(shredgen.Archive(entries)).Exercise(t, testPAK)
	})
}
