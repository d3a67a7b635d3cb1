package flow

import (
	"context"
	"path"
	"path/filepath"

	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// CompareTextures shows two textures side by side.
func (f *Flow) CompareTextures(first, second *catalog.Texture) {
	f.act(func(s *session) {
		labels := [2]string{path.Base(first.Name), path.Base(second.Name)}
		if labels[0] == labels[1] {
			labels = [2]string{first.ID, second.ID}
		}
		showTwo(s, first, labels, inspect.Selection{}, func(ctx context.Context, _ inspect.Subject) (inspect.Subject, error) {
			return LoadSubject(ctx, s.game, second)
		})
	})
}

// compareWithPicture shows a texture beside a file, which is read as a whole cube or volume where it can be.
func compareWithPicture(s *session, t *catalog.Texture, selection inspect.Selection, file string) {
	labels := [2]string{path.Base(t.Name), filepath.Base(file)}
	if labels[0] == labels[1] {
		labels[1] = "The file"
	}
	showTwo(s, t, labels, selection, func(ctx context.Context, subject inspect.Subject) (inspect.Subject, error) {
		request := importer.Request{Encoding: importer.Encoding{Size: importer.KeepSize}}
		sources, err := importer.ReadSourcesFor(ctx, s.game.View(), t, request, file)
		if err != nil {
			return subject, err
		}
		picture := sources[0].Surface
		if whole := arrange(ctx, sources, subject.Current.Desc, reading{}); whole.err == nil {
			picture = whole.surface
		}
		if subject.Usage.Role == usage.Normal { // the file may be packed otherwise
			subject.Usage, err = infer.Usage(ctx, usage.Hint{Role: usage.Normal, Green: subject.Usage.Green}, sources[0].Name, picture)
		}
		return inVersion(subject, picture), err
	})
}

// showTwo shows a texture beside what other returns, given the texture's own subject.
func showTwo(
	s *session, t *catalog.Texture, labels [2]string, selection inspect.Selection, other func(context.Context, inspect.Subject) (inspect.Subject, error),
) {
	const labelRunes = 32
	viewer := inspect.NewViewer(s.Runner, shell.Brief(labels[0], labelRunes), shell.Brief(labels[1], labelRunes))
	p := s.NewPrompt("Compare "+t.Name, "Close", (*shell.Prompt).Close)
	p.Subtitle, p.Buttons, p.OnConfirm, p.Confirm.OnTapped = "with "+labels[1], []*modal.Button{p.Confirm}, p.Close, p.Close
	p.Body, p.Width, p.Height, p.OnKey = viewer, modal.Fill, modal.Fill, viewer.TypedKey
	p.WhenClosed(viewer.Clear)
	viewer.SetMessage(0, "Reading…")
	viewer.SetMessage(1, "Reading…")
	p.Show()
	shell.PrepareOrFail(p, "Reading", "Cannot compare", func(ctx context.Context) (subjects [2]inspect.Subject, err error) {
		if subjects[0], err = LoadSubject(ctx, s.game, t); err == nil {
			subjects[1], err = other(ctx, subjects[0])
		}
		return subjects, err
	}, func(subjects [2]inspect.Subject) {
		viewer.Set(0, subjects[0])
		viewer.Set(1, subjects[1])
		viewer.Resume(selection)
	})
}
