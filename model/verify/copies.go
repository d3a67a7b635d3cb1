package verify

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
)

// checkCopies compares each copy of a texture with the one that is shown.
func checkCopies(ctx context.Context, c *catalog.Catalog, t *catalog.Texture) []game.Finding {
	if len(t.Copies) == 1 || t.Copies[0].Exact && !t.Uneven {
		return nil
	}

	// Its file's check names any damage, but may not have met the same failure of the disk.
	unread := func(stored game.Copy, err error) []game.Finding {
		if disk.Passing(err) {
			return []game.Finding{copyFinding(stored, err)}
		}
		return nil
	}
	shown, err := c.LoadCopy(t, t.Shown())
	if err != nil {
		return unread(t.Shown(), err)
	}
	var findings []game.Finding
	var others []*surface.Surface
	for _, stored := range t.WholeFirst() {
		if stored.File == t.Shown().File && slices.Equal(stored.Path, t.Shown().Path) || ctx.Err() != nil {
			continue
		}
		s, err := c.LoadCopy(t, stored)
		if findings = append(findings, unread(stored, err)...); err != nil || shown.EndsWith(s) {
			continue
		}
		finding := game.Finding{Severity: game.Unexpected, File: stored.File, Texture: t.Name}
		finding.Text = "this copy's pixels differ from those in " + t.Shown().File
		switch known := slices.ContainsFunc(others, func(other *surface.Surface) bool { return other.EndsWith(s) }); {
		case known:
		case stored.FirstMip == 0:
			others = append(others, s)
		default:
			finding.Severity = game.Damage
			finding.Text = "this copy of the smaller levels is stale: they differ from those in " + t.Shown().File
		}
		findings = append(findings, finding)
	}
	return findings
}

// differingHeaders reports namesakes in a game where one name is meant to be one texture.
func differingHeaders(c *catalog.Catalog) []game.Finding {
	first := map[string]*catalog.Texture{}
	var findings []game.Finding
	for _, t := range c.All() {
		if t.Copies[0].Exact || t.Copies[0].Overridable {
			continue
		}
		other := first[t.Name]
		if other == nil {
			first[t.Name] = t
		} else if slices.ContainsFunc(slices.Concat(t.Files(), other.Files()), c.Shows) {
			findings = append(findings, game.Finding{
				Severity: game.Unexpected, File: t.Copies[0].File, Texture: t.Name,
				Text: fmt.Sprintf("this copy's header or pixels differ from those in %s; it is kept apart as %s", other.Copies[0].File, t.ID),
			})
		}
	}
	return findings
}
