package finder

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"texsmith/codec/surface"
	"texsmith/internal/synth/shotgen"
	"texsmith/internal/testkit"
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

func TestTheOldestIndexesMakeRoom(t *testing.T) {
	dir, names := t.TempDir(), []string{"b" + extension, "a" + extension, "c" + extension, "d.index"}
	for age, name := range names {
		testkit.WriteFile(t, filepath.Join(dir, name), make([]byte, 100))
		if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(int64(1e9-age*100), 0)); err != nil {
			t.Fatal(err)
		}
	}
	trimFolder(dir, 250)
	for i, name := range names {
		if disk.Exists(filepath.Join(dir, name)) != (i != 2) {
			t.Errorf("%s is wrongly kept or deleted", name)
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
