package shredgen

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Counts from the real disc. The mix of sizes, formats and other sections is a guess.
const (
	discPAKs          = 336
	discHeaders       = 27446
	discPixelBytes    = 3.7e9
	discRepeatShare   = 0.55
	discCubes         = 600 // streamed, each with a prefetch copy and an _m1 tail
	discVolumeHeaders = 818
	discMenuTextures  = 97 // with their pixels in LOCAL or CACHE_LOCAL
)

// Disc writes a game below dir/PS3_GAME/USRDIR, with the real disc's counts times scale: 336 PAKs, 27,446 headers and
// 3.7 GB of pixels, 55% of them duplicates. The output is deterministic.
func Disc(dir string, scale float64) error {
	if !(scale > 0 && scale <= 100) {
		return fmt.Errorf("a scale of %v is not above 0 and at most 100", scale)
	}
	paks := planDisc(scale)
	folders := []string{"levels", "levels/layers", "levels", "levels/layers", "characters", "anim", "flash", "database", "."}
	return parallel.For(context.Background(), len(paks), func(i int) error {
		textures := make([]Texture, len(paks[i]))
		for j, p := range paks[i] {
			textures[j] = p.Texture
			textures[j].Surface = Noise(p.desc, p.seed)
		}
		other := Noise(flat(surface.B8, 256, 64), uint64(i)).Data
		entries := append(Entries(textures...),
			Entry{"SHADERS", fmt.Sprintf(`shaders\set%03d.bin`, i), other[:3000], false},
			Entry{"PHYSICS", fmt.Sprintf(`physics\world%03d.hkw`, i), other, true})
		file := filepath.Join(dir, "PS3_GAME", "USRDIR", folders[i%len(folders)], fmt.Sprintf("pak%03d.pak", i))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, Archive(entries), 0o644)
	})
}

// planned is a texture whose pixels are made only when its PAK is written.
type planned struct {
	Texture
	desc surface.Desc
	seed uint64
}

// bytes returns the size of the texture's pixels in one PAK, with its tails and without padding.
func (p planned) bytes() int {
	tails := len(p.Sections) - 1
	if p.desc.Kind == surface.Cube {
		tails++
	}
	return p.desc.Bytes() + tails*p.desc.From(tailStart(p.desc)).Bytes()
}

type planner struct {
	random          *rand.Rand
	paks            [][]planned
	textures        uint64
	headers         int
	bytes, repeated int
}

func flat(format surface.Format, width, height int) surface.Desc {
	d := surface.Desc{Format: format, Width: width, Height: height, Depth: 1}
	d.Mips = d.FullChain()
	return d
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func planDisc(scale float64) [][]planned {
	scaled := func(count int) int { return max(1, int(math.Round(float64(count)*scale))) }
	r := rand.New(rand.NewPCG(2010, 10))
	p := &planner{random: r, paks: make([][]planned, scaled(discPAKs))}
	streamed := []string{Prefetch, Streamed}

	for end := p.headers + 2*scaled(discCubes); p.headers < end; {
		d := flat(surface.BC1, 256, 256)
		d.Kind = surface.Cube
		p.add("levels/cubes/sky", d, Texture{Sections: streamed}, end)
	}
	for end := p.headers + 2*scaled(discVolumeHeaders/2); p.headers < end; {
		d := surface.Desc{Kind: surface.Volume, Format: pick(r, surface.ARGB, surface.BC1, surface.BC3), Width: 128, Height: 128, Depth: 4, Mips: 1}
		if d.Format == surface.ARGB {
			d.Width, d.Height, d.Depth = 32, 32, 32
		}
		p.add("levels/volumes/grade", d, Texture{Sections: streamed}, end)
	}
	for end := p.headers + scaled(discMenuTextures); p.headers < end; {
		d := flat(pick(r, surface.ARGB, surface.BC1, surface.BC3), 20+r.IntN(600), 20+r.IntN(340))
		d.Mips = 1
		p.add("flash/menu/panel", d, Texture{Linear: true, Sections: []string{pick(r, Local, CacheLocal)}}, end)
	}
	for end := scaled(discHeaders); p.headers < end; {
		// Pick large sizes while the pixel total is behind its target, and small ones while it is ahead.
		side := pick(r, 64, 128, 256, 256, 512)
		if float64(p.bytes) < discPixelBytes*float64(p.headers)/discHeaders {
			side = pick(r, 512, 512, 512, 1024)
			if r.IntN(60) == 0 {
				side = 2048
			}
		}
		format := pick(r, surface.BC1, surface.BC1, surface.BC1, surface.BC1, surface.BC3, surface.BC3, surface.BC3, surface.B8, surface.ARGB)
		if format == surface.ARGB {
			side /= 2
		}
		folder, sections := "levels", streamed
		switch n := r.IntN(10); {
		case n == 0 || end-p.headers == 1:
			folder, sections = "characters", []string{pick(r, "MAIN", "CACHE_MAIN", "CACHE_TEXTURES", "CHARACTERS", "EFFECTS")}
		case n == 1:
			folder, sections = "actors", []string{ActorsPrefetch, Streamed}
		}
		name := fmt.Sprintf("%s/set%02d/%s", folder, r.IntN(40), pick(r, "brick", "ramp", "rail", "decal", "concrete", "deck", "banner", "grass"))
		p.add(name, flat(format, side, side>>pick(r, 0, 0, 1)), Texture{Sections: sections}, end)
	}
	return p.paks
}

// add puts a new texture in one PAK, or in several while there are too few duplicates. The header count stays within end.
func (p *planner) add(name string, d surface.Desc, t Texture, end int) {
	p.textures++
	t.Name = fmt.Sprintf("%s_%05d", name, p.textures)
	t.Compressed, t.CompressedHeader = p.random.IntN(4) > 0, p.random.IntN(4) == 0
	texture, copies := planned{t, d, p.textures}, 1
	if float64(p.repeated) < discRepeatShare*float64(p.bytes) {
		copies = min(2+p.random.IntN(7), len(p.paks), (end-p.headers)/len(t.Sections))
	}
	first := p.random.IntN(len(p.paks))
	for i := range copies {
		pak := &p.paks[(first+i)%len(p.paks)]
		*pak = append(*pak, texture)
	}
	p.headers += copies * len(t.Sections)
	p.bytes += copies * texture.bytes()
	p.repeated += (copies - 1) * texture.bytes()
}
