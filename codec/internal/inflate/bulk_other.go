//go:build !amd64

package inflate

var useAssembly = false

func bulkAssembly(*codes, []byte, []byte, uint, int) (newAt uint, newOut int) {
	panic("inflate: there is no assembly for this CPU")
}
