package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/parallel"
	"texsmith/model/catalog"
	"texsmith/model/source"
)

// fileChecker checks the game's files one by one. It is safe for concurrent use.
type fileChecker struct {
	sums pixelSums

	mu      sync.Mutex
	checked map[reading]*checkedFile
}

// reading is a file as one game reads it.
type reading struct{ file, game string }

type checkedFile struct {
	Report
	values tally
}

func (f *fileChecker) visitor(ctx context.Context) catalog.Visitor {
	return func(list *source.Listing, g game.Game, root *archive.Node, copies []game.Copy, faults []game.Finding) {
		checked := f.check(ctx, list, g, root, copies, faults)
		f.mu.Lock()
		defer f.mu.Unlock()
		f.checked[reading{root.File, g.Key()}] = checked
	}
}

// result returns the report on one file, and adds what was seen in it to values. It reads the file unless that has been found sound.
func (f *fileChecker) result(ctx context.Context, c *catalog.Catalog, file catalog.File, values *tally) Report {
	g := c.Reader(file.Name)
	if g == nil {
		return Report{Findings: file.Findings}
	}
	take := func() *checkedFile {
		f.mu.Lock()
		defer f.mu.Unlock()
		defer delete(f.checked, reading{file.Name, g.Key()})
		return f.checked[reading{file.Name, g.Key()}]
	}
	checked := take()
	if checked == nil || len(file.Findings) > 0 {
		count, faults := c.Rescan(ctx, file.Name, f.visitor(ctx))
		if checked = take(); checked == nil {
			checked = new(checkedFile)
		}
		checked.Copies, checked.Findings = count, slices.Concat(faults, checked.Findings)
	}
	values.merge(&checked.values)
	return checked.Report
}

func (f *fileChecker) check(ctx context.Context, list *source.Listing, g game.Game, root *archive.Node, copies []game.Copy, faults []game.Finding) *checkedFile {
	result, reported := &checkedFile{Report: Report{Copies: len(copies)}}, map[string]bool{}
	for _, finding := range faults {
		reported[finding.Place] = true
	}
	// Walk fails only when ctx is cancelled, which Run checks.
	_ = root.Walk(ctx, func(n *archive.Node) {
		if n.Container != nil {
			result.Containers++
		}
		if finding, faulty := checkNode(n); faulty && !reported[finding.Place] {
			result.Findings = append(result.Findings, finding)
		}
	})
	files, errs := source.WithFile(list.Present(g), root), make([]error, len(copies))
	err := parallel.For(ctx, len(copies), func(i int) error {
		errs[i] = checkCopy(g, files, copies[i], &f.sums)
		return nil
	})
	for i, fault := range errs {
		if fault != nil && err == nil {
			result.Findings = append(result.Findings, copyFinding(copies[i], fault))
		}
	}
	audited, err := g.Audit(ctx, source.WithFile(list.Uncached(g), root), root, copies)
	result.Findings = append(result.Findings, audited...)
	if err = errors.Join(err, g.Survey(ctx, root, copies, result.values.add)); err != nil {
		result.Findings = append(result.Findings, game.Fault(root, fmt.Errorf("it could not be checked in full: %w", err)))
	}
	return result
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
