package finder

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"texsmith"
	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/likeness"
)

// The index's file is a heading, the records, and a CRC of both. It is not one of package index's, as it is read
// without a copy, and the window and the CLI share it.
const (
	extension = ".pictures"
	version   = 1
	// mostFileBytes holds about 50,000 textures. Those beyond are read again by each process.
	mostFileBytes = 256 << 20
	// mostFolderBytes bounds the indexes of all games together.
	mostFolderBytes = 1 << 30

	// A record starts with its revision, its state, and the lengths of its names and its signature.
	recordHead = 8 + 8 + 4 + 4
)

var le = binary.LittleEndian

// record is what the index has of one revision of a texture.
type record struct {
	signature likeness.Signature
	// others are the further files that it was read from, and state is theirs at that time.
	others []string
	state  uint64
}

// pathIn returns where a cache folder keeps the index of what was opened.
func pathIn(cacheDir, opened string) string {
	sum := sha256.Sum256([]byte(opened))
	return filepath.Join(cacheDir, fmt.Sprintf("%x%s", sum[:12], extension))
}

// heading names the release too, since another may decode a texture differently.
func heading() []byte {
	return fmt.Appendf(nil, "texsmith %s pictures %d.%d\n", texsmith.App().Version, version, likeness.Version)
}

// readRecords returns nothing of a file with any fault.
func readRecords(file disk.File) map[uint64]*record {
	if file.Stamp.Size < crc32.Size || file.Stamp.Size > mostFileBytes {
		return nil
	}
	data := make([]byte, file.Stamp.Size)
	const piece = 4 << 20
	err := parallel.For(context.Background(), (len(data)+piece-1)/piece, func(i int) error {
		_, err := file.ReadAt(data[i*piece:min((i+1)*piece, len(data))], int64(i*piece))
		return err
	})
	if err != nil {
		return nil
	}
	data, sum := data[:len(data)-crc32.Size], le.Uint32(data[len(data)-crc32.Size:])
	rest, ours := bytes.CutPrefix(data, heading())
	if !ours || crc32.ChecksumIEEE(data) != sum {
		return nil
	}
	records := map[uint64]*record{}
	for len(rest) > 0 {
		if len(rest) < recordHead {
			return nil
		}
		head, body := rest[:recordHead], rest[recordHead:]
		names, views := int64(le.Uint32(head[16:])), int64(le.Uint32(head[20:]))
		if names+views > int64(len(body)) {
			return nil
		}
		r := &record{signature: likeness.Parse(body[names:][:views]), state: le.Uint64(head[8:])}
		if r.signature == nil {
			return nil
		}
		if names > 0 {
			r.others = strings.Split(string(body[:names]), "\x00")
		}
		records[le.Uint64(head)], rest = r, body[names+views:]
	}
	return records
}

// writeRecords leaves out what would take the file past a limit.
func writeRecords(path string, records map[uint64]*record, limit int) error {
	return disk.WriteFile(path, func(file io.Writer) error {
		sum, data := crc32.NewIEEE(), heading()
		out, room := io.MultiWriter(file, sum), limit-len(data)-crc32.Size
		if _, err := out.Write(data); err != nil {
			return err
		}
		for _, revision := range slices.Sorted(maps.Keys(records)) {
			if data = records[revision].append(data[:0], revision); len(data) > room {
				continue
			}
			room -= len(data)
			if _, err := out.Write(data); err != nil {
				return err
			}
		}
		return binary.Write(file, le, sum.Sum32())
	})
}

func (r *record) append(data []byte, revision uint64) []byte {
	names := strings.Join(r.others, "\x00")
	data = le.AppendUint32(le.AppendUint64(le.AppendUint64(data, revision), r.state), uint32(len(names)))
	lengthAt := len(data)
	data = r.signature.Append(append(le.AppendUint32(data, 0), names...))
	le.PutUint32(data[lengthAt:], uint32(len(data)-lengthAt-4-len(names)))
	return data
}
