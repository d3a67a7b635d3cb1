package ui

import (
	"context"
	"os"
	"path/filepath"

	"texsmith"
	"texsmith/ui/internal/manual"
	"texsmith/ui/internal/shell"
)

// writeManual is called for each showing, since a cleaner or another version may have changed the pages.
func writeManual(cacheDir string) (start string, err error) {
	dir := filepath.Join(cacheDir, "manual")
	if cacheDir == "" {
		if dir, err = os.MkdirTemp("", "texsmith-manual-"); err != nil {
			return "", err
		}
	}
	return manual.Write(texsmith.Manual(), dir)
}

func (f *frame) showManual() {
	var start string
	shell.Run(f.flow.Shell, "Opening the manual", func(context.Context) (_ struct{}, err error) {
		if start, err = writeManual(f.cacheDir); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, f.showPage(start)
	}, func(_ struct{}, err error) {
		switch {
		case err == nil:
			f.flow.Say("Sent the manual to your web browser")
		case start == "":
			f.flow.ShowError("Cannot write the manual", err)
		default:
			f.flow.ShowProblem("Cannot start a web browser", err.Error(), "Open this file in one yourself: "+start)
		}
	})
}
