//go:build !linux

package disk

import "io/fs"

func touched(fs.FileInfo) int64 { return 0 }
