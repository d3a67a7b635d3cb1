package flow

import (
	"context"
	"fmt"
	"slices"

	"texsmith/internal/human"
	"texsmith/model/edit"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// OfferDrafts looks for edits that a crash has left in a DraftDir, and asks whether to recover them.
// If so, open must open the path, call SetWorkspace, and then opened.
func (f *Flow) OfferDrafts(draftDir string, open func(path string, opened func())) {
	work.Go(f.Runner, func(context.Context) ([]edit.Draft, error) { return edit.Drafts(draftDir), nil }, func(drafts []edit.Draft, err error) {
		f.ShowError("Cannot look for unsaved edits in "+draftDir, err)
		f.offerDrafts(drafts, open)
	})
}

// offerDrafts asks about each in turn. Once one is recovered, only the others of its game can follow.
func (f *Flow) offerDrafts(drafts []edit.Draft, open func(path string, opened func())) {
	if len(drafts) == 0 {
		return
	}
	f.WhenIdle(func() {
		draft := drafts[0]
		text := fmt.Sprintf("Texsmith did not close properly, and has kept your edits to %s.", shell.SomeOf(draft.Textures))
		p := f.Ask("Recover "+human.Count(len(draft.Textures), "unsaved change")+"?", text, "Recover", func(p *shell.Prompt) {
			p.Close()
			more := slices.DeleteFunc(slices.Clone(drafts[1:]), func(other edit.Draft) bool { return other.Path != draft.Path })
			open(draft.Path, func() { f.resume(draft, more) })
		})
		p.Body = style.Column(6, p.Body,
			modal.Labelled(70, "Game", modal.NewLine(draft.Path)),
			modal.Labelled(70, "Last edit", modal.NewLine(draft.Time.Local().Format("2 January 2006, 15:04"))))
		p.OnCancel = func() {
			if !p.Committing() {
				p.Close()
				f.offerDrafts(drafts[1:], open)
			}
		}
		p.Cancel.Text, p.Cancel.OnTapped = "Later", p.OnCancel
		p.Offer("Discard", func() {
			shell.Commit(p, "Discarding", func(context.Context) (none, error) { return none{}, draft.Discard() }, func(_ none, err error) {
				f.ShowError("Cannot discard the edits", err)
				f.offerDrafts(drafts[1:], open)
			})
		})
		p.Width = 600
		p.Show()
	})
}

// resume stages a draft's edits in the present workspace, once its scan is complete.
func (f *Flow) resume(draft edit.Draft, more []edit.Draft) {
	s, w := f.session, f.session.game
	f.WhenIdle(func() {
		if s != f.session {
			return
		}
		shell.Change(f.Shell, "Recovering", scanned(w, func(ctx context.Context) (none, error) {
			return none{}, w.Resume(ctx, draft)
		}), func(_ none, err error) {
			if ids := w.View().Edits.IDs(); len(ids) > 0 {
				s.changed()
				s.selectTexture(ids[0])
			}
			f.ShowError("Not every edit could be recovered", err)
			f.offerDrafts(more, func(_ string, opened func()) { opened() })
		})
	})
}
