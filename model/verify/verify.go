// Package verify checks a game for damage and for anything that Texsmith does not expect. It never writes to the game.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
)

// Run scans the game, reads every container and texture in the scope, and checks that each can be rebuilt in memory. It also
// compares the copies of each texture, and checks the backups. A file that scan has to read is checked right then.
func Run(ctx context.Context, scan func(catalog.Visitor) (*catalog.Catalog, error)) (*Report, error) {
	files := &fileChecker{checked: map[reading]*checkedFile{}}
	c, err := scan(files.visitor(ctx))
	if err != nil {
		return nil, err
	}
	report := &Report{Game: title(c), Files: len(c.Files), Textures: len(c.Textures), Findings: []game.Finding{}}
	results := make([]Report, len(c.Files)+len(c.Textures))
	var values tally
	err = progress.Each(ctx, "Verifying", len(c.Files), func(i int) error {
		results[i] = files.result(ctx, c, c.Files[i], &values)
		results[i].Findings = append(results[i].Findings, checkBackup(ctx, c, c.Files[i].Name)...)
		return ctx.Err()
	})
	err = cmp.Or(err, c.EachByFile(ctx, "Comparing copies", c.Textures, func(i int) error {
		if !files.sums.agree(c.Textures[i]) {
			results[len(c.Files)+i].Findings = checkCopies(ctx, c, c.Textures[i])
		}
		return ctx.Err()
	}))
	results = append(results, Report{Findings: append(differingHeaders(c), checkTablesOutside(ctx, c)...)})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	report.Observed = values.sum()
	seen := map[game.Finding]bool{}
	for _, result := range results {
		report.Containers += result.Containers
		report.Copies += result.Copies
		for _, finding := range result.Findings {
			finding.Text = strings.ReplaceAll(finding.Text, c.Listing().Root, ".")
			if !seen[finding] {
				seen[finding] = true
				report.Findings = append(report.Findings, finding)
			}
		}
	}
	slices.SortStableFunc(report.Findings, func(a, b game.Finding) int { return strings.Compare(a.File, b.File) })
	return report, nil
}

func title(c *catalog.Catalog) string {
	if c.Listing().Game != nil {
		return c.Listing().Game.Title()
	}
	for _, file := range c.Files {
		if g := c.Reader(file.Name); g != nil && g.IsFallback() {
			return g.Title()
		}
	}
	return "loose files"
}

// checkTablesOutside checks the files in the scope against the game's file tables that lie outside the scope.
func checkTablesOutside(ctx context.Context, c *catalog.Catalog) (findings []game.Finding) {
	if c.Listing().Scope == "" {
		return nil
	}
	g := c.Listing().Game
	shown := func(name string) (*archive.Node, error) {
		if !c.Shows(name) {
			return nil, game.ErrOutOfScope
		}
		return c.Listing().Uncached(g)(name)
	}
	tables, err := c.Listing().TablesOf(c.ScannedFiles())
	for _, name := range slices.DeleteFunc(tables, c.Shows) {
		audited, auditErr := g.Audit(ctx, shown, source.OpenNode(name, c.Listing().File(name), g), nil)
		findings, err = append(findings, audited...), errors.Join(err, auditErr)
	}
	if err != nil {
		findings = append(findings, game.Finding{Severity: game.Damage, File: c.Listing().Scope, Text: "the sizes could not be checked: " + err.Error()})
	}
	return findings
}

func checkBackup(ctx context.Context, c *catalog.Catalog, name string) []game.Finding {
	switch {
	case c.Ledger().Superseded(name):
		return []game.Finding{{Severity: game.Unexpected, File: name, Text: "it has been replaced since Texsmith wrote it, so its backup is of an older game"}}
	case !c.Ledger().BackedUp(name):
		return nil
	}
	if _, hash, _ := disk.HashIn(ctx, c.Ledger().Home.FS, c.Ledger().Locate(c.Ledger().OriginalName(name))); hash != c.Ledger().Record(name).Original {
		return []game.Finding{{Severity: game.Damage, File: name, Text: "its backup is missing or damaged"}}
	}
	return nil
}

// checkCopies compares each copy of a texture with the shown copy.
func checkCopies(ctx context.Context, c *catalog.Catalog, t *catalog.Texture) []game.Finding {
	if len(t.Copies) == 1 || t.Copies[0].Exact && !t.Uneven {
		return nil
	}

	// checkFile reports damage, but it may not have met the same temporary read error.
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

// differingHeaders reports textures that share a name, in games where a name should identify one texture.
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
