package finder

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/likeness"
)

func TestTheFileKeepsToItsLimit(t *testing.T) {
	records, path := map[uint64]*record{}, filepath.Join(t.TempDir(), "index")
	for i := range uint64(10) {
		view := likeness.Of(shotgen.Texture(8, 8, i), image.Pt(8, 8))
		records[i] = &record{likeness.Signature{view}, []string{"a", "b/c"}, i + 1}
	}
	const limit = 20000
	if err := writeRecords(path, records, limit); err != nil {
		t.Fatal(err)
	}
	file, _ := disk.Stat(path)
	kept := readRecords(file)
	if file.Stamp.Size > limit || len(kept) != 4 {
		t.Fatalf("%d bytes hold %d records", file.Stamp.Size, len(kept))
	}
	for revision, r := range kept {
		if !slices.Equal(r.append(nil, revision), records[revision].append(nil, revision)) {
			t.Errorf("record %d has changed", revision)
		}
	}
}

func TestOnlyASmallMipIsDecoded(t *testing.T) {
	for d, want := range map[surface.Desc]int{
		{Width: 2048, Height: 2048, Mips: 12}: 4, {Width: 2048, Height: 256, Mips: 12}: 1,
		{Width: 2048, Height: 2048, Mips: 2}: 1, {Width: 64, Height: 64, Mips: 7}: 0,
	} {
		if got := smallMip(d); got != want {
			t.Errorf("%d×%d in %d mips: got mip %d, want %d", d.Width, d.Height, d.Mips, got, want)
		}
	}
}
