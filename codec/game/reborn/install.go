package reborn

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/internal/filename"
	"texsmith/internal/heldfile"
)

// IsRoot reports whether the folder holds FileTable.bin.
func (Game) IsRoot(_ string, files []string) bool { return slices.ContainsFunc(files, isFileTable) }

// Home returns the root's path in Steam's folder and in the Switch's romfs.
func (Game) Home() string { return "Data" }

// maxFileTable is far above the size of the game's table, which lists about 10,000 files.
const maxFileTable = 64 << 20

// Holds reports whether any file in the table exists. If the table is damaged, any .dat in the root or one level below is enough.
func (Game) Holds(root fs.FS) bool {
	table := rootTable(root)
	if table == nil {
		beside, _ := fs.Glob(root, "*.[dD][aA][tT]")
		below, _ := fs.Glob(root, "*/*.[dD][aA][tT]")
		return len(beside)+len(below) > 0
	}
	present := map[string]map[string]bool{} // by folder, all in lower case
	return slices.ContainsFunc(table.records, func(record fileRecord) bool {
		listed := strings.ToLower(string(record.path))
		if !fs.ValidPath(listed) || isFileTable(listed) {
			return false
		}
		dir := path.Dir(listed)
		if present[dir] == nil {
			present[dir] = map[string]bool{}
			entries, _ := fs.ReadDir(root, filename.Spelt(root, dir))
			for _, entry := range entries {
				present[dir][strings.ToLower(entry.Name())] = !entry.IsDir()
			}
		}
		return present[dir][path.Base(listed)]
	})
}

// rootTable reads FileTable.bin, or returns nil if it cannot.
func rootTable(root fs.FS) *fileTable {
	name := filename.Spelt(root, fileTableName)
	if info, err := fs.Stat(root, name); err != nil || !heldfile.IsOrdinary(info.Mode()) || info.Size() > maxFileTable {
		return nil
	}
	data, _ := fs.ReadFile(root, name) // a failed read makes the parsing fail
	table, _ := readFileTable(archive.Bytes(data))
	return table
}

// The folders of tor-reborn-editor. The more generic names count only inside the game.
var (
	editorsOwn     = regexp.MustCompile(`(?i)/editor/(backups/original|projects/[^/]+/files)$`)
	editorsBackups = regexp.MustCompile(`(?i)/backups/original$`)
	editorsInGame  = regexp.MustCompile(`(?i)/(editor/(backups|projects|maps)|backups/original|projects/[^/]+/files|archive-\d+/source)$`)
)

// Foreign recognises tor-reborn-editor's folders for backups, projects, maps and art packages.
func (g Game) Foreign(folder string, files []string, inGame bool) bool {
	return inGame && editorsInGame.MatchString(folder) || editorsOwn.MatchString(folder) ||
		editorsBackups.MatchString(folder) && g.IsRoot(folder, files)
}
