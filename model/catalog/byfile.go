package catalog

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"texsmith/internal/progress"
)

// Work on many textures goes file by file, and holds each texture's files open meanwhile. In any other
// order a large file would be inflated again for each of its textures. A texture may be nil.

// ByFile returns the indexes of some textures in that order.
func (c *Catalog) ByFile(textures []*Texture) iter.Seq[int] {
	return func(yield func(int) bool) {
		defer c.list.Trim()
		for _, job := range c.inFileOrder(textures) {
			release := c.list.Hold(job.files)
			more := yield(job.index)
			if release(); !more {
				return
			}
		}
	}
}

// EachByFile runs a step on some textures in that order, on all cores and with progress.
func (c *Catalog) EachByFile(ctx context.Context, step string, textures []*Texture, do func(i int) error) error {
	defer c.list.Trim()
	jobs := c.inFileOrder(textures)
	return progress.Each(ctx, step, len(jobs), func(i int) error {
		defer c.list.Hold(jobs[i].files)()
		return do(jobs[i].index)
	})
}

type fileJob struct {
	index int
	files []string // the largest first
}

func (c *Catalog) inFileOrder(textures []*Texture) []fileJob {
	largerFirst := func(a, b string) int {
		if a == b {
			return 0
		}
		return cmp.Or(cmp.Compare(c.list.Stamps[b].Size, c.list.Stamps[a].Size), strings.Compare(a, b))
	}
	jobs := make([]fileJob, len(textures))
	for i, t := range textures {
		if jobs[i].index = i; t != nil {
			jobs[i].files = t.Files()
			slices.SortFunc(jobs[i].files, largerFirst)
		}
	}
	slices.SortStableFunc(jobs, func(a, b fileJob) int { return slices.CompareFunc(a.files, b.files, largerFirst) })
	return jobs
}

// WithIDs returns, to order them by, the textures that stored ids probably stand for.
func (c *Catalog) WithIDs(ids []string) []*Texture {
	textures := make([]*Texture, len(ids))
	for i, id := range ids {
		if textures[i] = c.byID[id]; textures[i] == nil {
			textures[i] = cmp.Or(c.namedIn(id)...)
		}
	}
	return textures
}
