package manual

import (
	"html/template"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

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
