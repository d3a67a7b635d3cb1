package associate

import (
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const (
	classes = `Software\Classes\`
	// previous is the value of our class that names the class which the extension had before.
	previous = "PreviousClass"
)

// Of returns the association of an extension such as ".dds", or nil if the program's own path is not known.
func Of(extension string) *Association {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	t := fileType{extension, "Texsmith" + extension, `"` + program + `" "%1"`}
	return &Association{IsSet: t.isSet, Set: func(on bool) error {
		defer tellExplorer()
		if on {
			return t.set()
		}
		return t.unset()
	}}
}

// fileType is an extension, and the class (ProgID) whose command opens it with this program.
type fileType struct{ extension, class, command string }

func (t fileType) commandKey() string  { return t.class + `\shell\open\command` }
func (t fileType) openWithKey() string { return t.extension + `\OpenWithProgids` }

func (t fileType) isSet() bool {
	return read(t.extension, "") == t.class && strings.EqualFold(read(t.commandKey(), ""), t.command)
}

func (t fileType) set() error {
	values := [][3]string{
		{t.class, "", strings.ToUpper(t.extension[1:]) + " texture"}, {t.commandKey(), "", t.command}, {t.openWithKey(), t.class, ""},
	}
	if before := read(t.extension, ""); before != t.class {
		values = append(values, [3]string{t.class, previous, before})
	}
	for _, v := range append(values, [3]string{t.extension, "", t.class}) {
		if err := write(v[0], v[1], v[2]); err != nil {
			return err
		}
	}
	return nil
}

// unset leaves the extension alone if another program has taken it meanwhile.
func (t fileType) unset() (err error) {
	switch before := read(t.class, previous); {
	case read(t.extension, "") != t.class:
	case before != "":
		err = write(t.extension, "", before)
	default:
		err = remove(t.extension, "")
	}
	if err != nil {
		return err
	}
	failures := []error{remove(t.openWithKey(), t.class)}
	for _, key := range []string{t.commandKey(), t.class + `\shell\open`, t.class + `\shell`, t.class} {
		failures = append(failures, registry.DeleteKey(registry.CURRENT_USER, classes+key))
	}
	return errors.Join(slices.DeleteFunc(failures, func(err error) bool { return errors.Is(err, registry.ErrNotExist) })...)
}

// read returns "" for a value that is not there.
func read(key, name string) string {
	k, err := registry.OpenKey(registry.CURRENT_USER, classes+key, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer k.Close()
	value, _, _ := k.GetStringValue(name)
	return value
}

func write(key, name, value string) error {
	k, _, err := registry.CreateKey(registry.CURRENT_USER, classes+key, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer k.Close()
	return k.SetStringValue(name, value)
}

func remove(key, name string) error {
	k, err := registry.OpenKey(registry.CURRENT_USER, classes+key, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer k.Close()
	return k.DeleteValue(name)
}

func tellExplorer() {
	const associationChanged = 0x08000000                                                                         // SHCNE_ASSOCCHANGED
	_, _, _ = windows.NewLazySystemDLL("shell32.dll").NewProc("SHChangeNotify").Call(associationChanged, 0, 0, 0) // it has no result
}
