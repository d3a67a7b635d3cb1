package model

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/internal/filename"
	"texsmith/internal/plain"
)

// Entry is one entry of an archive as it is stored.
type Entry struct {
	// Path leads to the entry, and Content on through its scrambling and compression.
	// Content is what Entries and Catalog.At take.
	Path, Content archive.Path
	// Name is free of control characters, and empty where the archive has none.
	Name    string
	Section string
	// Marker says that the entry only opens its section.
	Marker bool
	// Stored is the size in the archive, and Size that of the content.
	Stored, Size int64
	// Layers names the containers from the entry inward, such as "ashg" and "pakd".
	Layers []string
	// Children is the number of entries inside it.
	Children int
	// Problem says why it cannot be read.
	Problem string
}

// FileName returns a safe name to extract the entry under.
func (e Entry) FileName(file string) string {
	if e.Name != "" {
		return filename.Segment(path.Base(strings.ReplaceAll(e.Name, `\`, "/")))
	}
	return filename.Segment(path.Base(file) + "-" + strings.ReplaceAll(e.Path.String(), "/", "-") + ".bin")
}

// Entries lists what a file (with a nil path) or an entry holds. Layers with only one
// child, such as compression, are passed through; a file of just those has one entry.
func (w *Workspace) Entries(ctx context.Context, file string, at archive.Path) ([]Entry, error) {
	n, err := w.node(file, at)
	if err != nil {
		return nil, err
	}
	top := n
	for len(n.Entries()) == 1 && (n.Child(0).Container != nil || len(at) == 0) {
		n = n.Child(0)
	}
	if n.Container == nil {
		return []Entry{describeEntry(top, archive.Entry{})}, nil
	}
	entries := make([]Entry, len(n.Entries()))
	for i, stored := range n.Entries() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entries[i] = describeEntry(n.Child(i), stored)
	}
	return entries, nil
}

func describeEntry(n *archive.Node, stored archive.Entry) Entry {
	entry := Entry{
		Path: n.Path(), Content: n.Path(), Name: plain.Text(stored.Name), Section: plain.Text(stored.Section),
		Marker: stored.Marker, Stored: n.Data.Size(), Size: n.Data.Size(),
	}
	for n.Container != nil {
		entry.Layers = append(entry.Layers, n.Container.Kind())
		if len(n.Entries()) != 1 {
			entry.Children = len(n.Entries())
			break
		}
		entry.Content, entry.Size = append(slices.Clone(entry.Content), 0), n.Entries()[0].Size
		if stored.Name != "" {
			break // a named entry is a file of its own, and is not inflated just to be listed
		}
		n = n.Child(0)
	}
	if n.Err != nil {
		entry.Problem = plain.Text(n.Err.Error())
	}
	return entry
}

// Extract writes the bytes at an entry's Content (decoded) or Path (as stored), as they are on disk.
func (w *Workspace) Extract(ctx context.Context, file string, at archive.Path, to string) error {
	if len(at) == 0 {
		n, err := w.node(file, nil)
		if err != nil {
			return err
		}
		return w.writeBlob(ctx, to, n.Data)
	}
	// The parent is asked, so that an entry which cannot be opened can still be taken out.
	parent, err := w.node(file, at[:len(at)-1])
	if err != nil {
		return err
	}
	index := at[len(at)-1]
	if index < 0 || index >= len(parent.Entries()) {
		return parent.Fault(fmt.Errorf("there is no entry %d", index))
	}
	data, err := parent.Container.Open(index)
	if err != nil {
		return parent.Fault(err)
	}
	return w.writeBlob(ctx, to, data)
}

func (w *Workspace) writeBlob(ctx context.Context, to string, data archive.Blob) error {
	return w.writeOutside(ctx, to, func(out io.Writer) error {
		_, err := data.WriteTo(out)
		return err
	})
}

func (w *Workspace) node(file string, at archive.Path) (*archive.Node, error) {
	c := w.Catalog()
	name, known := c.spelling(file)
	if !known || c.files[name].Game == "" {
		return nil, fmt.Errorf("%s is not an archive of this game", file)
	}
	n, err := w.present(c, gameByKey(c.files[name].Game))(name)
	if err != nil {
		return nil, err
	}
	return n.At(at)
}
