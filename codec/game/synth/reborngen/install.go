package reborngen

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"texsmith/internal/parallel"
)

// Counts from the Steam release. realBTX excludes portraits and effect textures, which are compressed.
const (
	realFiles = 10016 // .dat files
	realBTX   = 28518
	realNames = 11265

	wholeFileBTX = 7200
	pakdBTX      = 12022
	portraits    = 393
)

// These counts are not published, so they are guesses.
const (
	packFiles     = 1500
	archiveFiles  = 700
	effectFiles   = 200
	filesForAUnit = 3
)

// file is a planned file, whose bytes are generated when it is written.
type file struct {
	path  string
	bytes func() []byte
}

// Install writes a game into dir/Data, with the real counts times scale: about 2 GB inflated at scale 1. Every scale has
// a file of each kind. The output is deterministic.
func Install(dir string, scale float64) error {
	if !(scale > 0 && scale <= 100) {
		return fmt.Errorf("the scale is %v, and must be above 0 and at most 100", scale)
	}
	files := plan(scale)
	listed := make([]Listed, len(files))
	write := func(name string, data []byte) error {
		path := filepath.Join(dir, "Data", filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return os.WriteFile(path, data, 0o644)
	}
	err := parallel.For(context.Background(), len(files), func(i int) error {
		data := files[i].bytes()
		listed[i] = Listed{files[i].path, len(data)}
		return write(files[i].path, data)
	})
	if err != nil {
		return err
	}
	return write("FileTable.bin", FileTable(listed...))
}

func plan(scale float64) (files []file) {
	scaled := func(count, least int) int { return max(int(math.Round(float64(count)*scale)), least) }
	add := func(bytes func() []byte, path string, args ...any) {
		files = append(files, file{fmt.Sprintf(path, args...), bytes})
	}
	whole, faces := scaled(wholeFileBTX, 1), scaled(portraits, 1)
	packs, archives := scaled(packFiles, 2), scaled(archiveFiles, 4)
	inPacks := scaled(pakdBTX-2*portraits, packs) // the others are auras and masks
	inArchives := scaled(realBTX-wholeFileBTX-pakdBTX, archives)
	sharedNames := max(scaled(realNames, 0)-whole-2*((faces+filesForAUnit-1)/filesForAUnit), 2)
	// Shared textures are numbered across all packs and archives, and cycle through the shared names.
	shared := func(first, count, part, parts int) (textures [][]byte) {
		for slot := first + count*part/parts; slot < first+count*(part+1)/parts; slot++ {
			textures = append(textures, texture("part", slot%sharedNames, sharedSizes).BTX())
		}
		return textures
	}

	for i := range whole {
		folder := []string{"Gallery", "menu/icon", "SaveThumb/enUS", "worldmap", "bg/tile"}[i%5]
		add(func() []byte { return Dat(texture("picture", i, wholeSizes).BTX()) }, "%s/%03d/picture_%05d.dat", folder, i/500, i)
	}
	for i := range faces {
		add(func() []byte { return Dat(unit(i)) }, "object/Unit%04dx%02d.dat", i/filesForAUnit, i%filesForAUnit)
	}
	for i := range packs {
		add(func() []byte { return Dat(pack(i, shared(0, inPacks, i, packs))) }, "event/scene/C%d/scene_%04d.dat", i/200, i)
	}
	for i := range archives {
		folder := []string{"menu/layout", "bg/map", "bg/model", "font"}[i%4]
		add(func() []byte { return Dat(archive(i, shared(inPacks, inArchives, i, archives))) }, "%s/archive_%04d.dat", folder, i)
	}
	add(func() []byte {
		return Dat(Pakd(table(0), table(1), Pakd(table(2), Sheet{Palettes: Palettes(65, 256)}.Bytes())))
	}, "battle/battle_data_release.dat")
	for i := range max(scaled(realFiles, 0)-len(files), 1) {
		add(func() []byte { return Dat(table(i)) }, "system/table_%04d.dat", i)
	}
	for i := range scaled(effectFiles, 1) {
		add(func() []byte { return MLZ0(Opaque(EFX, texture("spark", i, sharedSizes).BTX())) }, "effect/global/magic/m%04d.efz", i)
	}
	return files
}

// sizeShare is the percentage of textures that have a size.
type sizeShare struct{ percent, width, height int }

var (
	wholeSizes  = []sizeShare{{38, 128, 128}, {30, 256, 256}, {23, 512, 512}, {8, 1024, 512}, {1, 1920, 1080}}
	sharedSizes = []sizeShare{{45, 64, 64}, {30, 128, 128}, {17, 256, 256}, {7, 512, 512}, {1, 1024, 1024}}
)

// texture generates a texture that depends only on its arguments.
func texture(kind string, number int, sizes []sizeShare) Texture {
	t := Texture{Name: fmt.Sprintf("%s_%05d", kind, number), Seed: uint64(number<<8 | len(kind))}
	rank := number * 37 % 100
	for _, size := range sizes {
		if t.Width, t.Height, rank = size.width, size.height, rank-size.percent; rank < 0 {
			break
		}
	}
	if t.Format = []byte{BC7, BC7, BC1, BC7, RGBA, BC7}[(number+number/100)%6]; t.Format == RGBA {
		t.Width, t.Height = t.Width/2, t.Height/2
	}
	if number%1500 == 1499 {
		t.ExtraMips = 1
	}
	return t
}

// unit returns a pack of a portrait and the sprite pack that all files of its unit share.
func unit(number int) []byte {
	const side = 256
	body := number / filesForAUnit
	name := fmt.Sprintf("Unit%04dx", body)
	sheet := Sheet{Width: side, Height: side, Bits: 8, Slots: make([]byte, side*side)}
	fillNoise(sheet.Slots, BC1, uint64(body))
	for i := range sheet.Slots {
		if x, y := i%32-16, i/side%32-16; x*x+y*y > 100+body%100 {
			sheet.Slots[i] = 0
		}
	}
	aura := Texture{Name: name + "_aura", Width: 8, Height: 8, Seed: uint64(body)}

	// Half of each row is the empty backdrop, which lets the portrait fit its cap.
	face := Texture{Name: fmt.Sprintf("%s%02d", name, number%filesForAUnit), Width: 512, Height: 512, Format: BC7, Pixels: make([]byte, 512*512)}
	fillNoise(face.Pixels, BC7, uint64(number))
	for at := 0; at < len(face.Pixels); at += 16 {
		if column := at / 16 % 128; column < 32 || column >= 96 {
			copy(face.Pixels[at:], words(0x40, 0, 0, 0))
		}
	}
	return Pakd(SpritePack(sheet.Bytes(), aura.BTX(), sheet.Mask(name+"_mask").BTX()), Ashg(face.BTX(), 2, 7))
}

// pack returns a pakd of the textures. For odd numbers, half of them are in a nested pakd.
func pack(number int, textures [][]byte) []byte {
	if half := len(textures) / 2; number%2 == 1 {
		textures = append(textures[:half:half], Pakd(textures[half:]...))
	}
	return Pakd(append([][]byte{table(number)}, textures...)...)
}

func archive(number int, textures [][]byte) []byte {
	if kind := number % 4; kind > 0 {
		return Pakd(Opaque([]string{1: Untagged, 2: BMAR, 3: "font"}[kind], textures...))
	}
	bodies := []Body{{"menu.lyt", table(number)}}
	for i, data := range textures {
		bodies = append(bodies, Body{fmt.Sprintf("image%d.tex", i), data})
	}
	return Pakd(ARC(bodies...))
}

// table returns data that contains no texture.
func table(number int) []byte {
	data := make([]byte, 2048+number%7*1024)
	fillNoise(data, RGBA, uint64(number))
	copy(data, "xlce")
	return data
}
