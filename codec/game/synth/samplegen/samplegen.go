// Package samplegen packs the drawn pictures into the sample games that Texsmith comes with.
//
// They have the same files, names and copies as the test patterns in internal/testkit, so that examples work on both.
package samplegen

import (
	"context"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"texsmith/codec/bcn"
	"texsmith/codec/game/synth/paint"
	"texsmith/codec/game/synth/parkart"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/game/synth/shredgen"
	art "texsmith/codec/game/synth/tacticsart"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

// Write creates the folders shred, reborn and loose in dir, replacing any existing ones.
func Write(dir string) error {
	for folder, files := range map[string]map[string][]byte{"shred": shred(), "reborn": reborn(), "loose": loose()} {
		if err := os.RemoveAll(filepath.Join(dir, folder)); err != nil {
			return err
		}
		for name, data := range files {
			path := filepath.Join(dir, folder, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := os.WriteFile(path, data, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

const allMips = 0

func flat(format surface.Format, mips int, picture *image.NRGBA) *surface.Surface {
	return encode(surface.Flat, format, mips, picture)
}

// encode builds a texture from its faces or slices. It panics if the format does not allow the shape.
func encode(kind surface.Kind, format surface.Format, mips int, planes ...*image.NRGBA) *surface.Surface {
	size := planes[0].Rect.Size()
	source := &surface.Surface{Desc: surface.Desc{Kind: kind, Format: surface.RGBA, Width: size.X, Height: size.Y, Depth: 1, Mips: 1}}
	if kind == surface.Volume {
		source.Depth = len(planes)
	}
	for _, plane := range planes {
		source.Data = append(source.Data, plane.Pix...)
	}
	target := source.Desc
	target.Format, target.Mips = format, mips
	if mips == allMips {
		target.Mips = target.FullChain()
	}
	built, err := pixel.Build(context.Background(), pixel.Job{Source: source, Target: target, Quality: bcn.Normal})
	if err != nil {
		panic(fmt.Errorf("%s: %w", target, err))
	}
	return built.Surface
}

// other returns placeholder bytes for an entry that is not a texture.
func other(what string) []byte { return []byte("A sample has no real " + what + ".\n") }

func reborn() map[string][]byte {
	knight, crate := art.Knight(), art.Crate()
	unit := gen.SpritePack(sheet(knight, 8), btx("Knight_aura", surface.RGBA, art.KnightAura(knight)), btx("Knight_mask", surface.RGBA, art.KnightMask(knight)))
	face := gen.Ashg(btx("Knight00", surface.BC7, art.KnightPortrait()), 2, 7)
	mage := btx("portrait_12", surface.BC7, art.MagePortrait())
	data := map[string][]byte{
		"Gallery/gallery_01.dat":   gen.Dat(btx("gallery_01", surface.BC7, art.Gallery())),
		"Gallery/modes.dat":        gen.Scramble(btx("modes", surface.BC7, art.Arms())),
		"SaveThumb/enUS/thumb.dat": gen.Scramble(btx("thumb", surface.BC7, art.SaveThumb("CHAPTER I"))),
		"SaveThumb/frFR/thumb.dat": gen.Scramble(btx("thumb", surface.BC7, art.SaveThumb("CHAPITRE I"))),
		"battle/battle_data_release.dat": gen.Dat(gen.Pakd(gen.Pakd(walks(knight)), other("weapons"),
			gen.Pakd(other("effects"), gen.Sheet{Palettes: art.Factions()}.Bytes()))),
		"bg/bg_001.dat": gen.Dat(gen.Pakd(
			gen.Opaque(gen.Untagged, btx("bg_wall", surface.BC1, art.Wall())), gen.Opaque(gen.BMAR, btx("bg_floor", surface.BC7, art.Floor())))),
		"effect/global/magic/m0000.efz": gen.MLZ0(gen.Opaque(gen.EFX, btx("spark", surface.BC7, art.Spark()))),
		"event/scene/C1_ST_010.dat": gen.Dat(gen.Pakd(other("script"), gen.Pakd(mage, gen.Pakd(
			gen.Ashg(btx("prop", surface.RGBA, art.Brazier()), 2, 10), nil, gen.Ashg(gen.Pakd(btx("prop_glow", surface.RGBA, art.Glow())), 0, 0))))),
		"menu/Menu.dat": gen.Dat(gen.Pakd(other("text"), btx("window", surface.RGBA, art.Window()), mage,
			gen.ARC(gen.Body{Name: "layout", Data: other("layout")}, gen.Body{Name: "cursor", Data: btx("cursor", surface.BC7, art.Cursor())}))),
		"menu/menu_classface.dat": gen.Dat(gen.Pakd(face)),
		"movie/opening.bin":       other("film"),
		"object/Crate.dat":        gen.Dat(gen.Pakd(gen.Pakd(sheet(crate, 4)))),
		"object/Knight.dat":       gen.Dat(gen.Pakd(unit)),
		"object/Knight00.dat":     gen.Dat(gen.Pakd(unit, face)),
		"system/table.dat":        gen.Scramble(other("table")),
		"worldmap/Worldmap.dat": gen.Dat(gen.Pakd(
			texture("map", flat(surface.BC1, 2, art.WorldMap())).BTX(), texture("clouds", flat(surface.BC7, 3, art.Clouds())).BTX())),
	}
	files := map[string][]byte{}
	var listed []gen.Listed
	for _, name := range slices.Sorted(maps.Keys(data)) {
		files["Data/"+name], listed = data[name], append(listed, gen.Listed{Path: name, Size: len(data[name])})
	}
	files["Data/FileTable.bin"] = gen.FileTable(listed...)
	return files
}

// walks returns the humanoids' bank, for a sheet with a row of paces for each of four ways: towards us, left, right and away.
func walks(sheet art.Sheet) []byte {
	const paces, towards, left, right, away = 6, 0, 1, 2, 3
	const walk, neutral, slowWalk, fastMove = 0, 20, 21, 97
	width, height := sheet.Width/paces, sheet.Height/4
	var frames []gen.Frame
	for i := range 4 * paces {
		cell := gen.Cell{X: -width / 2, Y: 10 - height, Width: width, Height: height, Left: i % paces * width, Top: i / paces * height}
		frames = append(frames, gen.Frame{Cells: []gen.Cell{cell}})
	}
	cycle := func(action, facing, row, count, ticks int) gen.Sequence {
		s := gen.Sequence{Action: action, Facing: facing, Ticks: count * ticks}
		for pace := range count {
			s.Commands = append(s.Commands, gen.Command{Tick: pace * ticks, Opcode: gen.Show, Value: row*paces + pace})
		}
		s.Commands = append(s.Commands, gen.Command{Tick: s.Ticks, Opcode: gen.Jump})
		return s
	}
	return gen.SAS3(frames,
		cycle(walk, 0, towards, paces, 8), cycle(walk, 2, away, paces, 8), cycle(neutral, 0, towards, 1, 60), cycle(neutral, 2, away, 1, 60),
		cycle(slowWalk, 0, right, paces, 11), cycle(slowWalk, 2, left, paces, 11), cycle(fastMove, 0, right, paces, 4), cycle(fastMove, 2, left, paces, 4))
}

func loose() map[string][]byte {
	return map[string][]byte{
		"banner.btx":      btx("banner", surface.BC7, art.Banner()),
		"padded.tex":      append(btx("padded", surface.RGBA, art.Potion()), make([]byte, 16)...),
		"switch_icon.tex": switchBTX("switch_icon", flat(surface.BC7, 1, art.Cover())),
		"unpacked.pakd":   gen.Pakd(btx("plain_a", surface.BC1, art.Planks()), btx("plain_b", surface.RGBA, art.Key())),
	}
}

// texture needs a width that is a multiple of 4, so that the rows have no padding.
func texture(name string, s *surface.Surface) gen.Texture {
	code := map[surface.Format]byte{surface.RGBA: gen.RGBA, surface.BC1: gen.BC1, surface.BC7: gen.BC7}[s.Format]
	return gen.Texture{Name: name, Width: s.Width, Height: s.Height, Format: code, ExtraMips: s.Mips - 1, Pixels: s.Data}
}

func btx(name string, format surface.Format, picture *image.NRGBA) []byte {
	return texture(name, flat(format, 1, picture)).BTX()
}

func switchBTX(name string, s *surface.Surface) []byte {
	const blockLinear = 3
	t, rowBytes, rows := texture(name, s), s.Format.RowBytes(s.Width), s.Format.Blocks(s.Height)
	t.Tiling, t.Pixels = blockLinear, make([]byte, tile.TegraSize(rowBytes, rows))
	tile.ToTegra(t.Pixels, s.Data, rowBytes, rows)
	return t.BTX()
}

func sheet(s art.Sheet, bits int) []byte {
	return gen.Sheet{Width: s.Width, Height: s.Height, Bits: bits, Slots: s.Slots, Palettes: s.Palettes}.Bytes()
}

func shred() map[string][]byte {
	level := func(name string, s *surface.Surface, sections ...string) shredgen.Texture {
		return shredgen.Texture{Name: "levels/textures/" + name, Surface: s, Sections: sections, Compressed: true}
	}
	menu := func(name string, s *surface.Surface, section string) shredgen.Texture {
		return shredgen.Texture{Name: "flash/menu/" + name, Surface: s, Sections: []string{section}, Linear: true, Compressed: true}
	}
	wall := parkart.Brick()
	brick, decal := level("brick", flat(surface.BC1, allMips, wall.Lit())), level("decal", flat(surface.BC3, allMips, parkart.Graffiti()))
	const root = "PS3_GAME/USRDIR/"
	return map[string][]byte{
		root + "database/main.db":       other("database"),
		root + "database/db.pak":        pak(`database\levels.bin`),
		root + "database/materials.pak": shredgen.SmallArchive(materials()),
		root + "levels/shared.pak":      pak(`levels\shared.scp`, level("brick_n", normalMap(wall))),
		root + "flash/menu.pak": pak(`flash\menu.gfx`,
			menu("title", flat(surface.BC3, 1, parkart.Title()), shredgen.Local),
			menu("button", flat(surface.ARGB, 1, parkart.Button()), shredgen.Local),
			menu("loading", flat(surface.BC1, 1, parkart.Loading()), shredgen.CacheLocal)),
		root + "levels/layers/park_night.pak": pak(`levels\night.scp`,
			brick, decal, level("far_hills", flat(surface.BC1, allMips, parkart.FarHills()), shredgen.Prefetch)),
		root + "levels/park.pak": pak(`levels\park.scp`,
			brick, decal,
			level("fence", flat(surface.BC1, allMips, parkart.Fence())),
			level("shadow_ao", flat(surface.B8, allMips, parkart.Shadow())),
			level("poster", flat(surface.ARGB, allMips, parkart.Poster())),
			level("ramp_m1", flat(surface.BC1, allMips, parkart.Concrete())),
			level("ramp", flat(surface.BC1, allMips, parkart.Ramp())),
			level("single", flat(surface.BC3, 1, wall.Normals())),
			level("sky", encode(surface.Cube, surface.BC1, allMips, parkart.Sky()...)),
			level("water", encode(surface.Volume, surface.BC3, 1, parkart.Water()...)),
			level("grade", encode(surface.Volume, surface.ARGB, 1, parkart.Grade()...)),
			shredgen.Texture{
				Name: "actors/textures/cone", Surface: flat(surface.BC1, allMips, parkart.Cone()),
				Sections: []string{shredgen.Streamed, shredgen.ActorsPrefetch}, Compressed: true,
			}),
	}
}

// normalMap returns a relief's normals in DXT5nm. Each mip has those of the relief at its size, so they keep unit length.
func normalMap(r paint.Relief) *surface.Surface {
	s := flat(surface.BC3, 1, r.PackedNormals())
	for ; s.Mips < s.FullChain(); s.Mips++ {
		r = r.Halved()
		s.Data = append(s.Data, flat(surface.BC3, 1, r.PackedNormals()).Data...)
	}
	return s
}

// materials returns the entries of the banks. As on the disc, each has an id 0, some slots are empty, and not every slot's
// name is known.
func materials() []shredgen.Entry {
	material := func(id uint32, colour, normals string, more ...shredgen.Slot) shredgen.Material {
		slots := []shredgen.Slot{{Name: "Color_Map", Texture: colour}, {Name: "Normal_Map", Texture: normals}, {Name: "Spec_Map"}}
		return shredgen.Material{ID: id, Slots: append(slots, more...)}
	}
	const level = "levels/textures/"
	return slices.Concat(
		shredgen.Bank("environments/env_materials", shredgen.Material{},
			material(43, level+"brick", level+"brick_n"),
			material(44, level+"fence", ""),
			material(45, level+"ramp", "", shredgen.Slot{Name: "Shadow", Texture: level + "shadow_ao"})),
		shredgen.Bank("actors/actor_materials", material(0, "actors/textures/cone", "")))
}

// pak returns an archive with a placeholder entry named first, followed by the textures.
func pak(first string, textures ...shredgen.Texture) []byte {
	return shredgen.SmallArchive(slices.Insert(shredgen.Entries(textures...), 0, shredgen.Entry{Section: "MAIN", Name: first, Data: other(first)}))
}
