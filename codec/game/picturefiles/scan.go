package picturefiles

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/zipbox"
	"texsmith/internal/filetype"
	"texsmith/internal/parallel"
)

// Scan reads a zip's directory and the start of each member. It reads a loose picture in full to get its CRC, so that it
// can be matched with a copy in a zip.
func (Game) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	if file.Err != nil {
		return nil, []game.Finding{game.Fault(file, file.Err)}, ctx.Err()
	}
	box, isZip := file.Container.(*zipbox.Zip)
	if !isZip {
		c, err := scanLoose(file)
		copies, findings := gather(file, []game.Copy{c}, []error{err})
		return copies, findings, ctx.Err()
	}
	copies, errs := make([]game.Copy, len(box.Members())), make([]error, len(box.Members()))
	err := parallel.For(ctx, len(copies), func(index int) error {
		copies[index], errs[index] = scanMember(box, index)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	copies, findings := gather(file, copies, errs)
	return copies, findings, ctx.Err()
}

// gather sorts the results for a zip's members, or for a loose file, into copies and findings.
func gather(file *archive.Node, found []game.Copy, errs []error) (copies []game.Copy, findings []game.Finding) {
	for index, err := range errs {
		switch {
		case err == nil:
			found[index].File = file.File
			copies = append(copies, found[index])
		case !errors.Is(err, errNoPicture):
			findings = append(findings, findingAt(file, index, err))
		}
	}
	return copies, findings
}

func findingAt(file *archive.Node, index int, err error) game.Finding {
	if file.Container == nil {
		return game.Fault(file, err)
	}
	finding := game.Fault(file.Child(index), err)
	if len(file.Entries()) == 1 { // Place omits the name of a single entry
		finding.Texture = file.Entries()[0].Name
	}
	return finding
}

func scanLoose(file *archive.Node) (game.Copy, error) {
	h, err := readHeader(file.File, io.NewSectionReader(file.Data, 0, file.Data.Size()), file.Data.Size())
	if err == nil {
		err = archive.CheckDecodedSize(file.Data.Size())
	}
	if err != nil {
		return game.Copy{}, err
	}
	sum := crc32.NewIEEE()
	_, err = file.Data.WriteTo(sum)
	return newCopy(file.File, h, file.Data.Size(), sum.Sum32(), archive.Path{}), err
}

func scanMember(box *zipbox.Zip, index int) (game.Copy, error) {
	name, member := box.Entries()[index].Name, box.Members()[index]
	// macOS stores a file's attributes under the same name with "._" in front.
	if strings.HasSuffix(name, "/") || strings.HasPrefix(path.Base(name), "._") {
		return game.Copy{}, errNoPicture
	}
	h, err := memberHeader(box, index)
	if err != nil {
		return game.Copy{}, err
	}
	c := newCopy(name, h, member.Size, member.CRC, archive.Path{index})
	c.Folders = slices.DeleteFunc(strings.Split(name[:strings.LastIndex(name, "/")+1], "/"), func(step string) bool { return step == "" })
	if member.Method != zipbox.Store {
		c.Stored += ", deflated"
	}
	return c, nil
}

// memberHeader tries the member's first bytes, and inflates more only if the header is longer.
func memberHeader(box *zipbox.Zip, index int) (header, error) {
	name, size := box.Entries()[index].Name, box.Members()[index].Size
	glance, err := box.Glance(index)
	switch {
	case err != nil:
		return header{}, err
	case zipbox.Starts(glance):
		return header{}, archive.Unsupported("a zip inside a zip is not opened; take it out to see its pictures")
	case typeByName(name) == "" && typeByMagic(glance) == "":
		return header{}, errNoPicture
	}
	if err := archive.CheckDecodedSize(size); err != nil {
		return header{}, err
	}
	h, err := readHeader(name, bytes.NewReader(glance), size)
	if err != nil && int64(len(glance)) < size {
		err = box.Stream(index, func(r io.Reader) (err error) {
			h, err = readHeader(name, r, size)
			return err
		})
	}
	if err != nil {
		return header{}, err
	}
	return h, checkMemberSize(h, size)
}

// checkMemberSize rejects a member far larger than its pixels need, so that gigabytes of padding are not loaded.
func checkMemberSize(h header, size int64) error {
	const forNotes, perPixel = 64 << 20, 64 // a .cube takes the most
	if size > forNotes+perPixel*int64(h.Pixels()) {
		return fmt.Errorf("%d bytes are past the limit for a picture of %s", size, h.Dimensions())
	}
	return nil
}

// newCopy does not set Exact, since CRCs can collide.
func newCopy(name string, h header, size int64, crc uint32, at archive.Path) game.Copy {
	return game.Copy{
		Name: name, Desc: h.Desc, Key: fmt.Sprintf("%s:%d:%08x", name, size, crc), Path: at, Parts: []archive.Path{at},
		Stored: h.stored, Widens: h.kind == filetype.PNG, Overridable: true, Summed: true,
	}
}

// Audit checks the CRCs of the members that are not pictures. Load checks those of the pictures.
func (Game) Audit(ctx context.Context, _ game.Files, file *archive.Node, copies []game.Copy) (findings []game.Finding, err error) {
	box, isZip := file.Container.(*zipbox.Zip)
	if !isZip {
		return nil, ctx.Err()
	}
	isPicture, errs := make([]bool, len(box.Members())), make([]error, len(box.Members()))
	for _, c := range copies {
		isPicture[c.Path[0]] = true
	}
	err = parallel.For(ctx, len(errs), func(index int) error {
		if _, err := box.Packed(index); err == nil && !isPicture[index] { // Scan reports the others
			errs[index] = box.Test(ctx, index)
		}
		return ctx.Err()
	})
	for index, fault := range errs {
		if fault != nil && err == nil {
			findings = append(findings, findingAt(file, index, fault))
		}
	}
	return findings, err
}
