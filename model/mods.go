package model

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/mods"
	"texsmith/model/internal/store"
	"texsmith/model/internal/texmod"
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

// ChooseForMod returns the edited textures, saved or not, that match a filter's query, with those that follow them.
// With mine it leaves out installed mods' pictures, and takes the user's own from under them. With none it returns an error.
func (w *Workspace) ChooseForMod(query string, mine bool) (*Packing, error) {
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
	return w.mods.Choose(append(matches, palettes...), query, mine)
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

// ModContents returns the textures of ChooseForMod, installed mods' among them.
func (w *Workspace) ModContents(query string) ([]*Texture, error) {
	packing, err := w.ChooseForMod(query, false)
	if err != nil {
		return nil, err
	}
	return packing.Textures, nil
}

// CreateMod packs the ModContents of a query, which may be empty, as PackMod does.
func (w *Workspace) CreateMod(ctx context.Context, path, query string, info ModInfo) (ids []string, err error) {
	packing, err := w.ChooseForMod(query, false)
	if err := cmp.Or(w.textures.Ready(), err); err != nil {
		return nil, err
	}
	return w.PackMod(ctx, path, packing, info)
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
	rows, err := w.mods.Installable(plan)
	if err != nil {
		return nil, err
	}
	return w.transactAlone(ctx, func(save *store.Save) error { return w.mods.Install(ctx, save, plan.ModInfo, rows) })
}

// RemoveMod takes a mod out, and brings back what was under each of its textures.
func (w *Workspace) RemoveMod(ctx context.Context, name string) (*Receipt, error) {
	if _, err := w.textures.Current().Saved().InstalledAs(name); err != nil {
		return nil, err // asked before the lock is, which would make .texsmith
	}
	return w.transactAlone(ctx, func(save *store.Save) error {
		name, err := save.Ledger.InstalledAs(name)
		if err != nil {
			return err
		}
		return w.mods.Remove(ctx, save, name)
	})
}

// ReapplyMods writes the installed mods into the game again, as is needed after an update.
func (w *Workspace) ReapplyMods(ctx context.Context) (*Receipt, error) {
	if len(w.textures.Current().Saved().Mods) == 0 {
		return nil, errors.New("no mod is installed")
	}
	return w.transactAlone(ctx, func(save *store.Save) error {
		return w.mods.Show(ctx, save, save.Ledger.Tops())
	})
}

// ArrangeMods switches installed mods off and on and moves them, as one transaction. Their files are not needed.
func (w *Workspace) ArrangeMods(ctx context.Context, changes ...ModChange) (*Receipt, error) {
	// This is tried before the lock is taken, which would make .texsmith.
	if err := (&ledger.Ledger{Mods: slices.Clone(w.textures.Current().Saved().Mods)}).Rearrange(changes); err != nil {
		return nil, err
	}
	return w.transactAlone(ctx, func(save *store.Save) error { return w.mods.Arrange(ctx, save, changes) })
}

// ModPicture returns an installed mod's version of a texture, whether or not it shows.
func (w *Workspace) ModPicture(ctx context.Context, mod string, t *Texture) (*surface.Surface, error) {
	return w.mods.Picture(ctx, mod, t)
}
