package reborngen

// Frame is a figure of cells from one sheet.
type Frame struct {
	Sheet int
	Cells []Cell
}

// Cell puts the area of a sheet at Left, Top with its top left at X, Y.
type Cell struct{ X, Y, Width, Height, Left, Top int }

// Command is one line of a sequence.
type Command struct{ Tick, Opcode, Value, FlipX, FlipY, X, Y int }

// Some opcodes.
const (
	Show = 0
	Move = 1
	Hide = 7
	Jump = 11
)

// Sequence fills the slot of an action's facing, which must be 0 or 2, and the next one with its mirror image.
type Sequence struct {
	Action, Facing, Ticks int
	Commands              []Command
}

func halves(values ...int) (out []byte) {
	for _, value := range values {
		out = le.AppendUint16(out, uint16(value))
	}
	return out
}

// SAS3 returns a bank of animations.
func SAS3(frames []Frame, sequences ...Sequence) []byte {
	slots := 0
	for _, s := range sequences {
		slots = max(slots, 4*s.Action+4)
	}
	table := 0x10 + 4*slots
	bank := make([]byte, table+4+4*len(frames))
	copy(bank, "SAS3\x01")
	put32(bank[8:], table, slots)
	put32(bank[table:], len(frames))
	for i, frame := range frames {
		put32(bank[table+4+4*i:], len(bank))
		bank = append(bank, byte(frame.Sheet), byte(len(frame.Cells)), 0, 0, 0, 0)
		for _, c := range frame.Cells {
			bank = append(bank, halves(c.X, c.Y, c.Width, c.Height, c.Left, c.Top)...)
		}
	}
	for _, s := range sequences {
		put32(bank[0x10+4*(4*s.Action+s.Facing):], 2*len(bank), 2*len(bank)+1)
		bank = append(bank, halves(len(s.Commands), s.Ticks)...)
		for _, c := range s.Commands {
			bank = append(bank, halves(c.Tick, c.Opcode, c.Value|c.FlipX<<8, c.FlipY, c.X, c.Y, 0)...)
		}
	}
	return bank
}
