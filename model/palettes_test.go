package model

import (
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

const bankFile = "battle/battle_data_release.dat"

// recolour turns the hues of some of a sheet's palettes, and returns all that it then shows.
func recolour(t *testing.T, w *Workspace, sheet string, degrees int, numbers ...int) []surface.Palette {
	t.Helper()
	all, wanted := slices.Clone(load(t, w, sheet).Palettes), map[int]surface.Palette{}
	for _, number := range numbers {
		all[number] = slices.Clone(all[number])
		for slot := 1; slot < len(all[number]); slot++ {
			all[number][slot] = retouch.Shift{Hue: degrees}.Apply(all[number][slot])
		}
		wanted[number] = all[number]
	}
	require.Len(t, must(w.StagePalettes(t.Context(), "Recolour", find(t, w, sheet), wanted)), len(numbers))
	return all
}

// withSlots asks for a sheet's own picture, after a change.
func withSlots(sheet *surface.Surface, change func(*surface.Surface)) importer.Request {
	picture := &surface.Surface{Desc: sheet.Desc, Data: slices.Clone(sheet.Data), Palettes: []surface.Palette{slices.Clone(sheet.Palettes[0])}}
	change(picture)
	return importer.Request{Sources: []pixel.Source{{Name: "sheet.png", Surface: picture}}}
}

func swapSlots(picture *surface.Surface) {
	at := slices.IndexFunc(picture.Data, func(slot byte) bool { return slot != 0 })
	picture.Data[at] = picture.Data[at]%14 + 1
}

func TestAPaletteEditIsUndoneAndSurvivesACrash(t *testing.T) {
	options := Options{DraftDir: t.TempDir()}
	crashed := must(Open(t.Context(), testkit.CopySample(t, "reborn"), options))
	check(t, crashed.Scan(t.Context()))
	before := load(t, crashed, "Knight").Palettes
	want := recolour(t, crashed, "Knight", 90, 1, 2)
	require.Equal(t, []string{"palettes/bank/1", "palettes/bank/2"}, crashed.Undo())
	require.Equal(t, before, load(t, crashed, "Knight").Palettes)
	require.Empty(t, crashed.View().Recoloured(find(t, crashed, "Knight")))
	crashed.Redo()
	require.Equal(t, []string{"Knight"}, ids(filtered(t, crashed, "is:recoloured")))
	wantOriginal(t, crashed, "reborn")

	options.DraftDir = crash(t, crashed, options.DraftDir)
	w := openWith(t, crashed.Source.Opened, options)
	check(t, w.Resume(t.Context(), edit.Drafts(options.DraftDir)[0]))
	save(t, w)
	require.Equal(t, want, load(t, open(t, w.Source.Opened), "Knight").Palettes)
	require.Equal(t, before, must(w.Catalog().Original(t.Context(), find(t, w, "Knight"))).Palettes)
	must(w.RestoreAll(t.Context()))
	wantOriginal(t, w, "reborn")
}

// The expected files come from the generator, which shares no code with the writer.
func TestOnlyTheColoursChangeInEveryCopy(t *testing.T) {
	files := func(change func(own, weapons, bank [][]color.NRGBA)) map[string][]byte {
		own, weapons, bank := reborngen.Palettes(2, 16), reborngen.Palettes(3, 16), reborngen.Palettes(20, 256)
		change(own, weapons, bank)
		sheet := func(slot byte, palettes [][]color.NRGBA) []byte {
			return reborngen.Pakd(reborngen.Sheet{Width: 4, Height: 2, Bits: 4, Slots: slices.Repeat([]byte{slot}, 8), Palettes: palettes}.Bytes())
		}
		return map[string][]byte{
			"Box.pakd": sheet(1, own), "Box00.pakd": sheet(1, own), "Twin.pakd": sheet(2, reborngen.Palettes(2, 16)), "Unit.pakd": sheet(3, nil),
			filepath.Base(bankFile): reborngen.Scramble(reborngen.Pakd(nil,
				reborngen.Pakd(reborngen.Sheet{Palettes: weapons}.Bytes(), sheet(4, nil)), reborngen.Pakd(reborngen.Sheet{Palettes: bank}.Bytes()))),
		}
	}
	dir := t.TempDir()
	for name, data := range files(func(_, _, _ [][]color.NRGBA) {}) {
		testkit.WriteFile(t, filepath.Join(dir, name), data)
	}
	w, ink := open(t, dir), color.NRGBA{1, 2, 3, 4}
	must(w.StagePalettes(t.Context(), "Recolour", find(t, w, "Box"), map[int]surface.Palette{1: {ink, ink}}))
	must(w.StagePalettes(t.Context(), "Recolour", find(t, w, "Unit"), map[int]surface.Palette{7: slices.Repeat(surface.Palette{ink}, 16)}))
	armed := w.Catalog().ColouredBy(find(t, w, "palettes/weapons/2"))
	require.Len(t, armed, 1)
	must(w.StagePalettes(t.Context(), "Recolour", armed[0], map[int]surface.Palette{2: {ink, ink}}))
	save(t, w)
	for name, want := range files(func(own, weapons, bank [][]color.NRGBA) {
		own[1][1], weapons[2][1] = ink, ink
		copy(bank[7][1:], slices.Repeat([]color.NRGBA{ink}, 15))
	}) {
		require.Equal(t, want, testkit.ReadFile(t, filepath.Join(dir, name)), name)
	}
}

func TestASheetAndItsOwnPaletteAreRestoredInEitherOrder(t *testing.T) {
	const own = "palettes/Crate/1"
	for _, order := range [][2]string{{"Crate", own}, {own, "Crate"}} {
		for _, apart := range []bool{false, true} {
			t.Run(fmt.Sprint(order, apart), func(t *testing.T) {
				t.Parallel()
				w := openSample(t, "reborn")
				before := load(t, w, "Crate")
				want := *stageRequest(t, w, "Crate", withSlots(before, swapSlots)).After
				if apart {
					save(t, w)
				}
				want.Palettes = recolour(t, w, "Crate", 60, 1)
				save(t, w)
				require.NotEqual(t, before.Data, want.Data)
				require.Equal(t, &want, load(t, open(t, w.Source.Opened), "Crate"))

				if restore(t, w, order[0]); order[0] == own {
					want.Palettes = before.Palettes
				} else {
					want.Data = before.Data
				}
				require.Equal(t, &want, load(t, open(t, w.Source.Opened), "Crate"))
				restore(t, w, order[1])
				wantOriginal(t, w, "reborn")
			})
		}
	}
}

func TestModsClashPaletteByPalette(t *testing.T) {
	pack := func(name string, degrees int, numbers ...int) (string, []surface.Palette) {
		w, mod := openSample(t, "reborn"), filepath.Join(t.TempDir(), name+texmod.Extension)
		colours := recolour(t, w, "Knight", degrees, numbers...)
		require.Len(t, must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{})), len(numbers))
		return mod, colours
	}
	modA, a := pack("A", 60, 1, 2)
	modB, b := pack("B", 180, 2, 3)
	w := openSample(t, "reborn")
	install(t, w, modA)
	clashes := map[string]string{}
	for _, row := range install(t, w, modB).Rows {
		clashes[row.ID] = row.Clash
	}
	require.Equal(t, map[string]string{"palettes/bank/2": "A", "palettes/bank/3": ""}, clashes)
	require.Equal(t, slices.Concat(a[:2], b[2:]), load(t, w, "Knight").Palettes)
	must(w.RemoveMod(t.Context(), "B"))
	require.Equal(t, a, load(t, w, "Knight").Palettes)
	must(w.RemoveMod(t.Context(), "A"))
	wantOriginal(t, w, "reborn")
}

func TestASheetInOtherColoursOffersItsPalette(t *testing.T) {
	w := openSample(t, "reborn")
	sheet := load(t, w, "Knight")
	used := sheet.Data[slices.IndexFunc(sheet.Data, func(slot byte) bool { return slot != 0 })]
	offerFor := func(asked int, change func(*surface.Surface)) *importer.PaletteOffer {
		request := withSlots(sheet, change)
		request.Palette = asked
		return must(importer.Prepare(t.Context(), w.View(), find(t, w, "Knight"), request)).PaletteOffer
	}
	asThird := func(picture *surface.Surface) { copy(picture.Palettes[0], sheet.Palettes[3]) }
	repainted := func(picture *surface.Surface) {
		asThird(picture)
		picture.Palettes[0][used].R ^= 0x80
	}
	require.Nil(t, offerFor(0, asThird))
	require.Nil(t, offerFor(0, func(picture *surface.Surface) { picture.Palettes[0][0].R ^= 0x80 }))
	require.Nil(t, offerFor(0, func(picture *surface.Surface) { repainted(picture); swapSlots(picture) }))
	require.Equal(t, 3, offerFor(0, repainted).Number)
	offer := offerFor(5, repainted)
	require.Equal(t, 5, offer.Number)
	require.Equal(t, sheet.Palettes[3][used].R^0x80, offer.File.Colours[used].R)
}

func TestAStagedSheetDoesNotKeepColoursThatWereTakenBack(t *testing.T) {
	w := openSample(t, "reborn")
	before := load(t, w, "Knight").Palettes
	recolour(t, w, "Knight", 90, 0)
	stageRequest(t, w, "Knight", withSlots(load(t, w, "Knight"), swapSlots))
	must(w.StagePalettes(t.Context(), "Recolour", find(t, w, "Knight"), map[int]surface.Palette{0: before[0]}))
	require.Equal(t, before[0], load(t, w, "Knight").Palettes[0])
}

func TestASheetWithPalettesIsOneEntry(t *testing.T) {
	const file = "object/Crate.dat"
	w := open(t, testkit.Sample("reborn"))
	entries := must(w.Catalog().Entries(t.Context(), file, nil))
	require.Len(t, entries, 1)
	require.Same(t, find(t, w, "Crate"), w.Catalog().At(file, entries[0].Content))
}

func TestAnExportFromBeforeARecolouringKeepsTheSlots(t *testing.T) {
	for _, extension := range []string{".png", ".dds"} {
		w, dir := openSample(t, "reborn"), t.TempDir()
		must(w.Exporter.Folder(t.Context(), []*catalog.Texture{find(t, w, "Knight")}, dir, folder.ExportOptions{Extension: extension}))
		recolour(t, w, "Knight", 120, 0)
		for _, when := range []string{"staged", "saved", "compared before"} {
			row := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{All: true})).Rows[0]
			require.Equal(t, folder.Same, row.Status, "%s, %s", extension, when)
			require.NotNil(t, row.PaletteOffer)
			save(t, w)
		}
	}
}
