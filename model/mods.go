package model

import (
	"context"
	"slices"

	"texsmith/model/history"
	"texsmith/model/mods"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// Mods returns what reads, compares and packs mods, for one operation.
func (w *Workspace) Mods() mods.Mods {
	return mods.Mods{View: w.View(), Filters: w.Filters, Output: w.Output}
}

// IsMod is that of Mods. It first scans the game if no file has been listed yet.
func (w *Workspace) IsMod(ctx context.Context, path string) bool {
	if len(w.Catalog().Listing().Stamps) == 0 && w.Scan(ctx) != nil {
		return false
	}
	return w.Mods().IsMod(ctx, path)
}

// InstallMod writes those of a plan's textures that are not refused, as one transaction.
func (w *Workspace) InstallMod(ctx context.Context, plan *mods.ModPlan) (*store.Receipt, error) {
	install, err := w.installing(plan)
	if err != nil {
		return nil, err
	}
	return w.transactAlone(ctx, install)
}

// PlanInstall returns what InstallMod would do.
func (w *Workspace) PlanInstall(ctx context.Context, plan *mods.ModPlan) (Plan, error) {
	install, err := w.installing(plan)
	if err != nil {
		return Plan{}, err
	}
	return w.rehearse(ctx, install)
}

func (w *Workspace) installing(plan *mods.ModPlan) (planner, error) {
	rows, err := w.Mods().Installable(plan)
	install := func(ctx context.Context, save *history.Save) error { return mods.Install(ctx, save, plan, rows) }
	return w.recorded("Install "+plan.Name, install), err
}

// RemoveMod takes a mod out, and brings back what was under each of its textures.
// While one of its files is missing it stays listed, and a later save finishes the removal.
func (w *Workspace) RemoveMod(ctx context.Context, name string) (*store.Receipt, error) {
	// A wrong name is refused before the lock is taken, which would create .texsmith.
	name, err := w.Catalog().Stacks().InstalledAs(name)
	if err != nil {
		return nil, err
	}
	return w.transactAlone(ctx, w.recorded("Remove "+name, func(ctx context.Context, save *history.Save) error {
		if _, err := save.InstalledAs(name); err != nil {
			return err
		}
		return save.RemoveMod(ctx, name)
	}))
}

// ReapplyMods writes the installed mods and the user's own edits into the game again, as is needed after an update.
func (w *Workspace) ReapplyMods(ctx context.Context) (*store.Receipt, error) {
	if w.neverSaved() {
		return &store.Receipt{}, nil
	}
	reapply := func(ctx context.Context, save *history.Save) error { return save.Reapply(ctx) }
	return w.transactAlone(ctx, w.recorded("Apply mods and edits again", reapply))
}

// ForgetLostEdits gives up the edits that Catalog.LostEdits names. They stay in the history.
func (w *Workspace) ForgetLostEdits(ctx context.Context) (*store.Receipt, error) {
	forget := func(ctx context.Context, save *history.Save) error { return save.ForgetLostEdits(ctx) }
	return w.transactAlone(ctx, w.recorded("Leave out the overwritten edits", forget))
}

// ArrangeMods switches installed mods off and on and moves them, as one transaction. The mods' files are not needed.
func (w *Workspace) ArrangeMods(ctx context.Context, changes ...ledger.ModChange) (*store.Receipt, error) {
	// A wrong change is refused before the lock is taken, which would create .texsmith.
	if err := (&ledger.Arrangement{Mods: slices.Clone(w.Catalog().Stacks().Mods)}).Rearrange(changes); err != nil {
		return nil, err
	}
	summary := "Arrange mods"
	if len(changes) == 1 {
		verbs := map[ledger.ModAction]string{ledger.EnableMod: "Switch on ", ledger.DisableMod: "Switch off ", ledger.MoveMod: "Move "}
		summary = verbs[changes[0].Action] + changes[0].Name
	}
	arrange := func(ctx context.Context, save *history.Save) error { return mods.Arrange(ctx, save, changes) }
	return w.transactAlone(ctx, w.recorded(summary, arrange))
}
