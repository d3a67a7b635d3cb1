package reborn

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

// oldBTX is a btx of the other game: 5 × 4 RGBA in rows of 24 bytes, with its name at 0x30 and stray values from 0x20.
func oldBTX(version byte) []byte {
	head := slices.Concat([]byte{'b', 't', 'x', 0, version, 1, 0, 0, 5, 0, 4, 0, 24, 0, 0, 0, 0, 0, 0, 1, 1, 5, 0, 0, 0x40, 0, 0, 0, 255, 0, 0, 0},
		[]byte{7, 0, 0, 0, 0x30, 0, 0, 0, 9, 8, 7, 6, 5, 4, 3, 2}, []byte("old"), make([]byte, 13))
	return append(head, bytes.Repeat(append(bytes.Repeat([]byte{1, 2, 3, 4}, 5), 0, 0, 0, 0), 4)...)
}

func TestOldVersionsListLoadAndReplace(t *testing.T) {
	for _, version := range []byte{1, 2} {
		old := oldBTX(version)
		for _, data := range [][]byte{gen.Opaque(gen.EFX, old), gen.Pakd(old, icon("other")), old} {
			f := folderOf("a.tex", data)
			copies := f.Texture(t, "old")
			s := f.Load(t, copies[0])
			require.Equal(t, &surface.Surface{Desc: flat(surface.RGBA, 5, 4, 1), Data: bytes.Repeat([]byte{1, 2, 3, 4}, 20)}, s)
			requireFinding(t, f.Audit(t), game.Unexpected, "its version")
			edited := f.Replace(t, copies, &surface.Surface{Desc: s.Desc, Data: with(s.Data, 20, 99)})
			require.Equal(t, with(data, bytes.Index(data, old)+0x40+24, 99), edited.Bytes("a.tex"))
		}
		f, larger := folderOf("a.tex", old), gametest.Noise(t, flat(surface.BC7, 8, 8, 1), 1)
		got := f.Replace(t, f.Texture(t, "old"), larger).Bytes("a.tex")
		require.Equal(t, append(with(with(old[:0x40], 8, 8, 0, 8, 0, 32, 0, 0, 0, gen.BC7), 0x20, 128), larger.Data...), got)
	}
}

func TestARCKeepsItsBodiesOutOfOrder(t *testing.T) {
	swapped := func(first, second []byte) []byte {
		arc := gen.ARC(gen.Body{Name: "a", Data: first}, gen.Body{Name: "b", Data: second})
		return with(arc, 0x30, slices.Concat(arc[0x34:0x38], arc[0x30:0x34])...)
	}
	f := folderOf("a.pac", swapped(icon("first"), icon("second")))
	copies, findings := f.Scan(t)
	require.Empty(t, findings)
	require.Equal(t, []string{"second", "first"}, names(copies))
	requireFinding(t, f.Audit(t), game.Unexpected, "not in the order")
	larger := gen.Texture{Name: "first", Width: 32, Height: 32, Format: gen.BC7}.BTX()
	require.Equal(t, swapped(larger, icon("second")), f.Rebuild(t, "a.pac", archive.Change{Path: archive.Path{1}, Data: archive.Bytes(larger)}))
}

func TestMasksByPlaceAndByPlainName(t *testing.T) {
	sheet, mask := body(8).Bytes(), func(name string) []byte { return body(8).Mask(name).BTX() }
	for _, c := range []struct {
		pack     []byte
		name     string
		follower int
	}{
		{gen.SpritePack(sheet, icon("x_aura-1"), mask("x_mask-3fa9")), "x", 2},
		{gen.Pakd(sheet, mask("x_MASK-3FA9")), "x", 1},
		{gen.SpritePack(sheet, mask("decoy_mask"), mask("odd")), "File", 2},
	} {
		f := folderOf("File.pakd", c.pack)
		copies, _ := f.Scan(t)
		require.Equal(t, c.name, copies[0].Name)
		require.Equal(t, []archive.Path{{c.follower}}, copies[0].Followers)
		require.True(t, copies[1].HoldsData && copies[c.follower].HoldsData && !copies[0].HoldsData)
		require.NotEmpty(t, f.Limits(t, copies[c.follower:]).SameSize)
	}
	for place, want := range map[[2]string]bool{
		{"bg/a.tex", "floor_m"}: true, {"BG/map/a.tex", "floor_m-1c"}: true, {"object/a.tex", "Knight_m"}: false,
		{"menu/a.tex", "x_aura-ff"}: true, {"menu/a.tex", "x_mask-final"}: false, {"bg/a.tex", "floor"}: false,
	} {
		require.Equal(t, want, folderOf(place[0], icon(place[1])).Texture(t, place[1])[0].HoldsData, place)
	}
}

func TestWeaponsHaveTheirOwnPalettes(t *testing.T) {
	bank := func(count int) []byte { return gen.Sheet{Palettes: gen.Palettes(count, 256)}.Bytes() }
	weapon := gen.Pakd(body(4).Bytes(), nil)
	data := gen.Dat(gen.Pakd(weapon, gen.Pakd(bank(3), weapon, gen.Ashg(weapon, 2, 7)), gen.Pakd(bank(65))))
	for _, file := range []string{bankFile, otherBankFile} {
		f := folderOf(file, data)
		copies, _ := f.Scan(t)
		var counts []int
		for _, c := range copies {
			counts = append(counts, len(f.Load(t, c).Palettes))
		}
		require.Equal(t, []int{65, 3, 3}, counts)
	}
}

func TestSheetInBlocksIsReadOnly(t *testing.T) {
	for _, bits := range []int{4, 8} {
		stored := gen.Sheet{Width: 4, Height: 4, Bits: bits, Slots: []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}}.Bytes()
		f := folderOf("a.pack", with(with(slices.Delete(stored, 0x50, 0x60), 0x38, 0x20), 0x40, 2, 0, 2, 0))
		copies := f.Texture(t, "a")
		require.Equal(t, []byte{0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15}, f.Load(t, copies[0]).Data)
		require.Contains(t, f.Limits(t, copies).ReadOnly, "PSP")
	}
}

func TestSheetOfOtherBitsIsReportedAndSearched(t *testing.T) {
	odd := with(body(8).Bytes(), 0x48, 32)
	for data, want := range map[string][]string{string(odd): nil, string(odd) + string(icon("after")): {"after"}} {
		copies, findings := folderOf("a.pack", []byte(data)).Scan(t)
		requireFinding(t, findings, game.Unsupported, "32 bits")
		require.Equal(t, want, names(copies))
	}
}

func TestSheetAndTheBTXInItAreBothReplaced(t *testing.T) {
	sheet := gen.Sheet{Width: 32, Height: 16, Bits: 8, Slots: with(make([]byte, 512), 16, icon("chance")...), Palettes: gen.Palettes(1, 256)}
	pack := gen.Pakd(append(sheet.Bytes(), icon("after")...), icon("next"))
	f := folderOf("a.pakd", pack)
	copies, findings := f.Scan(t)
	require.Empty(t, findings)
	require.Equal(t, []string{"a", "after", "next"}, names(copies))
	require.Equal(t, archive.Path{0}, copies[0].Path, "ledgers know a sheet by this place")

	picture := gametest.Noise(t, copies[1].Desc, 3)
	f = f.Replace(t, copies[:1], withSlot(f.Load(t, copies[0]), 1, 77)).Replace(t, copies[1:2], picture)
	require.Equal(t, with(with(pack, int(u32(pack, 8))+0x61, 77), bytes.Index(pack, icon("after"))+64, picture.Data...), f.Bytes("a.pakd"))
}

func TestBMARIsWalkedWhereItsOffsetsFit(t *testing.T) {
	wide := with(append(icon("wide"), make([]byte, 64)...), btxPitch, 80) // a search would take its pitch for chance
	materials := append(make([]byte, materialsARC), gen.ARC(gen.Body{Data: wide}, gen.Body{Data: icon("packed")})...)
	materials[materialsARC+u32(materials, materialsARC+0x34)+6] = 1
	copies, findings := folderOf("a.pac", append([]byte(gen.BMAR), gen.ARC(gen.Body{Data: materials}, gen.Body{})...)).Scan(t)
	require.Equal(t, []string{"wide"}, names(copies))
	requireFinding(t, findings, game.Unsupported, "1 body marked as compressed")
}
