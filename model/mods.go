package model

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"unicode"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/ledger"
)

// ModExtension ends the name of a mod's file.
const ModExtension = texmod.Extension

// Mods, installed or not.
type (
	// ModInfo is what an author says of a mod.
	ModInfo = catalog.ModInfo
	// Mod is an installed mod.
	Mod = catalog.Mod
	// ModPlan is a mod that has been read and checked against the game, but not installed.
	ModPlan = mods.ModPlan
	// ModRow is one texture of a mod.
	ModRow = mods.ModRow
	// Packing is what a new mod will hold.
	Packing = mods.Packing
	// ModTexture is one texture of an installed mod.
	ModTexture = catalog.ModTexture
	// ModChange is an action on one installed mod.
	ModChange = ledger.ModChange
	// ModAction is what can be done to an installed mod, short of removing it.
	ModAction = ledger.ModAction
)

// The actions.
const (
	EnableMod  = ledger.EnableMod
	DisableMod = ledger.DisableMod
	MoveMod    = ledger.MoveMod
)

// ErrNewClash refuses a ModPlan that was made before another program installed a mod. ReadMod then shows the clash.
var ErrNewClash = mods.ErrNewClash

// ErrNamesake refuses a ModPlan that would take the place of an unrelated mod of its name, unless its Replace is set.
var ErrNamesake = mods.ErrNamesake

// ErrNoneOwn refuses to make a mod where all that differs is other mods' work.
var ErrNoneOwn = mods.ErrNoneOwn

// ChooseForMod returns the edited textures, saved or not, that match a filter's query, with those that follow them.
// Without withMods it leaves out installed mods' pictures, and takes the user's own from under them. With none it returns an error.
func (w *Workspace) ChooseForMod(query string, withMods bool) (*Packing, error) {
	// It comes first, so that no other texture is read for the query, and must not be joined to that by a |.
	matches, err := w.Filter(w.Catalog(), "is:edited "+strings.TrimLeftFunc(query, func(r rune) bool { return r == '|' || unicode.IsSpace(r) }))
	if err != nil {
		return nil, err
	}
	edited := slices.DeleteFunc(slices.Clone(w.textures.Current().All()), func(t *Texture) bool { return t.Palette == nil || w.isUnedited(t) })
	palettes, err := w.palettesMatching(edited, query)
	if err != nil {
		return nil, err
	}
	return w.mods.Choose(append(matches, palettes...), query, withMods)
}

// palettesMatching returns those of some palettes that match a query, or colour a sheet that does.
func (w *Workspace) palettesMatching(palettes []*Texture, query string) ([]*Texture, error) {
	if len(palettes) == 0 {
		return nil, nil
	}
	c := w.textures.Current()
	matches, err := w.Filter(c.Among(slices.Concat(c.Textures, palettes)), query)
	wanted := map[*Texture]bool{}
	for _, t := range matches {
		wanted[t] = true
		for _, palette := range c.PalettesOf(t) {
			wanted[palette] = true
		}
	}
	return slices.DeleteFunc(palettes, func(t *Texture) bool { return !wanted[t] }), err
}

// PackMod writes a mod, and returns its textures' ids. With no name, it goes by that of its file.
func (w *Workspace) PackMod(ctx context.Context, path string, packing *Packing, info ModInfo) (ids []string, err error) {
	info, err = mods.Named(info, path)
	if err := cmp.Or(w.textures.Ready(), err); err != nil {
		return nil, err
	}
	_, err = w.WriteFile(ctx, path, func(out io.Writer) (err error) {
		ids, err = w.mods.Pack(ctx, out, packing, info)
		return err
	})
	return ids, err
}

// ReadMod checks every texture of a mod under the rules of an import. It keeps no file open.
// The mod is a .texmod, also one inside an archive, or a folder, zip or 7z of replaced files, or another editor's project.
func (w *Workspace) ReadMod(ctx context.Context, path string) (*ModPlan, error) {
	return w.mods.Read(ctx, path)
}

// RenameMod sets the name that a plan's mod is installed under, and finds its clashes again.
func (w *Workspace) RenameMod(ctx context.Context, plan *ModPlan, name string) error {
	return w.mods.Rename(ctx, plan, name)
}

// InstallMod writes a plan's textures, but the refused ones, as one transaction.
func (w *Workspace) InstallMod(ctx context.Context, plan *ModPlan) (*Receipt, error) {
	act, err := w.installing(plan)
	if err != nil {
		return nil, err
	}
	return w.transactAlone(ctx, act)
}

// PlanInstall returns what InstallMod would do.
func (w *Workspace) PlanInstall(ctx context.Context, plan *ModPlan) (Plan, error) {
	act, err := w.installing(plan)
	if err != nil {
		return Plan{}, err
	}
	return w.rehearse(ctx, act)
}

func (w *Workspace) installing(plan *ModPlan) (action, error) {
	rows, err := w.mods.Installable(plan)
	return w.recorded("Install "+plan.Name, func(ctx context.Context, save *history.Save) error { return w.mods.Install(ctx, save, plan, rows) }), err
}

// RemoveMod takes a mod out, and brings back what was under each of its textures.
// While one of its files is not there it stays listed, and a later save finishes the removal.
func (w *Workspace) RemoveMod(ctx context.Context, name string) (*Receipt, error) {
	name, err := w.textures.Current().Stacks().InstalledAs(name)
	if err != nil {
		return nil, err // asked before the lock is, which would make .texsmith
	}
	return w.transactAlone(ctx, w.recorded("Remove "+name, func(ctx context.Context, save *history.Save) error {
		if _, err := save.InstalledAs(name); err != nil {
			return err
		}
		return save.RemoveMod(ctx, name)
	}))
}

// ReapplyMods writes the installed mods and the user's own edits into the game again, as is needed after an update.
func (w *Workspace) ReapplyMods(ctx context.Context) (*Receipt, error) {
	if w.neverSaved() {
		return &Receipt{}, nil
	}
	return w.transactAlone(ctx, w.recorded("Apply mods and edits again", func(ctx context.Context, save *history.Save) error { return save.Reapply(ctx) }))
}

// ForgetLostEdits leaves out of the game the edits that Catalog.LostEdits names. They stay in the history.
func (w *Workspace) ForgetLostEdits(ctx context.Context) (*Receipt, error) {
	return w.transactAlone(ctx, w.recorded("Leave out the overwritten edits", func(ctx context.Context, save *history.Save) error { return save.ForgetLostEdits(ctx) }))
}

// ArrangeMods switches installed mods off and on and moves them, as one transaction. Their files are not needed.
func (w *Workspace) ArrangeMods(ctx context.Context, changes ...ModChange) (*Receipt, error) {
	// This is tried before the lock is taken, which would make .texsmith.
	if err := (&ledger.Arrangement{Mods: slices.Clone(w.textures.Current().Stacks().Mods)}).Rearrange(changes); err != nil {
		return nil, err
	}
	summary := "Arrange mods"
	if len(changes) == 1 {
		summary = map[ModAction]string{EnableMod: "Switch on ", DisableMod: "Switch off ", MoveMod: "Move "}[changes[0].Action] + changes[0].Name
	}
	return w.transactAlone(ctx, w.recorded(summary, func(ctx context.Context, save *history.Save) error { return w.mods.Arrange(ctx, save, changes) }))
}

// ModPicture returns an installed mod's version of a texture, whether or not it shows.
func (w *Workspace) ModPicture(ctx context.Context, mod string, t *Texture) (*surface.Surface, error) {
	return w.mods.Picture(ctx, mod, t)
}
