package flow

import (
	"context"
	"fmt"
	"slices"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/work"
)

// OfferDrafts looks for edits that a crash has left in a DraftDir, and asks whether to recover them.
// If so, open must open Draft.Path, call SetWorkspace, and then Resume.
func (f *Flow) OfferDrafts(draftDir string, open func(model.Draft)) {
	work.Go(f.config.Runner, func(context.Context) ([]model.Draft, error) { return model.Drafts(draftDir), nil }, func(drafts []model.Draft, err error) {
		f.ShowError("Cannot look for unsaved edits in "+draftDir, err)
		f.offerDrafts(drafts, open)
	})
}

// offerDrafts asks about each in turn. Once one is recovered, only the others of its game can follow.
func (f *Flow) offerDrafts(drafts []model.Draft, open func(model.Draft)) {
	if len(drafts) == 0 {
		return
	}
	f.whenIdle(func() {
		draft := drafts[0]
		text := fmt.Sprintf("Texsmith did not close properly, and has kept your edits to %s.", someOf(draft.Textures))
		p := f.ask("Recover "+plain.Count(len(draft.Textures), "unsaved change")+"?", text, "Recover", func(p *prompt) {
			p.Close()
			f.moreDrafts = slices.DeleteFunc(slices.Clone(drafts[1:]), func(other model.Draft) bool { return other.Path != draft.Path })
			open(draft)
		})
		p.Body = modal.Column(6, p.Body,
			modal.Labelled(70, "Game", modal.NewLine(draft.Path)),
			modal.Labelled(70, "Last edit", modal.NewLine(draft.Time.Local().Format("2 January 2006, 15:04"))))
		p.OnCancel = func() {
			if p.state != committing {
				p.Close()
				f.offerDrafts(drafts[1:], open)
			}
		}
		p.cancel.Text, p.cancel.OnTapped = "Later", p.OnCancel
		discard := f.dialogs.Button("Discard", func() {
			commit(p, "Discarding", func(context.Context) (none, error) { return none{}, draft.Discard() }, func(_ none, err error) {
				f.ShowError("Cannot discard the edits", err)
				f.offerDrafts(drafts[1:], open)
			})
		})
		p.Buttons, p.Width = append([]*modal.Button{discard}, p.Buttons...), 600
		p.show()
	})
}

// Resume stages a draft's edits in the present workspace, once its scan is complete.
func (f *Flow) Resume(draft model.Draft) {
	w := f.workspace
	f.whenIdle(func() {
		if w == nil || w != f.workspace {
			return
		}
		change(f, "Recovering", func(ctx context.Context) (none, error) {
			if err := scanned(ctx, w); err != nil {
				return none{}, err
			}
			return none{}, w.Resume(ctx, draft)
		}, func(_ none, err error) {
			if ids := w.Unsaved(); len(ids) > 0 {
				f.changed(ids)
				f.selectTexture(ids[0])
			}
			f.ShowError("Not every edit could be recovered", err)
			f.offerDrafts(f.moreDrafts, f.Resume)
		})
	})
}
