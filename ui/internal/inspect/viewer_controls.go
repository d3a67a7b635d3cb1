package inspect

import (
	"fmt"

	"fyne.io/fyne/v2"

	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

// addControls builds the bar. What nearly every texture has comes first, so it stays in place while browsing.
func (v *Viewer) addControls() {
	c := v.controls
	v.addSky()
	v.addViews()
	c.addZoom(v.view, v.loaded, v.laidFlat, func() *stage {
		if v.compared {
			return v.comparison.inSight(v.stage)
		}
		return v.stage
	})
	if v.compared {
		v.comparison.addControls(c)
	}
	c.addChannels(v.view, func() render.Channels {
		if v.showsLit() || v.showsChannels() {
			return 0
		}
		return v.channels()
	})
	c.addBackdrops(v.view, v.showsBackdrop)
	v.addMips()
	v.addAids()
	c.leaveFirstRow(func() bool { return v.offers(aloneMode) || v.desc().Array > 0 })
	v.addLit()
	v.addLayers()
	v.addCube()
	v.addVolume()
	v.addAlphaTest()
	v.addAnimations()
	v.addPalettes()
	c.addExposure(&v.look, func() bool { return v.desc().Format.Float() })
	v.addLevels()
	v.addFlip()
}

// addViews adds the ways to show a flat texture. Choosing the one that is shown goes back to the plain one.
func (v *Viewer) addViews() {
	c := v.controls
	c.section = "Flat"
	plain := func() {
		v.tiled, v.lit, v.view.fit = false, false, true
		if v.mode == channelsMode {
			v.mode = wholeMode
		}
	}
	choice := func(text, label string, key fyne.KeyName, applies, shown func() bool, show func()) fyne.CanvasObject {
		return c.chip(text, nil, command{label: label, key: key, applies: applies, checked: shown, do: func() {
			was := shown()
			plain()
			if !was {
				show()
			}
		}})
	}
	isPlain := func() bool { return !v.showsTiles() && !v.showsLit() && !v.showsChannels() }
	splits := func() bool { return v.offers(channelsMode) }
	flat := choice("Flat", "Plain", "", v.offersTiling, isPlain, func() {})
	tiled := choice("Tiled", "Tiled", fyne.KeyT, v.offersTiling, v.showsTiles, func() { v.tiled, v.allMips = true, false })
	channels := choice("Channels", "Channels Side by Side", fyne.KeyC, splits, v.showsChannels, func() { v.mode, v.allMips = channelsMode, false })
	c.section = "Lit"
	lit := choice("Lit", "Lit View", fyne.KeyI, v.offersLit, v.showsLit, func() { v.lit = true })
	c.group(v.offersTiling, flat, tiled, lit, channels)
	c.section = "Flat"
	packed := func() bool { return v.isPacked() && !v.showsLit() }
	c.group(packed, c.chip("As stored", nil, toggling("Normals as Stored", fyne.KeyN, packed, &v.asStored)))
}

func (v *Viewer) addSky() {
	c := v.controls
	c.section = "Cube"
	inSky := func() bool { return v.OnSky != nil && v.loaded() && (v.subject.InSky || v.subject.isSky()) }
	c.group(inSky, c.chip("Sky", nil, command{
		label: "The Whole Sky", key: fyne.KeyY, applies: inSky, checked: func() bool { return v.subject.isSky() }, do: func() { v.OnSky(!v.subject.isSky()) },
	}))
}

// rearranging returns a command that turns a layout on and off, and fits the result.
func (v *Viewer) rearranging(label string, key fyne.KeyName, applies func() bool, on *bool) command {
	return command{label: label, key: key, applies: applies, checked: func() bool { return *on }, do: func() { *on, v.view.fit = !*on, true }}
}

func (v *Viewer) addAids() {
	c := v.controls
	c.section = "Flat"
	unlit := func() bool { return v.loaded() && !v.showsLit() }
	smooth := c.chip("Smooth", nil, toggling("Smooth Filtering", fyne.KeyO, v.laidFlat, &v.view.smooth))
	grid := c.chip("Grid", nil, toggling("Pixel and Block Grid", fyne.KeyG, v.laidFlat, &v.view.grid))
	c.section = ""
	c.group(unlit, smooth, grid, c.chip("Histogram", nil, toggling("Histogram", fyne.KeyH, unlit, &v.counting)))
	c.add(command{label: "Next Layout", key: fyne.KeyV, applies: func() bool { return v.offers(aloneMode) || v.showsLit() }, do: func() {
		if v.showsLit() {
			v.litOn = (v.litOn + 1) % (render.Sphere + 1)
			return
		}
		next := (v.mode + 1) % modes
		for !v.offers(next) {
			next = (next + 1) % modes
		}
		v.setMode(next)
	}})
}

func (v *Viewer) addMips() {
	c := v.controls
	c.section = "Mips and Layers"
	step := func(label string, key fyne.KeyName, by int) command {
		return command{
			label: label, key: key,
			applies: func() bool {
				return !v.showsAllMips() && !v.showsLit() && v.shownMip()+by >= 0 && v.shownMip()+by < v.desc().Mips
			},
			do: func() { v.mip = v.shownMip() + by },
		}
	}
	parts := c.stepper(0, func() string {
		if v.showsAllMips() {
			return fmt.Sprintf("Mips %d to %d", v.subject.FirstMip, v.subject.FirstMip+v.desc().Mips-1)
		}
		width, height, _ := v.desc().Level(v.shownMip())
		return fmt.Sprintf("Mip %d · %d×%d", v.subject.FirstMip+v.shownMip(), width, height)
	}, step("Larger Mip", fyne.KeyLeftBracket, -1), step("Smaller Mip", fyne.KeyRightBracket, 1))
	// The text is as wide as the top mip's needs, so that the arrows stay under the pointer.
	caption := parts[1].(*style.Caption)
	c.onSync(func() {
		caption.MinWidth = float32(int(labelWidth(fmt.Sprintf("Mip 0 · %d×%d", v.largest().Width, v.largest().Height), false)) + 2)
	})
	all := c.chip("All", nil, v.rearranging("All Mips", fyne.KeyM, v.offersAllMips, &v.allMips))
	c.group(func() bool { return (v.largest().Mips > 1 || v.loaded() && v.subject.FirstMip > 0) && !v.showsLit() }, append(parts, all)...)
}

func (v *Viewer) addPalettes() {
	c := v.controls
	c.section = "Palettes"
	count := func() int {
		if !v.desc().Format.Indexed() {
			return 0
		}
		return len(v.shown().Palettes)
	}
	several := func() bool { return count() > 1 }
	current := func() int { return clamp(v.look.Palette, 0, count()-1) }
	step := func(label string, key fyne.KeyName, by int) command {
		return command{label: label, key: key, applies: several, do: func() { v.look.Palette = (current() + by + count()) % count() }}
	}
	parts := c.stepper(104, func() string { return fmt.Sprintf("Palette %d / %d", current(), count()-1) },
		step("Previous Palette", fyne.KeySemicolon, -1), step("Next Palette", fyne.KeyApostrophe, 1))
	// A game's bank holds too many palettes to step through.
	slider := style.NewSlider(110, func(palette int) {
		v.look.Palette = palette
		v.update()
	})
	c.onSync(func() {
		slider.Set(current(), 0, count()-1)
		style.SetVisible(slider, count() > 8)
	})
	c.group(func() bool { return several() && !v.palettes.showsStrip() }, append(parts, slider)...)
	v.palettes.addCommands(c)
}

func (v *Viewer) addFlip() {
	c := v.controls
	c.section = ""
	flip := c.chip("Original", nil, toggling("Show Original", fyne.KeySpace, v.edited, &v.original))
	c.onSync(func() {
		if v.subject.Trial {
			flip.SetText("Before")
		}
	})
	c.group(v.edited, flip)
}
