package kernel

import _ "embed"

// State is the source of the structs that the kernels work on.
//
//go:embed state.go
var State string
