package reborn

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/game"
)

// AllCategories lists the categories in the order in which they are tried.
func (Game) AllCategories() (all []string) {
	for _, row := range categories {
		if !slices.Contains(all, row.name) {
			all = append(all, row.name)
		}
	}
	return all
}

// Categories returns the first category that matches any copy.
func (Game) Categories(copies []game.Copy) []string {
	for _, row := range categories {
		fits := func(c game.Copy) bool { return row.files.MatchString(c.File) && (row.holds == nil || row.holds(c)) }
		if slices.ContainsFunc(copies, fits) {
			return []string{row.name}
		}
	}
	return nil
}

// categories matches by path, and also by texture for files that hold several kinds of picture.
var categories = []struct {
	name  string
	files *regexp.Regexp
	holds func(game.Copy) bool
}{
	{"portraits", below(`object/.*\d\d\.dat$`), isNamedAsItsFile},
	{"portraits", below(`menu/menu_classface\.dat$`), isNumbered},
	{"portraits", below(`event/scene/`), isScenePortrait},
	{"portraits", below(`menu/face/`), nil},
	{"sprites", below(`object/|event/scene/`), isOfSprite},
	{"weapons", below(`battle/battle_data[^/]*\.dat$`), isWeapon},
	{"battle", below(`battle/`), nil},
	{"backdrops", below(`bg/back/back\d{3}_\d{3}_\d{3}\.dat$`), nil},
	{"maps", below(`bg/bg(\d{3}_\d\d_c\d_t\d\d|_common)\.dat$`), nil},
	{"scenes", below(`event/`), nil},
	{"icons", below(`menu/texture_x4/((.*/)?[^/]*icon[^/]*|com_unit|com_class)\.dat$`), nil},
	{"places", below(`menu/mapname/[^/]+/`), nil},
	{"menus", below(`menu/|system/|title/`), nil},
	{"world", below(`worldmap/`), nil},
	{"effects", below(`effect/`), nil},
	{"fonts", below(`font/`), nil},
	{"report", below(`warrenreport/`), nil},
	{"gallery", below(`gallery/|ending/|textseq/`), nil},
	{"saves", below(`savethumb/`), nil},
	{"other", below(``), nil},
}

// below compiles a case-insensitive pattern for the start of a path from the root.
func below(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(` + pattern + `)`) }

func isNamedAsItsFile(c game.Copy) bool {
	return !c.Desc.Format.Indexed() && strings.EqualFold(c.Name+".dat", path.Base(c.File))
}

var numbered = regexp.MustCompile(`\D\d\d$`)

func isNumbered(c game.Copy) bool { return !c.Desc.Format.Indexed() && numbered.MatchString(c.Name) }

// isScenePortrait also accepts enlarged portraits, so that resizing one does not change its category.
func isScenePortrait(c game.Copy) bool {
	const side = 512
	return isNumbered(c) && c.Desc.Width == c.Desc.Height && c.Desc.Width%side == 0
}

func isOfSprite(c game.Copy) bool {
	name := strings.ToLower(c.Name)
	return c.Desc.Format.Indexed() || strings.HasSuffix(name, auraSuffix) || strings.HasSuffix(name, maskSuffix)
}

// isWeapon checks the index in the pakd, which is the third step of the path, after the scrambling and the zip.
func isWeapon(c game.Copy) bool { return c.Desc.Format.Indexed() && len(c.Path) > 2 && c.Path[2] == 1 }
