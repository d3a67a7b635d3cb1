package flow

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

// Pick asks for a file or a folder with the system's dialog, and calls then unless the user
// cancels. A request with no Dir starts where the last one with its Title ended.
func (f *Flow) Pick(request pick.Request, then func(path string)) {
	f.Do(func() { f.pick(request, then) })
}

// pick is Pick from within a dialog.
func (f *Flow) pick(request pick.Request, then func(path string)) {
	if request.Dir == "" {
		request.Dir = f.folders[request.Title]
	}
	// The system's dialog is no child of the window, and may get behind it.
	waiting := &modal.Dialog{
		Title: request.Title, Width: 360, Body: modal.Paragraph("Waiting for your choice in the system's file dialog.", modal.Dim),
		OnConfirm: func() {}, OnCancel: func() {},
	}
	f.dialogs.Show(waiting)
	picker := f.config.Picker
	work.Go(f.config.Runner, func(context.Context) (string, error) { return picker(request) }, func(path string, err error) {
		wanted := waiting.IsOpen()
		waiting.Close()
		f.ShowError("Cannot choose a file", err)
		if wanted && err == nil && path != "" {
			f.folders[request.Title] = filepath.Dir(path)
			then(path)
		}
	})
}

// pickToSave asks for a file to write, and adds an extension to a name that lacks one.
func (f *Flow) pickToSave(request pick.Request, extension string, then func(path string)) {
	request.Kind = pick.SaveFile
	f.pick(request, func(path string) {
		if extension == "" || strings.EqualFold(filepath.Ext(path), extension) || model.IsPictureName(extension) && model.IsPictureName(path) {
			then(path)
			return
		}
		// The system's dialog has only asked about overwriting the name as it was typed.
		path += extension
		change(f, "Looking at the folder", func(context.Context) (bool, error) {
			_, err := os.Lstat(path)
			return err == nil, nil
		}, func(exists bool, _ error) {
			if exists {
				f.askToOverwrite(filepath.Base(path), path+" exists already.", func() { then(path) })
			} else {
				then(path)
			}
		})
	})
}

func (f *Flow) askToOverwrite(what, text string, then func()) {
	p := f.ask("Overwrite "+what+"?", text, "Overwrite", func(p *prompt) {
		p.Close()
		then()
	})
	p.warn()
	p.show()
}
