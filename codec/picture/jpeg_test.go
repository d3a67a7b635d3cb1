package picture_test

import (
	"slices"
	"testing"
)

// quarterTurn is an APP1 segment with Exif orientation 6.
const quarterTurn = "\xFF\xE1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08" +
	"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"

// afterSOI returns the sample JPEG with more bytes after its first marker.
func afterSOI(t testing.TB, inserted string) []byte {
	return slices.Insert(samples(t)["JPEG"], 2, []byte(inserted)...)
}

func TestExifRotationSurvivesBytesBetweenJPEGSegments(t *testing.T) {
	const comment = "\xFF\xFE\x00\x03a"
	want := decode(t, afterSOI(t, quarterTurn))
	if want.Width != ramp().Height {
		t.Fatalf("the picture was not rotated: it is %s", want.Desc)
	}
	for name, before := range map[string]string{
		"a fill byte":        "\xFF",
		"several fill bytes": comment + "\xFF\xFF\xFF",
		"a restart marker":   "\xFF\xD0",
		"stray bytes":        comment + "\x00\xFF\x00a",
	} {
		if got := decode(t, afterSOI(t, before+quarterTurn)); !got.Equal(want) {
			t.Errorf("after %s the picture is %s, want %s", name, got.Desc, want.Desc)
		}
	}
}
