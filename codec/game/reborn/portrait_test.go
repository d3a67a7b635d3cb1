package reborn

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

// face is a 512 × 512 BC7 btx that starts with so many bytes of noise.
func face(noise int) gen.Texture {
	pixels := make([]byte, 512*512)
	copy(pixels, randomBytes(rand.New(rand.NewPCG(1, 1)), noise))
	return gen.Texture{Name: "face", Width: 512, Height: 512, Format: gen.BC7, Pixels: pixels}
}

func TestWhatCountsAsAPortrait(t *testing.T) {
	t.Parallel()
	small, large := gen.Ashg(face(0).BTX(), 2, 7), face(200000).BTX()
	for _, c := range []struct {
		file                  string
		inGame, budget, guard bool
	}{
		{"object/Knight00.dat", true, true, true},
		{"OBJECT/knight12.DAT", true, true, true},
		{"menu/menu_classface.dat", true, true, true},
		{"object/Knight.dat", true, false, false},
		{"event/scene/C1_ST_010.dat", true, false, false},
		{"Knight00.dat", false, true, true},
		{"menu_classface.dat", false, true, true},
		{"my mod/Knight00.dat", false, true, false},
		{"Gallery.dat", false, false, false},
		{"unpacked/1.pakd", false, true, true},
	} {
		data := gen.Pakd(small)
		if isScrambled(c.file) {
			data = gen.Dat(data)
		}
		f := folderOf(c.file, data)
		if c.inGame {
			f = f.With("FileTable.bin", gen.FileTable())
		}
		copies := f.Texture(t, "face")
		limits := f.Limits(t, copies)
		require.Equal(t, c.budget, limits.Budget != nil, c.file)
		require.Equal(t, c.budget, limits.SameSize != "", c.file)

		n, err := nodeOf(c.file, data).At(copies[0].Path)
		require.NoError(t, err)
		if _, err = rebuilt(n.Parent, 0, large); c.guard {
			require.ErrorContains(t, err, "silently drops", c.file)
		} else {
			require.NoError(t, err, c.file)
		}
	}
}

func TestBudgetIsExactAtTheCap(t *testing.T) {
	t.Parallel()
	const file = "object/A00.dat"
	f := folderOf(file, gen.Scramble(gen.Pakd(gen.Ashg(face(0).BTX(), 2, 7))))
	copies := f.Texture(t, "face")
	limits := f.Limits(t, copies)
	require.Equal(t, []surface.Format{surface.BC7, surface.BC1}, limits.Formats)
	require.Equal(t, []int{163840, 128}, []int{limits.Budget.Bytes, limits.Budget.Window})
	measure := func(noise int) int {
		size, err := limits.Budget.Measure(&surface.Surface{Desc: limits.Present, Data: face(noise).Pixels})
		require.NoError(t, err)
		return size
	}
	noise := 161000
	for size := measure(noise); size != 163840; size = measure(noise) {
		noise += (163840 - size) * 7 / 8
	}
	edited := f.Replace(t, copies, &surface.Surface{Desc: limits.Present, Data: face(noise).Pixels})
	require.Len(t, edited.Bytes(file), 32+163840)
	require.Empty(t, edited.Audit(t))

	require.Equal(t, 163856, measure(noise+16))
	n, err := nodeOf(file, f.Bytes(file)).At(archive.Path{0, 0})
	require.NoError(t, err)
	_, err = rebuilt(n, 0, face(noise+16).BTX())
	require.ErrorContains(t, err, "the portrait would take 163856 bytes")
}

func TestWorstCopySetsTheBudget(t *testing.T) {
	f := folderOf("a.btx", face(0).BTX()).With("object/A00.dat", gen.Dat(gen.Pakd(gen.Ashg(face(0).BTX(), 2, 10))))
	s := gametest.Noise(t, flat(surface.BC7, 512, 512, 1), 1)
	for at := 512; at < len(s.Data); at++ {
		s.Data[at] = s.Data[at-512] // within a window of 10 bits, but not of 7
	}
	size, err := f.Limits(t, f.Texture(t, "face")).Budget.Measure(s)
	require.NoError(t, err)
	require.Less(t, size, 20000)

	f = f.With("object/A01.dat", gen.Dat(gen.Pakd(gen.Ashg(face(0).BTX(), 2, 7))))
	budget := f.Limits(t, f.Texture(t, "face")).Budget
	size, err = budget.Measure(s)
	require.NoError(t, err)
	require.Greater(t, size, 512*512)
	require.Equal(t, 128, budget.Window)
}

func TestAuditOfAshg(t *testing.T) {
	f := folderOf("object/A00.dat", gen.Dat(gen.Pakd(gen.Ashg(face(0).BTX(), 0, 7))))
	requireFinding(t, f.Audit(t), game.Damage, "face: the portrait takes 262240 bytes")
	require.Equal(t, []surface.Format{surface.BC1}, f.Limits(t, f.Texture(t, "face")).Formats)

	sound := gen.Ashg(icon("a"), 2, 0xE7&0x1F)
	f = folderOf("a.ashg", with(sound, 13, 0xE7, ^sound[14], 9))
	requireFinding(t, f.Audit(t), game.Damage, "the ashg's checksum is")
	copies := f.Texture(t, "a")
	edited := f.Replace(t, copies, gametest.Noise(t, copies[0].Desc, 1))
	require.Empty(t, edited.Audit(t))
	header := edited.Bytes("a.ashg")
	require.Equal(t, []byte{2, 0xE7, 9}, []byte{header[12], header[13], header[15]})
}
