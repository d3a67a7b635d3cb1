package model

import (
	"context"
	"image"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/search"
	"texsmith/model/source"
	"texsmith/model/source/iso"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/model/verify"
)

//go:fix inline
type Catalog = catalog.Catalog

//go:fix inline
type File = catalog.File

//go:fix inline
type Texture = catalog.Texture

//go:fix inline
type Details = catalog.Details

//go:fix inline
type Entry = catalog.Entry

//go:fix inline
type PaletteInfo = catalog.PaletteInfo

//go:fix inline
type Report = verify.Report

//go:fix inline
type Observed = verify.Observed

//go:fix inline
type ObservedValue = verify.ObservedValue

//go:fix inline
type Comparison = mods.Comparison

//go:fix inline
type Difference = mods.Difference

//go:fix inline
type DiffStatus = mods.DiffStatus

//go:fix inline
type FileMod = mods.FileMod

//go:fix inline
type ModFile = mods.ModFile

//go:fix inline
type ModInfo = mods.ModInfo

//go:fix inline
type Mod = mods.Mod

//go:fix inline
type ModPlan = mods.ModPlan

//go:fix inline
type ModRow = mods.ModRow

//go:fix inline
type Packing = mods.Packing

//go:fix inline
type ModTexture = mods.ModTexture

//go:fix inline
type Extracted = iso.Extracted

//go:fix inline
type FolderExport = folder.ExportOptions

//go:fix inline
type Exported = folder.Exported

//go:fix inline
type Batch = folder.Batch

//go:fix inline
type BatchRow = folder.Row

//go:fix inline
type Status = folder.Status

//go:fix inline
type RowChoice = folder.RowChoice

//go:fix inline
type Watcher = folder.Watcher

//go:fix inline
type SaveLine = history.Line

//go:fix inline
type Version = history.Version

//go:fix inline
type Turn = history.Turn

//go:fix inline
type Request = importer.Request

//go:fix inline
type Encoding = importer.Encoding

//go:fix inline
type Size = importer.Size

//go:fix inline
type SizeError = importer.SizeError

//go:fix inline
type Import = importer.Import

//go:fix inline
type BudgetUse = importer.BudgetUse

//go:fix inline
type Fix = importer.Fix

//go:fix inline
type PaletteOffer = importer.PaletteOffer

//go:fix inline
type Match = search.Match

//go:fix inline
type Found = search.Found

//go:fix inline
type ModChange = ledger.ModChange

//go:fix inline
type ModAction = ledger.ModAction

//go:fix inline
type Progress = progress.Progress

//go:fix inline
type Install = source.Install

//go:fix inline
type PaletteFile = palette.File

//go:fix inline
type ColourShift = palette.Shift

//go:fix inline
type Backups = store.Backups

//go:fix inline
type Receipt = store.Receipt

//go:fix inline
type WrittenFile = store.WrittenFile

//go:fix inline
type Draft = edit.Draft

//go:fix inline
const DiffChanged = mods.DiffChanged

//go:fix inline
const DiffOnlyHere = mods.DiffOnlyHere

//go:fix inline
const DiffOnlyThere = mods.DiffOnlyThere

//go:fix inline
const KeepSize = importer.KeepSize

//go:fix inline
const ImageSize = importer.ImageSize

//go:fix inline
const NearestSize = importer.NearestSize

//go:fix inline
const HalfSize = importer.HalfSize

//go:fix inline
const DoubleSize = importer.DoubleSize

//go:fix inline
const Changed = folder.Changed

//go:fix inline
const Same = folder.Same

//go:fix inline
const Unmatched = folder.Unmatched

//go:fix inline
const Refused = folder.Refused

//go:fix inline
const LeftOut = folder.LeftOut

//go:fix inline
const EnableMod = ledger.EnableMod

//go:fix inline
const DisableMod = ledger.DisableMod

//go:fix inline
const MoveMod = ledger.MoveMod

//go:fix inline
const ModExtension = texmod.Extension

//go:fix inline
const FilterHelp = search.FilterHelp

//go:fix inline
func Locked(err error) bool { return store.Locked(err) }

//go:fix inline
func (w *Workspace) Find(ctx context.Context, text string) (*Texture, error) {
	return w.Catalog().Find(ctx, text)
}

//go:fix inline
func (w *Workspace) Load(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return w.View().Load(ctx, t)
}

//go:fix inline
func (w *Workspace) Original(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return w.Catalog().Original(ctx, t)
}

//go:fix inline
func (w *Workspace) Inspect(ctx context.Context, t *Texture) (*Details, error) {
	return w.Catalog().Inspect(ctx, t)
}

//go:fix inline
func (w *Workspace) Entries(ctx context.Context, file string, at archive.Path) ([]Entry, error) {
	return w.Catalog().Entries(ctx, file, at)
}

//go:fix inline
func (w *Workspace) Compare(ctx context.Context, other, query string) (*Comparison, error) {
	return w.Mods().Compare(ctx, other, query)
}

//go:fix inline
func (w *Workspace) IsDisc() bool { return w.Source.Disc != nil }

//go:fix inline
func (w *Workspace) IsGame() bool { return w.Source.Game != nil }

//go:fix inline
func (w *Workspace) Path() string { return w.Source.Opened }

//go:fix inline
func (w *Workspace) Root() string { return w.Source.Root }

//go:fix inline
func (w *Workspace) Title() string { return w.Source.Title() }

//go:fix inline
func (w *Workspace) Export(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.Exporter.Texture(ctx, t, path, selection)
}

//go:fix inline
func (w *Workspace) ExportOriginal(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.Exporter.Original(ctx, t, path, selection)
}

//go:fix inline
func (w *Workspace) ExportAll(ctx context.Context, textures []*Texture, dir, extension string) (Exported, error) {
	return w.Exporter.Folder(ctx, textures, dir, folder.ExportOptions{Extension: extension})
}

//go:fix inline
func (w *Workspace) ExportFolder(ctx context.Context, textures []*Texture, dir string, choices FolderExport) (Exported, error) {
	return w.Exporter.Folder(ctx, textures, dir, choices)
}

//go:fix inline
func (w *Workspace) Extract(ctx context.Context, file string, at archive.Path, to string) error {
	return w.Exporter.Entry(ctx, file, at, to)
}

//go:fix inline
func (w *Workspace) History(ctx context.Context, t *Texture) ([]SaveLine, error) {
	return history.List(ctx, w.Catalog(), t)
}

//go:fix inline
func (w *Workspace) Turns() (undo, redo *Turn) { return history.Turns(w.Catalog()) }

//go:fix inline
func (w *Workspace) Versions(t *Texture) ([]Version, error) { return history.Versions(w.View(), t) }

//go:fix inline
func (w *Workspace) LoadVersion(ctx context.Context, t *Texture, v Version) (*surface.Surface, error) {
	return v.Load(ctx, w.View(), t)
}

//go:fix inline
func SizeOf(d surface.Desc) Size { return importer.SizeOf(d) }

//go:fix inline
func FixesFor(err error) []Fix { return importer.FixesFor(err) }

//go:fix inline
func IsPictureName(name string) bool { return filetype.ByName(name) != "" }

//go:fix inline
func ReadSources(ctx context.Context, paths ...string) ([]pixel.Source, error) {
	return importer.ReadSources(ctx, paths...)
}

//go:fix inline
func (w *Workspace) ReadSourcesFor(ctx context.Context, t *Texture, request Request, paths ...string) ([]pixel.Source, error) {
	return importer.ReadSourcesFor(ctx, w.View(), t, request, paths...)
}

//go:fix inline
func (w *Workspace) Prepare(ctx context.Context, t *Texture, request Request) (*Import, error) {
	return importer.Prepare(ctx, w.View(), t, request)
}

//go:fix inline
func (w *Workspace) Adjust(ctx context.Context, t *Texture, request Request) (*Import, error) {
	return importer.Adjust(ctx, w.View(), t, request)
}

//go:fix inline
func (w *Workspace) PrepareBatch(ctx context.Context, paths []string, encoding Encoding) (*Batch, error) {
	return folder.Prepare(ctx, w.View(), paths, encoding)
}

//go:fix inline
func (w *Workspace) PrepareSaved(ctx context.Context, watched string, paths []string, encoding Encoding) (*Batch, error) {
	return folder.PrepareSaved(ctx, w.View(), watched, paths, encoding)
}

//go:fix inline
func (w *Workspace) ListBatch(ctx context.Context, paths []string) (*Batch, error) {
	return folder.List(ctx, w.View(), paths)
}

//go:fix inline
func (w *Workspace) ListAdjustment(textures []*Texture) (*Batch, error) {
	return folder.ListOwn(w.View(), textures)
}

//go:fix inline
func (w *Workspace) ReviseBatch(ctx context.Context, b *Batch, encoding Encoding, choices map[string]RowChoice) (*Batch, error) {
	return b.Revise(ctx, w.View(), encoding, choices)
}

//go:fix inline
func Formats(limits game.Limits) []surface.Format { return importer.Formats(limits) }

//go:fix inline
func Seams(s *surface.Surface) (*cubemap.Report, error) { return pixel.Seams(s) }

//go:fix inline
func (w *Workspace) IndexPictures(ctx context.Context) error { return w.Finder.Update(ctx) }

//go:fix inline
func (w *Workspace) FindByPicture(ctx context.Context, query *image.NRGBA, among []*Texture) ([]Match, error) {
	return w.Finder.ByPicture(ctx, query, among)
}

//go:fix inline
func (w *Workspace) FindSimilar(ctx context.Context, t *Texture, among []*Texture) ([]Match, error) {
	return w.Finder.Similar(ctx, t, among)
}

//go:fix inline
func IsModName(path string) bool { return mods.IsModName(path) }

//go:fix inline
func (w *Workspace) ModLayouts() []game.Layout { return w.Mods().Layouts() }

//go:fix inline
func (w *Workspace) ChooseFiles(ctx context.Context, layout string, withMods bool) (*FileMod, error) {
	return w.Mods().ChooseFiles(ctx, layout, withMods)
}

//go:fix inline
func (w *Workspace) ExportMod(ctx context.Context, path string, mod *FileMod) (int64, error) {
	return w.Mods().Export(ctx, path, mod)
}

//go:fix inline
func (w *Workspace) ChooseForMod(query string, withMods bool) (*Packing, error) {
	return w.Mods().Choose(context.TODO(), query, withMods)
}

//go:fix inline
func (w *Workspace) PackMod(ctx context.Context, path string, packing *Packing, info ModInfo) ([]string, error) {
	return w.Mods().Pack(ctx, path, packing, info)
}

//go:fix inline
func (w *Workspace) ReadMod(ctx context.Context, path string) (*ModPlan, error) {
	return w.Mods().Read(ctx, path)
}

//go:fix inline
func (w *Workspace) RenameMod(ctx context.Context, plan *ModPlan, name string) error {
	return w.Mods().Rename(ctx, plan, name)
}

//go:fix inline
func (w *Workspace) ModPicture(ctx context.Context, mod string, t *Texture) (*surface.Surface, error) {
	return w.Mods().Picture(ctx, mod, t)
}

//go:fix inline
func (w *Workspace) WriteFile(ctx context.Context, path string, write func(io.Writer) error) (int64, error) {
	return w.Output.WriteFile(ctx, path, write)
}

//go:fix inline
func WithProgress(ctx context.Context, tell func(Progress)) context.Context {
	return progress.With(ctx, tell)
}

//go:fix inline
func Installed() []Install { return source.Games(builtin.All()).Installed() }

//go:fix inline
func InstalledOf(known []game.Game) []Install { return source.Games(known).Installed() }

//go:fix inline
func Watch(ctx context.Context, dir string) (*Watcher, error) { return folder.Watch(ctx, dir) }

//go:fix inline
func RetryLocked(watcher *Watcher, batch *Batch) { watcher.RetryLocked(batch) }

//go:fix inline
func (w *Workspace) Recoloured(t *Texture) string { return w.View().Recoloured(t) }

//go:fix inline
func (w *Workspace) Illustrate(ctx context.Context, t *Texture, version *surface.Surface) *surface.Surface {
	return w.View().Illustrate(ctx, t, version)
}

//go:fix inline
func PaletteExtensions() []string { return palette.Extensions() }

//go:fix inline
func IsPaletteName(name string) bool { return palette.IsName(name) }

//go:fix inline
func ReadPalette(path string) (PaletteFile, error) { return importer.ReadPalette(path) }

//go:fix inline
func (w *Workspace) Palette(ctx context.Context, t *Texture, number int) (*Texture, surface.Palette, error) {
	return w.View().Palette(ctx, t, number)
}

//go:fix inline
func (w *Workspace) ExportPalette(ctx context.Context, t *Texture, number int, path string) error {
	return w.Exporter.Palette(ctx, t, number, path)
}

//go:fix inline
func (w *Workspace) Backups(_ context.Context) (Backups, error) { return history.Backups(w.Catalog()) }

//go:fix inline
func (w *Workspace) Search(ctx context.Context, c *Catalog, words string) (Found, error) {
	return w.Filters.Find(ctx, c, words)
}

//go:fix inline
func (w *Workspace) SearchKnown(c *Catalog, words string) (Found, error) {
	return w.Filters.FindKnown(c, words)
}

//go:fix inline
func (w *Workspace) PrepareSearch(c *Catalog) { w.Filters.Prepare(c) }

//go:fix inline
func (w *Workspace) KnownReadOnly(t *Texture) (readOnly, known bool) {
	return w.Filters.KnownReadOnly(t)
}

//go:fix inline
func (w *Workspace) LearnReadOnly(ctx context.Context, textures ...*Texture) error {
	return w.Filters.LearnReadOnly(ctx, textures...)
}

//go:fix inline
func DefaultFavoritesDir() string { return search.DefaultFavoritesDir() }

//go:fix inline
func (w *Workspace) IsFavorite(id string) bool { return w.Favorites.All()[id] }

//go:fix inline
func (w *Workspace) SetFavorite(marked bool, textures ...*Texture) error {
	return w.Favorites.Mark(marked, textures...)
}

//go:fix inline
func (w *Workspace) Unsaved() []string { return w.View().Edits.IDs() }

//go:fix inline
func Drafts(draftDir string) []Draft { return edit.Drafts(draftDir) }

//go:fix inline
func (w *Workspace) Thumbnail(ctx context.Context, t *Texture, side int) (*image.NRGBA, error) {
	return w.View().Thumbnail(ctx, t, side)
}
