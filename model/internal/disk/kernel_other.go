//go:build !linux

package disk

import (
	"io/fs"
	"os"
)

func touched(fs.FileInfo) int64 { return 0 }

// StartWriting does nothing except on Linux.
func StartWriting(*os.File, int64, int64) {}
