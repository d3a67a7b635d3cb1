package vec

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const (
	neonBytes = 16
	// The registers from firstScratch up hold the steps of an operation that takes several instructions.
	firstScratch = 30
	// R0 upwards point to the parameters.
	constantsRegister, slotsRegister, halvesRegister = "R12", "R13", "R14"
)

// opcodes are from the Arm Architecture Reference Manual, section C7.2, with all registers and shifts 0.
// Go's assembler lacks most of them.
var opcodes = map[string]uint32{
	"FADD.4S": 0x4E20D400, "FSUB.4S": 0x4EA0D400, "FMUL.4S": 0x6E20DC00, "FDIV.4S": 0x6E20FC00, "FSQRT.4S": 0x6EA1F800,
	"FMIN.4S": 0x4EA0F400, "FMAX.4S": 0x4E20F400, "FCMGT.4S": 0x6EA0E400, "FCMEQ.4S": 0x4E20E400,
	"FRINTN.4S": 0x4E218800, "FRINTM.4S": 0x4E219800, "FCVTNS.4S": 0x4E21A800, "SCVTF.4S": 0x4E21D800,

	"ADD.4S": 0x4EA08400, "SUB.4S": 0x6EA08400, "ADDP.4S": 0x4EA0BC00, "SMULL.4S": 0x0E60C000, "SMULL2.4S": 0x4E60C000,
	"UMIN.4S": 0x6EA06C00, "CMGT.4S": 0x4EA03400, "CMEQ.4S": 0x6EA08C00, "SHL.4S": 0x4F005400, "USHR.4S": 0x6F000400,

	"ADD.8H": 0x4E608400, "SUB.8H": 0x6E608400, "MUL.8H": 0x4E609C00, "SQRDMULH.8H": 0x6E60B400, "UQADD.8H": 0x6E600C00,
	"SMIN.8H": 0x4E606C00, "SMAX.8H": 0x4E606400, "UMIN.8H": 0x6E606C00, "CMEQ.8H": 0x6E608C00,
	"SHL.8H": 0x4F005400, "SSHR.8H": 0x4F000400, "TRN1.8H": 0x4E402800, "REV32.8H": 0x6E600800,

	"AND.16B": 0x4E201C00, "ORR.16B": 0x4EA01C00, "EOR.16B": 0x6E201C00, "BIC.16B": 0x4E601C00, "NOT.16B": 0x6E205800,
	"BSL.16B": 0x6E601C00, "BIT.16B": 0x6EA01C00, "BIF.16B": 0x6EE01C00, "TBL.16B": 0x4E000000,
}

// NEON writes kernels as arm64 assembly. A register has four lanes, so each kernel runs twice. The zero value is ready.
type NEON struct {
	code      bytes.Buffer
	constants [][2]uint64
}

// Write adds the kernel as a function. Its declaration is left to the caller.
func (a *NEON) Write(k *Kernel, name string) {
	r := &neonFunction{NEON: a}
	r.allocator = newAllocator(k, firstScratch, neonInputs, r)
	for _, s := range k.steps {
		r.emit(s)
	}
	frame := 0
	if len(r.slots) > 0 {
		frame = 8 + len(r.slots)*neonBytes // the link register lies below it, so the slots are aligned from 16(RSP)
	}
	fmt.Fprintf(&a.code, "\nTEXT ·%s(SB), $%d-%d\n", name, frame, 8*len(k.params))
	for i := range k.params {
		fmt.Fprintf(&a.code, "\tMOVD p%d+%d(FP), R%[1]d\n", i, 8*i)
	}
	fmt.Fprintf(&a.code, "\tMOVD $constants<>(SB), %s\n\tADD $16, RSP, %s\n\tMOVD $2, %s\n\nhalf:\n%s",
		constantsRegister, slotsRegister, halvesRegister, &r.body)
	for i := range k.params {
		fmt.Fprintf(&a.code, "\tADD $%d, R%d\n", neonBytes, i)
	}
	fmt.Fprintf(&a.code, "\tSUBS $1, %s\n\tBNE half\n\tRET\n", halvesRegister)
}

// Text returns the functions and their constants.
func (a *NEON) Text() string {
	var data strings.Builder
	for i, words := range a.constants {
		for half, word := range words {
			fmt.Fprintf(&data, "DATA constants<>+%d(SB)/8, $0x%016x\n", neonBytes*i+8*half, word)
		}
	}
	return fmt.Sprintf("%s\n%sGLOBL constants<>(SB), RODATA|NOPTR, $%d\n", &a.code, &data, neonBytes*len(a.constants))
}

// neonInputs leaves out the constants that only AVX2's form of an operation needs.
func neonInputs(s step) []*node {
	inputs := s.inputs()
	if len(inputs) > 1 && !strings.Contains(s.node.op.neon, "$1") {
		return inputs[:1]
	}
	return inputs
}

// neonFunction is one kernel's code.
type neonFunction struct {
	*NEON
	*allocator
	body bytes.Buffer
}

func (r *neonFunction) emit(s step) {
	inputs := neonInputs(s)
	registers := map[string]int{"%0": firstScratch, "%1": firstScratch + 1}
	for i, input := range inputs {
		registers[fmt.Sprint("$", i)] = r.load(input, inputs)
	}
	r.release(inputs)
	if s.target != nil {
		fmt.Fprintf(&r.body, "\tFMOVQ F%d, %s\n", registers["$0"], r.home(&node{field: s.target}))
	}
	if s.target != nil || len(inputs) == 0 {
		return
	}
	instructions := strings.Split(s.node.op.neon, "; ")
	for i, instruction := range instructions {
		words := strings.Fields(instruction)
		var sources []int
		for _, word := range words[1:] {
			sources = append(sources, registers[word])
		}
		switch {
		case i < len(instructions)-1:
			r.add(words[0], firstScratch+i, sources...)
		case words[0] == "BSL":
			r.choose(s.node, inputs, sources[0], sources[1], sources[2])
		case strings.Contains(words[0], "SH"):
			r.shift(words[0], r.claim(s.node, nil), sources[0], s.node.number)
		default:
			r.add(words[0], r.claim(s.node, nil), sources...)
		}
	}
}

// choose selects bits by a mask. Each of the three instructions for that overwrites another operand, so it takes one that is spent.
func (r *neonFunction) choose(n *node, inputs []*node, mask, set, unset int) {
	spent := func(register int) bool { return register < firstScratch && r.held[register] == nil }
	switch {
	case spent(unset):
		r.held[unset] = n
		r.add("BIT.16B", unset, set, mask)
	case spent(set):
		r.held[set] = n
		r.add("BIF.16B", set, unset, mask)
	case spent(mask):
		r.held[mask] = n
		r.add("BSL.16B", mask, set, unset)
	default:
		result := r.claim(n, inputs)
		r.add("ORR.16B", result, mask, mask)
		r.add("BSL.16B", result, set, unset)
	}
}

// shift has its count and the size of a lane in one field, where a second register would be.
func (r *neonFunction) shift(name string, result, source, count int) {
	bits := 32
	if strings.HasSuffix(name, "H") {
		bits = 16
	}
	field := 2*bits - count
	switch {
	case count == 0:
		r.add("ORR.16B", result, source, source)
		return
	case count >= bits:
		panic(fmt.Sprintf("%s by %d", name, count))
	case strings.HasPrefix(name, "SHL"):
		field = bits + count
	}
	fmt.Fprintf(&r.body, "\tWORD $0x%08x // %s V%d, V%d, #%d\n", opcodes[name]|uint32(field<<16|source<<5|result), name, result, source, count)
}

func (r *neonFunction) add(name string, result int, sources ...int) {
	word, known := opcodes[name]
	if !known {
		panic("there is no opcode for " + name)
	}
	word |= uint32(result)
	text := fmt.Sprint(name, " V", result)
	for i, source := range sources {
		word |= uint32(source) << [...]int{5, 16}[i]
		text += fmt.Sprint(", V", source)
	}
	fmt.Fprintf(&r.body, "\tWORD $0x%08x // %s\n", word, text)
}

func (r *neonFunction) fetch(n *node, register int) {
	fmt.Fprintf(&r.body, "\tFMOVQ %s, F%d\n", r.home(n), register)
}

func (r *neonFunction) spill(n *node, register int) {
	fmt.Fprintf(&r.body, "\tFMOVQ F%d, %s\n", register, r.home(n))
}

func (r *neonFunction) home(n *node) string {
	switch {
	case n.field != nil:
		return fmt.Sprintf("%d(R%d)", n.field.offset, n.field.param)
	case n.isConstant():
		if !slices.Contains(r.constants, n.words()) {
			r.constants = append(r.constants, n.words())
		}
		return fmt.Sprintf("%d(%s)", neonBytes*slices.Index(r.constants, n.words()), constantsRegister)
	}
	return fmt.Sprintf("%d(%s)", neonBytes*r.spilled[n], slotsRegister)
}
