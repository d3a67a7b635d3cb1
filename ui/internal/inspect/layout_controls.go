package inspect

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
)

func (v *Viewer) setMode(m mode) {
	if m == v.mode {
		return
	}
	if m == insideMode && v.mode == aloneMode {
		v.view.gaze = v.view.gaze.Facing(v.face)
	}
	v.mode, v.view.fit = m, true
}

func (v *Viewer) modeChip(text, label string, kind surface.Kind, m mode) *style.Chip {
	return v.controls.chip(text, nil, command{
		label:   label,
		applies: func() bool { return v.is(kind) && v.offers(m) },
		checked: func() bool { return v.mode == m },
		do:      func() { v.setMode(m) },
	})
}

// pickFace shows a face alone or, from inside the cube, turns to it.
func (v *Viewer) pickFace(face surface.Face) {
	v.face = face
	if v.mode == insideMode {
		v.view.gaze = v.view.gaze.Facing(face)
	} else {
		v.setMode(aloneMode)
	}
}

func (v *Viewer) setLayer(layer int) {
	if layer != v.layer && !v.seams {
		v.lastPane().stage.edges = nil // they were marked for the other layer
	}
	v.view.fit = v.view.fit || v.showsAllLayers()
	v.layer, v.oneLayer = layer, true
}

func (v *Viewer) addLayers() {
	c := v.controls
	isArray := func() bool { return v.desc().Array > 0 }
	c.section = "Mips and Layers"
	shown := func() int { // -1 while all are
		if v.showsAllLayers() {
			return -1
		}
		return min(v.layer, v.desc().Layers()-1)
	}
	step := func(label string, key fyne.KeyName, by int) command {
		return command{label: label, key: key, applies: isArray, do: func() {
			count := v.desc().Array
			v.setLayer((max(shown(), -max(by, 0)) + by + count) % count)
		}}
	}
	parts := c.stepper(88, func() string {
		if v.showsAllLayers() {
			return fmt.Sprintf("%d layers", v.desc().Array)
		}
		return fmt.Sprintf("Layer %d / %d", shown(), v.desc().Array-1)
	}, step("Previous Layer", fyne.KeySemicolon, -1), step("Next Layer", fyne.KeyApostrophe, 1))
	slider := style.NewSlider(110, func(layer int) {
		v.setLayer(layer)
		v.update()
	})
	c.onSync(func() {
		slider.Set(max(shown(), 0), 0, v.desc().Array-1)
		style.SetVisible(slider, v.desc().Array > 8)
	})
	all := c.chip("All", nil, command{label: "All Layers", applies: func() bool { return isArray() && !v.compared }, checked: v.showsAllLayers, do: func() {
		if v.oneLayer, v.view.fit = v.showsAllLayers(), true; !v.oneLayer {
			v.mode, v.allMips, v.tiled, v.lit, v.seams = wholeMode, false, false, false, false
		}
	}})
	c.group(isArray, append(parts, slider, all)...)
}

func (v *Viewer) addCube() {
	c := v.controls
	c.section = "Cube"
	cube := func() bool { return v.is(surface.Cube) }
	c.group(cube,
		v.modeChip("Cross", "Cross", surface.Cube, wholeMode),
		v.modeChip("Face", "One Face", surface.Cube, aloneMode),
		v.modeChip("3D", "3D View", surface.Cube, insideMode),
		v.modeChip("Mirror", "Reflected in a Sphere", surface.Cube, mirrorMode))
	var faces []fyne.CanvasObject
	for face := range surface.Face(6) {
		faces = append(faces, c.chip(faceName(face), nil, command{
			label: "Face " + faceName(face), applies: cube,
			checked: func() bool { return v.mode == aloneMode && v.face == face },
			do:      func() { v.pickFace(face) },
		}))
	}
	c.group(func() bool { return cube() && v.mode != mirrorMode }, faces...)
	step := func(by surface.Face) func() {
		return func() {
			if v.mode != wholeMode {
				v.face = (v.face + by) % 6
			}
			v.pickFace(v.face)
		}
	}
	c.add(command{label: "Previous Face", key: fyne.KeyComma, applies: cube, do: step(5)})
	c.add(command{label: "Next Face", key: fyne.KeyPeriod, applies: cube, do: step(1)})
	c.group(v.offersSeams, c.chip("Seams", nil, toggling("Check Seams", fyne.KeyS, v.offersSeams, &v.seams)))
}

func (v *Viewer) addVolume() {
	c := v.controls
	c.section = "Volume"
	volume := func() bool { return v.is(surface.Volume) }
	c.group(volume,
		v.modeChip("All slices", "All Slices", surface.Volume, wholeMode),
		v.modeChip("Slice", "One Slice", surface.Volume, aloneMode),
		v.modeChip("Cut X", "Cut Along X", surface.Volume, cutXMode),
		v.modeChip("Cut Y", "Cut Along Y", surface.Volume, cutYMode),
		v.modeChip("3D", "3D Box", surface.Volume, boxMode),
		v.modeChip("Lookup", "Colour Lookup", surface.Volume, lookupMode))
	c.add(command{label: "Previous Slice", key: fyne.KeyComma, applies: volume, do: func() { v.stepSlice(-1) }})
	c.add(command{label: "Next Slice", key: fyne.KeyPeriod, applies: volume, do: func() { v.stepSlice(1) }})

	slider := style.NewSlider(130, func(at int) {
		v.pause()
		v.setPosition(at)
		v.view.hurry()
		v.update()
	})
	c.onSync(func() {
		at, count := v.scrub()
		slider.Set(at, 0, count-1)
	})
	play := c.chip("", theme.MediaPlayIcon(), command{
		label: "Play Slices", key: fyne.KeyP, applies: volume,
		checked: func() bool { return v.stopPlaying != nil },
		do:      v.playOrPause,
	})
	c.group(v.scrubs, play, slider, style.Inset(4, 0, c.caption(76, func() string {
		at, count := v.scrub()
		return fmt.Sprintf("%s %d / %d", [3]string{"X", "Y", "Slice"}[v.axis()], at, count-1)
	})))

	looksUp := func() bool { return v.mode == lookupMode }
	c.group(func() bool { return looksUp() && v.OnPickPicture != nil },
		c.chip("Chart", nil, command{
			label: "Look Up the Test Chart", applies: func() bool { return v.offers(lookupMode) },
			checked: func() bool { return looksUp() && v.lookupPicture == nil },
			do:      func() { v.SetLookupPicture(nil) },
		}),
		c.chip("My picture…", nil, command{
			label: "Look Up My Picture…", applies: func() bool { return v.offers(lookupMode) && v.OnPickPicture != nil },
			checked: func() bool { return looksUp() && v.lookupPicture != nil },
			do:      func() { v.OnPickPicture() },
		}))
}

// stepSlice moves along the slices or a cut. From another layout it first shows one slice.
func (v *Viewer) stepSlice(by int) {
	v.pause()
	if !v.scrubs() {
		v.setMode(aloneMode)
		return
	}
	at, _ := v.scrub()
	v.setPosition(at + by)
}
