package archive_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"texsmith/codec/archive"
)

// box is a toy container: a "B", a revision, and then a length byte before each child.
// Like a compressor, it gives other bytes for the same children once it has been changed.
type box struct {
	revision byte
	children [][]byte
}

func boxOf(revision byte, children ...string) string {
	data := []byte{'B', revision}
	for _, child := range children {
		data = append(append(data, byte(len(child))), child...)
	}
	return string(data)
}

func openBox(n *archive.Node) (archive.Container, error) {
	data, err := n.Data.Bytes()
	if err != nil || len(data) < 2 || data[0] != 'B' {
		return nil, err
	}
	b := &box{revision: data[1]}
	for data = data[2:]; len(data) > 0; data = data[1+data[0]:] {
		if int(data[0]) >= len(data) {
			return nil, errors.New("the box is cut")
		}
		b.children = append(b.children, data[1:1+data[0]])
	}
	return b, nil
}

func (*box) Kind() string { return "box" }

func (b *box) Entries() []archive.Entry {
	entries := make([]archive.Entry, len(b.children))
	for i, child := range b.children {
		entries[i].Size = int64(len(child))
		if name, _, named := bytes.Cut(child, []byte("=")); named && child[0] != 'B' {
			entries[i].Name = string(name)
		}
	}
	return entries
}

func (b *box) Open(index int) (archive.Blob, error) { return archive.Bytes(b.children[index]), nil }

func (b *box) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	revision, children := b.revision, make([]string, len(b.children))
	for i, child := range b.children {
		if data, ok := changed[i]; ok {
			child, _ = data.Bytes()
			revision = b.revision + 1
		}
		if len(child) > 255 {
			return errors.New("too long for a box")
		}
		children[i] = string(child)
	}
	_, err := io.WriteString(w, boxOf(revision, children...))
	return err
}

func open(data string) *archive.Node { return archive.Open("f", archive.Bytes([]byte(data)), openBox) }

func change(data string, path ...int) archive.Change {
	return archive.Change{Path: path, Data: archive.Bytes([]byte(data))}
}

func text(t *testing.T, b archive.Blob) string {
	t.Helper()
	data, err := b.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
