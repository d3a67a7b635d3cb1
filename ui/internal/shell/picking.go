package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filetype"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

// Pick asks for a file or a folder with the system's dialog, and calls then unless the user
// cancels. A request with no Dir starts where the last one with its Title ended.
func (s *Shell) Pick(request pick.Request, then func(path string)) {
	if request.Dir == "" {
		request.Dir = s.folders[request.Title]
	}
	// The system's dialog is no child of the window, and may get behind it.
	waiting := &modal.Dialog{
		Title: request.Title, Width: 360, Body: modal.Paragraph("Waiting for your choice in the system's file dialog.", modal.Dim),
		OnConfirm: func() {}, OnCancel: func() {},
	}
	s.Dialogs.Show(waiting)
	picker := s.picker
	work.Go(s.Runner, func(context.Context) (string, error) { return picker(request) }, func(path string, err error) {
		wanted := waiting.IsOpen()
		waiting.Close()
		s.ShowError("Cannot choose a file", err)
		if wanted && err == nil && path != "" {
			s.folders[request.Title] = filepath.Dir(path)
			then(path)
		}
	})
}

// PickToSave asks for a file to write, and adds an extension to a name that lacks one.
func (s *Shell) PickToSave(request pick.Request, extension string, then func(path string)) {
	request.Kind = pick.SaveFile
	s.Pick(request, func(path string) {
		typed := strings.ToLower(filepath.Ext(path))
		offered := slices.ContainsFunc(request.Filters, func(filter pick.Filter) bool { return slices.Contains(filter.Extensions, typed) })
		if extension == "" || strings.EqualFold(typed, extension) || offered || filetype.ByName(extension) != "" && filetype.ByName(path) != "" {
			then(path)
			return
		}
		// The system's dialog has only asked about overwriting the name as it was typed.
		path += extension
		Change(s, "Looking at the folder", func(context.Context) (bool, error) {
			_, err := os.Lstat(path)
			return err == nil, nil
		}, func(exists bool, _ error) {
			if exists {
				s.askToOverwrite(filepath.Base(path), path+" exists already.", func() { then(path) })
			} else {
				then(path)
			}
		})
	})
}

// askToOverwrite calls then if the user agrees.
func (s *Shell) askToOverwrite(what, text string, then func()) {
	p := s.Ask("Overwrite "+what+"?", text, "Overwrite", func(p *Prompt) {
		p.Close()
		then()
	})
	p.Warn()
	p.Show()
}
