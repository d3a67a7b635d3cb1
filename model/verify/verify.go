// Package verify checks a game for damage and for anything that Texsmith does not expect. It never writes to the game.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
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

// Run reads every container and texture in the scope, and checks that each can be rebuilt in memory. It also
// compares the copies of each texture, and checks the backups.
func Run(ctx context.Context, c *catalog.Catalog) (*Report, error) {
	report := &Report{Game: title(c), Files: len(c.Files), Textures: len(c.Textures), Findings: []game.Finding{}}
	results := make([]Report, len(c.Files)+len(c.Textures))
	var values tally
	var sums pixelSums
	err := progress.Each(ctx, "Verifying", len(c.Files), func(i int) error {
		checkFile(ctx, c, c.Files[i], &results[i], &values, &sums)
		results[i].Findings = append(results[i].Findings, checkBackup(ctx, c, c.Files[i].Name)...)
		return ctx.Err()
	})
	err = cmp.Or(err, c.EachByFile(ctx, "Comparing copies", c.Textures, func(i int) error {
		if !sums.agree(c.Textures[i]) {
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

// heldBytes is how much of one file's decoded entries stays in memory while it is checked.
const heldBytes = 256 << 20

func checkFile(ctx context.Context, c *catalog.Catalog, file catalog.File, report *Report, values *tally, sums *pixelSums) {
	if c.Reader(file.Name) == nil {
		report.Findings = file.Findings
		return
	}
	var findings []game.Finding
	count, faults := c.Rescan(ctx, file.Name, func(g game.Game, root *archive.Node, copies []game.Copy, faults []game.Finding) {
		reported := map[string]bool{}
		for _, finding := range faults {
			reported[finding.Place] = true
		}
		// A node remembers its decoded children for as long as they are held, which saves the later checks from decoding them again.
		var held []*archive.Node
		defer func() { runtime.KeepAlive(held) }()
		room := int64(heldBytes)
		// Walk fails only when ctx is cancelled, which Run checks.
		_ = root.Walk(ctx, func(n *archive.Node) {
			if n.Parent != nil && len(n.Parent.Entries()) == 1 && n.Data.InMemory() && n.Data.Size() <= room {
				held, room = append(held, n), room-n.Data.Size()
			}
			if n.Container != nil {
				report.Containers++
			}
			if finding, faulty := checkNode(n); faulty && !reported[finding.Place] {
				findings = append(findings, finding)
			}
		})
		files := source.WithFile(c.Listing().Present(g), root)
		for _, stored := range copies {
			if err := checkCopy(g, files, stored, sums); err != nil && ctx.Err() == nil {
				findings = append(findings, copyFinding(stored, err))
			}
		}
		audited, err := g.Audit(ctx, source.WithFile(c.Listing().Uncached(g), root), root, copies)
		findings = append(findings, audited...)
		err = errors.Join(err, g.Survey(ctx, root, copies, values.add))
		if err != nil {
			findings = append(findings, game.Fault(root, fmt.Errorf("it could not be checked in full: %w", err)))
		}
	})
	report.Copies, report.Findings = count, slices.Concat(faults, findings)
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

func checkNode(n *archive.Node) (finding game.Finding, faulty bool) {
	if n.Err != nil {
		return game.Fault(n, n.Err), true
	}
	if n.Container == nil {
		return finding, false
	}
	same, err := n.Reproduces()
	if same {
		return finding, false
	}
	if err == nil {
		err = fmt.Errorf("rebuilding this %s with no change gives other bytes", n.Container.Kind())
	}
	finding = game.Fault(n, err)
	finding.Severity = game.Unexpected
	return finding, true
}

// errUnproven marks a copy that loads, but that the game's writer cannot reproduce.
var errUnproven = errors.New("it cannot be replaced")

func checkCopy(g game.Game, files game.Files, stored game.Copy, sums *pixelSums) error {
	s, err := g.Load(files, stored)
	if err == nil && !stored.Exact {
		sums.add(stored, s)
	}
	if err != nil || stored.FirstMip > 0 {
		return err
	}
	if _, err := g.Patch(files, stored, s); err != nil {
		return fmt.Errorf("%w: %w", errUnproven, err)
	}
	return nil
}

func copyFinding(stored game.Copy, err error) game.Finding {
	finding := game.Finding{Severity: game.Damage, File: stored.File, Texture: stored.Name}
	finding.Text = strings.TrimPrefix(strings.TrimPrefix(err.Error(), stored.File+": "), stored.Name+": ")
	switch {
	case errors.Is(err, errUnproven):
		finding.Severity = game.Unexpected
	case errors.Is(err, errors.ErrUnsupported):
		finding.Severity = game.Unsupported
	}
	return finding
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
