package reborn

import (
	"cmp"
	"image"
	"slices"

	"texsmith/codec/sprite"
)

const (
	sas3Magic      = "SAS3"
	sas3FrameTable = 0x8
	sas3SlotCount  = 0xC
	sas3Slots      = 0x10

	frameHeadSize, cellSize       = 6, 12
	sequenceHeadSize, commandSize = 4, 14

	facings = 4
	// maxSlots bounds the work on a damaged bank. It allows 1,024 actions; the highest with a label is 115.
	maxSlots = 4096
)

// The opcodes that are not battle events.
const (
	opShow, opMove               = 0, 1
	opShowInWorld, opMoveInWorld = 2, 3
	opHide, opJump               = 7, 11
)

// actionLabels are modders' names for the actions of the battle data's banks. The game's own are not known.
var actionLabels = map[int]string{
	0: "walk", 8: "fly", 10: "ready", 11: "hurt", 12: "down", 13: "prone", 14: "rise", 15: "fall", 16: "incapacitated",
	20: "neutral", 21: "slow walk", 23: "cast", 25: "short cast", 47: "fist", 51: "dagger", 54: "sword", 57: "heavy swing",
	60: "spear", 69: "katana", 72: "bow", 75: "crossbow", 79: "blowgun", 80: "sidearm", 81: "throw", 84: "shield",
	96: "special move", 97: "fast move", 98: "slow move", 113: "special idle", 115: "turn",
}

// sas3 is a bank of animations.
type sas3 []byte

func (b sas3) holds(at, size int64) bool { return at+size <= int64(len(b)) }

func s16(data []byte, at int) int { return int(int16(le.Uint16(data[at:]))) }

// animations returns those of the bank's slots that are filled and whole.
func (b sas3) animations(labels map[int]string) (all []*sprite.Animation) {
	if !hasMagic(b, sas3Magic) || !b.holds(0, sas3Slots) {
		return nil
	}
	frames := b.frames()
	count := min(u32(b, sas3SlotCount), (min(u32(b, sas3FrameTable), int64(len(b)))-sas3Slots)/4, maxSlots)
	for slot := range int(count) {
		word := u32(b, sas3Slots+4*slot)
		if commands, length := b.sequence(word / 2); word > 1 && commands != nil {
			a := play(commands, length, frames, word%2 == 1)
			if a.Action, a.Facing, a.Label = slot/facings, slot%facings, labels[slot/facings]; a.Steps != nil {
				all = append(all, a)
			}
		}
	}
	return all
}

// frames returns those that a command can name, with nil for one that is missing or cut short.
func (b sas3) frames() (frames [256]*sprite.Frame) {
	table := u32(b, sas3FrameTable)
	for i := range frames {
		if !b.holds(table, int64(8+4*i)) || int64(i) >= u32(b, int(table)) {
			break
		}
		at := u32(b, int(table)+4+4*i)
		if !b.holds(at, frameHeadSize) || !b.holds(at, frameHeadSize+cellSize*int64(b[at+1])) {
			continue
		}
		frames[i] = &sprite.Frame{Sheet: int(b[at])}
		for cell := range slices.Chunk(b[at+frameHeadSize:][:cellSize*int(b[at+1])], cellSize) {
			from := image.Rect(0, 0, u16(cell, 4), u16(cell, 6)).Add(image.Pt(u16(cell, 8), u16(cell, 10)))
			frames[i].Cells = append(frames[i].Cells, sprite.Cell{From: from, At: image.Pt(s16(cell, 0), s16(cell, 2))})
		}
	}
	return frames
}

type command struct {
	tick, opcode, value int
	flipX, flipY        bool
	at                  image.Point
}

// sequence returns no commands if it is cut short.
func (b sas3) sequence(at int64) (commands []command, length int) {
	if !b.holds(at, sequenceHeadSize) || !b.holds(at, sequenceHeadSize+commandSize*int64(b[at])) {
		return nil, 0
	}
	for c := range slices.Chunk(b[at+sequenceHeadSize:][:commandSize*int(b[at])], commandSize) {
		commands = append(commands, command{u16(c, 0), int(c[2]), int(c[4]), c[5] != 0, c[6] != 0, image.Pt(s16(c, 8), s16(c, 10))})
	}
	return commands, u16(b, int(at)+2)
}

// play turns commands into the steps of one pass.
func play(commands []command, length int, frames [256]*sprite.Frame, mirrored bool) *sprite.Animation {
	a, starts := &sprite.Animation{}, []int{0}
	var jumps []command
	for _, c := range commands {
		if c.opcode == opJump && c.value < len(commands) && commands[c.value].tick < c.tick {
			jumps = append(jumps, c)
		} else if c.opcode <= opMoveInWorld || c.opcode == opHide {
			starts = append(starts, c.tick)
		}
	}
	if jumps != nil {
		first := slices.MinFunc(jumps, func(a, b command) int { return cmp.Compare(a.tick, b.tick) })
		length, a.Loop = first.tick, commands[first.value].tick
	}
	slices.Sort(starts)
	starts = append(slices.DeleteFunc(slices.Compact(starts), func(tick int) bool { return tick >= length }), length)
	for i, tick := range starts[:len(starts)-1] {
		step := stepAt(tick, commands, &frames)
		if step.Ticks = starts[i+1] - tick; mirrored {
			step.FlipX, step.At.X = !step.FlipX, -step.At.X
		}
		a.Steps = append(a.Steps, step)
	}
	return a
}

func stepAt(tick int, commands []command, frames *[256]*sprite.Frame) (step sprite.Step) {
	for _, c := range commands {
		switch {
		case c.tick > tick:
			continue
		case c.opcode == opHide:
			step.Frame = nil
		case c.opcode == opShow || c.opcode == opShowInWorld:
			step.Frame, step.FlipX, step.FlipY = frames[c.value], c.flipX, c.flipY
		}
		switch c.opcode {
		case opShow, opMove:
			step.At = c.at
		case opShowInWorld, opMoveInWorld:
			step.At = image.Point{}
		}
	}
	return step
}
