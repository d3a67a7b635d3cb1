package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"texsmith/codec/palette"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/source"
)

type paletteCommand struct {
	Export paletteExportCommand `cmd:"" help:"Write a sprite sheet's palette as .gpl, .pal, .act or PNG."`
	Import paletteImportCommand `cmd:"" help:"Give a sprite sheet's palette the colours of a file, and save."`
}

func (paletteCommand) Help() string {
	return "Examples:\n\n  texsmith palette export GAME Knight -o knight.gpl\n" +
		"  texsmith palette import GAME Knight knight.gpl"
}

// paletteArgs choose one palette.
type paletteArgs struct {
	gamePath
	Texture string `arg:"" help:"A sprite sheet, or a palette's id from info."`
	Palette *int   `placeholder:"N" help:"Which of the sheet's palettes, from 0 (0)."`
}

// open returns a sheet that shows the palette, and the palette's number.
func (args paletteArgs) open(ctx context.Context, c *console) (w *model.Workspace, sheet *catalog.Texture, number int, err error) {
	w, t, err := c.openTexture(ctx, args.Path, args.Texture)
	switch {
	case err != nil:
		return nil, nil, 0, err
	case t.Palette == nil:
		return w, t, *cmp.Or(args.Palette, new(int)), nil
	case args.Palette != nil:
		return nil, nil, 0, wrongCallf("%s is one palette; --palette chooses among a sheet's", t.ID)
	}
	sheets := w.Catalog().ColouredBy(t)
	if len(sheets) == 0 {
		return nil, nil, 0, fmt.Errorf("no sprite sheet here shows %s", t.ID)
	}
	namesMost := slices.IndexFunc(sheets, func(sheet *catalog.Texture) bool { return sheet.Desc.Format == surface.P8 })
	return w, sheets[max(namesMost, 0)], t.Palette.Number, nil
}

type paletteExportCommand struct {
	paletteArgs
	Output string `short:"o" required:"" placeholder:"FILE" help:"A .gpl, .pal, .act or .png file. Only the last holds alpha."`
	forceFlag
}

func (paletteExportCommand) Help() string {
	return "Example:\n\n  texsmith palette export GAME Knight -o bakram.gpl --palette 1"
}

func (cmd *paletteExportCommand) Validate() error {
	if kinds := palette.Extensions(); cmd.Output != "" && !slices.Contains(kinds, strings.ToLower(filepath.Ext(cmd.Output))) {
		return fmt.Errorf("%s must end in one of %s", cmd.Output, strings.Join(kinds, ", "))
	}
	return nil
}

func (cmd *paletteExportCommand) Run(ctx context.Context, c *console) error {
	c.willWrite(cmd.Output, cmd.forceFlag)
	w, sheet, number, err := cmd.open(ctx, c)
	if err != nil {
		return err
	}
	if err := w.Exporter.Palette(ctx, sheet, number, cmd.Output); err != nil {
		return err
	}
	c.printf("Exported %s to %s.", w.Catalog().PalettesOf(sheet)[number].Title(), cmd.Output)
	return nil
}

type paletteImportCommand struct {
	paletteArgs
	File string `arg:"" path:"" help:"A .gpl, .pal or .act file, an indexed picture, or a picture with a pixel for each slot."`
	dryRunFlag
}

func (paletteImportCommand) Help() string {
	return "A file with fewer colours changes the first slots, and one without alpha leaves each slot's. Slot 0 stays transparent.\n\n" +
		"Examples:\n\n  texsmith palette import GAME Knight bakram.gpl --palette 1\n  texsmith restore GAME palettes/bank/1"
}

func (cmd *paletteImportCommand) Run(ctx context.Context, c *console) error {
	w, sheet, number, err := cmd.open(ctx, c)
	if err != nil {
		return err
	}
	if w.Source.Disc != nil {
		return source.ErrDisc
	}
	palette, present, err := w.View().Palette(ctx, sheet, number)
	if err != nil {
		return err
	}
	file, err := importer.ReadPalette(cmd.File)
	if err != nil {
		return err
	}
	colours, err := file.Over(present)
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.File, err)
	}
	if file.Note != "" {
		c.warn(file.Note)
	}
	changed, err := w.StagePalettes(ctx, "Recolour", sheet, map[int]surface.Palette{number: colours})
	if err != nil {
		return err
	}
	if len(changed) == 0 {
		c.printf("%s has these colours already; nothing was written.", palette.Title())
		return nil
	}
	c.printf("%s: %s.", palette.Title(), describeRecolouring(present, colours))
	c.printSheets(w.Catalog().ColouredBy(palette))
	return c.saveOrPlan(ctx, w, w.Save, cmd.DryRun)
}

func describeRecolouring(before, after surface.Palette) string {
	colours, alphas := 0, 0
	for slot := range after {
		if after[slot] != before[slot] {
			colours++
		}
		if after[slot].A != before[slot].A {
			alphas++
		}
	}
	text := fmt.Sprintf("new colours in %d of %d slots", colours, len(after))
	if alphas > 0 {
		text += fmt.Sprintf(", %d of them with another alpha", alphas)
	}
	return text
}

func (c *console) printSheets(sheets []*catalog.Texture) {
	const most = 8
	names := strings.Join(idsOf(sheets[:min(len(sheets), most)]), ", ")
	if len(sheets) > most {
		names += " and " + human.Count(len(sheets)-most, "other") + ", which info on the palette lists"
	}
	c.printf("It colours %s: %s.", human.Count(len(sheets), "sheet"), names)
}

func idsOf(textures []*catalog.Texture) (ids []string) {
	for _, t := range textures {
		ids = append(ids, t.ID)
	}
	return ids
}

// paletteJSON is one of a sheet's palettes in the output of info.
type paletteJSON struct {
	Number int    `json:"number"`
	ID     string `json:"id"`
	Label  string `json:"label,omitempty"`
	Edited bool   `json:"edited"`
	Sheets int    `json:"sheets"`
}

func describePalettes(c *catalog.Catalog, sheet *catalog.Texture) (list []paletteJSON) {
	for number, t := range c.PalettesOf(sheet) {
		list = append(list, paletteJSON{number, t.ID, t.Palette.Label, t.Modified, len(c.ColouredBy(t))})
	}
	return list
}

func paletteLines(list []paletteJSON) (lines []string) {
	for _, p := range list {
		facts := []string{p.ID, p.Label}
		if p.Sheets > 1 {
			facts = append(facts, "colours "+human.Count(p.Sheets, "sheet"))
		}
		if p.Edited {
			facts = append(facts, "edited")
		}
		lines = append(lines, fmt.Sprintf("%d: %s", p.Number, strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")))
	}
	return lines
}

// offerPaletteRestores follows the restoring of a sheet, which leaves its palettes as they are.
func (c *console) offerPaletteRestores(w *model.Workspace, path string, sheet *catalog.Texture) {
	for _, palette := range w.Catalog().PalettesOf(sheet) {
		if palette.Modified {
			c.printf("Its palette %d is edited. To take that back, run %s", palette.Palette.Number, commandLine("restore", path, palette.ID))
		}
	}
}

func paletteImportLine(path, sheet, file string, offer *importer.PaletteOffer) string {
	return commandLine("palette", "import", path, sheet, file, "--palette", fmt.Sprint(offer.Number))
}

// commandLine quotes for this system's shell, so that the line can be pasted whatever a file has named its textures.
func commandLine(args ...string) string {
	line, onWindows := "texsmith", runtime.GOOS == "windows"
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-:", r) && (r != '\\' || !onWindows)
	}
	for _, arg := range args {
		switch {
		case !strings.ContainsFunc(arg, special):
		case onWindows:
			arg = `"` + strings.NewReplacer(`"`, "?", "$", "?", "`", "?", "%", "?").Replace(arg) + `"` // cmd and PowerShell escape these differently
		default:
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		line += " " + arg
	}
	return line
}
