package filename

import (
	"path"
	"regexp"
	"strings"
)

// leftBehind matches what editors keep beside a picture: x.png~, x.png.bak, x.tmp.png, x.png-autosave.kra, #x.png#, ~x.png.
var leftBehind = regexp.MustCompile(`(?i)^[~#]|~(\.[a-z]+)?$|\.(bak[0-9]*|tmp|temp|old|orig|swp|part|crdownload)(\.[a-z]+)?$|auto[-_ ]?(save|recover)`)

// IsLeftBehind reports whether a file is named as a backup, a temporary file or an autosave.
func IsLeftBehind(file string) bool { return leftBehind.MatchString(path.Base(file)) }

// Only what programs add counts. An artist's own ending, such as _normal or _old, means another picture.
const (
	copyWords = `copy|kopie|kopia|copie|copia|cópia|копия|コピー|のコピー|副本|複製|복사본`
	// Whatever follows a scale or an upscaler's name is its model and its settings.
	upscalers = `[0-9]+(\.[0-9]+)?x|x[0-9]+(\.[0-9]+)?|upscayl|upscaled?|waifu2x|real-?esrgan|esrgan|real-?cugan|swinir|gigapixel|topaz`
	addition  = ` ?\([0-9]+\)| [0-9]+|[-–—_ ]*\(?(another |[0-9]+(st|nd|rd|th) )?(` + copyWords + `)( [0-9]+)?\)?` +
		`|[-_ ](out|rlt)|[-_ @.]+(` + upscalers + `)([-_ .(].*)?`
)

var (
	onlyAdditions = regexp.MustCompile(`(?i)^(` + addition + `)+$`)
	copyOf        = regexp.MustCompile(`(?i)^copy (\([0-9]+\) )?of `)
)

// Earlier returns the names that a file may have had before a file manager or an upscaler added to it, the longest first.
func Earlier(name string) (names []string) {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if plain := copyOf.ReplaceAllString(stem, ""); plain != stem {
		stem, names = plain, append(names, plain+extension)
	}
	for end := len(stem) - 1; end > 0; end-- {
		if onlyAdditions.MatchString(stem[end:]) {
			names = append(names, stem[:end]+extension)
		}
	}
	return names
}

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
