package main

import (
	"os"
	"regexp"
	"testing"

	"texsmith/internal/testkit"
)

// realGames gives, for each, the variable that names OpenArena's folder baseoa or 0 A.D.'s public.zip.
var realGames = map[string]string{"openarena": "TEXSMITH_OPENARENA", "0ad": "TEXSMITH_0AD"}

// realGame returns a game's path, which is for reading only.
func realGame(t testing.TB, name string) string {
	t.Helper()
	path := os.Getenv(realGames[name])
	if path == "" {
		t.Skipf("set %s to the game", realGames[name])
	}
	return path
}

var allSame = regexp.MustCompile(`^0 changed, \d+ same, 0 unmatched, 0 refused`)

func TestRealGamesExportWhatPillowReads(t *testing.T) {
	for name := range realGames {
		t.Run(name, func(t *testing.T) {
			game, python, exports := realGame(t, name), testkit.Pillow(t), t.TempDir()
			ownCache(t)
			testkit.Run(t, nil, "texsmith", "verify", game)
			testkit.Run(t, nil, "texsmith", "export", game, "--all", "-o", exports)
			list := testkit.Run(t, nil, "texsmith", "list", game, "--json")
			t.Logf("%s", testkit.Run(t, list, python, "testdata/like_pillow.py", game, exports))
			summary := testkit.Run(t, nil, "texsmith", "import", game, exports, "--dry-run")
			if !allSame.Match(summary) {
				t.Errorf("importing the exports: %s", summary)
			}
		})
	}
}
