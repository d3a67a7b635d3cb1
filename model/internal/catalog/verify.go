package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/progress"
	"texsmith/model/internal/source"
)

// Verify checks the files, backups and textures in what was opened.
func (c *Snapshot) Verify(ctx context.Context) (*Report, error) {
	report := &Report{Game: c.title(), Files: len(c.Files), Textures: len(c.Textures), Findings: []game.Finding{}}
	results := make([]Report, len(c.Files)+len(c.Textures))
	err := progress.Each(ctx, "Verifying", len(results), func(i int) error {
		if i < len(c.Files) {
			c.verifyFile(ctx, c.Files[i], &results[i])
			results[i].Findings = append(results[i].Findings, c.verifyBackup(ctx, c.Files[i].Name)...)
		} else {
			results[i].Findings = c.verifyCopies(ctx, c.Textures[i-len(c.Files)])
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	results = append(results, Report{Findings: c.differingHeaders()})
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
		g := c.list.Games.ByKey(c.files[file.Name].Game)
		if _, isFallback := g.(game.Fallback); isFallback {
			return g.Title()
		}
	}
	return "loose files"
}

func (c *Snapshot) verifyFile(ctx context.Context, file File, report *Report) {
	if c.files[file.Name].Game == "" {
		report.Findings = file.Findings
		return
	}
	var findings []game.Finding
	scanned := scanFile(ctx, c.list, c.readAs, file.Name, func(g game.Game, root *archive.Node, scanned *index.File) {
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
		if err != nil {
			findings = append(findings, game.Fault(root, fmt.Errorf("it could not be checked in full: %w", err)))
		}
	})
	report.Copies, report.Findings = len(scanned.Copies), slices.Concat(scanned.Findings, findings)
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
	finding = game.Fault(n, fmt.Errorf("rebuilding this %s with no change gives other bytes", n.Container.Kind()))
	finding.Severity = game.Unexpected
	if err != nil {
		finding.Text = fmt.Sprintf("this %s cannot be rebuilt: %v", n.Container.Kind(), err)
	}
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
	if _, hash, _ := disk.HashIn(ctx, c.list.FS, ledger.OriginalName(name)); hash != c.saved.Files[name].Original {
		return []game.Finding{{Severity: game.Damage, File: name, Text: "its backup is missing or damaged"}}
	}
	return nil
}
