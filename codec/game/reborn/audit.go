package reborn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"texsmith/codec/archive"
	"texsmith/codec/game"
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
