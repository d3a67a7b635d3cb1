package samplegen

import (
	"slices"

	"texsmith/codec/game/synth/parkart"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
)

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
		root + "database/main.db": other("database"),
		root + "database/db.pak":  pak(`database\levels.bin`),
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

// pak returns an archive with a placeholder entry named first, followed by the textures.
func pak(first string, textures ...shredgen.Texture) []byte {
	return shredgen.SmallArchive(slices.Insert(shredgen.Entries(textures...), 0, shredgen.Entry{Section: "MAIN", Name: first, Data: other(first)}))
}
