package browse

import (
	"context"
	"fmt"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/ui/internal/work"
)

// readEntries lists an archive's or an entry's children in the background.
func (b *Browser) readEntries(n *Node) {
	if b.reading[n] {
		return
	}
	b.reading[n] = true
	ws, x := b.workspace, b.index
	work.Go(b.runner, func(ctx context.Context) ([]catalog.Entry, error) {
		return ws.Catalog().Entries(ctx, n.File, n.Path)
	}, func(entries []catalog.Entry, err error) {
		delete(b.reading, n)
		if b.index != x {
			return
		}
		if err != nil {
			b.choices()[n.key] = false
			b.OnError(err)
		} else {
			n.unread = false
			addEntries(n, entries, x.catalog)
		}
		b.layRows()
	})
}

// addEntries keeps the stored order, and gathers each run of entries under its section.
func addEntries(n *Node, entries []catalog.Entry, c *catalog.Catalog) {
	holder := n
	for i := range entries {
		entry := &entries[i]
		key := n.File + "\x00@" + entry.Path.String()
		switch {
		case entry.Section == "":
			holder = n
		case entry.Marker || holder == n || holder.Label != entry.Section:
			holder = n.add(&Node{Kind: Section, Label: entry.Section, File: n.File, key: key + " section"})
		}
		if !entry.Marker {
			holder.add(&Node{
				Kind: Entry, Label: entryLabel(entry, i), File: n.File, Path: entry.Content, Entry: entry,
				Texture: c.At(n.File, entry.Content), key: key, note: human.Bytes(entry.Size), unread: entry.Children > 0,
			})
		}
	}
}

func entryLabel(entry *catalog.Entry, number int) string {
	switch {
	case entry.Name != "":
		return entry.Name
	case len(entry.Layers) > 0:
		return fmt.Sprintf("entry %d (%s)", number, strings.Join(entry.Layers, ", "))
	}
	return fmt.Sprintf("entry %d", number)
}

// Entries returns the entries of a section.
func (n *Node) Entries() []catalog.Entry {
	var entries []catalog.Entry
	for _, child := range n.children {
		if child.Entry != nil {
			entries = append(entries, *child.Entry)
		}
	}
	return entries
}
