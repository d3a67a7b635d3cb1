package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/internal/plain"
	"texsmith/model"
)

type replaceCommand struct {
	gamePath
	Texture string   `arg:"" help:"An id from list, or a name that only one texture has."`
	Image   []string `arg:"" help:"The picture; or a cube's six faces, or a volume's numbered slices."`
	partFlags
	Channel pixel.Channel `placeholder:"r|g|b|a" help:"Replace only this channel, from a grey image."`
	importFlags
}

func (replaceCommand) Help() string {
	return "Examples:\n\n  texsmith replace GAME levels/textures/brick brick.png\n" +
		"  texsmith replace GAME levels/textures/brick brick-2x.png --size image --quality best\n" +
		"  texsmith replace GAME levels/textures/sky top.png --face py"
}

func (cmd *replaceCommand) Run(ctx context.Context, c *console) error {
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if w.IsDisc() {
		return model.ErrDisc
	}
	request := model.Request{Part: pixel.Part{Face: cmd.Face, Slice: cmd.Slice, Channel: cmd.Channel}, Palette: cmd.Palette, Encoding: cmd.encoding()}
	if request.Sources, err = w.ReadSourcesFor(ctx, t, request, cmd.Image...); err != nil {
		return err
	}
	imported, err := w.Prepare(ctx, t, request)
	if err != nil {
		return err
	}
	if !imported.Changed {
		c.printf("%s already is this picture; nothing was written.", t.ID)
		return nil
	}
	if err := c.printImport(imported); err != nil {
		return err
	}
	if err := w.Stage(ctx, imported); err != nil {
		return err
	}
	return c.saveOrPlan(ctx, w, w.Save, cmd.DryRun)
}

func fidelity(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "exact"
	}
	return fmt.Sprintf("PSNR %.2f dB", psnr)
}

func (c *console) printImport(i *model.Import) error {
	facts := []string{i.After.String(), plain.Bytes(int64(len(i.After.Data)))}
	if i.Verbatim {
		facts = append(facts, "taken as it is stored")
	} else {
		facts = append(facts, fidelity(i.PSNR))
	}
	if !i.After.Format.Indexed() {
		facts = append(facts, "content "+i.Content.String())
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
	c.warn(i.Warnings...)
	seams, err := model.Seams(i.After)
	if seams != nil && seams.BadEdges() > 0 {
		c.warn(append([]string{seams.String()}, seams.Advice...)...)
	}
	return err
}
