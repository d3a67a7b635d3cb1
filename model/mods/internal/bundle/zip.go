package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"texsmith/codec/archive"
)

// rationed is a reader that fails after allowance bytes, so that a huge zip directory is not read to its end.
type rationed struct {
	io.ReaderAt
	allowance int64
}

func (r *rationed) ReadAt(p []byte, at int64) (int, error) {
	if r.allowance -= int64(len(p)); r.allowance < 0 {
		return 0, errTooManyEntries
	}
	return r.ReaderAt.ReadAt(p, at)
}

func (b *Bundle) listZip(data archive.Blob) error {
	file := &rationed{data, maxIndex}
	reader, err := zip.NewReader(file, data.Size())
	switch {
	case errors.Is(err, errTooManyEntries) || err == nil && len(reader.File) > maxEntries:
		return errTooManyEntries
	case err != nil:
		return errNoArchive
	}
	file.allowance = math.MaxInt64
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	var claimed sizes
	for _, member := range reader.File {
		name := member.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // cannot fail: every byte is valid in this code page
		}
		if err := claimed.add(name, member.UncompressedSize64); err != nil {
			return err
		}
		if !member.Mode().IsDir() {
			b.add(File{Name: name, Size: int64(member.UncompressedSize64), unpack: func(to io.Writer) error { return unzip(member, to) }}, member.Mode().IsRegular())
		}
	}
	return nil
}

func unzip(member *zip.File, to io.Writer) error {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return errPassword
	}
	stream, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("it is packed by the zip method %d, which is not read; unpack the zip, and choose the folder", member.Method)
	}
	if err != nil {
		return damaged(err)
	}
	defer stream.Close()
	_, err = io.Copy(to, damageNamer{stream})
	return err
}

var errPassword = errors.New("it needs a password; unpack the archive, and choose the folder")

func damaged(err error) error { return fmt.Errorf("the archive is damaged: %w", err) }

// damageNamer wraps read errors as archive damage, to tell them from write errors in an io.Copy.
type damageNamer struct{ io.Reader }

func (d damageNamer) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}
