package shred

import (
	"fmt"
	"slices"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

func TestSampleCopies(t *testing.T) {
	f := sample(t)
	for name, want := range map[string]string{
		"levels/textures/brick":     "levels/layers/park_night.pak 0 [11/0 10 4/0 3] levels/park.pak 0 [32/0 31 9/0 8] ",
		"levels/textures/fence":     "levels/park.pak 0 [36/0 35/0 13/0 12/0] ",
		"levels/textures/sky":       "levels/park.pak 0 [48/0 47 49/0 25/0 24] ",
		"levels/textures/ramp":      "levels/park.pak 0 [44/0 43 21/0 20] ",
		"levels/textures/far_hills": "levels/layers/park_night.pak 1 [8/0 7] ",
		"actors/textures/cone":      "levels/park.pak 0 [55/0 54 58/0 57] ",
		"flash/menu/loading":        "flash/menu.pak 0 [9/0 7] ",
	} {
		got := ""
		for _, c := range f.Texture(t, name) {
			got += fmt.Sprintf("%s %d %v ", c.File, c.FirstMip, c.Parts)
		}
		wantText(t, got, want)
	}
	sky := f.Texture(t, "levels/textures/sky")[0]
	wantText(t, fmt.Sprint(sky.Folders, sky.Stored), "[levels textures]TEXTURES_STREAMED, swizzled, compressed, with a prefetch copy, with an _m1 tail")
	shown, err := Game{}.Fields(f.Files, sky)
	must(t, err)
	if !slices.Contains(shown, game.Field{Offset: 0x3C, Name: "format", Value: "0x86"}) {
		t.Errorf("got %v", shown)
	}
}

func TestFieldsCoverTheHeader(t *testing.T) {
	end := 0
	for _, f := range fields {
		if f.offset != end {
			t.Errorf("%s follows byte %d", f, end)
		}
		end += f.size
	}
	if end != 84 {
		t.Errorf("they end at %d", end)
	}
}

func TestPairing(t *testing.T) {
	small := generated(single(surface.BC1, 4, 4))
	for want, names := range map[string][]string{
		"a[3 1] a[4 2] ":         {"EFFECTS", "a.thp", "a.thp", "a.txp", "a.txp"},
		"a[1 2] a[3 4] ":         {"EFFECTS", "a.txp", "a.thp", "a.txp", "a.thp"},
		"A[2 1] ":                {"EFFECTS", "A.THP", "A.TXP"},
		"a[3 1] a[5 2] ":         {"MAIN", "a.thp", "a.thp", "a.txp", "LOCAL", "a.txp"},
		"a[7 1] a[5 3] ":         {"MAIN", "a.thp", "CACHE_MAIN", "a.thp", "CACHE_LOCAL", "a.txp", "LOCAL", "a.txp"},
		"a[2 1 3] a_m1[5 4] ":    {shredgen.Streamed, "a.thp", "a.txp", "a_m1.txp", "a_m1.thp", "a_m1.txp"},
		"a_m1[2 1] a[4 3 5] ":    {shredgen.Streamed, "a_m1.thp", "a_m1.txp", "a.thp", "a.txp", "a_m1.txp"},
		"a[2 1] a[8 7 5 4] ":     {"MAIN", "a.thp", "a.txp", shredgen.Prefetch, "a.thp", "a.txp", shredgen.Streamed, "a.thp", "a.txp"},
		"a[7 6 2 1] a[9 8 4 3] ": {shredgen.Prefetch, "a.thp", "a.txp", "a.thp", "a.txp", shredgen.Streamed, "a.thp", "a.txp", "a.thp", "a.txp"},
		"":                       {"EFFECTS", "a.thp", "LOCAL", "a.txp"},
	} {
		var entries []shredgen.Entry
		section := ""
		for _, name := range names {
			if _, isHeader := cutExt(name, ".thp"); isHeader {
				entries = append(entries, shredgen.Entry{Section: section, Name: name, Data: small.THP()})
			} else if _, isPixels := cutExt(name, ".txp"); isPixels {
				entries = append(entries, shredgen.Entry{Section: section, Name: name, Data: small.TXP(0)})
			} else {
				section = name
			}
		}
		copies, findings := folderOf(shredgen.Archive(entries)).Scan(t)
		if want == "" {
			wantFinding(t, findings, game.Damage, "entry 1 (a.thp): a: the header has no TXP")
			wantFinding(t, findings, game.Damage, "entry 3 (a.txp): a: the pixels have no THP")
		}
		got := ""
		for _, c := range copies {
			got += fmt.Sprint(c.Name, c.Parts, " ")
		}
		if got != want {
			t.Errorf("%v: got %q, want %q; %v", names, got, want, findings)
		}
	}
}

func TestUnreadableHeaders(t *testing.T) {
	swizzled := generated(chain(surface.ARGB, 8, 8), "EFFECTS")
	for want, f := range map[string]*gametest.Folder{
		"not a THP":                 withHeader(swizzled, 0, 0),
		"room for 1 to 4 mips":      withHeader(swizzled, 0x3D, 5),
		"both a volume and a cube":  withHeader(swizzled, 0x3E, 3, 1),
		"powers of two, not 9×8":    withHeader(swizzled, 0x45, 9),
		"the TXP has 340 bytes":     withHeader(swizzled, 0x45, 16),
		"past the limit of 2 GiB":   withHeader(swizzled, 0x44, 0x80, 0, 0x80, 0),
		"is 8, and a row takes 108": withHeader(linear(single(surface.ARGB, 27, 27)), 0x4F, 8),
	} {
		copies, findings := f.Scan(t)
		wantFinding(t, findings, game.Damage, want)
		if len(copies) > 0 {
			t.Errorf("%s: it is listed", want)
		}
	}
	wantFinding(t, withHeader(swizzled, 0x3C, 0x87).Audit(t), game.Unsupported, "format 0x87")
}

func TestPrefetchCopyAlone(t *testing.T) {
	for firstMip, d := range []surface.Desc{chain(surface.BC1, 64, 64), chain(surface.BC1, 256, 256)} {
		f := folderOf(shredgen.PAK(generated(d, shredgen.Prefetch)))
		alone := f.Texture(t, "a")
		if alone[0].FirstMip != firstMip || alone[0].Desc != d || f.Load(t, alone[0]).Desc != d.From(firstMip) {
			t.Errorf("got %+v", alone[0])
		}
		wantText(t, f.Limits(t, alone).ReadOnly, "only its prefetch copy")

		f = f.With("twin.pak", shredgen.PAK(generated(d, shredgen.Streamed)))
		both := f.Texture(t, "a")
		if limits := f.Limits(t, both); len(both) != 2 || limits.ReadOnly != "" || limits.TailSide != 128 {
			t.Fatalf("%d copies, with limits %+v", len(both), limits)
		}
		larger := generated(chain(surface.BC3, 512, 512), shredgen.Prefetch)
		if !slices.Equal(f.Replace(t, both, larger.Surface).Bytes(testPAK), shredgen.PAK(larger)) {
			t.Error("the lone prefetch copy does not become the new tail")
		}
	}
}

func TestStaleTails(t *testing.T) {
	texture := generated(cube(surface.BC1, 256))
	for _, stale := range []struct{ entry, index int }{{1, 2}, {4, 6}} {
		entries := shredgen.Entries(texture)
		entries[stale.entry].Data[20000]++
		f := folderOf(shredgen.Archive(entries))
		copies := f.Texture(t, "a")
		wantFinding(t, f.Audit(t), game.Damage, fmt.Sprintf("entry %d (%s): a: a stale prefetch tail", stale.index, entries[stale.entry].Name))
		limits := f.Limits(t, copies)
		wantText(t, limits.ReadOnly, "")
		wantText(t, fmt.Sprint(limits.Cautions), fmt.Sprintf("test.pak, entry %d", stale.index))
		wantFinding(t, f.Replace(t, copies, texture.Surface).Audit(t), game.Damage, "")
	}

	entries := shredgen.Entries(texture)
	entries[1].Data[10936]++ // between two faces
	wantFinding(t, folderOf(shredgen.Archive(entries)).Audit(t), game.Damage, "")

	entries[1].Data = entries[1].Data[:100]
	f := folderOf(shredgen.Archive(entries))
	wantFinding(t, f.Audit(t), game.Damage, "the TXP has 100 bytes")
	wantText(t, f.Limits(t, f.Texture(t, "a")).ReadOnly, "the TXP has 100 bytes")
}

func TestPrefetchWithAnotherHeaderIsKeptApart(t *testing.T) {
	f := folderOf(shredgen.PAK(generated(chain(surface.BC1, 256, 256), shredgen.Prefetch), generated(chain(surface.BC1, 512, 512), shredgen.Streamed)))
	copies, _ := f.Scan(t)
	if len(copies) != 2 || copies[0].Key == copies[1].Key || len(copies[0].Parts) != 2 {
		t.Fatalf("got %+v", copies)
	}
	wantFinding(t, f.Audit(t), game.Damage, "width at 0x14 is 256, where its whole twin has 512")
	wantText(t, f.Limits(t, copies).ReadOnly, "width at 0x14")
}

func TestCopyFromAnotherFileIsRefused(t *testing.T) {
	c := folderOf(shredgen.PAK(generated(single(surface.BC1, 4, 4)))).Texture(t, "a")[0]
	for _, parts := range [][]archive.Path{c.Parts, {{1}, {2}}, {{}}, nil} {
		c.Parts = parts
		_, err := Game{}.Load(folderOf(threeEntries()).Files, c)
		wantError(t, err, "not where they were")
	}
}
