package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"texsmith/codec/archive"
	"texsmith/codec/inflate"
	"texsmith/model/internal/disk"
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
	case errors.Is(err, errTooManyEntries):
		return errTooManyEntries
	case err != nil:
		return errNoArchive
	}
	file.allowance = math.MaxInt64
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	reader.RegisterDecompressor(inflate.ZipMethod64, inflate.NewReader64)
	for _, member := range reader.File {
		name := member.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // cannot fail: every byte is valid in this code page
		}
		if err := b.claimed.add(name, member.UncompressedSize64); err != nil {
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
		return errMethod(fmt.Sprint("zip method ", member.Method))
	}
	if err != nil {
		return damaged(err)
	}
	defer stream.Close()
	_, err = io.Copy(to, damageNamer{stream})
	return err
}

var errPassword = errors.New("it needs a password; unpack the archive, and choose the folder")

var errDamaged = errors.New("the archive is damaged, and does not unpack")

// damaged words a library's error for the user, unless it comes from the system or an interrupt.
func damaged(err error) error {
	if failed, is := errors.AsType[disk.ReadError](err); is {
		return failed
	}
	for _, cause := range []error{context.Canceled, disk.ErrChanged} {
		if errors.Is(err, cause) {
			return cause
		}
	}
	return errDamaged
}

// damageNamer wraps read errors as archive damage, to tell them from write errors in an io.Copy.
type damageNamer struct{ io.Reader }

func (d damageNamer) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a decoder's input that ended early
		err = damaged(err)
	}
	return n, err
}
