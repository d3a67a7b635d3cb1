package model

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"

	"texsmith/model/internal/disk"
	"texsmith/model/store"
)

// hold opens a file as another program would, and lets others do only what share allows.
func hold(t *testing.T, path string, share uint32) (release func()) {
	t.Helper()
	handle := must(windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, 0, 0))
	return func() { _ = windows.CloseHandle(handle) }
}

// lastWritten stages an edit, and returns the last file that its save replaces: by then the others have to be put back.
func lastWritten(t *testing.T, w *Workspace, id string) string {
	t.Helper()
	paint(t, w, id, 1)
	plan := must(w.Plan())
	if len(plan.Tables) > 0 {
		return pathIn(w, plan.Tables[len(plan.Tables)-1])
	}
	return pathIn(w, plan.Files[len(plan.Files)-1].Name)
}

func TestARunningGameStopsTheSaveAndNothingChanges(t *testing.T) {
	for name, share := range map[string]uint32{"readable": windows.FILE_SHARE_READ, "not even readable": 0} {
		t.Run(name, func(t *testing.T) {
			eachSample(t, func(t *testing.T, sample, first, _ string) {
				w := openSample(t, sample)
				release := hold(t, lastWritten(t, w, first), share)
				_, err := w.Save(t.Context())
				release()
				require.True(t, store.Locked(err), "%v", err)
				require.Equal(t, 1, strings.Count(err.Error(), "close the game and try again"), err.Error())
				wantOriginal(t, w, sample)
				require.Len(t, w.View().Edits.IDs(), 1)
				save(t, w)
				checkGame(t, w.Source.Opened, sample, first)
			})
		})
	}
}

func TestASaveOutwaitsAVirusScanner(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		w := openSample(t, sample)
		path := lastWritten(t, w, first)
		release := hold(t, path, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE)
		w.store.Hook = func(operation string) error {
			if name, found := strings.CutPrefix(operation, "put aside "); found && pathIn(w, name) == path {
				time.AfterFunc(50*time.Millisecond, release)
			}
			return nil
		}
		save(t, w)
		checkGame(t, w.Source.Opened, sample, first)
	})
}

func TestOurOwnReadingDoesNotStopASave(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		w := openSample(t, sample)
		reading := must(must(disk.Stat(lastWritten(t, w, first))).Open())
		defer reading.Close()
		save(t, w)
		checkGame(t, w.Source.Opened, sample, first)
	})
}
