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

// KnownAs returns the English names for a copy. It looks for their internal spellings in the texture's and the file's
// name, at the start and after each underscore.
func (Game) KnownAs(copies []game.Copy) (names []string) {
	for _, c := range copies {
		for _, own := range [2]string{c.Name, path.Base(c.File)} {
			for rest, more := strings.ToLower(own), true; more; _, rest, more = strings.Cut(rest, "_") {
				for _, spelling := range spellings[rest[:min(len(rest), shortestSpelling)]] {
					if strings.HasPrefix(rest, spelling) {
						names = append(names, english[spelling]...)
					}
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

const shortestSpelling = 4

// spellings groups the keys of english by their first letters.
var spellings = func() map[string][]string {
	byStart := map[string][]string{}
	for spelling := range english {
		byStart[spelling[:shortestSpelling]] = append(byStart[spelling[:shortestSpelling]], spelling)
	}
	return byStart
}()

// english maps internal spellings to English names. It omits names that are the same in both.
var english = map[string][]string{
	"aloser": {"Arycelle"}, "armorica": {"Almorica"}, "athelstan": {"Azelstan"}, "balzepho": {"Balxephon"},
	"barnas": {"Barbas"}, "belzebuth": {"Beelzebuth"}, "branta": {"Brantyn"}, "byan": {"Bayin"},
	"debordes": {"Dievold"}, "deneb01": {"Punkin"}, "denim": {"Denam"}, "didarro": {"Hektor"},
	"dorgaluaxl": {"Ogre"}, "farfadets": {"Falfaday"}, "forcas": {"Folcurt"}, "ganb": {"Ganpp"},
	"gilbert": {"Gilbald"}, "guildus": {"Gildas"}, "jenounes": {"Jeunan"}, "kachua": {"Catiua", "Versalia"},
	"lanshami": {"Lanselot Hamilton"}, "lanstar": {"Lanselot Tartaros"}, "leonard": {"Leonar"}, "lukkam": {"Rackham"},
	"mildain": {"Mirdyn"}, "niseyulia": {"Iuria (the false one)"}, "nybbas": {"Nybeth"}, "olivia": {"Olivya"},
	"orias": {"Oelias"}, "oxyones": {"Ocionne"}, "presence": {"Donnalto"}, "radlum": {"Rudlum"},
	"selye": {"Cerya"}, "shelley": {"Sherri"}, "sisteena": {"Cistina"}, "sorcerer01": {"Modiliani"},
	"sorcerer02": {"Brutakos"}, "tiger": {"Gatialo (in armour)"}, "vepar": {"Vepahl"}, "vice": {"Vyce"},
	"volac": {"Volaq"}, "xxapan": {"Xapan"}, "zapan": {"Xapan"}, "yulia": {"Iuria"}, "yulia05": {"Sirene"}, "zaebos": {"Xaebos"},

	"yobikao00": {"Vyce (zombie)"}, "yobikao01": {"Hektor (zombie)"}, "yobikao02": {"Cassandra (zombie)"},
	"yobikao03": {"Gildas (zombie)"}, "yobikao04": {"Leonar (zombie)"}, "yobikao05": {"Ravenman"},
	"yobikao06": {"Moldova (zombie)"}, "yobikao07": {"Vyce (zombie)"}, "yobikao08": {"Hektor (zombie)"},
	"yobikao09": {"Gildas (zombie)"}, "yobikao10": {"Leonar (zombie)"},

	"dknight": {"Templar"}, "fairy": {"Faerie"}, "ghost": {"Phantom"}, "gunner": {"Fusilier"},
	"ninja_f": {"Kunoichi"}, "pumpkin": {"Pumpkinhead"}, "rouge": {"Rogue"}, "sorcerer_f": {"Witch", "Warlock"},
	"sorcerer_m": {"Warlock"}, "modigliani": {"Sorcerer"}, "summoner": {"Sorcerer"}, "valkyrie": {"Rune Fencer"},
	"wizard_f": {"Enchantress"},

	"dra_ark": {"Arc Dragon"}, "dra_cloud": {"Cloud Dragon"}, "dra_dark": {"Dark Dragon"}, "dra_earth": {"Earth Dragon"},
	"dra_flame": {"Flame Dragon"}, "dra_flood": {"Flood Dragon"}, "dra_frost": {"Frost Dragon"}, "dra_thunder": {"Thunder Dragon"},
	"gol_clay": {"Clay Golem"}, "gol_iron": {"Iron Golem"}, "gol_stone": {"Stone Golem"}, "gol_vulder": {"Baldur Golem"},
}
