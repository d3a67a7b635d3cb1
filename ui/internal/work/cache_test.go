package work

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	c := NewCache[string, int](30)
	keys := func() []string { return slices.Sorted(maps.Keys(c.byKey)) }
	for i, key := range []string{"a", "b", "c", "a", "d"} {
		c.Put(key, i, 10)
	}
	require.Equal(t, []string{"a", "c", "d"}, keys())

	value, found := c.Get("c")
	require.True(t, found)
	require.Equal(t, 2, value)
	c.Put("e", 0, 20)
	require.Equal(t, []string{"c", "e"}, keys())

	c.DeleteFunc(func(key string) bool { return key == "e" })
	c.Put("f", 0, 20)
	require.Equal(t, []string{"c", "f"}, keys(), "deleting frees the room")

	c.Put("too large", 0, 31)
	require.Zero(t, c.Len())
}
