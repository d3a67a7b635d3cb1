package work

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBacklogServesTheNewestRequestFirst(t *testing.T) {
	const clearAll = -1
	for name, c := range map[string]struct{ steps, want []int }{
		"the first starts at once":     {[]int{0, 1, 2, 3}, []int{0, 3, 2, 1}},
		"the oldest are dropped":       {[]int{0, 1, 2, 3, 4, 5}, []int{0, 5, 4, 3}},
		"asking again moves a job up":  {[]int{0, 1, 2, 1}, []int{0, 1, 2}},
		"the running job is not added": {[]int{1, 2, 1}, []int{1, 2}},
		"clearing drops every job":     {[]int{1, 2, clearAll}, nil},
		"a cleared key can run again":  {[]int{1, 2, clearAll, 1}, []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			r := NewQueued()
			b := NewBacklog[int](r, 3)
			var got []int
			for _, step := range c.steps {
				if step == clearAll {
					b.Clear()
					continue
				}
				Request(b, step, give(step), func(n int, _ error) { got = append(got, n) })
			}
			r.Drain()
			require.Equal(t, c.want, got)
		})
	}
}
