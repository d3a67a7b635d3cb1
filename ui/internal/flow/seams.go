package flow

import (
	"context"

	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/shell"
)

// MendSeams stages the cure that the seam check names for a cube.
func (f *Flow) MendSeams(t *catalog.Texture) {
	f.edit(t, func(s *session) {
		shell.Change(s.Shell, "Mending", scanned(s.game, func(ctx context.Context) (e encoded, err error) {
			if e.Import, err = importer.Prepare(ctx, s.game.View(), t, importer.Request{Encoding: importer.Encoding{FixSeams: true}}); err != nil {
				return e, err
			}
			if e.seams, err = e.Seams(); err != nil {
				return e, err
			}
			return e, s.game.Stage(ctx, e.Import)
		}), func(e encoded, err error) {
			switch {
			case s.ShowError("Cannot mend "+t.Name, err):
			case e.Changed:
				showStaged(s, e.Import)
				s.Say("Mended. " + e.seams.String())
			case e.seams.BadEdges() > 0:
				s.ShowProblem("Cannot mend "+t.Name, e.seams.String(), "No turn, flip or swap of a face mends that, so it has to be painted.")
			default:
				s.Say(e.seams.String())
			}
		})
	})
}
