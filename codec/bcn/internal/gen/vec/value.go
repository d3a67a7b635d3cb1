// Package vec is a small language for straight-line code over eight independent lanes.
//
// A kernel is a Go function over pointers to structs of Floats, Ints and Pairs. Running it once records
// what it computes, and which fields it assigns. The record is then written out as AVX2, as NEON, and as a
// Go loop over the lanes. Every operation gives the same bits in all three: there is no fused multiply-add,
// and no approximate reciprocal. Kernels must keep clear of NaNs, and convert only floats that fit.
package vec

import (
	"math"
	"sync/atomic"
)

type kind uint8

const (
	floats kind = iota
	ints
	pairs
	control // see laneStarts
)

// node is a field of a parameter, a constant, or an operation on other nodes.
type node struct {
	kind   kind
	order  int64
	field  *field
	bits   uint32
	op     *op
	args   []*node
	number int // an operation's immediate
}

type field struct {
	param, offset int
	path          string
}

func (n *node) isConstant() bool { return n.op == nil && n.field == nil }

// words returns four lanes of a constant.
func (n *node) words() (words [2]uint64) {
	for lane := range uint32(4) {
		bits := n.bits
		if n.kind == control {
			bits += lane * 0x04040404
		}
		words[lane/2] |= uint64(bits) << (lane % 2 * 32)
	}
	return words
}

// op is an operation in each of the three languages. $0 to $2 are its arguments. A change of type has no instructions.
type op struct {
	avx2 string
	// neon may be several instructions, of which the later ones have the earlier ones' results as %0 and %1.
	neon string
	// golang has the immediate as #. An operation on Pairs is written for one half, unless it names the halves as $0l and $0h.
	golang   string
	commutes bool
}

var clock atomic.Int64

func apply(result kind, o op, args ...*node) *node {
	return &node{kind: result, order: clock.Add(1), op: &o, args: args, number: -1}
}

func applyWith(result kind, o op, number int, args ...*node) *node {
	n := apply(result, o, args...)
	n.number = number
	return n
}

// Floats is a float32 in each lane.
type Floats struct{ n *node }

// Ints is an int32 in each lane. Comparisons give masks: Ints with all bits set or none.
type Ints struct{ n *node }

// Pairs is two int16 in each lane, so that one operation covers two pixels of every block.
type Pairs struct{ n *node }

// F is a constant.
func F(value float32) Floats { return Floats{&node{kind: floats, bits: math.Float32bits(value)}} }

// I is a constant.
func I(value int32) Ints { return Ints{&node{kind: ints, bits: uint32(value)}} }

// P is a constant with the same value in both halves.
func P(value int16) Pairs { return Halves(value, value) }

// Halves is a constant.
func Halves(low, high int16) Pairs {
	return Pairs{&node{kind: pairs, bits: uint32(uint16(low)) | uint32(uint16(high))<<16}}
}

// Sum adds term(0) to term(count-1), in that order.
func Sum[V interface{ Add(V) V }](count int, term func(i int) V) V {
	total := term(0)
	for i := 1; i < count; i++ {
		total = total.Add(term(i))
	}
	return total
}

// Accumulate adds term to a total that may not have been started.
func Accumulate[V interface {
	comparable
	Add(V) V
}](total *V, term V) {
	var unstarted V
	if *total != unstarted {
		term = (*total).Add(term)
	}
	*total = term
}
