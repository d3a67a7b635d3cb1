package disk

import (
	"io/fs"

	"texsmith/internal/heldfile"
)

// OrdinaryInfo describes the entry of a folder that has a name in files. It returns nil, and no error, if that is no ordinary file.
func OrdinaryInfo(files fs.FS, name string, entry fs.DirEntry) (fs.FileInfo, error) {
	switch entry.Type() {
	case 0:
		return entry.Info()
	case fs.ModeIrregular: // on Windows, a placeholder or a junction
		info, err := fs.Stat(files, name)
		if Absent(err) || err == nil && !heldfile.IsOrdinary(info.Mode()) {
			return nil, nil
		}
		return info, err
	}
	return nil, nil
}
