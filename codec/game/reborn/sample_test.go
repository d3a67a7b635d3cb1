package reborn

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

var sampleNames = []string{"reborn", "loose"}

func sample(t testing.TB, name string) *gametest.Folder {
	return gametest.Open(t, Game{}, testkit.Sample(name))
}

func TestConformance(t *testing.T) {
	t.Parallel()
	for _, name := range sampleNames {
		t.Run(name, func(t *testing.T) {
			require.Empty(t, sample(t, name).Audit(t))
			gametest.Run(t, Game{}, testkit.Sample(name))
		})
	}
}

func TestSampleListing(t *testing.T) {
	var got []string
	for _, copies := range sample(t, "reborn").Textures(t) {
		c := copies[0]
		got = append(got, fmt.Sprintf("%s ×%d %q %s", c.Name, len(copies), c.Folders, c.Stored))
	}
	require.Len(t, got, 19)
	require.Subset(t, got, []string{
		`modes ×1 [] .dat > btx`,
		`bg_wall ×1 [] .dat > zip > pakd entry 0 > untagged archive > btx`,
		`bg_floor ×1 [] .dat > zip > pakd entry 1 > BMAR > btx`,
		`spark ×1 [] MLZ0 > EFX > btx`,
		`portrait_12 ×2 [] .dat > zip > pakd entry 1 > pakd entry 0 > btx`,
		`prop ×1 ["entry 1"] .dat > zip > pakd entry 1 > pakd entry 1 > pakd entry 0 > ashg > btx`,
		`cursor ×1 [] .dat > zip > pakd entry 3 > ARC entry 1 (cursor.tex) > btx`,
		`Knight00 ×2 [] .dat > zip > pakd > ashg > btx`,
		`Knight ×2 [] .dat > zip > pakd > pakd entry 0 > sprite sheet with the bank's palettes`,
		`Crate ×1 [] .dat > zip > pakd > pakd > sprite sheet with its own palettes`,
	})
}

func TestGeneratedInstall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, gen.Install(dir, 0.01))
	f := gametest.Open(t, Game{}, dir)
	copies, _ := f.Scan(t)
	require.Len(t, copies, 295)
	require.Empty(t, f.Audit(t))
}

// listed is a copy as the checker names it. Its order within a file is the stored one, as ours is.
type listed struct {
	game.Copy
	name, digest string
}

// checkAgainstChecker compares every level of every copy with the checker's picture of it.
func checkAgainstChecker(t *testing.T, f *gametest.Folder, more ...string) (all []listed) {
	t.Helper()
	pictures := t.TempDir()
	out := testkit.CheckGame(t, append([]string{f.Write(t), "--list", "--png", pictures}, more...)...)
	copies, _ := f.Scan(t)
	for line := range strings.Lines(out) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		if len(columns) != 7 {
			continue
		}
		at := slices.IndexFunc(copies, func(c game.Copy) bool { return strings.HasPrefix(strings.TrimPrefix(columns[6], "Data/"), c.File) })
		require.GreaterOrEqual(t, at, 0, "%s is not found", line)
		c := listed{copies[at], columns[0], columns[5]}
		all, copies = append(all, c), slices.Delete(copies, at, at+1)
		d := c.Desc
		require.Equal(t, columns[2:5], []string{d.Format.String(), fmt.Sprintf("%dx%dx1", d.Width, d.Height), fmt.Sprint(d.Mips, " mips")})
		s := f.Load(t, c.Copy)
		if d.Format.Indexed() {
			s = &surface.Surface{Desc: d, Data: s.Data} // the checker draws slots as grey
			s.Format = surface.L8
		} else {
			require.Equal(t, c.name, c.Name)
		}
		for plane := range s.Planes() {
			ours, err := pixel.Decode(s, plane, pixel.Look{})
			require.NoError(t, err)
			theirs := readPNG(t, filepath.Join(pictures, strings.ReplaceAll(c.name, "/", "_")+"-"+c.digest[:6], fmt.Sprintf("face+x_mip%d_slice0.png", plane.Mip)))
			require.True(t, slices.Equal(ours.Pix, theirs.Pix), "%s, mip %d", line, plane.Mip)
		}
	}
	require.Empty(t, copies)
	return all
}

func readPNG(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	require.NoError(t, err)
	require.Equal(t, color.NRGBAModel, img.ColorModel())
	return img.(*image.NRGBA)
}

// Each case replaces every texture at once. The masks are left to follow their sheets.
func TestSamplesAgainstChecker(t *testing.T) {
	t.Parallel()
	changes := map[string]func(d *surface.Desc, offered []surface.Format){
		"same shape": func(*surface.Desc, []surface.Format) {},
		"smaller":    func(d *surface.Desc, _ []surface.Format) { d.Width, d.Height = d.Width/2, d.Height/3 },
		"larger with mips": func(d *surface.Desc, _ []surface.Format) {
			d.Width, d.Height, d.Mips = d.Width*2+4, d.Height+12, 3
		},
		"reformatted": func(d *surface.Desc, offered []surface.Format) {
			d.Format = offered[(slices.Index(offered, d.Format)+1)%len(offered)]
		},
	}
	for _, name := range sampleNames {
		original := sample(t, name)
		var changed []string
		for _, c := range checkAgainstChecker(t, original) {
			changed = append(changed, c.name)
		}
		for title, change := range changes {
			t.Run(name+" "+title, func(t *testing.T) {
				t.Parallel()
				f := original
				for i, copies := range original.Textures(t) {
					if strings.HasSuffix(copies[0].Name, maskSuffix) {
						continue
					}
					limits := f.Limits(t, copies)
					d := limits.Present
					change(&d, limits.Formats)
					s := gametest.Noise(t, limits.Nearest(d), byte(i))
					if limits.Budget != nil {
						copy(s.Data[len(s.Data)/2:], slices.Repeat(s.Data[:16], len(s.Data)/32))
					}
					f = f.Replace(t, copies, s)
				}
				require.Empty(t, f.Audit(t))
				checkAgainstChecker(t, f, append([]string{"--against", testkit.Sample(name), "--changed"}, changed...)...)
			})
		}
	}
}

func TestOneLanguageChangesAlone(t *testing.T) {
	f := sample(t, "reborn")
	english := f.Texture(t, "thumb")
	require.Len(t, english, 1)
	edited := f.Replace(t, english, gametest.Noise(t, english[0].Desc, 1))
	require.Equal(t, f.Bytes("SaveThumb/frFR/thumb.dat"), edited.Bytes("SaveThumb/frFR/thumb.dat"))
	require.NotEqual(t, f.Bytes("SaveThumb/enUS/thumb.dat"), edited.Bytes("SaveThumb/enUS/thumb.dat"))
}
