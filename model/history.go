package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/history"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// The history of saves.
type (
	// SaveLine is one save.
	SaveLine = history.Line
	// Version is a picture that a texture has had.
	Version = history.Version
)

// History returns the saves to what was opened, newest first. With a texture, it returns only those that changed it.
func (w *Workspace) History(ctx context.Context, only *Texture) ([]SaveLine, error) {
	if fault := w.textures.Current().Saved().Fault; fault != "" {
		return nil, errors.New(fault)
	}
	return w.history.List(ctx, only)
}

// Turn is the undoing or the redoing of a save.
type Turn struct {
	Number  int
	Time    time.Time
	Summary string
	Redo    bool
}

// Turns returns the undo and the redo of a save that are next in line, each nil where there is none.
// Staged steps come first: UndoLabels names those.
func (w *Workspace) Turns() (undo, redo *Turn) {
	turnOf := func(entry *ledger.Entry, redo bool) *Turn {
		if entry == nil {
			return nil
		}
		return &Turn{entry.Number, entry.Time, human.Text(entry.Summary), redo}
	}
	if c := w.textures.Current(); c.Complete {
		undoable, redoable := c.Saved().Turnable()
		return turnOf(undoable, false), turnOf(redoable, true)
	}
	return nil, nil
}

func (w *Workspace) turning(turn Turn) action {
	return w.alone(func(ctx context.Context, save *store.Save) (*history.Save, error) {
		return w.history.Turn(ctx, save, turn.Number, turn.Redo)
	})
}

// PlanTurn returns what TurnSave would do.
func (w *Workspace) PlanTurn(ctx context.Context, turn Turn) (Plan, error) {
	return w.rehearse(ctx, w.turning(turn))
}

// TurnSave undoes or redoes a save, as one transaction. It never writes over another program's change.
func (w *Workspace) TurnSave(ctx context.Context, turn Turn) (*Receipt, error) {
	return w.transact(ctx, w.turning(turn), func(receipt *Receipt) {
		w.stage.SaveTurned(turn.Redo)
		w.store.Accept(w.textures.Current().Listing(), receipt)
	})
}

// Versions returns each picture of a texture that is kept, newest first, and last the original. One that no save has changed has none.
func (w *Workspace) Versions(t *Texture) ([]Version, error) { return w.history.Versions(t) }

// LoadVersion returns a version's picture. A sprite sheet's is in the colours that the sheet has now.
func (w *Workspace) LoadVersion(ctx context.Context, t *Texture, v Version) (*surface.Surface, error) {
	if v.Picture == nil {
		return w.Original(ctx, t)
	}
	s, err := w.textures.Current().Kept(t, *v.Picture)
	if err != nil || !s.Format.Indexed() {
		return s, err
	}
	present, err := w.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	s.Palettes = present.Palettes
	return s, nil
}

// StageVersion stages a texture's return to one of its versions, with the textures that follow it.
func (w *Workspace) StageVersion(ctx context.Context, t *Texture, v Version) error {
	t, err := w.textures.Settle(ctx, t)
	if err := cmp.Or(w.textures.Ready(), err); err != nil {
		return err
	}
	label := fmt.Sprintf("Restore %s to save %d", t.Name, v.Number)
	if v.Earlier {
		label = fmt.Sprintf("Restore %s to before save %d", t.Name, v.Number)
	} else if v.Picture == nil {
		label = "Restore " + t.Name
	}
	edits, err := w.history.GoBack(ctx, t, v)
	w.apply(label, edits)
	return err
}

// StageAsAfter is StageVersion for what a texture held after the save with a number, or with 0 before the first.
func (w *Workspace) StageAsAfter(ctx context.Context, t *Texture, number int) error {
	v, err := w.history.After(t, number)
	if v == nil {
		return err
	}
	return w.StageVersion(ctx, t, *v)
}

// DropHistory deletes the saves, and the versions that are neither in the game nor in a mod. The originals stay.
func (w *Workspace) DropHistory(ctx context.Context) error {
	_, err := w.transact(ctx, func(_ context.Context, save *store.Save) (*history.Save, error) {
		room, err := history.RoomOf(w.textures.Current().Saved())
		save.DropHistory(room.Saves, room.Pictures)
		return nil, err
	}, func(*Receipt) {})
	return err
}
