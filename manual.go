package texsmith

import (
	"embed"
	"io/fs"
)

//go:embed README.md docs
var manual embed.FS

// Manual returns README.md and the folder docs, which a program that go install has built does not have beside it.
func Manual() fs.FS { return manual }
