package vec

import (
	"fmt"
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

// AVX2 writes kernels into one avo file, where they share their constants.
type AVX2 struct {
	file      *build.Context
	constants map[[2]uint64]operand.Mem
}

// NewAVX2 returns an AVX2 that adds to the file.
func NewAVX2(file *build.Context) *AVX2 {
	return &AVX2{file, map[[2]uint64]operand.Mem{}}
}

// Write adds the kernel as a function. Its declaration is left to the caller.
func (a *AVX2) Write(k *Kernel, name string) {
	r := &avx2Function{AVX2: a}
	r.allocator = newAllocator(k, len(vectorRegisters), step.inputs, r)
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

func (a *AVX2) constant(n *node) operand.Mem {
	key := n.words()
	if _, ok := a.constants[key]; !ok {
		a.constants[key] = a.file.StaticGlobal(fmt.Sprint("constant", len(a.constants)))
		a.file.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, word := range slices.Repeat(key[:], 2) {
			a.file.AppendDatum(operand.U64(word))
		}
	}
	return a.constants[key]
}

// avx2Function is one kernel's code. Operands are read from memory where x86 allows it.
type avx2Function struct {
	*AVX2
	*allocator
	code []*ir.Instruction
}

func (r *avx2Function) emit(s step) {
	inputs := s.inputs()
	if s.target != nil {
		r.add("VMOVUPS", vectorRegisters[r.load(inputs[0], nil)], s.target.address())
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
			operands[i] = vectorRegisters[r.load(input, inputs)]
		}
	}
	if flexible >= 0 {
		if input := inputs[flexible]; r.holds(input) {
			operands[flexible] = vectorRegisters[r.load(input, inputs)]
		} else {
			operands[flexible] = r.home(input)
		}
	}
	if n.number >= 0 {
		operands = append(operands, operand.U8(n.number))
	}
	slices.Reverse(operands)
	r.release(inputs)
	r.add(n.op.avx2, append(operands, vectorRegisters[r.claim(n, nil)])...)
}

func (r *avx2Function) add(opcode string, operands ...operand.Op) {
	r.code = append(r.code, &ir.Instruction{Opcode: opcode, Operands: operands, ISA: []string{"AVX2"}})
}

func (r *avx2Function) fetch(n *node, register int) {
	r.add("VMOVUPS", r.home(n), vectorRegisters[register])
}
func (r *avx2Function) spill(n *node, register int) {
	r.add("VMOVUPS", vectorRegisters[register], r.home(n))
}

func (f *field) address() operand.Mem {
	return operand.Mem{Base: paramRegisters[f.param], Disp: f.offset}
}

func (r *avx2Function) home(n *node) operand.Mem {
	switch {
	case n.field != nil:
		return n.field.address()
	case n.isConstant():
		return r.constant(n)
	}
	return operand.Mem{Base: spillRegister, Disp: r.spilled[n] * vectorBytes}
}
