package folder

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/internal/filetype"
	"texsmith/internal/memory"
	"texsmith/internal/progress"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/source"
)

// Converter turns picture files into others, with no game.
type Converter struct {
	Output output.Writer
	importer.ConvertOptions
	// DryRun encodes, and writes nothing.
	DryRun bool
}

// Converted is what became of one file.
type Converted struct {
	From, To string
	// Result is zero unless the file was converted.
	Result surface.Desc
	Notes  []importer.Note
	// Replaced is where a file that was in the way has been moved, if any.
	Replaced string
	// Err starts with the name of the file.
	Err error
}

// File converts one file.
func (c Converter) File(ctx context.Context, from, to string) Converted {
	file := Converted{From: from, To: to}
	file.Err = c.convert(ctx, &file, "")
	c.Output.Tell(to, output.Written{Replaced: file.Replaced})
	return file
}

// convert takes the folder that keeps a file which is in the way.
func (c Converter) convert(ctx context.Context, file *Converted, top string) error {
	sources, err := importer.ReadSources(ctx, file.From)
	if err != nil {
		return err
	}
	conversion, err := importer.Convert(ctx, sources[0], c.ConvertOptions)
	if err != nil {
		return fmt.Errorf("%s: %w", file.From, err)
	}
	to := output.File{Path: file.To, Top: top}
	if disk.Same(file.From, file.To) { // even if Texsmith wrote it, there may be no other source
		to.Expendable = func(disk.Sum) bool { return false }
	}
	var written output.Written
	if !c.DryRun {
		written, err = c.Output.Write(ctx, to, conversion.Write)
	} else if _, err = c.Output.Check(file.To); err == nil {
		err = conversion.Write(io.Discard)
	}
	if file.Replaced = written.Replaced; err != nil {
		return fmt.Errorf("%s: %w", file.From, err)
	}
	file.Result, file.Notes = conversion.Result, conversion.Notes
	return nil
}

// Conversions is the result of Converter.Files.
type Conversions struct {
	// Files are in the order of the paths, and by name within a folder.
	Files []Converted
	// Others counts the files in the folders that are not named as pictures.
	Others int
}

// Files converts files, and the pictures in folders, on all cores. A file goes into dir, and so does what a folder contains,
// with its subfolders. One that fails does not stop the others. After an error, the result has what was done until then.
func (c Converter) Files(ctx context.Context, paths []string, dir string) (Conversions, error) {
	top, err := c.Output.Check(dir)
	if err != nil {
		return Conversions{}, err
	}
	if info, err := os.Stat(top); err == nil && !info.IsDir() {
		return Conversions{}, fmt.Errorf("%s is a file, not a folder", dir)
	}
	all, err := c.list(ctx, paths, dir)
	if err != nil {
		return Conversions{}, err
	}
	all.Files = withoutClashes(all.Files)
	c.Mixed = true
	gate := memory.NewGate()
	return all, progress.Each(ctx, "Converting", len(all.Files), func(i int) error {
		file := &all.Files[i]
		if file.Err != nil {
			return nil
		}
		defer gate.Enter(c.Size.Pixels(picture.Measure(file.From)))()
		err := c.convert(ctx, file, top)
		if err != nil && ctx.Err() != nil || disk.Full(err) {
			return cmp.Or(ctx.Err(), err)
		}
		file.Err = err
		return nil
	})
}

func (c Converter) list(ctx context.Context, paths []string, dir string) (all Conversions, err error) {
	add := func(from, name string) {
		all.Files = append(all.Files, Converted{From: from, To: disk.Folder(dir).Path(filetype.Stem(name) + c.Extension)})
	}
	fail := func(from string, err error) {
		all.Files = append(all.Files, Converted{From: from, Err: disk.About(from, err)})
	}
	for _, given := range paths {
		info, err := os.Stat(given)
		if err != nil {
			fail(given, err)
			continue
		}
		if !info.IsDir() {
			add(given, filepath.Base(given))
			continue
		}
		files := disk.Folder(given)
		err = source.Walk(ctx, files, func(folder string, entries []fs.DirEntry, err error) bool {
			if folder != "" && disk.Same(files.Path(folder), dir) {
				return false // it has the results of an earlier run
			}
			if err != nil {
				fail(files.Path(folder), err)
			}
			for _, entry := range entries {
				switch name := path.Join(folder, entry.Name()); {
				case entry.IsDir():
				case filetype.ByName(name) == "":
					all.Others++
				default:
					add(files.Path(name), name)
				}
			}
			return true
		})
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

// withoutClashes drops a file that is listed twice, and one that is only another's earlier result, as a.dds beside a.png.
// It refuses the files that would get one name, and one that would be written over another's source.
func withoutClashes(files []Converted) []Converted {
	// Paths are equal here if any file system takes them for one.
	key := func(path string) string {
		full, _ := filepath.Abs(path) // without a working folder, no relative path can be read
		return filename.Fold(disk.Resolved(full))
	}
	writers, readers := map[string][]*Converted{}, map[string][]*Converted{}
	for i := range files {
		if file := &files[i]; file.Err == nil {
			to, from := key(file.To), key(file.From)
			writers[to], readers[from] = append(writers[to], file), append(readers[from], file)
		}
	}
	dropped := map[*Converted]bool{}
	for to, rivals := range writers {
		for i, file := range rivals {
			dropped[file] = slices.ContainsFunc(rivals[:i], func(other *Converted) bool { return other.To == file.To && disk.Same(other.From, file.From) })
		}
		left := slices.DeleteFunc(slices.Clone(rivals), func(file *Converted) bool { return dropped[file] })
		inPlace := func(file *Converted) bool { return disk.Same(file.From, file.To) }
		if at := slices.IndexFunc(left, inPlace); at >= 0 && len(left) > 1 && disk.Same(left[at].To, left[(at+1)%len(left)].To) {
			dropped[left[at]] = true
			left = slices.Delete(left, at, at+1)
		}
		for i, file := range left {
			isOverwritten := func(other *Converted) bool { return !slices.Contains(rivals, other) && disk.Same(other.From, file.To) }
			switch other := left[(i+1)%len(left)]; {
			case other != file && other.To == file.To:
				file.Err = fmt.Errorf("%s: %s would become %s too; rename one, or convert it by itself", file.From, other.From, file.To)
			case other != file:
				file.Err = fmt.Errorf("%s: %s would become %s, which some systems take for %s; rename one, or convert it by itself",
					file.From, other.From, other.To, file.To)
			case slices.ContainsFunc(readers[to], isOverwritten):
				file.Err = fmt.Errorf("%s: it would replace %s, which is to be converted too", file.From, file.To)
			}
		}
	}
	var kept []Converted
	for i := range files {
		if !dropped[&files[i]] {
			kept = append(kept, files[i])
		}
	}
	return kept
}
