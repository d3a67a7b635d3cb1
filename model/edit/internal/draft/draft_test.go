package draft

import (
	"path/filepath"
	"testing"

	"texsmith/internal/testkit"
)

// The files are as the first release writes them. Every later release must read them whole.
func TestVersion1ReadsWhole(t *testing.T) {
	const hash = "ef797c8118f02dfb649607dd5d3f8c7623048c9c063d532cc95c5ed7a898a64f"
	folder := Folder{Dir: t.TempDir()}
	testkit.WriteFile(t, filepath.Join(folder.Dir, hash+".bin"), []byte("12345678"))
	testkit.WriteFile(t, filepath.Join(folder.Dir, "draft.json"), []byte(`{"version":1,"path":"game","time":"2026-12-25T10:00:00Z","edits":[
		{"id":"wall","desc":{"kind":"2d","format":"bc1","width":4,"height":4,"depth":1,"mips":1},"sha256":"`+hash+`","restore":true}]}`))
	manifest, err := folder.Manifest()
	if err != nil || manifest.Path != "game" || manifest.Time.Hour() != 10 || len(manifest.Edits) != 1 {
		t.Fatalf("got %+v, %v", manifest, err)
	}
	edit := manifest.Edits[0]
	if s, err := folder.Surface(edit); err != nil || edit.ID != "wall" || !edit.Restore || s.String() != "4×4 bc1, 1 mip" || string(s.Data) != "12345678" {
		t.Errorf("got %+v, %v, %v", edit, s, err)
	}
}
