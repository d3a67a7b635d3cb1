package manual

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"texsmith"
	"texsmith/internal/testkit"
)

func TestPagesBecomeHTMLAndReplaceOlderOnes(t *testing.T) {
	dir := t.TempDir()
	files := fstest.MapFS{"README.md": {Data: []byte("# A & B")}, "docs/images/a.png": {Data: []byte("pixels")}}
	if _, err := Write(files, dir); err == nil {
		t.Error("a manual without its first page was accepted")
	}
	files[start] = &fstest.MapFile{Data: []byte("# Old")}
	if _, err := Write(files, dir); err != nil {
		t.Fatal(err)
	}
	files[start].Data = []byte("# Guide\n\n[up](../README.md#a--b) [out](https://example.org/a.md) ![shot](images/a.png)\n\n| Key |\n|---|\n| `<F1>` |\n")
	first, err := Write(files, dir)
	if err != nil {
		t.Fatal(err)
	}
	got := string(testkit.ReadFile(t, first))
	for _, want := range []string{
		`<h1 id="guide">`, `href="../README.html#a--b"`, `href="https://example.org/a.md"`, `src="images/a.png"`,
		"<td><code>&lt;F1&gt;</code></td>", `<a href="../README.html">A &amp; B</a>`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in: %s", want, got)
		}
	}
	if picture := testkit.ReadFile(t, filepath.Join(dir, "docs", "images", "a.png")); string(picture) != "pixels" {
		t.Errorf("the picture is %q", picture)
	}
}

func TestPagesAreListedAsTheReadmeListsThem(t *testing.T) {
	pages := []*page{{File: "README.html", Body: `<a href="a.html#x"> <a href="z.html"> <a href="a.html">`}, {File: "a.html"}, {File: htmlName(start)}, {File: "z.html"}}
	sortForReading(pages)
	for i, want := range []string{htmlName(start), "z.html", "a.html", "README.html"} {
		if pages[i].File != want {
			t.Errorf("page %d is %s, want %s", i, pages[i].File, want)
		}
	}
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	dir := t.TempDir()
	if _, err := Write(texsmith.Manual(), dir); err != nil {
		t.Fatal(err)
	}
	written, links, checked := os.DirFS(dir), regexp.MustCompile(` (?:href|src)="([^"]*)"`), 0
	err := fs.WalkDir(written, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".html" {
			return err
		}
		for _, link := range links.FindAllStringSubmatch(string(testkit.ReadFile(t, filepath.Join(dir, name))), -1) {
			to, err := (&url.URL{Path: "/" + name}).Parse(link[1])
			if err != nil {
				return err
			}
			if to.Scheme != "" {
				continue
			}
			checked++
			target, err := fs.ReadFile(written, to.Path[1:])
			if err != nil || to.Fragment != "" && !strings.Contains(string(target), ` id="`+to.Fragment+`"`) {
				t.Errorf("%s: %s leads nowhere", name, link[1])
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d links: %v", checked, err)
	}
}
