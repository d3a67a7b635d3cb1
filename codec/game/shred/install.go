package shred

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/filename"
)

// Home returns where a disc has its root.
func (Game) Home() string { return "PS3_GAME/USRDIR" }

// Holds reports whether there is a PAK, since every PS3 game has a USRDIR.
func (Game) Holds(root fs.FS) (found bool) {
	const discDepth = 2 // any deeper, only files that are named as PAKs are worth opening
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // a folder that cannot be read holds nothing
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

// holdsPAK reports whether a file is a PAK, or a link leads to a folder that has one.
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

// CheckDisc refuses an encrypted image. Its files are listed all the same, so their first bytes have to tell.
func (Game) CheckDisc(image io.ReaderAt, files fs.FS) error {
	told := false
	for name, magic := range map[string]string{"PS3_GAME/LICDIR/LIC.DAT": "PS3LICDA", "PS3_GAME/USRDIR/EBOOT.BIN": "SCE"} {
		start, ok := firstBytes(files, filename.Spelt(files, name), len(magic))
		if told = told || ok; ok && start != magic {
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

// firstBytes reports false for what is no regular file of that many bytes.
func firstBytes(files fs.FS, name string, count int) (string, bool) {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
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

// Layouts returns the one there is, with the root spelt as this dump has it.
func (Game) Layouts(root string) []game.Layout {
	return []game.Layout{{
		Name: "pc", Title: "PS3 dump", Folder: path.Base(root),
		Install: "Copy the folder " + path.Base(root) + " into PS3_GAME of a decrypted dump that is unpacked to a folder, and let it replace the files. " +
			"On a system that minds letter case, see that each file replaces the old one and does not lie beside it.",
		Remove: "Put your own copies of those files back.",
	}}
}
