package archive

import (
	"cmp"
	"io"
	"slices"

	"texsmith/internal/parallel"
)

// tracer is the writer that a file is rebuilt into. It notes the runs that are copied from the old file, so that neither
// hashing that file nor checking the new one has to read them again.
type tracer struct {
	w    io.Writer
	from Blob
	old  io.Writer // gets all of from, in order

	written, passed int64 // to w and to old
	runs            []run // by their place in the new file
}

// run is bytes that the new file has from the old one.
type run struct{ at, from, size int64 }

func (t *tracer) Write(p []byte) (int, error) {
	n, err := t.w.Write(p)
	t.written += int64(n)
	return n, err
}

// copy writes a slice of the old file.
func (t *tracer) copy(part Blob) (int64, error) {
	start, w := part.start-t.from.start, t.w
	if start >= t.passed {
		if err := t.passUpTo(start); err != nil {
			return 0, err
		}
		w, t.passed = parallel.Tee{t.w, t.old}, start+part.size
	}
	n, err := part.WriteTo(w)
	t.runs = append(t.runs, run{t.written, start, n})
	t.written += n
	return n, err
}

// passUpTo gives old the bytes that the new file leaves out.
func (t *tracer) passUpTo(end int64) error {
	skipped, err := t.from.Slice(t.passed, end-t.passed)
	if err == nil {
		_, err = skipped.WriteTo(t.old)
	}
	return err
}

// copied reports whether now, a slice of the new file, was written by copying was.
func (t *tracer) copied(was, now, newFile Blob) bool {
	if was.file == nil || was.file != t.from.file || now.file != newFile.file || was.size != now.size || newFile.size != t.written {
		return false
	}
	at := now.start - newFile.start
	i, _ := slices.BinarySearchFunc(t.runs, at+1, func(r run, next int64) int { return cmp.Compare(r.at+r.size, next) })
	if i == len(t.runs) {
		return false
	}
	r := t.runs[i]
	return r.at <= at && at+now.size <= r.at+r.size && was.start-t.from.start-r.from == at-r.at
}
