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
