package inspect

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/style"
)

// Action is something that a Viewer can do, as it stands now, for a menu entry and a key.
type Action struct {
	// Group is the same for neighbouring actions that belong together, and serves as a submenu's title.
	// It is empty for one that stands alone.
	Group string
	Label string
	// Key is pressed with no modifier. It is empty where the action has none.
	Key     fyne.KeyName
	Enabled bool
	Checked bool
	// Stays says that it is worth showing although it is not enabled, as at the end of a range.
	Stays bool
	// Do does nothing while the action does not apply.
	Do func()
}

// command is an Action whose state is still to be asked for.
type command struct {
	label          string
	key            fyne.KeyName
	applies        func() bool
	checked, stays func() bool // may be nil
	do             func()

	group string
}

func (c command) isChecked() bool { return c.checked != nil && c.applies() && c.checked() }

// toggling returns a command that turns a setting on and off.
func toggling(label string, key fyne.KeyName, applies func() bool, on *bool) command {
	return command{label: label, key: key, applies: applies, checked: func() bool { return *on }, do: func() { *on = !*on }}
}

// controls is a bar and the commands behind it, which are declared together so that they cannot disagree.
type controls struct {
	panel    *style.Panel
	row      *fyne.Container
	commands []command
	section  string // the group of the commands being added
	syncs    []func()
	changed  func()
}

func newControls(changed func()) *controls {
	row := container.New(flow{})
	return &controls{panel: style.NewBar(row), row: row, changed: changed}
}

// add lists a command and returns what runs it.
func (c *controls) add(cmd command) (run func()) {
	do := cmd.do
	cmd.group, cmd.do = c.section, func() {
		if cmd.applies() {
			do()
			c.changed()
		}
	}
	c.commands = append(c.commands, cmd)
	return cmd.do
}

// chip lists a command and returns a chip for it, which is hidden while the command does not apply.
func (c *controls) chip(text string, icon fyne.Resource, cmd command) *style.Chip {
	chip := style.NewChip(text, icon, c.add(cmd))
	c.onSync(func() {
		style.SetVisible(chip, cmd.applies())
		chip.SetOn(cmd.isChecked())
	})
	return chip
}

// stepper adds a text between two arrows, which stay in place and dim at the end of the range.
func (c *controls) stepper(width float32, text func() string, back, forward command) []fyne.CanvasObject {
	arrow := func(icon fyne.Resource, cmd command) *style.Chip {
		cmd.stays = func() bool { return back.applies() || forward.applies() }
		chip := style.NewChip("", icon, c.add(cmd))
		c.onSync(func() { style.SetEnabled(chip, cmd.applies()) })
		return chip
	}
	return []fyne.CanvasObject{arrow(leftIcon, back), c.caption(width, text), arrow(rightIcon, forward)}
}

func (c *controls) caption(width float32, text func() string) *style.Caption {
	caption := style.NewCaption("")
	caption.MinWidth, caption.Alignment, caption.Color = width, fyne.TextAlignCenter, theme.ColorNameForeground
	c.onSync(func() { caption.SetText(text()) })
	return caption
}

// group puts a control on the bar for as long as shown says.
func (c *controls) group(shown func() bool, parts ...fyne.CanvasObject) {
	group := style.NewGroup(parts...)
	c.row.Objects = append(c.row.Objects, group)
	c.onSync(func() { style.SetVisible(group, shown()) })
}

// leaveFirstRow starts the controls that follow on the second row, while when says so. There
// they stay under the pointer as the controls before them come and go.
func (c *controls) leaveFirstRow(when func() bool) {
	mark := &layout.Spacer{}
	c.row.Objects = append(c.row.Objects, mark)
	c.onSync(func() { style.SetVisible(mark, when()) })
}

func (c *controls) onSync(sync func()) { c.syncs = append(c.syncs, sync) }

func (c *controls) sync() {
	for _, sync := range c.syncs {
		sync()
	}
}

// arrange lays the bar along the top of its owner and returns its height.
func (c *controls) arrange(width float32) float32 {
	height := flow{}.place(c.row.Objects, width)
	style.Place(c.panel, 0, 0, width, height)
	return height
}

func (c *controls) actions() []Action {
	actions := make([]Action, len(c.commands))
	for i, cmd := range c.commands {
		actions[i] = Action{cmd.group, cmd.label, cmd.key, cmd.applies(), cmd.isChecked(), cmd.stays != nil && cmd.stays(), cmd.do}
	}
	return actions
}

func (c *controls) typedKey(key fyne.KeyName) bool {
	if key == fyne.KeyPlus { // the keypad's; the other plus shares its key with =
		key = fyne.KeyEqual
	}
	for _, cmd := range c.commands {
		if key != "" && cmd.key == key && cmd.applies() {
			cmd.do()
			return true
		}
	}
	return false
}

// flow lays controls out from left to right, and starts another row when one is full.
type flow struct{}

const barGap = 6

func (flow) place(objects []fyne.CanvasObject, width float32) (height float32) {
	x, y := float32(barGap), float32(barGap)
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		if _, isMark := object.(*layout.Spacer); isMark {
			if y == barGap {
				x = width
			}
			continue
		}
		own := object.MinSize().Width
		if x > barGap && x+own+barGap > width {
			x, y = barGap, y+style.ControlHeight+barGap
		}
		style.Place(object, x, y, own, style.ControlHeight)
		x, height = x+own+barGap, y+style.ControlHeight+barGap
	}
	return height
}

func (f flow) Layout(objects []fyne.CanvasObject, size fyne.Size) { f.place(objects, size.Width) }

// MinSize is zero, since the height depends on the width. controls.arrange sets the size.
func (flow) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

var (
	leftIcon    = style.Glyph("left", theme.ColorNameForeground, "M10.5 3.5v9L4.5 8z")
	rightIcon   = style.Glyph("right", theme.ColorNameForeground, "M5.5 3.5v9l6-4.5z")
	checkerIcon = svg("checker", swatchFrame+`<path fill="#f4f4f4" d="M2 2h12v12H2z"/><path fill="#808080" d="M2 2h4v4H2zM10 2h4v4h-4zM6 6h4v4H6zM2 10h4v4H2zM10 10h4v4h-4z"/>`)
)

const swatchFrame = `<path fill="#8a8a8a" d="M1 1h14v14H1z"/>`

// svg names each drawing apart, since Fyne caches them by name.
func svg(name, body string) fyne.Resource {
	return fyne.NewStaticResource("inspect-"+name+".svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" viewBox="0 0 16 16">`+body+`</svg>`))
}

func swatch(c color.NRGBA) fyne.Resource {
	hex := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	return svg(hex, swatchFrame+`<path fill="#`+hex+`" d="M2 2h12v12H2z"/>`)
}
