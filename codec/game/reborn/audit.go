package reborn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/zipbox"
)

// Audit reports wrong sizes and checksums, and anything that contradicts the writer's assumptions.
func (Game) Audit(ctx context.Context, files game.Files, file *archive.Node, copies []game.Copy) ([]game.Finding, error) {
	a := &auditor{copies: make(map[string]game.Copy, len(copies)), node: file}
	for _, c := range copies {
		a.copies[c.Path.String()] = c
	}
	if isFileTable(file.File) {
		err := a.fileTable(ctx, files)
		return a.findings, err
	}
	if size := file.Data.Size(); isScrambled(file.File) && size > 0 && size < scrambledHead {
		a.unexpected("its size is %d bytes, and unscrambling needs %d", size, scrambledHead)
	}
	var failure error
	err := file.Walk(ctx, func(n *archive.Node) {
		if err := a.visit(n); err != nil && failure == nil {
			failure = n.Fault(err)
		}
	})
	return a.findings, errors.Join(err, failure)
}

type auditor struct {
	copies   map[string]game.Copy // by path
	findings []game.Finding

	// The subject of the next finding.
	node    *archive.Node
	texture string
}

func (a *auditor) report(severity game.Severity, text string) {
	a.findings = append(a.findings, game.Finding{Severity: severity, File: a.node.File, Place: a.node.Place(), Texture: a.texture, Text: text})
}

func (a *auditor) damage(format string, args ...any) {
	a.report(game.Damage, fmt.Sprintf(format, args...))
}

func (a *auditor) unexpected(format string, args ...any) {
	a.report(game.Unexpected, fmt.Sprintf(format, args...))
}

// expect reports a field that does not have its usual value.
func (a *auditor) expect(field string, got, want int64) {
	if got != want {
		a.unexpected("%s is %d, and %d is expected", field, got, want)
	}
}

// visit audits one node. It fails only if the file cannot be read from disk.
func (a *auditor) visit(n *archive.Node) error {
	a.node, a.texture = n, ""
	switch container := n.Container.(type) {
	case *zipFile:
		return a.zip(container)
	case *pakd:
		return a.pakd(container)
	case *ashgFile:
		return a.ashg(container)
	case *mlzFile:
		return a.trailer("the MLZ0", container.end())
	case *arcFile:
		a.arc(container)
	}
	if l, err := readLeaf(n); err == nil && l != nil {
		if l.btx != nil {
			a.btx(l)
		} else {
			a.sheet(l)
		}
	}
	return nil
}

func (a *auditor) btx(l *leaf) {
	t := l.btx
	a.texture = l.name()
	if version := t.field16(btxVersion); version != btxLatest {
		a.unexpected("its version is %#x, and %#x is expected", version, btxLatest)
	}
	a.expect("its word at 0x06, which may hold the linear flag,", int64(t.field16(0x06)), 0)
	if !t.old() {
		a.expect("its word at 0x2A, which may hold the linear flag,", int64(t.field16(0x2A)), 0)
		a.expect("its name offset", t.field32(btxNameStart), btxHeaderSize)
		a.expect("its pixel offset", t.start, t.ruleStart())
		a.expect("its depth", int64(t.field16(btxDepth)), 1)
	}
	if !knownToLoad(l.desc.Format) {
		a.unexpected("its format is %s, and the game is known to load R8G8B8A8, B8G8R8A8, BC1 to BC3, BC6H and BC7", formatName(t.header[btxFormat]))
	}
	if d := l.desc; max(d.Width, d.Height) > maxSide {
		a.unexpected("its size is %s, and Direct3D 11 allows %d on a side", d.Dimensions(), maxSide)
	} else if d.Format.Compressed() && (d.Width%sideMultiple != 0 || d.Height%sideMultiple != 0) {
		a.unexpected("its size is %s, and %s needs multiples of %d", d.Dimensions(), d.Format, sideMultiple)
	}
	for _, broken := range t.brokenShapeRules() {
		a.report(game.Unexpected, broken)
	}
	if t.hasTiledMips() {
		a.unexpected("its mip count is %d, and only 1 is understood in a tiled btx; %d bytes follow the first", t.statedMips(), int64(len(l.data))-t.end())
		return
	}
	a.expect("its mip count", int64(t.statedMips()), int64(l.desc.Mips))
	if stray := strayBytes(l); stray != "" {
		a.report(game.Unexpected, stray)
	}
}

func (a *auditor) sheet(l *leaf) {
	c := a.copies[l.node.Path().String()]
	a.texture = c.Name
	if err := l.sheet.prove(l.data); err != nil {
		a.report(game.Unexpected, err.Error())
	}
	for _, follower := range c.Followers {
		_, index := holder(l.node)
		a.expect("the sprite sheet's entry in its pack", int64(index), 0)
		if mask, ok := a.copies[follower.String()]; ok && mask.Desc.Dimensions() != l.desc.Dimensions() {
			a.unexpected("its size is %s, and that of its mask %s", l.desc.Dimensions(), mask.Desc.Dimensions())
		}
	}
}

// fileTable compares each listed size with that of the file. A missing file must be listed with size 0.
func (a *auditor) fileTable(ctx context.Context, files game.Files) error {
	table, err := readFileTable(a.node.Data)
	if err != nil {
		return nil //nolint:nilerr // Scan has reported it.
	}
	type listing struct {
		path string
		size int64
	}
	seen := map[listing]bool{}
	for _, record := range table.records {
		if err := ctx.Err(); err != nil {
			return err
		}
		listed := listing{string(record.path), u32(table.data, record.sizeAt)}
		if seen[listed] {
			continue
		}
		seen[listed] = true
		if !fs.ValidPath(listed.path) {
			a.unexpected("it lists %q, and a path inside its own folder is expected", listed.path)
			continue
		}
		switch file, err := files(path.Join(path.Dir(a.node.File), listed.path)); {
		case errors.Is(err, game.ErrOutOfScope):
		case errors.Is(err, fs.ErrNotExist):
			if listed.size != 0 {
				a.damage("%q is listed with %d bytes, and is missing", listed.path, listed.size)
			}
		case err != nil:
			a.damage("the size of %q cannot be checked: %v", listed.path, err)
		case file.Data.Size() != listed.size:
			a.damage("%q is listed with %d bytes, and has %d", listed.path, listed.size, file.Data.Size())
		}
	}
	return nil
}

func (a *auditor) zip(z *zipFile) error {
	a.expect("the zip's member count", int64(len(z.Members())), 1)
	if len(z.Members()) != 1 {
		return nil
	}
	local, err := z.stored.Read(0, zipbox.LocalSize)
	if err != nil {
		return err
	}
	member := z.Members()[0]
	a.expect("the zip's method", int64(member.Method), zipbox.Deflate)
	a.expect("the zip's version", int64(u16(local, 4)), stockZipVersion)
	a.expect("the zip's local flags word", int64(u16(local, 6)), 0)
	if member.Flags != 0 { // the stock flag only says that the name is UTF-8
		a.expect("the zip's central flags word", int64(member.Flags), stockZipCentralFlags)
	}
	a.expect("the zip's time", u32(local, 10), 0)
	a.expect("the zip's local CRC", u32(local, zipLocalSums), int64(member.CRC))
	a.expect("the zip's local compressed size", u32(local, zipLocalSums+4), member.PackedSize)
	a.expect("the zip's local size", u32(local, zipLocalSums+8), member.Size)
	a.expect("the size of the zip's extra fields", int64(u16(local, 28)+member.ExtraSize()), 0)
	plain := int64(zipbox.LocalSize+zipbox.CentralSize+zipbox.EndSize+2*len(member.RawName())+u16(local, 28)+member.ExtraSize()) + member.PackedSize
	a.expect("the zip's length, with no descriptor, comment or zip64,", z.stored.Size(), plain)
	return nil
}

func (a *auditor) pakd(p *pakd) error {
	for index, offset := range p.offsets {
		if offset%pakdAlign != 0 {
			a.unexpected("the pakd's offset %d is %d, and a multiple of %d is expected", index, offset, pakdAlign)
			break
		}
	}
	for index, entry := range p.entries {
		// If the entry fills its whole slot, its length is unknown or its padding is not the usual one.
		if slot := p.slot(index); entry.Size == slot.Size() {
			if size, known := ownLength(slot); known && size == slot.Size() {
				a.unexpected("the padding of pakd entry %d is 0 bytes, and %d are expected", index, paddedSize(size)-size)
			}
		}
	}
	return a.trailer("the pakd", p.offsets[len(p.entries)])
}

// trailer reports bytes after the end of a container, except for the zero padding of an extracted file.
func (a *auditor) trailer(what string, end int64) error {
	size := a.node.Data.Size()
	if a.node.Parent == nil && size-end <= pakdAlign {
		padding, err := from(a.node.Data, end).Bytes()
		if err != nil || allZero(padding) {
			return err
		}
	}
	if size != end {
		a.unexpected("%s's length is %d bytes, and it ends at %d", what, size, end)
	}
	return nil
}

func (a *auditor) ashg(file *ashgFile) error {
	child, used, err := file.decode()
	if err != nil {
		return nil //nolint:nilerr // Scan has reported it.
	}
	data, err := child.Bytes()
	if err != nil {
		return err
	}
	if hasMagic(data, btxMagic) {
		t, _ := readBTX(child)
		a.texture = t.shownName()
	}
	if stated, sum := file.header[ashgChecksum], ashgSum(data); stated != sum {
		a.damage("the ashg's checksum is %#02x, and its bytes give %#02x", stated, sum)
	}
	a.expect("the ashg's stored size", file.header.storedSize(), ashgHeaderSize+used)
	size := file.stored.Size()
	if pack, ok := parentOf[*pakd](a.node); ok {
		size = pack.slot(a.node.Index).Size()
	}
	if size > portraitCap && file.holdsPortrait(child, false) {
		a.damage("the portrait takes %d bytes: %s", size, portraitReason)
	}
	return a.trailer("the ashg", file.header.storedSize())
}

func (a *auditor) arc(file *arcFile) {
	if !slices.IsSorted(file.order) {
		a.unexpected("the ARC's bodies are not in the order of their indexes")
	}
	for rank, index := range file.order {
		body := file.bodies[index]
		if distance := body.bytes - body.start; distance != arcAlign {
			a.unexpected("the header of ARC body %d is %d bytes, and %d are expected", index, distance, arcAlign)
		}
		end, next := roundUp(body.end, arcAlign), body.next
		if rank+1 < len(file.order) {
			if next != end {
				a.unexpected("the offset of ARC body %d is %d, and %d is expected", file.order[rank+1], next, end)
			}
			continue
		}
		most := end + arcAlign - 1
		if _, ok := parentOf[*pakd](a.node); ok || a.node.Parent == nil {
			most += pakdAlign
		}
		if next < end || next > most {
			a.unexpected("the ARC's length is %d bytes, and %d to %d are expected", next, end, most)
		}
	}
}
