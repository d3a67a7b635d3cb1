package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
)

// Verify checks the files, backups and textures in what was opened.
func (c *Snapshot) Verify(ctx context.Context) (*Report, error) {
	report := &Report{Game: c.title(), Files: len(c.Files), Textures: len(c.Textures), Findings: []game.Finding{}}
	results := make([]Report, len(c.Files)+len(c.Textures))
	var values tally
	err := progress.Each(ctx, "Verifying", len(c.Files), func(i int) error {
		c.verifyFile(ctx, c.Files[i], &results[i], &values)
		results[i].Findings = append(results[i].Findings, c.verifyBackup(ctx, c.Files[i].Name)...)
		return ctx.Err()
	})
	err = cmp.Or(err, c.EachByFile(ctx, "Comparing copies", c.Textures, func(i int) error {
		results[len(c.Files)+i].Findings = c.verifyCopies(ctx, c.Textures[i])
		return ctx.Err()
	}))
	results = append(results, Report{Findings: append(c.differingHeaders(), c.verifyTablesOutside(ctx)...)})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	report.Observed = values.sum()
	seen := map[game.Finding]bool{}
	for _, result := range results {
		report.Containers += result.Containers
		report.Copies += result.Copies
		for _, finding := range result.Findings {
			finding.Text = strings.ReplaceAll(finding.Text, c.list.Root, ".")
			if !seen[finding] {
				seen[finding] = true
				report.Findings = append(report.Findings, finding)
			}
		}
	}
	slices.SortStableFunc(report.Findings, func(a, b game.Finding) int { return strings.Compare(a.File, b.File) })
	return report, nil
}

func (c *Snapshot) title() string {
	if c.list.Game != nil {
		return c.list.Game.Title()
	}
	for _, file := range c.Files {
		if g := c.Reader(file.Name); g != nil && g.IsFallback() {
			return g.Title()
		}
	}
	return "loose files"
}

func (c *Snapshot) verifyFile(ctx context.Context, file File, report *Report, values *tally) {
	if c.files[file.Name].Game == "" {
		report.Findings = file.Findings
		return
	}
	var findings []game.Finding
	scanned := scanFile(ctx, c.list, c.readAs, file.Name, func(g game.Game, root *archive.Node, scanned *scannedFile) {
		reported := map[string]bool{}
		for _, finding := range scanned.Findings {
			reported[finding.Place] = true
		}
		// Walk fails only when ctx ends, which the caller sees.
		_ = root.Walk(ctx, func(n *archive.Node) {
			if n.Container != nil {
				report.Containers++
			}
			if finding, faulty := verifyNode(n); faulty && !reported[finding.Place] {
				findings = append(findings, finding)
			}
		})
		files := source.WithFile(c.list.Present(g), root)
		for _, stored := range scanned.Copies {
			if err := verifyCopy(g, files, stored); err != nil && ctx.Err() == nil {
				findings = append(findings, copyFinding(stored, err))
			}
		}
		audited, err := g.Audit(ctx, files, root, scanned.Copies)
		findings = append(findings, audited...)
		err = errors.Join(err, g.Survey(ctx, root, scanned.Copies, values.add))
		if err != nil {
			findings = append(findings, game.Fault(root, fmt.Errorf("it could not be checked in full: %w", err)))
		}
	})
	report.Copies, report.Findings = len(scanned.Copies), slices.Concat(scanned.Findings, findings)
}

// verifyTablesOutside holds the files that were opened to the game's tables that were not.
func (c *Snapshot) verifyTablesOutside(ctx context.Context) (findings []game.Finding) {
	if c.list.Scope == "" {
		return nil
	}
	g := c.list.Game
	shown := func(name string) (*archive.Node, error) {
		if !c.Shows(name) {
			return nil, game.ErrOutOfScope
		}
		return c.list.Present(g)(name)
	}
	tables, err := c.list.TablesOf(slices.Collect(maps.Keys(c.files)))
	for _, name := range slices.DeleteFunc(tables, c.Shows) {
		audited, auditErr := g.Audit(ctx, shown, source.OpenNode(name, c.list.File(name), g), nil)
		findings, err = append(findings, audited...), errors.Join(err, auditErr)
	}
	if err != nil {
		findings = append(findings, game.Finding{Severity: game.Damage, File: c.list.Scope, Text: "the sizes could not be checked: " + err.Error()})
	}
	return findings
}

func verifyNode(n *archive.Node) (finding game.Finding, faulty bool) {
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

// errUnproven marks a copy that loads, but that the writer does not reproduce.
var errUnproven = errors.New("it cannot be replaced")

func verifyCopy(g game.Game, files game.Files, stored game.Copy) error {
	s, err := g.Load(files, stored)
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

func (c *Snapshot) verifyBackup(ctx context.Context, name string) []game.Finding {
	switch {
	case c.saved.Superseded(name):
		return []game.Finding{{Severity: game.Unexpected, File: name, Text: "it has been replaced since Texsmith wrote it, so its backup is of an older game"}}
	case !c.saved.BackedUp(name):
		return nil
	}
	if _, hash, _ := disk.HashIn(ctx, c.saved.Home.FS, c.saved.Locate(c.saved.OriginalName(name))); hash != c.saved.Record(name).Original {
		return []game.Finding{{Severity: game.Damage, File: name, Text: "its backup is missing or damaged"}}
	}
	return nil
}
