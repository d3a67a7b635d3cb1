// Package collect has the two loops over slices that the standard library lacks.
package collect

// Map returns what convert makes of each item. The result is never nil, so JSON shows an empty one as [].
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Count returns the number of items that pass a test.
func Count[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}
