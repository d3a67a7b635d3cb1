// Package manual turns the Markdown manual into pages for a web browser, since Windows has no program for Markdown.
package manual

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/heldfile"
)

const start, readme = "docs/guide.md", "README.md"

//go:embed page.html
var pageSource string

// Write puts a manual in a folder, each .md file as an .html one and any other as it is, and returns the page to start at.
func Write(files fs.FS, dir string) (string, error) {
	var pages []*page
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if path.Ext(name) != ".md" {
			return put(dir, name, data)
		}
		p, err := render(name, data)
		pages = append(pages, p)
		return err
	})
	if err != nil {
		return "", err
	}
	if _, err := fs.Stat(files, start); err != nil {
		return "", err
	}
	sortForReading(pages)
	if err := writePages(dir, pages); err != nil {
		return "", err
	}
	return filepath.Join(dir, filepath.FromSlash(htmlName(start))), nil
}

// sortForReading follows the table of pages at the README's end, after the start. Pages that it lacks come last.
func sortForReading(pages []*page) {
	var contents string
	if at := slices.IndexFunc(pages, func(p *page) bool { return p.File == htmlName(readme) }); at >= 0 {
		contents = string(pages[at].Body)
	}
	rank := func(p *page) int {
		switch at := strings.LastIndex(contents, `href="`+p.File); {
		case p.File == htmlName(start):
			return -1
		case at >= 0:
			return at
		}
		return len(contents)
	}
	slices.SortStableFunc(pages, func(a, b *page) int { return cmp.Compare(rank(a), rank(b)) })
}

func writePages(dir string, pages []*page) error {
	frame, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	for _, p := range pages {
		var out bytes.Buffer
		err := frame.Execute(&out, struct {
			*page
			Top   string // the way up from this page to the manual's folder
			Pages []*page
		}{p, strings.Repeat("../", strings.Count(p.File, "/")), pages})
		if err != nil {
			return err
		}
		if err := put(dir, p.File, out.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// put leaves a file alone that is right already, since Windows refuses to replace one that a browser is reading.
func put(dir, name string, data []byte) error {
	file := filepath.Join(dir, filepath.FromSlash(name))
	if present, err := heldfile.ReadFile(file); err == nil && bytes.Equal(present, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return heldfile.WriteFile(file, data)
}
