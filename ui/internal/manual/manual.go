// Package manual turns the Markdown manual into pages for a web browser, since Windows has no program for Markdown.
package manual

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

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

// page is one Markdown file as HTML.
type page struct {
	File, Title string
	Body        template.HTML
}

func htmlName(name string) string { return strings.TrimSuffix(name, ".md") + ".html" }

func render(name string, source []byte) (*page, error) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	document := markdown.Parser().Parse(text.NewReader(source))
	p := &page{File: htmlName(name), Title: path.Base(name)}
	if heading, ok := document.FirstChild().(*ast.Heading); ok {
		p.Title = string(heading.Lines().Value(source))
	}
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = []byte(relink(string(link.Destination)))
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return nil, err
	}
	var body strings.Builder
	err = markdown.Renderer().Render(&body, source, document)
	p.Body = template.HTML(body.String()) // goldmark escapes text, and drops raw HTML
	return p, err
}

// relink points a link to another page at its HTML, and leaves any other alone.
func relink(destination string) string {
	to, err := url.Parse(destination)
	if err != nil || to.Scheme != "" || to.Host != "" || path.Ext(to.Path) != ".md" {
		return destination
	}
	to.Path = htmlName(to.Path)
	return to.String()
}
