// Package bundle reads the files of an untrusted folder, zip, 7z or disc image.
//
// Names in a bundle are only compared, and never used as paths. The package knows nothing of games.
package bundle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/source/iso"
)

// The limits, which are checked before anything is unpacked.
const (
	maxEntries  = 100_000
	maxFile     = 4 << 30 // the largest size that either game's file tables can hold
	maxTotal    = 32 << 30
	maxNesting  = 3 // nested archives, such as a mod site's zip around an author's zip around a .texmod
	maxArchives = 256
	maxFolders  = 64 // nested folders
	maxIndex    = 32 << 20
)

var (
	errTooManyEntries = fmt.Errorf("it has more than the limit of %d entries", maxEntries)
	errTooLarge       = fmt.Errorf("unpacked, it is past the limit of %s", human.Bytes(maxTotal))
)

// Bundle is an open folder, archive, disc image or single file.
type Bundle struct {
	// Files are in the order in which they are quickest to read.
	Files []File
	// Odd lists the entries that are not regular files, or whose paths contain "..".
	Odd []string
	// Archive is the bytes of a bundle that Enter has opened.
	Archive archive.Blob

	tempDir string
	single  bool
	depth   int
	claimed *claims
	close   func()
}

// File is a file in a bundle.
type File struct {
	// Name has forward slashes.
	Name string
	Size int64

	// A file is either on disk, or has to be unpacked.
	onDisk *disk.File
	unpack func(to io.Writer) error
}

// IsSingle reports whether the bundle is just the file that was opened, which may be an archive.
func (b *Bundle) IsSingle() bool { return b.single }

// Open lists what a path holds. Large files are unpacked into tempDir, one at a time.
func Open(ctx context.Context, path, tempDir string) (*Bundle, error) {
	b := &Bundle{tempDir: tempDir, claimed: new(claims), close: func() {}}
	info, err := fs.Stat(disk.Folder(""), path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return b, b.list(ctx, disk.Folder(path))
	case !heldfile.IsOrdinary(info.Mode()):
		return nil, errors.New("it is neither a file nor a folder")
	}
	file := disk.File{FS: disk.Folder(""), Path: path, Stamp: disk.StampOf(info)}
	if !iso.Detect(file) {
		b.Files, b.single = []File{{Name: filepath.Base(path), Size: file.Stamp.Size, onDisk: &file}}, true
		return b, nil
	}
	image, err := iso.Open(file)
	if err != nil {
		return nil, err
	}
	return b, b.list(ctx, image)
}

func (b *Bundle) list(ctx context.Context, files fs.FS) (err error) {
	entries := 0
	walkErr := source.Walk(ctx, files, func(dir string, listed []fs.DirEntry, listErr error) bool {
		if entries += len(listed); entries > maxEntries {
			listErr = errTooManyEntries
		}
		for _, entry := range listed {
			name := path.Join(dir, entry.Name())
			if info, err := disk.OrdinaryInfo(files, name, entry); err == nil && info != nil {
				b.add(File{Name: name, Size: info.Size(), onDisk: &disk.File{FS: files, Path: name, Stamp: disk.StampOf(info)}}, true)
			} else if !entry.IsDir() {
				b.add(File{Name: name}, false)
			}
		}
		if err == nil {
			err = listErr
		}
		return err == nil
	})
	return errors.Join(walkErr, err)
}

// add lists a file. It skips hidden files and folders, such as Texsmith's own backups, and __MACOSX.
func (b *Bundle) add(f File, regular bool) {
	steps := stepsOf(f.Name)
	switch {
	case !regular || slices.Contains(steps, ".."):
		b.Odd = append(b.Odd, f.Name)
	case len(steps) > 0 && !slices.ContainsFunc(steps, func(step string) bool { return step[0] == '.' || step == "__MACOSX" }):
		f.Name = strings.Join(steps, "/")
		b.Files = append(b.Files, f)
	}
}

// stepsOf splits a path at either kind of slash.
func stepsOf(name string) []string {
	return slices.DeleteFunc(strings.Split(strings.ReplaceAll(name, `\`, "/"), "/"), func(step string) bool { return step == "" || step == "." })
}

// With returns a bundle of some of b's files, which may have other names. It is valid until b is closed.
func (b *Bundle) With(files []File) *Bundle {
	return &Bundle{Files: files, Archive: b.Archive, tempDir: b.tempDir, depth: b.depth, claimed: b.claimed, close: func() {}}
}

// IsArchiveName reports whether a file has the extension of an archive that Enter can open.
func IsArchiveName(name string) bool {
	return filetype.IsZip(name) || strings.EqualFold(path.Ext(name), ".7z")
}

var errNoArchive = errors.New("it is not a mod, or is damaged: it is neither a zip nor a 7z")

// Enter opens one of the files as an archive. Closing the result does not close b.
func (b *Bundle) Enter(ctx context.Context, f File) (*Bundle, error) {
	if b.depth == maxNesting {
		return nil, fmt.Errorf("archives are nested in it past the limit of %d", maxNesting)
	}
	if b.claimed.archives++; b.claimed.archives > maxArchives {
		return nil, fmt.Errorf("it has more than the limit of %d archives", maxArchives)
	}
	data, release, err := b.Content(ctx, f)
	if err != nil {
		return nil, err
	}
	inner := &Bundle{Archive: data, tempDir: b.tempDir, depth: b.depth + 1, claimed: b.claimed, close: release}
	head, err := data.Head(int64(len(sevenZipMagic)))
	switch {
	case err != nil:
	case string(head) == sevenZipMagic:
		err = inner.listSevenZip(ctx, data)
	case bytes.HasPrefix(head, []byte("Rar!")):
		err = errors.New("it is a RAR archive, which is not read; unpack it, and choose the folder")
	default:
		err = inner.listZip(data)
	}
	if err != nil {
		release()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return inner, nil
}

// claims sums up what a bundle and all the archives in it declare, to check that against the limits.
type claims struct {
	total             uint64
	entries, archives int
}

func (s *claims) add(name string, size uint64) error {
	if s.entries++; s.entries > maxEntries {
		return errTooManyEntries
	}
	if strings.Count(name, "/")+strings.Count(name, `\`) > maxFolders {
		return fmt.Errorf("folders are nested in it past the limit of %d", maxFolders)
	}
	if size > maxFile {
		return fmt.Errorf("%s in it is past the limit of %s for one file", name, human.Bytes(maxFile))
	}
	if s.total += size; s.total > maxTotal {
		return errTooLarge
	}
	return nil
}

// Close releases the archive's file.
func (b *Bundle) Close() { b.close() }

// ReadFile returns a small file, such as a list of the others.
func (b *Bundle) ReadFile(ctx context.Context, f File) ([]byte, error) {
	if f.Size > maxIndex {
		return nil, fmt.Errorf("%s is past the limit of %s", f.Name, human.Bytes(maxIndex))
	}
	var text []byte
	err := b.Each(ctx, "Reading", []File{f}, func(_ int, data archive.Blob) (err error) {
		text, err = data.Bytes()
		return err
	})
	return text, err
}

// maxInMemory is the largest file that is unpacked into memory instead of a temporary file.
const maxInMemory = 1 << 20

// Content returns a file's bytes for random access. They are valid until release is called.
func (b *Bundle) Content(ctx context.Context, f File) (data archive.Blob, release func(), err error) {
	if f.onDisk != nil {
		handle, err := f.onDisk.Open()
		if err != nil {
			return data, nil, err
		}
		return archive.Section(handle, f.Size), func() { _ = handle.Close() }, nil
	}
	if f.Size <= maxInMemory {
		var whole bytes.Buffer
		err := f.unpack(disk.Cancellable(ctx, &whole))
		return archive.Bytes(whole.Bytes()), func() {}, err
	}
	if err := disk.NeedSpace(cmp.Or(b.tempDir, os.TempDir()), f.Size); err != nil {
		return data, nil, err
	}
	temporary, err := heldfile.Scratch(b.tempDir)
	if err != nil {
		return data, nil, err
	}
	release = func() { _ = temporary.Close() }
	if err := f.unpack(disk.Cancellable(ctx, temporary)); err != nil {
		release()
		return data, nil, err
	}
	return archive.Section(temporary, f.Size), release, nil
}

// Each calls do with the content of each file, in parallel.
func (b *Bundle) Each(ctx context.Context, step string, files []File, do func(i int, data archive.Blob) error) error {
	var turn sync.Mutex // keeps the order: a solid archive is unpacked from its start for each file read out of order
	next := 0
	return progress.Each(ctx, step, len(files), func(int) error {
		turn.Lock()
		i := next
		next++
		data, release, err := b.Content(ctx, files[i])
		if turn.Unlock(); err == nil {
			defer release()
			err = do(i, data)
		}
		if err != nil {
			return disk.About(files[i].Name, err)
		}
		return nil
	})
}
