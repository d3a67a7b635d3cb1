package filename

import "regexp"

const (
	backupWord = `(back-?ups?|bak)([ _.-]*\(?[0-9][0-9 _.-]*\)?)?`
	// spareStem matches a name, without any extension, that people and file managers give to a copy kept for safety.
	spareStem = `(^_*|[ _.(-])` + backupWord + `\)?|( ?[-–—] ?| | \()(` + copyWords + `)( ?\([0-9]+\)| [0-9]+)?\)?|^copy (\([0-9]+\) )?of .+`
	spareEnd  = `\.(bak|backup|old|orig|original)[0-9]*|~`
)

var (
	spareFile   = regexp.MustCompile(`(?i)((` + spareStem + `)\.\w+|` + spareEnd + `)$`)
	spareFolder = regexp.MustCompile(`(?i)(` + spareStem + `|` + spareEnd + `)$`)
	// A game may well have pictures in a folder of such a name, but hardly archives.
	oldFolder = regexp.MustCompile(`(?i)((^|[ _-])(old|orig|originals?)| \([0-9]+\))$`)
)

// IsSpareFile reports whether a file is named as a spare copy, such as park.pak.bak, park - Copy.pak or backup.zip.
func IsSpareFile(name string) bool { return spareFile.MatchString(name) }

// IsSpareFolder reports whether a folder is named as a spare copy, such as backup or levels - Copy.
func IsSpareFolder(name string) bool { return spareFolder.MatchString(name) }

// IsOldFolder reports whether a folder has a name such as old, levels_orig or levels (2), which marks the archives in it as spare copies.
func IsOldFolder(name string) bool { return oldFolder.MatchString(name) }
