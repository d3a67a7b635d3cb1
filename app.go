// Package texsmith gives both programs their name and version, from FyneApp.toml.
// The file is embedded because Fyne does not find it after go install.
package texsmith

import (
	_ "embed"

	"github.com/BurntSushi/toml"
)

//go:embed FyneApp.toml
var fyneApp string

// Details identify the application.
type Details struct {
	ID      string
	Name    string
	Version string
	Build   int
}

// App returns the details in FyneApp.toml.
func App() Details {
	var file struct{ Details Details }
	if _, err := toml.Decode(fyneApp, &file); err != nil {
		panic("the embedded FyneApp.toml: " + err.Error())
	}
	return file.Details
}
