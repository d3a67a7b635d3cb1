package catalog

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"texsmith/internal/progress"
)

// ByFile yields the indexes of textures grouped by file, and keeps each texture's files open during its turn. In any other
// order a large file would be decompressed again for each of its textures. A texture may be nil.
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

// EachByFile calls do for each texture in ByFile's order, on all cores, and reports progress under the name step.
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

// WithIDs guesses the texture for each stored id, or nil. The result is only good enough for ordering work with ByFile.
func (c *Catalog) WithIDs(ids []string) []*Texture {
	textures := make([]*Texture, len(ids))
	for i, id := range ids {
		if textures[i] = c.byID[id]; textures[i] == nil {
			textures[i] = cmp.Or(c.namedIn(id)...)
		}
	}
	return textures
}
