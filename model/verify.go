package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/internal/index"
	"texsmith/model/internal/ledger"
)

// Verify reads every container and texture in what was opened, rebuilds them in memory,
// compares the copies of each texture, and checks the backups. It writes nothing to the game.
func (w *Workspace) Verify(ctx context.Context) (*Report, error) {
	if err := w.Scan(ctx); err != nil {
		return nil, err
	}
	c := w.Catalog()
	report := &Report{Game: "loose files", Files: len(c.Files), Textures: len(c.Textures), Findings: []game.Finding{}}
	if w.site.game != nil {
		report.Game = w.site.game.Title()
	} else if c.readAs == asPictures && len(c.Files) > 0 {
		report.Game = pictureFiles.Title()
	}
	results := make([]Report, len(c.Files)+len(c.Textures))
	err := forEach(ctx, "Verifying", len(results), func(i int) error {
		if i < len(c.Files) {
			w.verifyFile(ctx, c, c.Files[i], &results[i])
			results[i].Findings = append(results[i].Findings, w.verifyBackup(ctx, c, c.Files[i].Name)...)
		} else {
			results[i].Findings = w.verifyCopies(ctx, c, c.Textures[i-len(c.Files)])
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	results = append(results, Report{Findings: differingHeaders(c)})
	seen := map[game.Finding]bool{}
	for _, result := range results {
		report.Containers += result.Containers
		report.Copies += result.Copies
		for _, finding := range result.Findings {
			finding.Text = strings.ReplaceAll(finding.Text, w.site.root, ".")
			if !seen[finding] {
				seen[finding] = true
				report.Findings = append(report.Findings, finding)
			}
		}
	}
	slices.SortStableFunc(report.Findings, func(a, b game.Finding) int { return strings.Compare(a.File, b.File) })
	return report, nil
}

func (w *Workspace) verifyFile(ctx context.Context, c *Catalog, file File, report *Report) {
	if c.files[file.Name].Game == "" {
		report.Findings = file.Findings
		return
	}
	var findings []game.Finding
	scanned := w.scanFile(ctx, c.readAs, file.Name, c.files[file.Name].Stamp, func(g game.Game, root *archive.Node, scanned *index.File) {
		reported := map[string]bool{}
		for _, finding := range scanned.Findings {
			reported[finding.Place] = true
		}
		// Walk and Audit fail only when ctx ends, which the caller sees.
		_ = root.Walk(ctx, func(n *archive.Node) {
			if n.Container != nil {
				report.Containers++
			}
			if finding, faulty := verifyNode(n); faulty && !reported[finding.Place] {
				findings = append(findings, finding)
			}
		})
		files := withFile(w.present(c, g), root)
		for _, stored := range scanned.Copies {
			if err := verifyCopy(g, files, stored); err != nil && ctx.Err() == nil {
				findings = append(findings, copyFinding(stored, err))
			}
		}
		audited, _ := g.Audit(ctx, files, root, scanned.Copies)
		findings = append(findings, audited...)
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
	if finding.Severity = game.Unexpected; err != nil {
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

// verifyCopies compares each copy of a texture with the one that is shown.
func (w *Workspace) verifyCopies(ctx context.Context, c *Catalog, t *Texture) []game.Finding {
	if len(t.Copies) == 1 || t.Copies[0].Exact && !t.uneven {
		return nil
	}
	files := w.present(c, t.game)
	shown, err := t.load(ctx, files)
	if err != nil {
		return nil // its file's check names the damage
	}
	var findings []game.Finding
	var others []*surface.Surface
	for _, stored := range wholeFirst(t.Copies) {
		if placeOf(stored) == placeOf(t.Copies[t.primary]) || ctx.Err() != nil {
			continue
		}
		s, err := t.game.Load(files, stored)
		if err != nil || endsWith(shown, s) {
			continue
		}
		finding := game.Finding{Severity: game.Unexpected, File: stored.File, Texture: t.Name}
		finding.Text = "this copy's pixels differ from those in " + t.Copies[t.primary].File
		switch known := slices.ContainsFunc(others, func(other *surface.Surface) bool { return endsWith(other, s) }); {
		case known:
		case stored.FirstMip == 0:
			others = append(others, s)
		default:
			finding.Severity = game.Damage
			finding.Text = "this prefetch copy is stale: its levels differ from those in " + t.Copies[t.primary].File
		}
		findings = append(findings, finding)
	}
	return findings
}

// differingHeaders reports namesakes in a game where one name is meant to be one texture.
func differingHeaders(c *Catalog) []game.Finding {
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

func (w *Workspace) verifyBackup(ctx context.Context, c *Catalog, name string) []game.Finding {
	switch {
	case c.superseded(name):
		return []game.Finding{{Severity: game.Unexpected, File: name, Text: "it has been replaced since Texsmith wrote it, so its backup is of an older game"}}
	case !c.backedUp(name):
		return nil
	}
	if _, hash, _ := w.hashed(ctx, ledger.OriginalName(name)); hash != c.ledger.Files[name].Original {
		return []game.Finding{{Severity: game.Damage, File: name, Text: "its backup is missing or damaged"}}
	}
	return nil
}
