// Package pick asks for a file or a folder with the system's own dialog.
package pick

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"github.com/sqweek/dialog"

	"texsmith/internal/filetype"
	"texsmith/ui/internal/native"
)

// Kind is what a picker asks for.
type Kind uint8

// The kinds.
const (
	OpenFile Kind = iota
	SaveFile
	Folder
)

// Filter is one entry of a picker's list of file types.
type Filter struct {
	Name string
	// Extensions, with or without their dot, match in any letter case. With none, every file matches.
	Extensions []string
}

// Pictures are the filters for any picture that can be imported.
func Pictures() []Filter {
	extensions, _ := filetype.Extensions()
	return []Filter{{"Pictures", extensions}, {Name: "All files"}}
}

// Request describes one question.
type Request struct {
	Kind    Kind
	Title   string
	Filters []Filter
	// Dir is where to start, and Name the file name that SaveFile proposes. Both may be empty.
	Dir, Name string
}

// Picker blocks until the user has answered, so it is never called on the UI thread.
// It returns "" where they cancel.
type Picker func(Request) (path string, err error)

// Native is the Picker that shows the system's dialogs, one at a time.
func Native(request Request) (path string, err error) {
	native.Do(func() {
		// The library panics where GTK could not start.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the system's file dialog cannot be shown: %v", cause)
			}
		}()
		path, err = show(request)
	})
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, explained(path, err)
}

func show(request Request) (string, error) {
	if request.Kind == Folder {
		return dialog.Directory().Title(request.Title).SetStartDir(request.Dir).Browse()
	}
	builder := dialog.File().Title(request.Title).SetStartDir(request.Dir)
	for _, filter := range request.Filters {
		builder.Filter(filter.Name, patterns(filter.Extensions, runtime.GOOS)...)
	}
	if request.Kind == SaveFile {
		return builder.SetStartFile(proposal(request.Name)).Save()
	}
	return builder.Load()
}

// proposal drops a name that would fill the library's buffer on Windows, where it would have no end.
func proposal(name string) string {
	if len(name) > 255 {
		return ""
	}
	return name
}

var errOutOfReach = errors.New("the system's file dialog cannot give this path, which may be longer than 259 characters; drop it on the window, or choose a shorter one")

// explained words the two ways in which Windows fails on a long path: FNERR_BUFFERTOOSMALL for a file, and no answer for a folder.
func explained(path string, err error) error {
	if err == nil && path == "" || err != nil && strings.HasSuffix(err.Error(), "0x3003") {
		return errOutOfReach
	}
	return err
}

// patterns spells extensions so that a system's dialog ignores their letter case. Only GTK needs the help.
func patterns(extensions []string, system string) []string {
	if len(extensions) == 0 && system == "windows" {
		return []string{"*"} // an empty pattern would end its list of filters
	}
	var spelled []string
	for _, extension := range extensions {
		extension = strings.TrimPrefix(extension, ".")
		if system != "linux" {
			spelled = append(spelled, extension)
			continue
		}
		var pattern strings.Builder
		for _, r := range extension {
			fmt.Fprintf(&pattern, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
		}
		spelled = append(spelled, pattern.String())
	}
	return spelled
}
