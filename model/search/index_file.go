package search

import (
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"strings"

	"texsmith/model/catalog"
	"texsmith/model/search/internal/likeness"
)

// The index is one cache entry: a list of records. It has its own encoding so that it can be used without copying.
const (
	// mostIndexBytes holds about 50,000 textures. Each process reads any further ones again.
	mostIndexBytes = 256 << 20
	// A record starts with its revision, the state of its inputs, and the lengths of their names and of its signature.
	recordHead = 8 + 8 + 4 + 4
)

var le = binary.LittleEndian

// record is the index entry for one revision of a texture.
type record struct {
	signature likeness.Signature
	inputs    catalog.Inputs
}

// parseRecords returns nil if the data has any fault.
func parseRecords(data []byte) map[uint64]*record {
	records := map[uint64]*record{}
	for len(data) > 0 {
		if len(data) < recordHead {
			return nil
		}
		head, body := data[:recordHead], data[recordHead:]
		names, views := int64(le.Uint32(head[16:])), int64(le.Uint32(head[20:]))
		if names+views > int64(len(body)) {
			return nil
		}
		r := &record{likeness.Parse(body[names:][:views]), catalog.Inputs{State: le.Uint64(head[8:])}}
		if r.signature == nil {
			return nil
		}
		if names > 0 {
			r.inputs.Files = strings.Split(string(body[:names]), "\x00")
		}
		records[le.Uint64(head)], data = r, body[names+views:]
	}
	return records
}

// writeRecords writes as many records as fit in room bytes.
func writeRecords(out io.Writer, records map[uint64]*record, room int) error {
	var data []byte
	for _, revision := range slices.Sorted(maps.Keys(records)) {
		if data = records[revision].append(data[:0], revision); len(data) > room {
			continue
		}
		room -= len(data)
		if _, err := out.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func (r *record) append(data []byte, revision uint64) []byte {
	names := strings.Join(r.inputs.Files, "\x00")
	data = le.AppendUint32(le.AppendUint64(le.AppendUint64(data, revision), r.inputs.State), uint32(len(names)))
	lengthAt := len(data)
	data = r.signature.Append(append(le.AppendUint32(data, 0), names...))
	le.PutUint32(data[lengthAt:], uint32(len(data)-lengthAt-4-len(names)))
	return data
}
