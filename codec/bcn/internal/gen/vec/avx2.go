package vec

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	vectorRegisters = []reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	}
	paramRegisters = []reg.GPPhysical{reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.RSI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12}
	spillRegister  = reg.RDI
)

// Assembler writes kernels into one avo file, where they share their constants.
type Assembler struct {
	file      *build.Context
	constants map[[2]uint32]operand.Mem
}

// NewAssembler returns an Assembler that adds to the file.
func NewAssembler(file *build.Context) *Assembler {
	return &Assembler{file, map[[2]uint32]operand.Mem{}}
}

// Write adds the kernel as a function. Its declaration is left to the caller.
func (a *Assembler) Write(k *Kernel, name string) {
	r := allocator{Assembler: a, uses: map[*node][]int{}, spilled: map[*node]int{}}
	for i, s := range k.steps {
		for _, input := range s.inputs() {
			r.uses[input] = append(r.uses[input], i)
		}
	}
	for _, s := range k.steps {
		r.emit(s)
	}

	a.file.Function(name)
	a.file.SignatureExpr("func(" + paramNames(len(k.params)) + " *byte)")
	for i := range k.params {
		a.file.Load(a.file.ParamIndex(i), paramRegisters[i])
	}
	if len(r.slots) > 0 {
		// Go aligns its stack to 8 bytes only, and a vector across two cache lines is slow.
		a.file.LEAQ(a.file.AllocLocal((len(r.slots)+1)*vectorBytes).Offset(vectorBytes-1), spillRegister)
		a.file.ANDQ(operand.I8(-vectorBytes), spillRegister)
	} else {
		a.file.Attributes(attr.NOSPLIT)
	}
	for _, instruction := range r.code {
		a.file.Instruction(instruction)
	}
	a.file.VZEROUPPER()
	a.file.RET()
}

func paramNames(count int) string {
	names := "p0"
	for i := 1; i < count; i++ {
		names += fmt.Sprint(", p", i)
	}
	return names
}

func (a *Assembler) constant(n *node) operand.Mem {
	var stride uint32
	if n.kind == control {
		stride = 0x04040404
	}
	key := [2]uint32{n.bits, stride}
	if _, ok := a.constants[key]; !ok {
		a.constants[key] = a.file.StaticGlobal(fmt.Sprint("constant", len(a.constants)))
		a.file.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := uint32(0); lane < 8; lane += 2 {
			a.file.AppendDatum(operand.U64(uint64(n.bits+lane%4*stride) | uint64(n.bits+(lane%4+1)*stride)<<32))
		}
	}
	return a.constants[key]
}

func (s step) inputs() (inputs []*node) {
	if s.target != nil {
		return []*node{s.node.source()}
	}
	if s.node.op.instruction != "" {
		for _, arg := range s.node.args {
			inputs = append(inputs, arg.source())
		}
	}
	return inputs
}

// allocator picks registers, which avo cannot do once they run out. The value to give up
// its register is the one needed furthest ahead, and operands are read from memory where x86 allows it.
type allocator struct {
	*Assembler
	code     []*ir.Instruction
	uses     map[*node][]int // the steps that will still read each value
	held     [16]*node
	spilled  map[*node]int
	slots    []*node
	released []*node
}

func (r *allocator) emit(s step) {
	inputs := s.inputs()
	if s.target != nil {
		r.add("VMOVUPS", r.load(inputs[0], nil), s.target.address())
		r.release(inputs)
		return
	}
	if len(inputs) == 0 {
		return
	}
	n := s.node
	if n.op.commutes && !r.holds(inputs[0]) && (r.holds(inputs[1]) || r.nextUse(inputs[0], 1) > r.nextUse(inputs[1], 1)) {
		slices.Reverse(inputs)
	}
	// One operand may be in memory: the second, or the only one of anything but a shift.
	flexible := min(1, len(inputs)-1)
	if len(inputs) == 1 && n.number >= 0 && n.kind != floats {
		flexible = -1
	}
	operands := make([]operand.Op, len(inputs))
	for i, input := range inputs {
		if i != flexible {
			operands[i] = r.load(input, inputs)
		}
	}
	if flexible >= 0 {
		if input := inputs[flexible]; r.holds(input) {
			operands[flexible] = r.load(input, inputs)
		} else {
			operands[flexible] = r.home(input)
		}
	}
	if n.number >= 0 {
		operands = append(operands, operand.U8(n.number))
	}
	slices.Reverse(operands)
	r.release(inputs)
	r.add(n.op.instruction, append(operands, r.claim(n, nil))...)
}

func (r *allocator) add(opcode string, operands ...operand.Op) {
	r.code = append(r.code, &ir.Instruction{Opcode: opcode, Operands: operands, ISA: []string{"AVX2"}})
}

func (r *allocator) holds(n *node) bool { return slices.Contains(r.held[:], n) }

func (r *allocator) nextUse(n *node, skip int) int {
	if len(r.uses[n]) <= skip {
		return math.MaxInt
	}
	return r.uses[n][skip]
}

func (f *field) address() operand.Mem {
	return operand.Mem{Base: paramRegisters[f.param], Disp: f.offset}
}

func (r *allocator) home(n *node) operand.Mem {
	switch {
	case n.field != nil:
		return n.field.address()
	case n.op == nil:
		return r.constant(n)
	}
	return operand.Mem{Base: spillRegister, Disp: r.spilled[n] * vectorBytes}
}

func (r *allocator) load(n *node, keep []*node) reg.Register {
	if i := slices.Index(r.held[:], n); i >= 0 {
		return vectorRegisters[i]
	}
	register := r.claim(n, keep)
	r.add("VMOVUPS", r.home(n), register)
	return register
}

// claim gives n a register that holds none of keep.
func (r *allocator) claim(n *node, keep []*node) reg.Register {
	chosen := -1
	for i, holder := range r.held {
		if !slices.Contains(keep, holder) && (chosen < 0 || r.nextUse(holder, 0) > r.nextUse(r.held[chosen], 0)) {
			chosen = i
		}
	}
	if old := r.held[chosen]; old != nil && old.op != nil && !slices.Contains(r.slots, old) {
		slot := slices.IndexFunc(r.slots, func(holder *node) bool { return len(r.uses[holder]) == 0 && !r.reading(holder) })
		if slot < 0 {
			slot, r.slots = len(r.slots), append(r.slots, nil)
		}
		r.slots[slot], r.spilled[old] = old, slot
		r.add("VMOVUPS", vectorRegisters[chosen], r.home(old))
	}
	r.held[chosen] = n
	return vectorRegisters[chosen]
}

// reading reports whether the instruction being made still needs a value that has no later use.
func (r *allocator) reading(n *node) bool { return slices.Contains(r.released, n) }

func (r *allocator) release(inputs []*node) {
	r.released = inputs
	for _, input := range inputs {
		r.uses[input] = r.uses[input][1:]
		if i := slices.Index(r.held[:], input); i >= 0 && len(r.uses[input]) == 0 {
			r.held[i] = nil
		}
	}
}
