package texsmith

import (
	"embed"
	"io/fs"
)

//go:embed README.md CHANGELOG.md docs
var manual embed.FS

// Manual returns README.md, CHANGELOG.md and the folder docs, which a program that go install has built does not have beside it.
func Manual() fs.FS { return manual }
