package txn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// In the first version a symbolic link stood for the file that it leads to.
const firstVersion, journalVersion = 1, 2

// record is one line of the journal. Each is synced before what it announces is done.
type record struct {
	Version int `json:"version,omitempty"`
	// Prepare lists files beside which a new version may be lying.
	Prepare []string `json:"prepare,omitempty"`
	// Swap lists the files that may have been exchanged.
	Swap []swap `json:"swap,omitempty"`
	// Done says that all have been, and that only tidying is left.
	Done bool `json:"done,omitempty"`
}

type swap struct {
	File    string `json:"file"`
	Existed bool   `json:"existed"`
	// The new version is a file with that Hash, or a symbolic link with that target. A file that is being removed has neither.
	Hash string `json:"sha256,omitempty"`
	Link string `json:"link,omitempty"`
}

func (r *record) merge(line record) {
	r.Version = max(r.Version, line.Version)
	r.Prepare = append(r.Prepare, line.Prepare...)
	r.Swap = append(r.Swap, line.Swap...)
	r.Done = r.Done || line.Done
}

// parseJournal merges the lines into one record. A last line that a crash has cut
// announced nothing that was begun, and is ignored.
func parseJournal(data []byte) (record, error) {
	var all record
	lines := slices.Collect(bytes.Lines(data))
	for i, text := range lines {
		var line record
		if err := json.Unmarshal(text, &line); err != nil {
			if i == len(lines)-1 {
				break
			}
			return record{}, fmt.Errorf("line %d is damaged: %w", i+1, err)
		}
		all.merge(line)
		if all.Version < firstVersion || all.Version > journalVersion {
			return record{}, fmt.Errorf("it has version %d, and this Texsmith reads up to version %d", all.Version, journalVersion)
		}
	}
	for _, file := range all.Prepare {
		if !filepath.IsLocal(file) {
			return record{}, fmt.Errorf("it names %q, which is outside the game", file)
		}
	}
	prepared := slices.Sorted(slices.Values(all.Prepare))
	for _, s := range all.Swap {
		if _, found := slices.BinarySearch(prepared, s.File); !found {
			return record{}, fmt.Errorf("it swaps %q, which it did not prepare", s.File)
		}
	}
	return all, nil
}

// log appends a line and waits until it is on the disk.
func (t *Tx) log(line record) error {
	text, err := json.Marshal(line)
	if err != nil {
		return err
	}
	err = t.do("write journal", func() error {
		file, err := os.OpenFile(t.path(t.journal), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		defer file.Close() // after a panic too, or Windows would hold the file
		_, err = file.Write(append(text, '\n'))
		return errors.Join(err, t.step("sync journal", file.Sync), file.Close())
	})
	if err == nil {
		t.state.merge(line)
	}
	return err
}
