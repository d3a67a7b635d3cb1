package model

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/usage"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/verify"
)

func TestReportHasALineForEachKindAndEachOpenField(t *testing.T) {
	var textures []shredgen.Texture
	for i := range 300 {
		textures = append(textures, shredgen.Texture{Name: fmt.Sprint("t", i), Surface: shredgen.Noise(bc1(4<<(i%4), 1), 1), Sections: []string{shredgen.Streamed}})
	}
	entries := shredgen.Entries(textures...)
	for i := 0; i < len(entries); i += 2 {
		copy(entries[i].Data[0x4C:], []byte{0, 0, 0, 3})
	}
	entries[0].Data[0x13] = 7
	report := must(open(t, shredGame(t, map[string][]byte{"a.pak": shredgen.Archive(entries)})).Verify(t.Context()))
	require.Len(t, report.Findings, 301)
	var text strings.Builder
	check(t, report.WriteText(&text))
	require.Equal(t, 2, strings.Count(text.String(), "unexpected: "))
	require.Regexp(t, `unexpected: 300 times, as in .*t0: the header's pitch at 0x4C is 3.* \| .*t1: .* \| .*t2: [^|]*\n`, text.String())
	require.Contains(t, text.String(), "seen: THP pitch at 0x4C, swizzled: 3 at width 16 (75), ")
	require.Contains(t, text.String(), "seen: THP unknown word at 0x12: 2 with bc1 (299), 7 with bc1 (1)\n")
	require.Less(t, strings.Count(text.String(), "\n"), 40)
}

func TestRebornsOpenFieldsAreSummedUp(t *testing.T) {
	report := must(open(t, testkit.Sample("reborn")).Verify(t.Context()))
	require.Contains(t, report.Observed, verify.Observed{Field: "sprite sheet data offset and bits", Distinct: 2, Values: []verify.ObservedValue{{Value: "0x30 with 8", Count: 2}, {Value: "0x30 with 4", Count: 1}}})
}

func TestWhatTheGameCallsDataIsImportedAsData(t *testing.T) {
	w := openSample(t, "reborn")
	swap(t, w, "bg/new.dat", reborngen.Dat(reborngen.Texture{Name: "floor_m-3fa9", Width: 8, Height: 8}.BTX()))
	for id, want := range map[string]usage.Role{"floor_m-3fa9": usage.Data, "Knight_aura": usage.Data, "prop": usage.Color} {
		require.Equal(t, want, stageRequest(t, w, id, request(painting(16, 16, 1), importer.Encoding{Size: importer.KeepSize})).Usage.Role, id)
	}
}

func TestReportSaysOnceWhyAnArchiveCannotBeRebuilt(t *testing.T) {
	whole := shredgen.Archive(shredgen.Entries(shredgen.Texture{Name: "t", Surface: shredgen.Noise(bc1(64, 1), 1), Sections: []string{shredgen.Streamed}}))
	var text strings.Builder
	check(t, must(open(t, shredGame(t, map[string][]byte{"a.pak": whole[:len(whole)-1000]})).Verify(t.Context())).WriteText(&text))
	require.Contains(t, text.String(), "a.pak: it cannot be rebuilt: it is cut short")
}
