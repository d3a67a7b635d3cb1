package vec

import (
	"math"
	"slices"
)

// mover writes the instructions that move a value between a register and its place in memory.
type mover interface {
	fetch(n *node, register int)
	spill(n *node, register int)
}

// allocator picks registers for straight-line code. The value to give up its register is the one needed furthest ahead.
type allocator struct {
	mover    mover
	uses     map[*node][]int // the steps that will still read each value
	held     []*node         // by register
	spilled  map[*node]int   // indexes into slots
	slots    []*node         // of the stack frame
	released []*node
}

func newAllocator(k *Kernel, registers int, inputs func(step) []*node, m mover) *allocator {
	r := &allocator{mover: m, uses: map[*node][]int{}, held: make([]*node, registers), spilled: map[*node]int{}}
	for i, s := range k.steps {
		for _, input := range inputs(s) {
			r.uses[input] = append(r.uses[input], i)
		}
	}
	return r
}

func (s step) inputs() (inputs []*node) {
	if s.target != nil {
		return []*node{s.node.source()}
	}
	if s.node.op.avx2 != "" {
		for _, arg := range s.node.args {
			inputs = append(inputs, arg.source())
		}
	}
	return inputs
}

func (r *allocator) holds(n *node) bool { return slices.Contains(r.held, n) }

func (r *allocator) nextUse(n *node, skip int) int {
	if len(r.uses[n]) <= skip {
		return math.MaxInt
	}
	return r.uses[n][skip]
}

// load returns the register that has n, and fetches it into one if need be.
func (r *allocator) load(n *node, keep []*node) (register int) {
	if register = slices.Index(r.held, n); register < 0 {
		register = r.claim(n, keep)
		r.mover.fetch(n, register)
	}
	return register
}

// claim gives n a register that holds none of keep.
func (r *allocator) claim(n *node, keep []*node) (register int) {
	register = -1
	for i, holder := range r.held {
		if !slices.Contains(keep, holder) && (register < 0 || r.nextUse(holder, 0) > r.nextUse(r.held[register], 0)) {
			register = i
		}
	}
	if old := r.held[register]; old != nil && old.op != nil && !slices.Contains(r.slots, old) {
		slot := slices.IndexFunc(r.slots, func(holder *node) bool { return len(r.uses[holder]) == 0 && !r.reading(holder) })
		if slot < 0 {
			slot, r.slots = len(r.slots), append(r.slots, nil)
		}
		r.slots[slot], r.spilled[old] = old, slot
		r.mover.spill(old, register)
	}
	r.held[register] = n
	return register
}

// reading reports whether the instruction being made still needs a value that has no later use.
func (r *allocator) reading(n *node) bool { return slices.Contains(r.released, n) }

func (r *allocator) release(inputs []*node) {
	r.released = inputs
	for _, input := range inputs {
		r.uses[input] = r.uses[input][1:]
		if i := slices.Index(r.held, input); i >= 0 && len(r.uses[input]) == 0 {
			r.held[i] = nil
		}
	}
}
