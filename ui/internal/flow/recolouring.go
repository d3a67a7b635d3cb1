package flow

import (
	"image/color"
	"slices"

	"texsmith/codec/palette"
	"texsmith/codec/surface"
	"texsmith/ui/internal/inspect"
)

// recolouring is a sheet's palettes while the user changes them. No palette is written to once it has been handed out.
type recolouring struct {
	before, base []surface.Palette
	number       int
	// slots are those that a change acts on. None stand for all.
	slots inspect.Slots
	// shift is kept apart from the colours while its sliders move, so that moving them back loses nothing.
	shift palette.Shift
}

func newRecolouring(palettes []surface.Palette) *recolouring {
	return &recolouring{before: palettes, base: palettes}
}

func (r *recolouring) targets() []int {
	slots, count := r.slots, len(r.base[r.number])
	if slots == (inspect.Slots{}) {
		slots = inspect.SlotRange(1, count-1)
	}
	return slices.DeleteFunc(slots.List(), func(slot int) bool { return slot >= count })
}

func (r *recolouring) with(change func(slot int, c color.NRGBA) color.NRGBA) []surface.Palette {
	palettes, colours := slices.Clone(r.base), slices.Clone(r.base[r.number])
	for _, slot := range r.targets() {
		colours[slot] = change(slot, r.shift.Apply(colours[slot]))
	}
	palettes[r.number] = colours
	return palettes
}

// palettes returns all as they would be staged.
func (r *recolouring) palettes() []surface.Palette {
	return r.with(func(_ int, c color.NRGBA) color.NRGBA { return c })
}

// firstColour is zero where the slots were picked in a longer palette.
func (r *recolouring) firstColour() color.NRGBA {
	if targets := r.targets(); len(targets) > 0 {
		return r.shift.Apply(r.base[r.number][targets[0]])
	}
	return color.NRGBA{}
}

// setBase replaces the palettes that the shift applies to, and resets the shift.
func (r *recolouring) setBase(palettes []surface.Palette) {
	r.base, r.shift = palettes, palette.Shift{}
}

// aim keeps what has been done to the last slots.
func (r *recolouring) aim(number int, slots inspect.Slots) {
	r.setBase(r.palettes())
	r.number, r.slots = number, slots
}

func (r *recolouring) paint(change func(*color.NRGBA)) {
	r.setBase(r.with(func(_ int, c color.NRGBA) color.NRGBA {
		change(&c)
		return c
	}))
}

func (r *recolouring) copyFrom(source surface.Palette) {
	r.setBase(r.with(func(slot int, c color.NRGBA) color.NRGBA {
		if slot < len(source) {
			return source[slot]
		}
		return c
	}))
}

// changes returns the palettes that differ from what they were, by their numbers.
func (r *recolouring) changes() map[int]surface.Palette {
	changes := map[int]surface.Palette{}
	for number, colours := range r.palettes() {
		if !slices.Equal(colours, r.before[number]) {
			changes[number] = colours
		}
	}
	return changes
}
