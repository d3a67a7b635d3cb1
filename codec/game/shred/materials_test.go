package shred

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/internal/collect"
)

func testBank() []shredgen.Entry {
	return shredgen.Bank("environments/env_materials",
		shredgen.Material{ID: 7, Slots: []shredgen.Slot{
			{Name: "Normal_Map", Texture: "a/N"}, {Name: "Spec_Map"}, {Name: "Color_Map", Texture: "a/c"},
			{Name: "A", Texture: "a/x"}, {Name: "Color_Map", Texture: "a/d"},
		}},
		shredgen.Material{ID: 4000000000})
}

func readPAK(t *testing.T, pak []byte) ([]game.Material, []game.Finding) {
	f := gametest.New(Game{}, map[string][]byte{"DATABASE/Materials.PAK": pak})
	materials, err := Game{}.Materials(f.Files)
	must(t, err)
	return materials.All, f.Audit(t)
}

func readEntries(t *testing.T, entries []shredgen.Entry) ([]game.Material, []game.Finding) {
	return readPAK(t, shredgen.Archive(entries))
}

func materialIDs(materials []game.Material) []string {
	return collect.Map(materials, func(m game.Material) string { return m.ID })
}

func TestSlotsAreKnownByTheirHashes(t *testing.T) {
	for hash, name := range map[uint32]string{
		0x95591c40: "Color_Map", 0xd79d6be4: "Normal_Map", 0xffc34d98: "Spec_Map", 0x2538db2e: "Effect_Map",
	} {
		require.Equal(t, name, namedSlots[hash].Name)
	}
	want := []game.Material{
		{ID: "environments/7", Kind: "env_base", Slots: []game.Slot{
			{Name: "Normal_Map", Use: game.AsNormals, Texture: "a/N"}, {Name: "Color_Map", Use: game.AsColour, Texture: "a/c"},
			{Name: "00000041", Texture: "a/x"}, {Name: "Color_Map", Use: game.AsColour, Texture: "a/d"},
		}},
		{ID: "environments/4000000000", Kind: "env_base"},
	}
	for name, change := range map[string]func(bank []shredgen.Entry){
		"as made":    func([]shredgen.Entry) {},
		"plain":      func(bank []shredgen.Entry) { bank[0].Compressed, bank[1].Compressed = false, false },
		"upper case": func(bank []shredgen.Entry) { bank[0].Name = strings.ToUpper(bank[0].Name) },
		"apart":      func(bank []shredgen.Entry) { bank[0], bank[1], bank[1].Section = bank[1], bank[0], "OTHER" },
		"other unknown words": func(bank []shredgen.Entry) {
			copy(bank[0].Data[4:0x10], "not the same")
			copy(bank[1].Data[4:0x14], "not the same too")
		},
	} {
		bank := testBank()
		change(bank)
		got, findings := readEntries(t, bank)
		require.Equal(t, want, got, name)
		require.Empty(t, findings, name)
	}
}

func TestAFailedRecordIsSkippedAndReported(t *testing.T) {
	const mbp, mdp = 0, 1
	for _, c := range []struct {
		entry, at int
		value     uint32
		want      string
	}{
		{mdp, 0, 1, "it starts with 0x00000001 and not 0xAAAA0003"},
		{mdp, 0x44, 0xFFFFFFFF, "the vertex shader's path would end"},
		{mdp, 0x48, 1000, "the pixel shader's path would end"},
		{mdp, 0x4C, 0xFFFFFFFF, "a parameter"},
		{mdp, 0x54, 0xFFFFFFFF, "would end"},
		{mdp, 0x58, 300, "a slot would end"},
		{mdp, 0x5C, 1000, "a field would end"},
		{mbp, 24 + 4, 0xFFFFFFF0, "its record would end"},
		{mbp, 24 + 8, 0x400000 + 0x70, "the vertex shader's path does not end within the record"},
	} {
		bank := testBank()
		bigEndian.PutUint32(bank[c.entry].Data[c.at:], c.value)
		materials, findings := readEntries(t, bank)
		require.Equal(t, []string{"environments/4000000000"}, materialIDs(materials), c.want)
		require.Len(t, findings, 1)
		wantFinding(t, findings, game.Damage, "the material environments/7 is skipped: ")
		wantText(t, findings[0].Text, c.want)
	}
}

func TestAFailedBankLeavesTheOthers(t *testing.T) {
	actors := shredgen.Bank("actors/actor_materials", shredgen.Material{})
	for want, change := range map[string]func(index []byte) []byte{
		"not 0xFADD0001":              func(index []byte) []byte { return index[1:] },
		"the table of rows would end": func(index []byte) []byte { return index[:len(index)-1] },
		"a field would end":           func([]byte) []byte { return nil },
	} {
		bank := testBank()
		bank[0].Data = change(bank[0].Data)
		materials, findings := readEntries(t, slices.Concat(bank, actors))
		require.Equal(t, []string{"actors/0"}, materialIDs(materials))
		wantFinding(t, findings, game.Damage, want)
	}
	materials, findings := readEntries(t, slices.Concat(testBank()[:1], actors))
	require.Equal(t, []string{"actors/0"}, materialIDs(materials), "an MBP alone is no bank")
	require.Empty(t, findings)
	materials, _ = readPAK(t, []byte("not a PAK at all, this"))
	require.Empty(t, materials)
}

func TestOverlappingRecordsMeetTheLimit(t *testing.T) {
	bank := shredgen.Bank("actors/actor_materials", make([]shredgen.Material, 2000)...)
	for row := range slices.Chunk(bank[0].Data[24:], rowSize) {
		bigEndian.PutUint32(row[4:], 1)
		bigEndian.PutUint32(row[8:], uint32(len(bank[1].Data)-1))
	}
	materials, findings := readEntries(t, bank)
	require.Empty(t, materials)
	require.Len(t, findings, maxSkipped+2)
	wantFinding(t, findings, game.Damage, "past the limit")
}
