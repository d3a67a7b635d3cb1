// Package index remembers what a scan found in each file, so that a later open reads
// only the files that have changed. It is a cache: any fault in it means a fresh scan.
package index

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
)

// File is the result of scanning one file.
type File struct {
	Stamp disk.Stamp
	// Game is the key of the game that claimed the file, or empty.
	Game     string
	Copies   []game.Copy
	Palettes []game.Copy
	Findings []game.Finding
	// Spare names the file or folder whose name makes this a spare copy, which is not scanned.
	Spare string
	// Failed says that the file could not be read in full, and is to be tried again.
	Failed bool
	// HidesCopies says that it is an archive too, whose other textures the next try may find.
	HidesCopies bool
}

// Damaged reports whether the scan met an error. Such a result is never stored.
func (f *File) Damaged() bool {
	return f.Failed || slices.ContainsFunc(f.Findings, func(found game.Finding) bool { return found.Severity == game.Damage })
}

type stored[T any] struct {
	// Program is the state of the executable that scanned: another build may find other things.
	Program disk.Stamp
	Files   map[string]T
}

// Path returns where the index of a game is kept in a cache folder. The window and the CLI keep one each.
func Path(cacheDir, root string) string {
	sum := sha256.Sum256([]byte(root + "\x00" + program().Path))
	return filepath.Join(cacheDir, fmt.Sprintf("%x.index", sum[:12]))
}

func program() disk.File {
	path, _ := os.Executable()
	file, _ := disk.Stat(path)
	return file
}

// Load returns what an index has of each file, or nothing.
func Load[T any](path string) map[string]T {
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil
	}
	var index stored[T]
	if gob.NewDecoder(bytes.NewReader(data[crc32.Size:])).Decode(&index) != nil || index.Program != program().Stamp {
		return nil
	}
	return index.Files
}

// Store writes an index.
func Store[T any](path string, files map[string]T) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(stored[T]{program().Stamp, files}); err != nil {
		return err
	}
	return disk.WriteFile(path, func(w io.Writer) error {
		if err := binary.Write(w, binary.LittleEndian, crc32.ChecksumIEEE(body.Bytes())); err != nil {
			return err
		}
		_, err := body.WriteTo(w)
		return err
	})
}
