package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/importer"
	"texsmith/model/source"
)

type replaceCommand struct {
	gamePath
	Texture string   `arg:"" help:"An id from list, or a name that only one texture has."`
	Image   []string `arg:"" path:"" help:"The picture; or a cube's six faces, or numbered slices or layers."`
	partFlags
	Channel pixel.Channel `placeholder:"r|g|b|a" help:"Replace only this channel, from a grey image."`
	importFlags
	Over    retouch.Placement `group:"Editing" placeholder:"X,Y[,W,H]" help:"Lay the picture on the texture by its alpha, with its top left at X,Y, and scaled to W × H."`
	Opacity *int              `group:"Editing" placeholder:"PCT" help:"With --over: from 0 to 100 (100)."`
}

func (cmd *replaceCommand) encoding() importer.Encoding {
	encoding := cmd.importFlags.encoding()
	if encoding.Retouch.Over = cmd.Over; cmd.Opacity != nil {
		encoding.Retouch.Over.Fade = 100 - *cmd.Opacity
	}
	return encoding
}

func (cmd *replaceCommand) Validate() error {
	switch {
	case cmd.Opacity != nil && !cmd.Over.On:
		return errors.New("--opacity needs --over")
	case cmd.Over.On && cmd.Fit != 0:
		return errors.New("--fit is not for --over, which takes a width and a height")
	}
	return cmp.Or(cmd.importFlags.Validate(), cmd.encoding().Retouch.Validate())
}

func (replaceCommand) Help() string {
	return "Examples:\n\n  texsmith replace GAME levels/textures/brick brick.png\n" +
		"  texsmith replace GAME levels/textures/brick brick-2x.png --size image --quality best\n" +
		"  texsmith replace GAME levels/textures/poster photo.jpg --turn 90 --fit fill\n" +
		"  texsmith replace GAME levels/textures/brick logo.png --over 128,128,256,256 --opacity 80\n" +
		"  texsmith replace GAME levels/textures/brick photo.jpg --fit fill --seamless --match-tone\n" +
		"  texsmith replace GAME levels/textures/sky top.png --face py"
}

func (cmd *replaceCommand) Run(ctx context.Context, c *console) error {
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if w.Source.Disc != nil {
		return source.ErrDisc
	}
	request := importer.Request{Part: pixel.Part{Layer: cmd.Layer, Face: cmd.Face, Slice: cmd.Slice, Channel: cmd.Channel}, Palette: cmd.Palette, Encoding: cmd.encoding()}
	v := w.View()
	if request.Sources, err = importer.ReadSourcesFor(ctx, v, t, request, cmd.Image...); err != nil {
		return err
	}
	imported, err := importer.Prepare(ctx, v, t, request)
	if err != nil {
		return err
	}
	if offer := imported.PaletteOffer; offer != nil {
		c.printf("%s has these slots already, in other colours; nothing was written.", t.ID)
		c.printf("To take the colours, run %s", paletteImportLine(cmd.Path, t.ID, cmd.Image[0], offer))
		return nil
	}
	return c.saveImport(ctx, w, imported, cmd.shapeFlags, "already is this picture")
}

// saveImport reports an import and saves it. unchanged says what one that changes nothing has found.
func (c *console) saveImport(ctx context.Context, w *model.Workspace, i *importer.Import, flags shapeFlags, unchanged string) error {
	seams, err := i.Seams()
	switch {
	case err != nil:
		return err
	case flags.FixSeams && seams == nil:
		return fmt.Errorf("%s is no cube, and so has no seams to fix", i.Texture.ID)
	case flags.FixSeams && !i.Changed && seams.BadEdges() > 0:
		return fmt.Errorf("%s: %s No turn, flip or swap of a face mends that, so it has to be painted; nothing was written", i.Texture.ID, seams)
	case !i.Changed:
		c.printf("%s %s; nothing was written.", i.Texture.ID, unchanged)
		return nil
	}
	c.printImport(i)
	if seams != nil && seams.BadEdges() > 0 {
		c.warn(describeSeams(seams)...)
	}
	if err := w.Stage(ctx, i); err != nil {
		return err
	}
	return c.saveOrPlan(ctx, w, w.Save, flags.DryRun)
}

func fidelity(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "no loss in encoding"
	}
	return fmt.Sprintf("PSNR %.2f dB", psnr)
}

func (c *console) printImport(i *importer.Import) {
	facts := []string{i.After.String(), human.Bytes(int64(len(i.After.Data)))}
	switch {
	case i.Verbatim:
		facts = append(facts, "taken as it is stored")
	case i.Exact():
		facts = append(facts, "exact")
	default:
		facts = append(facts, fidelity(i.PSNR))
	}
	if !i.After.Format.Indexed() {
		facts = append(facts, "content "+i.Usage.Role.String())
	}
	c.printf("%s: %s", i.Texture.ID, strings.Join(facts, "; "))
	if i.Arranged != "" {
		c.printf("Read as %s.", i.Arranged)
	}
	if i.Resampled {
		c.printf("Resampled from %s.", i.Image.Dimensions())
	}
	if budget := i.Budget; budget != nil {
		c.printf("Compresses to %d of the %d bytes that the game allows.", budget.Bytes, budget.Cap)
		if budget.Squeezed {
			c.printf("Detail was given up to fit. Without the cap: %s.", fidelity(budget.PlainPSNR))
		}
	}
	for _, id := range i.Followers {
		c.printf("%s is renewed with it.", id)
	}
	for _, advice := range i.Mended {
		c.printf("Mended: %s", advice)
	}
	c.printNotes("", i.Notes)
}
