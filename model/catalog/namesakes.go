package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/human"
)

// lastCopy returns the copy that a game would load last.
func (t *Texture) lastCopy() game.Copy { return slices.MaxFunc(t.Copies, byLoadOrder) }

// ByLastCopy compares textures of one name by the order in which a game loads them. It shows the greater.
func ByLastCopy(a, b *Texture) int { return byPrecedence(a.lastCopy(), b.lastCopy()) }

// Rivals returns the other textures that a game may load under t's name, sorted by ByLastCopy. They may differ from it in
// letter case and, in a game of zips, in their extension.
func (c *Catalog) Rivals(t *Texture) []*Texture {
	if !t.Copies[0].Overridable || t.Faces != nil {
		return nil
	}
	c = c.knowing(t)
	mounts := c.mounts()
	found := slices.Clone(c.Named(t.Name))
	for _, asked := range askedNames(t, mounts) {
		for _, mount := range mounts {
			for _, other := range c.Named(mount + asked) {
				if (mount == "" || other.isFile()) && !slices.Contains(found, other) {
					found = append(found, other)
				}
			}
		}
	}
	found = slices.DeleteFunc(found, func(other *Texture) bool { return other.ID == t.ID || looseApart(t, other) })
	slices.SortFunc(found, ByLastCopy)
	return found
}

// isFile reports whether the texture is in a file of its own. Its name is then that file's whole path.
func (t *Texture) isFile() bool {
	return slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return len(stored.Path) == 0 })
}

// askedNames returns the names that a game may try for t, in lower case.
func askedNames(t *Texture, mounts []string) (names []string) {
	stem, extensions := strings.ToLower(t.Name), []string{""}
	if extensionRank(stem) >= 0 {
		stem, extensions = strings.TrimSuffix(stem, path.Ext(stem)), triedExtensions
	}
	for _, mount := range mounts {
		if asked, below := strings.CutPrefix(stem, mount); below && (mount == "" || t.isFile()) {
			for _, extension := range extensions {
				names = append(names, asked+extension)
			}
		}
	}
	return names
}

// looseApart reports whether two textures are only loose files, in different folders.
func looseApart(a, b *Texture) bool {
	packed := slices.ContainsFunc(slices.Concat(a.Copies, b.Copies), func(stored game.Copy) bool { return PackOf(stored) != "" })
	return !packed && !strings.EqualFold(path.Dir(a.Name), path.Dir(b.Name))
}

// Hider is a texture that a game may show in place of another.
type Hider struct {
	*Texture
	Why Precedence
	// Loaded is the copy that the game takes.
	Loaded game.Copy
}

// Precedence is why a game takes one picture of a name before another.
type Precedence uint8

// The kinds of precedence.
const (
	LoadsLater Precedence = iota
	IsLoose
	ExtensionFirst
)

// Hiders returns the rivals that a game may show in t's place, the likeliest first. There can be several, since the winner
// depends on whether a map names the extension, and on whether the game reads only its zips, as on a pure server.
func (c *Catalog) Hiders(t *Texture) (hiders []Hider) {
	rivals := c.Rivals(t)
	inZip := func(stored game.Copy) bool { return len(stored.Path) > 0 }
	ownType := func(stored game.Copy) bool { return extensionRank(stored.Name) == extensionRank(t.Name) }
	for _, isRead := range []func(game.Copy) bool{
		func(game.Copy) bool { return true }, inZip, ownType, func(stored game.Copy) bool { return inZip(stored) && ownType(stored) },
	} {
		if len(rivals) == 0 || !slices.ContainsFunc(t.Copies, isRead) {
			continue
		}
		winner := winnerAmong(append(rivals, t), isRead)
		if winner.Texture == t || slices.ContainsFunc(hiders, func(h Hider) bool { return h.Texture == winner.Texture }) {
			continue
		}
		if !ownType(winner.Loaded) {
			winner.Why = ExtensionFirst
		} else if PackOf(winner.Loaded) == "" && PackOf(t.lastCopy()) != "" {
			winner.Why = IsLoose
		}
		hiders = append(hiders, winner)
	}
	return hiders
}

func winnerAmong(textures []*Texture, isRead func(game.Copy) bool) (winner Hider) {
	for _, t := range textures {
		for _, stored := range t.Copies {
			if isRead(stored) && (winner.Texture == nil || byPrecedence(stored, winner.Loaded) > 0) {
				winner = Hider{Texture: t, Loaded: stored}
			}
		}
	}
	return winner
}

// Warning says why an edit of the hidden texture may not show, and names the hider.
func (h Hider) Warning() string {
	rule := map[Precedence]string{
		LoadsLater:     "only the last picture of a name",
		IsLoose:        "a loose file in place of a zip's",
		ExtensionFirst: "a " + strings.ToLower(path.Ext(h.Name)) + " in place of other pictures of its name",
	}[h.Why]
	which := h.ID
	if len(h.Loaded.Path) > 0 {
		which += ", in " + human.Text(h.Loaded.File)
	}
	return fmt.Sprintf("The edit may not show, since a game often loads %s. That is %s.", rule, which)
}
