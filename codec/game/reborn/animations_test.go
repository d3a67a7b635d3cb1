package reborn

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
)

var oneCell = []gen.Frame{{Cells: []gen.Cell{{Width: 1, Height: 1}}}}

// bankOf has one action, whose number tells the bank.
func bankOf(action int) []byte {
	return gen.SAS3(oneCell, gen.Sequence{Action: action, Ticks: 1, Commands: []gen.Command{{}}})
}

func sheetOf(slot byte) []byte {
	return gen.Sheet{Width: 16, Height: 1, Bits: 8, Slots: append(make([]byte, 15), slot), Palettes: gen.Palettes(1, 256)}.Bytes()
}

func packOf(slot byte) []byte { return gen.SpritePack(sheetOf(slot), icon("aura"), icon("mask")) }

// animationsOf returns those of the sheet that sheetOf makes for a slot, in a game with 25 banks.
func animationsOf(t *testing.T, slot byte, files map[string][]byte) game.Animations {
	t.Helper()
	var banks [][]byte
	for number := range 25 {
		banks = append(banks, bankOf(number))
	}
	files[bankFile] = gen.Dat(gen.Pakd(gen.Pakd(banks...), gen.Pakd(sheetOf(99))))
	folder := gametest.New(Game{}, files)
	for _, copies := range folder.Textures(t) {
		if c := copies[0]; c.Desc.Format.Indexed() && folder.Load(t, c).Data[15] == slot {
			found, err := Game{}.Animations(folder.Files, copies)
			require.NoError(t, err)
			return found
		}
	}
	t.Fatal("there is no such sheet")
	return game.Animations{}
}

func TestABodysBankGoesByItsName(t *testing.T) {
	for name, bank := range map[string]int{
		"Dra_Ark": 2, "DRA_DARK": 3, "Dra_Frost01": 4, "Dra_Thunder": 5, "Dra_Flame": 1, "Octopus": 6, "hydra": 9, "Cockatrice": 7, "Gryphon": 7,
		"Gol_Clay": 8, "Cyclops": 8, "Dorgalua": 23, "DorgaluaXL00": 24, "Dragoon_m": 0,
	} {
		body := gen.Pakd(packOf(1))
		found := animationsOf(t, 1, map[string][]byte{"object/" + name + ".dat": gen.Dat(body), "event/Hydra.dat": gen.Dat(gen.Pakd(body))})
		require.Equal(t, bank, found.All[0].Action, name)
	}
	body := gen.Dat(gen.Pakd(packOf(1)))
	require.Equal(t, 0, animationsOf(t, 1, map[string][]byte{"event/Hydra.dat": body}).All[0].Action)
	require.Equal(t, 9, animationsOf(t, 1, map[string][]byte{"object/Cyclops00.dat": body, "object/Hydra.dat": body}).All[0].Action)
}

func TestPartnersWeaponsAndScenes(t *testing.T) {
	files := map[string][]byte{
		"object/Knight.dat": gen.Dat(gen.Pakd(packOf(1), gen.Ashg(packOf(2), 2, 7))),
		"event/scene/a.dat": gen.Dat(gen.Pakd(gen.Ashg(gen.Pakd(packOf(3), []byte("script"), bankOf(40)), 2, 7))),
		"object/Crate.dat":  gen.Dat(gen.Pakd(gen.Pakd(sheetOf(4)))),
	}
	first, second := animationsOf(t, 1, files), animationsOf(t, 2, files)
	folder := gametest.New(Game{}, files)
	require.Equal(t, []int{0, 1}, []int{first.Own, second.Own})
	require.EqualValues(t, 2, folder.Load(t, first.Partner).Data[15])
	require.EqualValues(t, 1, folder.Load(t, second.Partner).Data[15])
	require.Equal(t, 40, animationsOf(t, 3, files).All[0].Action)
	require.Empty(t, animationsOf(t, 4, files).All)
	require.Equal(t, weaponsBank, animationsOf(t, 99, files).All[0].Action)
}

func TestTheRulesForPlaying(t *testing.T) {
	played := func(ticks int, commands ...gen.Command) []*sprite.Animation {
		return sas3(gen.SAS3(oneCell, gen.Sequence{Ticks: ticks, Commands: commands})).animations(nil)
	}
	all := played(99,
		gen.Command{Tick: 2, Opcode: gen.Show, FlipX: 1, FlipY: 1, X: 5, Y: -6}, gen.Command{Tick: 3, Opcode: 9}, // an event starts no step
		gen.Command{Tick: 4, Opcode: gen.Jump, Value: 3}, // it does not go back
		gen.Command{Tick: 5, Opcode: 3, X: 70}, gen.Command{Tick: 6, Opcode: gen.Hide}, gen.Command{Tick: 7, Opcode: gen.Move, X: 1},
		gen.Command{Tick: 8, Opcode: gen.Show, Value: 200}, gen.Command{Tick: 10, Opcode: gen.Jump, Value: 1}, gen.Command{Tick: 12, Opcode: gen.Show})
	frame := &sprite.Frame{Cells: []sprite.Cell{{From: image.Rect(0, 0, 1, 1)}}}
	require.Equal(t, []sprite.Step{
		{Ticks: 2}, {Frame: frame, Ticks: 3, FlipX: true, FlipY: true, At: image.Pt(5, -6)}, {Frame: frame, Ticks: 1, FlipX: true, FlipY: true},
		{Ticks: 1, FlipX: true, FlipY: true}, {Ticks: 1, FlipX: true, FlipY: true, At: image.Pt(1, 0)}, {Ticks: 2},
	}, all[0].Steps)
	require.Equal(t, []int{5, 1, 2}, []int{all[0].StepAt(9), all[0].StepAt(10), all[0].StepAt(12)}, "it goes on from tick 3")
	require.Equal(t, sprite.Step{Frame: frame, Ticks: 3, FlipY: true, At: image.Pt(-5, -6)}, all[1].Steps[1], "mirrored")

	require.Empty(t, played(0, gen.Command{}))
	bank := bankOf(0)
	require.Empty(t, sas3(bank[:len(bank)-1]).animations(nil))
}

func FuzzSAS3(f *testing.F) {
	f.Add(bankOf(2))
	f.Add(gen.SAS3(oneCell, gen.Sequence{Ticks: 9, Commands: []gen.Command{{FlipY: 1}, {Tick: 4, Opcode: gen.Hide}, {Tick: 6, Opcode: gen.Jump}}}))
	sheet := &surface.Surface{Desc: surface.FlatDesc(surface.P8, 2, 2), Data: []byte{1, 0, 0, 1}, Palettes: []surface.Palette{{{}, {A: 255}}}}
	f.Fuzz(func(t *testing.T, data []byte) {
		set := sprite.NewSet(sas3(data).animations(actionLabels), sprite.Sheets{sheet}, 0)
		for i := 0; set != nil && i < min(len(set.Animations), 4); i++ {
			a := set.Animations[i]
			bounds := set.Sheets.Bounds(a)
			require.Len(t, set.Sheets.Draw(a.Steps[a.StepAt(100_000)], bounds).Data, bounds.Dx()*bounds.Dy())
		}
	})
}
