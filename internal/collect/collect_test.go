package collect

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMapKeepsTheOrderAndIsNeverNil(t *testing.T) {
	require.Equal(t, []string{"3", "1"}, Map([]int{3, 1}, strconv.Itoa))
	require.Equal(t, []string{}, Map(nil, strconv.Itoa))
}

func TestCount(t *testing.T) {
	require.Equal(t, 2, Count([]int{3, 4, 1}, func(n int) bool { return n%2 == 1 }))
}
