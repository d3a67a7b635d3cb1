package shred

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/filename"
	"texsmith/internal/heldfile"
)

// Home returns the root's path on a disc.
func (Game) Home() string { return "PS3_GAME/USRDIR" }

// Holds looks for a PAK, since every PS3 game has a USRDIR.
func (Game) Holds(root fs.FS) (found bool) {
	const discDepth = 2 // below this, only files named .pak are opened
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // skip unreadable folders
		case name != "." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case namedPAK(name) || strings.Count(name, "/") <= discDepth:
			found = holdsPAK(root, name, entry)
		}
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// holdsPAK reports whether an entry is a PAK, or a link to a folder that contains one.
func holdsPAK(root fs.FS, name string, entry fs.DirEntry) bool {
	if entry.IsDir() {
		return false
	}
	if start, ok := firstBytes(root, name, len(pakMagic)); ok {
		return start == pakMagic
	}
	linked, _ := fs.ReadDir(root, name)
	for _, inside := range linked {
		if start, _ := firstBytes(root, name+"/"+inside.Name(), len(pakMagic)); start == pakMagic {
			return true
		}
	}
	return false
}

var errEncrypted = errors.New("this disc image is encrypted. RPCS3 may play it with a key, but Texsmith reads only a decrypted dump")

// CheckDisc rejects an encrypted image. Its directory is readable either way, so it checks the magic of known files.
func (Game) CheckDisc(image io.ReaderAt, files fs.FS) error {
	told := false
	for name, magic := range map[string]string{"PS3_GAME/LICDIR/LIC.DAT": "PS3LICDA", "PS3_GAME/USRDIR/EBOOT.BIN": "SCE"} {
		start, ok := firstBytes(files, filename.Spelt(files, name), len(magic))
		told = told || ok
		if ok && start != magic {
			return errEncrypted
		}
	}
	const watermark, watermarkAt = "Encrypted 3K BLD", 0xF70
	found := make([]byte, len(watermark))
	if _, err := image.ReadAt(found, watermarkAt); !told && err == nil && string(found) == watermark {
		return errEncrypted
	}
	return nil
}

// firstBytes returns the first count bytes of a regular file, or false if it cannot.
func firstBytes(files fs.FS, name string, count int) (string, bool) {
	if info, err := fs.Stat(files, name); err != nil || !heldfile.IsOrdinary(info.Mode()) {
		return "", false
	}
	file, err := files.Open(name)
	if err != nil {
		return "", false
	}
	defer file.Close()
	start := make([]byte, count)
	_, err = io.ReadFull(file, start)
	return string(start), err == nil
}

// Layouts returns the only layout, with the root folder in the same letter case as in this dump.
func (Game) Layouts(root string) []game.Layout {
	return []game.Layout{{
		Name: "pc", Title: "PS3 dump", Folder: path.Base(root),
		Install: "Copy the folder " + path.Base(root) + " into PS3_GAME of a decrypted dump that is unpacked to a folder, and let it replace the files. " +
			"On a system that minds letter case, see that each file replaces the old one and does not lie beside it.",
		Remove: "Put your own copies of those files back.",
	}}
}
