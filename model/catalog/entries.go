package catalog

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/internal/filename"
	"texsmith/internal/human"
)

// Entry is one entry of an archive as it is stored.
type Entry struct {
	// Path leads to the entry as stored. Content continues through any scrambling and compression,
	// and is the path to pass to Entries and Catalog.At.
	Path, Content archive.Path
	// Name is free of control characters, and empty where the archive has none.
	Name    string
	Section string
	// Marker is set if the entry only marks the start of its section.
	Marker bool
	// Stored is the size in the archive, and Size the decoded size.
	Stored, Size int64
	// Layers names the containers from the entry inward, such as "ashg" and "pakd".
	Layers []string
	// Children is the number of entries inside it.
	Children int
	// Problem says why the entry cannot be read. It is empty otherwise.
	Problem string
}

// FileName returns a safe name to extract the entry under.
func (e Entry) FileName(file string) string {
	if e.Name != "" {
		return filename.Segment(path.Base(strings.ReplaceAll(e.Name, `\`, "/")))
	}
	return filename.Segment(path.Base(file) + "-" + strings.ReplaceAll(e.Path.String(), "/", "-") + ".bin")
}

// Entries lists the contents of the entry at a path, or of the whole file if the path is nil.
func (c *Catalog) Entries(ctx context.Context, file string, at archive.Path) ([]Entry, error) {
	n, err := c.node(file, at)
	if err != nil {
		return nil, err
	}
	top := n
	for len(n.Entries()) == 1 && !c.isImage(n) && (n.Child(0).Container != nil || len(at) == 0) {
		n = n.Child(0)
	}
	if n.Container == nil || c.isImage(n) {
		return []Entry{c.describeEntry(top, archive.Entry{})}, nil
	}
	entries := make([]Entry, len(n.Entries()))
	for i, stored := range n.Entries() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entries[i] = c.describeEntry(n.Child(i), stored)
	}
	return entries, nil
}

// isImage reports whether a container holds only one image's palettes and pixels. The user sees such a container as one entry.
func (c *Catalog) isImage(n *archive.Node) bool {
	for index := len(n.Entries()) - 1; index >= 0; index-- {
		t := c.At(n.File, append(slices.Clone(n.Path()), index))
		if isLast := index == len(n.Entries())-1; t == nil && isLast || t != nil && t.Palette == nil {
			return false
		}
	}
	return len(n.Entries()) > 0
}

func (c *Catalog) describeEntry(n *archive.Node, stored archive.Entry) Entry {
	entry := Entry{
		Path: n.Path(), Content: n.Path(), Name: human.Text(stored.Name), Section: human.Text(stored.Section),
		Marker: stored.Marker, Stored: n.Data.Size(), Size: n.Data.Size(),
	}
	for n.Container != nil && !c.isImage(n) {
		entry.Layers = append(entry.Layers, n.Container.Kind())
		if len(n.Entries()) != 1 {
			entry.Children = len(n.Entries())
			break
		}
		entry.Content, entry.Size = append(slices.Clone(entry.Content), 0), n.Entries()[0].Size
		if stored.Name != "" {
			break // a named entry is a separate file, so don't decompress it just to list it
		}
		n = n.Child(0)
	}
	if n.Err != nil {
		entry.Problem = human.Text(n.Err.Error())
	}
	return entry
}

// EntryBytes returns the bytes at an entry's Content (decoded) or Path (as stored).
func (c *Catalog) EntryBytes(file string, at archive.Path) (archive.Blob, error) {
	// Go through the parent, so that an entry that cannot be parsed can still be extracted.
	parent, err := c.node(file, at[:max(len(at)-1, 0)])
	if err != nil {
		return archive.Blob{}, err
	}
	if len(at) == 0 {
		return parent.Data, nil
	}
	index := at[len(at)-1]
	if index < 0 || index >= len(parent.Entries()) {
		return archive.Blob{}, parent.Fault(fmt.Errorf("there is no entry %d", index))
	}
	data, err := parent.Container.Open(index)
	if err != nil {
		return archive.Blob{}, parent.Fault(err)
	}
	return data, nil
}

func (c *Catalog) node(file string, at archive.Path) (*archive.Node, error) {
	name, known := c.list.Spelling(file)
	if !known || c.files[name] == nil || c.files[name].Game == "" {
		return nil, fmt.Errorf("%s is not an archive of this game", file)
	}
	n, err := c.list.Present(c.list.Games.ByKey(c.files[name].Game))(name)
	if err != nil {
		return nil, err
	}
	return n.At(at)
}
