package inspect

import (
	"context"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/internal/collect"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// coverage counts the alpha in each mip of a cut-out, so that any threshold's result is known at once.
type coverage struct {
	slot *work.Slot
	key  pictureKey
	mips []alphaCounts // nil until they are counted
}

// alphaCounts has, for each alpha, how many of a mip's pixels have at least that.
type alphaCounts struct {
	mip     int
	atLeast [256]int
}

func (a *alphaCounts) share(threshold uint8) float32 {
	return float32(a.atLeast[threshold]) / float32(a.atLeast[0])
}

// follow counts the mips that a key names, or none for the zero key.
func (c *coverage) follow(key pictureKey, counted func()) {
	if key == c.key {
		return
	}
	if c.key, c.mips = key, nil; key.surface == nil {
		c.slot.Cancel()
		return
	}
	work.Latest(c.slot, func(ctx context.Context) ([]alphaCounts, error) { return countAlpha(ctx, key) }, func(mips []alphaCounts, _ error) {
		c.mips = mips // the canvas says why it cannot be decoded
		counted()
	})
}

// countAlpha leaves out the mips that are too large to hold.
func countAlpha(ctx context.Context, key pictureKey) ([]alphaCounts, error) {
	_, shift := measure([]cell{{key: key}})
	chain, err := key.load(ctx, key.source().Bounds(), shift)
	if err != nil {
		return nil, err
	}
	levels, first := chain.Levels()
	mips := make([]alphaCounts, len(levels))
	for i, level := range levels {
		counts := &mips[i].atLeast
		for y := range level.Rect.Dy() {
			for row, x := level.Pix[y*level.Stride:][:4*level.Rect.Dx()], 3; x < len(row); x += 4 {
				counts[row[x]]++
			}
		}
		for alpha := 254; alpha >= 0; alpha-- {
			counts[alpha] += counts[alpha+1]
		}
		mips[i].mip = first + i
	}
	return mips, nil
}

// chartCoverage draws a bar for each mip in a corner, as far as there is room.
func (o *overlay) chartCoverage(s *stage) {
	const column, tallest, margin = 35, 34, 8
	const height = 3*labelHeight + tallest + 4
	mips, threshold := s.coverage.mips, s.shown.threshold
	mips = mips[:clamp(int(s.Size().Width-3*margin)/column, 0, len(mips))]
	if len(mips) == 0 || s.shown.coverage != s.coverage.key {
		return
	}
	if s.Size().Height < 3*height { // the chart would hide much of the picture
		shares := collect.Map(mips, func(mip alphaCounts) string { return fmt.Sprintf("%.0f", 100*mip.share(threshold)) })
		o.put("% by mip:  "+strings.Join(shares, "  "), onPicture, margin+labelMargin, s.Size().Height-labelHeight-margin, s.Size())
		return
	}
	title := "Coverage by mip"
	if s.coverage.key.surface.Mips == 1 {
		title += ", as made here"
	}
	most := float32(0.01)
	for i := range mips {
		most = max(most, mips[i].share(threshold))
	}
	text, dim := ink{text: color.White, back: color.Transparent}, ink{text: color.Gray{190}, back: color.Transparent}
	top, width := s.Size().Height-height-margin, max(float32(len(mips)*column), labelWidth(title, false)+labelMargin)+margin
	o.place("", ink{text: color.White, back: color.NRGBA{A: 190}}, margin, top, width, height)
	o.put(title, text, margin+labelMargin+2, top+2, s.Size())
	for i := range mips {
		x, share := float32(margin+margin/2+i*column), mips[i].share(threshold)
		bar, foot := max(share/most*tallest, 1), top+2*labelHeight+tallest
		o.place(fmt.Sprintf("%.0f%%", 100*share), text, x, foot-bar-labelHeight, column, labelHeight)
		o.place("", ink{text: color.White, back: theme.Color(theme.ColorNamePrimary)}, x+6, foot-bar, column-12, bar)
		o.place(strconv.Itoa(s.shown.firstMip+mips[i].mip), dim, x, foot, column, labelHeight)
	}
}

func (v *Viewer) addAlphaTest() {
	c := v.controls
	c.section = "Flat"
	toggle := c.chip("Alpha test", nil, toggling("Alpha Test", fyne.KeyA, v.offersAlphaTest, &v.alphaTested))
	c.group(v.offersAlphaTest, toggle)
	slider := style.NewSlider(110, func(threshold int) {
		v.threshold = uint8(threshold)
		v.view.hurry()
		v.update()
	})
	c.onSync(func() { slider.Set(int(v.threshold), 1, 255) })
	tests := func() bool { return v.loaded() && v.stage.wanted.threshold != 0 }
	c.group(tests, style.Inset(4, 0, c.caption(84, func() string { return fmt.Sprint("Threshold ", v.threshold) })), slider)
}
