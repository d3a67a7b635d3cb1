package catalog

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
)

// verifyCopies compares each copy of a texture with the one that is shown.
func (c *Snapshot) verifyCopies(ctx context.Context, t *Texture) []game.Finding {
	if len(t.Copies) == 1 || t.Copies[0].Exact && !t.uneven {
		return nil
	}
	files := c.list.Present(t.game)
	// Its file's check names any damage, but may not have met the same failure of the disk.
	unread := func(stored game.Copy, err error) []game.Finding {
		if disk.Passing(err) {
			return []game.Finding{copyFinding(stored, err)}
		}
		return nil
	}
	shown, err := c.load(files, t, t.Copies[t.primary])
	if err != nil {
		return unread(t.Copies[t.primary], err)
	}
	var findings []game.Finding
	var others []*surface.Surface
	for _, stored := range wholeFirst(t.Copies) {
		if placeOf(stored) == placeOf(t.Copies[t.primary]) || ctx.Err() != nil {
			continue
		}
		s, err := c.load(files, t, stored)
		if findings = append(findings, unread(stored, err)...); err != nil || EndsWith(shown, s) {
			continue
		}
		finding := game.Finding{Severity: game.Unexpected, File: stored.File, Texture: t.Name}
		finding.Text = "this copy's pixels differ from those in " + t.Copies[t.primary].File
		switch known := slices.ContainsFunc(others, func(other *surface.Surface) bool { return EndsWith(other, s) }); {
		case known:
		case stored.FirstMip == 0:
			others = append(others, s)
		default:
			finding.Severity = game.Damage
			finding.Text = "this copy of the smaller levels is stale: they differ from those in " + t.Copies[t.primary].File
		}
		findings = append(findings, finding)
	}
	return findings
}

// differingHeaders reports namesakes in a game where one name is meant to be one texture.
func (c *Snapshot) differingHeaders() []game.Finding {
	first := map[string]*Texture{}
	var findings []game.Finding
	for _, t := range c.all {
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
