package ledger

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

// version1 is a ledger as the first release writes it. Every later release must read it whole.
var version1 = strings.ReplaceAll(`{"version":1,
"files":{"a.dat":{"original_sha256":"HASH","written_sha256":"HASH","size":5,"modified_ns":7,"places":{"0/1":{"key":"9f","edited":true}}},
"b.bin":{"written_sha256":"HASH","size":1,"modified_ns":2,"table":true,"outdated":true}},
"mods":[{"name":"A","author":"x","description":"y"}],
"layers":{"wall":[{"desc":{"kind":"2d","format":"bc1","width":4,"height":4,"depth":1,"mips":1},"sha256":"HASH"},
{"mod":"A","desc":{"kind":"cube","format":"argb","width":8,"height":8,"depth":1,"mips":2},"sha256":"HASH","original_sha256":"HASH"}]}}`, "HASH", strings.Repeat("ab", 32))

func TestVersion1ReadsWhole(t *testing.T) {
	l, err := parse([]byte(version1))
	if err != nil {
		t.Fatal(err)
	}
	var written, compact bytes.Buffer
	if err := l.Write(&written); err != nil {
		t.Fatal(err)
	}
	if err := json.Compact(&compact, written.Bytes()); err != nil || compact.String() != strings.ReplaceAll(version1, "\n", "") {
		t.Fatalf("it is written again as %s, %v", compact.String(), err)
	}
}

func FuzzLedger(f *testing.F) {
	f.Add([]byte(version1))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := parse(data)
		if err != nil {
			return
		}
		l.RemoveMod("A")
		for name := range l.LayerNames() {
			if filepath.ToSlash(filepath.Dir(name)) != layers {
				t.Fatalf("a layer is kept at %q", name)
			}
		}
	})
}
