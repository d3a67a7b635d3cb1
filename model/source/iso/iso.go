// Package iso reads an ISO 9660 disc image as a file system, and extracts it. docs/formats/shred.md has the layout.
package iso

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"texsmith/codec/archive"
	"texsmith/model/internal/disk"
)

const (
	sectorSize       = 2048
	firstDescriptor  = 16
	maxDescriptors   = 64
	descriptorMagic  = "CD001"
	rootRecord       = 156
	maxDirectoryData = 64 << 20 // of all folders together

	primaryTree = 1
	jolietTree  = 2
	lastTree    = 255
)

// Offsets in a directory record, and its flags.
const (
	recordSector     = 2
	recordSize       = 10
	recordFlags      = 25
	recordNameLength = 32
	recordName       = 33

	isDirectory = 0x02
	continues   = 0x80
)

// Detect reports whether a file is a disc image.
func Detect(file disk.File) bool {
	magic := make([]byte, len(descriptorMagic))
	_, err := file.ReadAt(magic, firstDescriptor*sectorSize+1)
	return err == nil && string(magic) == descriptorMagic
}

// Open reads an image's directory tree. It prefers the Joliet tree, if there is one.
func Open(file disk.File) (*Image, error) {
	handle, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	r := reader{image: &Image{file: file}, data: archive.Section(handle, file.Stamp.Size)}
	record, err := r.chooseTree()
	if err == nil {
		r.image.root = &entry{image: r.image, name: ".", isDir: true}
		err = r.readFolder(r.image.root, extentOf(record), 0)
	}
	if err != nil {
		return nil, fmt.Errorf("the disc image is damaged: %w", err)
	}
	return r.image, nil
}

type reader struct {
	image  *Image
	data   archive.Blob
	joliet bool
	// read counts the directory bytes read so far. Its limit also stops a directory that contains itself.
	read int64
}

// chooseTree returns the root directory's record.
func (r *reader) chooseTree() (record []byte, err error) {
	for sector := int64(firstDescriptor); sector < firstDescriptor+maxDescriptors; sector++ {
		descriptor, err := r.data.Read(sector*sectorSize, sectorSize)
		if err != nil {
			return nil, err
		}
		if descriptor[0] == lastTree || string(descriptor[1:6]) != descriptorMagic {
			break
		}
		// A descriptor of this type with version 2 is not Joliet but ISO 9660:1999, whose names are bytes.
		if joliet := descriptor[0] == jolietTree && descriptor[6] != 2; joliet || descriptor[0] == primaryTree && !r.joliet {
			record, r.joliet = descriptor[rootRecord:], joliet
		}
	}
	if record == nil {
		return nil, errors.New("it has no list of files")
	}
	return record, nil
}

func extentOf(record []byte) extent {
	return extent{int64(binary.LittleEndian.Uint32(record[recordSector:])) * sectorSize, int64(binary.LittleEndian.Uint32(record[recordSize:]))}
}

func (r *reader) readFolder(folder *entry, at extent, depth int) error {
	if r.read += max(at.size, sectorSize); r.read > maxDirectoryData || depth > archive.MaxNesting {
		return fmt.Errorf("its folders are past the limits of %d MiB, or of %d inside one another", maxDirectoryData>>20, archive.MaxNesting)
	}
	listing, err := r.data.Read(at.start, at.size)
	if err != nil {
		return fmt.Errorf("the folder %q is %w", folder.name, err)
	}
	var unfinished *entry
	for sector := range slices.Chunk(listing, sectorSize) {
		for len(sector) > 0 && sector[0] != 0 {
			length := int(sector[0])
			if length <= recordName || length > len(sector) || recordName+int(sector[recordNameLength]) > length {
				return fmt.Errorf("a record in the folder %q does not fit", folder.name)
			}
			if unfinished, err = r.add(folder, sector[:length], unfinished, depth); err != nil {
				return err
			}
			sector = sector[length:]
		}
	}
	if unfinished != nil {
		return fmt.Errorf("%q lacks its last part", unfinished.name)
	}
	slices.SortFunc(folder.children, func(a, b *entry) int { return strings.Compare(a.name, b.name) })
	for i := 1; i < len(folder.children); i++ {
		if name := folder.children[i].name; name == folder.children[i-1].name {
			return fmt.Errorf("it has %q twice", name)
		}
	}
	return nil
}

// add adds a directory record to folder. It returns the file's entry if the file continues in the next record.
func (r *reader) add(folder *entry, record []byte, unfinished *entry, depth int) (*entry, error) {
	raw := record[recordName:][:record[recordNameLength]]
	if len(raw) == 1 && raw[0] <= 1 {
		return unfinished, nil // the folder itself, and its parent
	}
	name, err := r.decodeName(raw)
	if err != nil {
		return nil, err
	}
	e, at := unfinished, extentOf(record)
	if e == nil {
		e = &entry{image: r.image, name: name, isDir: record[recordFlags]&isDirectory != 0}
		folder.children = append(folder.children, e)
	}
	switch {
	case e.name != name:
		return nil, fmt.Errorf("%q lacks its last part", e.name)
	case e.isDir:
		return nil, r.readFolder(e, at, depth+1)
	case at.size > 0:
		e.extents, e.size = append(e.extents, at), e.size+at.size
		r.image.needs = max(r.image.needs, at.start+at.size)
	}
	if record[recordFlags]&continues == 0 {
		return nil, nil
	}
	return e, nil
}

func (r *reader) decodeName(raw []byte) (name string, err error) {
	if r.joliet {
		if raw, err = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(raw); err != nil {
			return "", err
		}
	}
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToValidUTF8(string(raw), "_"), ";1"), ".")
	if name == "" || name == "." || name == ".." || strings.ContainsAny(name, "/\\\x00") {
		return "", fmt.Errorf("%q is no name for a file", raw)
	}
	return name, nil
}
