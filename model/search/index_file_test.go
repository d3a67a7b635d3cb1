package search

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/search/internal/likeness"
)

func TestTheFileKeepsToItsLimit(t *testing.T) {
	records := map[uint64]*record{}
	for i := range uint64(10) {
		view := likeness.Of(shotgen.Texture(8, 8, i), image.Pt(8, 8))
		records[i] = &record{likeness.Signature{view}, catalog.Inputs{Files: []string{"a", "b/c"}, State: i + 1}}
	}
	const limit = 20000
	var file bytes.Buffer
	if err := writeRecords(&file, records, limit); err != nil {
		t.Fatal(err)
	}
	kept := parseRecords(file.Bytes())
	if file.Len() > limit || len(kept) != 4 {
		t.Fatalf("%d bytes hold %d records", file.Len(), len(kept))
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
