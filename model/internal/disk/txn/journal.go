package txn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// In version 1, a symbolic link's name referred to the link's target.
const firstVersion, journalVersion = 1, 2

// record is one line of the journal. Each line is synced before the step that it announces begins.
type record struct {
	Version int `json:"version,omitempty"`
	// Prepare lists the files that may have a new version beside them.
	Prepare []string `json:"prepare,omitempty"`
	// Swap lists the files that may have been exchanged.
	Swap []swap `json:"swap,omitempty"`
	// Done is set once all the files have been exchanged, and only cleanup is left.
	Done bool `json:"done,omitempty"`
}

type swap struct {
	File    string `json:"file"`
	Existed bool   `json:"existed"`
	// The new version is a file with that Hash, or a symbolic link with that target. A file that is being removed has neither.
	Hash string `json:"sha256,omitempty"`
	Link string `json:"link,omitempty"`
	// From is set if the new version is the old version of that file, which an earlier swap has put aside.
	From string `json:"from,omitempty"`
}

func (r *record) merge(line record) {
	r.Version = max(r.Version, line.Version)
	r.Prepare = append(r.Prepare, line.Prepare...)
	r.Swap = append(r.Swap, line.Swap...)
	r.Done = r.Done || line.Done
}

// parseJournal merges the lines into one record. It ignores a last line truncated by a crash, since that step never began.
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
		for _, file := range []string{s.File, cmp.Or(s.From, s.File)} {
			if _, found := slices.BinarySearch(prepared, file); !found {
				return record{}, fmt.Errorf("it swaps %q, which it did not prepare", file)
			}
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
