package reborn

import (
	"path"
	"slices"
	"strings"

	"texsmith/codec/game"
)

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
