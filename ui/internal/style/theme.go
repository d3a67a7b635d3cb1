// Package style holds Texsmith's theme, and the layouts and small widgets that its screens share.
package style

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Appearance chooses between the light and the dark colours.
type Appearance uint8

// The appearances. System follows the desktop.
const (
	System Appearance = iota
	Light
	Dark
)

// Theme returns Texsmith's theme, for Settings.SetTheme.
func Theme(appearance Appearance) fyne.Theme { return compact{theme.DefaultTheme(), appearance} }

type compact struct {
	fyne.Theme
	appearance Appearance
}

// The colours that stand for a picture's channels, in text and in plots.
const (
	RedChannel   fyne.ThemeColorName = "redChannel"
	GreenChannel fyne.ThemeColorName = "greenChannel"
	BlueChannel  fyne.ThemeColorName = "blueChannel"
)

// The colours behind a note, a warning and an error.
const (
	NoteFill    fyne.ThemeColorName = "noteFill"
	WarningFill fyne.ThemeColorName = "warningFill"
	ErrorFill   fyne.ThemeColorName = "errorFill"
)

// colours holds each colour as 0xRRGGBBAA, for light and then dark. Greys stay all but
// neutral, so that they do not tint the eye's reading of a texture.
var colours = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xf8f8f9ff, 0x212226ff},
	theme.ColorNameHeaderBackground:    {0xeeeff1ff, 0x292a2fff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2e3035ff},
	theme.ColorNameOverlayBackground:   {0xfcfcfdff, 0x26272cff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x191a1dff},
	theme.ColorNameInputBorder:         {0xc6c9cfff, 0x44464eff},
	theme.ColorNameSeparator:           {0xdcdee2ff, 0x35373dff},
	theme.ColorNameButton:              {0xe0e2e6ff, 0x383a41ff},
	theme.ColorNameDisabledButton:      {0xebecefff, 0x2b2c31ff},
	theme.ColorNameForeground:          {0x1e2024ff, 0xe4e5e8ff},
	theme.ColorNamePlaceHolder:         {0x62666fff, 0x9c9fa8ff},
	theme.ColorNameDisabled:            {0x92969eff, 0x70737cff},
	theme.ColorNamePrimary:             {0x1f69c9ff, 0x62a6f7ff},
	theme.ColorNameHyperlink:           {0x1f69c9ff, 0x62a6f7ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x0d1826ff},
	theme.ColorNameFocus:               {0x1f69c93a, 0x62a6f748},
	theme.ColorNameSelection:           {0x1f69c92e, 0x62a6f73c},
	theme.ColorNameHover:               {0x00000010, 0xffffff14},
	theme.ColorNamePressed:             {0x00000022, 0xffffff28},
	theme.ColorNameScrollBar:           {0x00000055, 0xffffff50},
	theme.ColorNameScrollBarBackground: {0x0000000a, 0xffffff0a},
	theme.ColorNameShadow:              {0x00000026, 0x00000060},
	theme.ColorNameError:               {0xc4213aff, 0xff7b85ff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x240c0aff},
	theme.ColorNameWarning:             {0x8a6100ff, 0xecc24fff},
	theme.ColorNameForegroundOnWarning: {0xffffffff, 0x231803ff},
	theme.ColorNameSuccess:             {0x1c7a42ff, 0x63c78bff},
	theme.ColorNameForegroundOnSuccess: {0xffffffff, 0x0a1f12ff},
	NoteFill:                           {0xe6effbff, 0x1c2d45ff},
	WarningFill:                        {0xfdf0cfff, 0x40330fff},
	ErrorFill:                          {0xfde8e6ff, 0x47201fff},
	RedChannel:                         {0xcc1f1fff, 0xff7070ff},
	GreenChannel:                       {0x147a1eff, 0x58d068ff},
	BlueChannel:                        {0x1f52e0ff, 0x6ea0ffff},
}

func (c compact) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch c.appearance {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	pair, ours := colours[name]
	if !ours {
		return c.Theme.Color(name, variant)
	}
	packed := pair[1]
	if variant == theme.VariantLight {
		packed = pair[0]
	}
	return color.NRGBA{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            13,
	theme.SizeNameCaptionText:     12,
	theme.SizeNameSubHeadingText:  16,
	theme.SizeNameHeadingText:     22,
	theme.SizeNamePadding:         3,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameLineSpacing:     3,
	theme.SizeNameInlineIcon:      17,
	theme.SizeNameInputRadius:     4,
	theme.SizeNameSelectionRadius: 4,
	theme.SizeNameScrollBar:       10,
}

func (c compact) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return c.Theme.Size(name)
}

// Well returns the colours behind pictures in the current theme: the area around
// them, and the two squares of the checkerboard.
func Well() (surround color.NRGBA, checker [2]color.NRGBA) {
	grey := func(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }
	if color.GrayModel.Convert(theme.Color(theme.ColorNameBackground)).(color.Gray).Y < 128 {
		return grey(0x16), [2]color.NRGBA{grey(0x3a), grey(0x4c)}
	}
	return grey(0xd9), [2]color.NRGBA{grey(0xfc), grey(0xe6)}
}
