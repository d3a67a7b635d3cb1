package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/search"
	"texsmith/model/source"
)

// console is all that a command prints. Every line passes through human.Text, so that no
// name from a file can steer the terminal.
type console struct {
	results    *bufio.Writer
	messages   io.Writer
	isTerminal bool
	force      bool
	workspace  *model.Workspace

	mu   sync.Mutex
	bar  *progressbar.ProgressBar
	step string
}

func newConsole(stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	return &console{results: bufio.NewWriter(stdout), messages: stderr, isTerminal: isFile && term.IsTerminal(int(file.Fd()))}
}

// open reads the game at path. The console closes it.
func (c *console) open(ctx context.Context, path string) (*model.Workspace, error) {
	w, err := c.openUnscanned(ctx, path)
	if err != nil {
		return nil, err
	}
	return w, w.Scan(ctx)
}

func (c *console) openUnscanned(ctx context.Context, path string) (*model.Workspace, error) {
	w, err := model.Open(ctx, path, model.Options{CacheDir: model.DefaultCacheDir(), FavoritesDir: search.DefaultFavoritesDir(), Force: c.force})
	if err != nil {
		return nil, err
	}
	c.workspace = w
	return w, nil
}

// openToEdit is open, but refuses a disc image before any work is done for it.
func (c *console) openToEdit(ctx context.Context, path string) (*model.Workspace, error) {
	w, err := c.open(ctx, path)
	if err == nil && w.Source.Disc != nil {
		err = source.ErrDisc
	}
	return w, err
}

// openTexture is open, and finds one texture.
func (c *console) openTexture(ctx context.Context, path, name string) (*model.Workspace, *catalog.Texture, error) {
	w, err := c.open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	t, err := w.Catalog().Find(ctx, name)
	if err != nil {
		c.warnOfUnread(w.Catalog()) // it may be in one of those
	}
	return w, t, err
}

func (c *console) warnOfUnread(catalog *catalog.Catalog) {
	for _, file := range catalog.Files {
		for _, finding := range file.Findings {
			c.warn(finding.String())
		}
	}
}

// flush prints what is still waiting.
func (c *console) flush() error {
	if c.workspace != nil {
		c.warn(c.workspace.TakeNotices()...)
	}
	c.clearProgress()
	return c.results.Flush()
}

func (c *console) close() error {
	if c.workspace == nil {
		return c.flush()
	}
	return errors.Join(c.flush(), c.workspace.Close())
}

// printf prints one line of the result.
func (c *console) printf(format string, args ...any) {
	c.clearProgress()
	fmt.Fprintln(c.results, human.Text(fmt.Sprintf(format, args...)))
}

// table prints rows of the result in columns.
func (c *console) table(rows [][]string) {
	c.clearProgress()
	columns := tabwriter.NewWriter(c.results, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = human.Text(row[i])
		}
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = columns.Flush() // results keeps the error
}

// printJSON prints a result for a script.
func printJSON[T any](c *console, value T) error {
	c.clearProgress()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON escapes only the first 32 control characters.
	for rest := text.String(); rest != ""; {
		at := strings.IndexFunc(rest, func(r rune) bool { return r != '\n' && human.Steers(r) })
		if at < 0 {
			_, err := c.results.WriteString(rest)
			return err
		}
		r, size := utf8.DecodeRuneInString(rest[at:])
		fmt.Fprintf(c.results, `%s\u%04x`, rest[:at], r)
		rest = rest[at+size:]
	}
	return nil
}

func (c *console) note(text string) {
	c.clearProgress()
	_ = c.results.Flush() // keeps both streams in order; close reports the error
	fmt.Fprintln(c.messages, human.Text(text))
}

func (c *console) warn(texts ...string) {
	for _, text := range texts {
		c.note("warning: " + text)
	}
}

func (c *console) fail(text string) { c.note("texsmith: " + text) }

func (c *console) progress(p progress.Progress) {
	if !c.isTerminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar == nil || c.step != p.Step {
		c.step = p.Step
		c.bar = progressbar.NewOptions(p.Total,
			progressbar.OptionSetWriter(c.messages), progressbar.OptionSetDescription(p.Step), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = c.bar.Set(p.Done) // a bar that cannot be drawn is no reason to stop
}

func (c *console) clearProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
