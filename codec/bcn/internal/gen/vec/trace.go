package vec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const vectorBytes = 32

// Kernel is the record of one run of a kernel's function.
type Kernel struct {
	params []string // type names
	steps  []step
}

// step computes a node or, if it has a target, stores it.
type step struct {
	node   *node
	target *field
}

// Trace records a function whose parameters are pointers to structs. Any fixed arguments come first.
// Parameters that the function changes must never overlap others.
func Trace(function any, fixed ...int) *Kernel {
	k := new(Kernel)
	call := reflect.ValueOf(function)
	var args []reflect.Value
	for _, number := range fixed {
		args = append(args, reflect.ValueOf(number))
	}
	var leaves []leaf
	for i := len(fixed); i < call.Type().NumIn(); i++ {
		arg := reflect.New(call.Type().In(i).Elem())
		param := len(k.params)
		leaves = append(leaves, bind(nil, arg.Elem(), param, fmt.Sprint("p", param))...)
		k.params = append(k.params, arg.Elem().Type().Name())
		args = append(args, arg)
	}
	call.Call(args)
	k.schedule(slices.DeleteFunc(leaves, func(l leaf) bool { return *l.now == l.was }))
	return k
}

// Signature is the kernel's parameter list in Go.
func (k *Kernel) Signature() string {
	var params []string
	for i, name := range k.params {
		params = append(params, fmt.Sprintf("p%d *%s", i, name))
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// leaf is a vector in a parameter: the node that reads it, and where the function leaves its new value.
type leaf struct {
	was *node
	now **node
}

func bind(leaves []leaf, value reflect.Value, param int, path string) []leaf {
	add := func(k kind, slot **node) []leaf {
		*slot = &node{kind: k, field: &field{param, len(leaves) * vectorBytes, path}}
		return append(leaves, leaf{*slot, slot})
	}
	switch v := value.Addr().Interface().(type) {
	case *Floats:
		return add(floats, &v.n)
	case *Ints:
		return add(ints, &v.n)
	case *Pairs:
		return add(pairs, &v.n)
	}
	if value.Kind() == reflect.Array {
		for i := range value.Len() {
			leaves = bind(leaves, value.Index(i), param, fmt.Sprintf("%s[%d]", path, i))
		}
		return leaves
	}
	for i := range value.NumField() {
		leaves = bind(leaves, value.Field(i), param, path+"."+value.Type().Field(i).Name)
	}
	return leaves
}

// schedule keeps the order in which the function computed things. It drops what is unused or
// repeated, and stores each result as soon as it is known and the old value has been read for the last time.
func (k *Kernel) schedule(changed []leaf) {
	m := merger{seen: map[*node]*node{}, known: map[string]*node{}}
	values := make([]*node, len(changed))
	for i, l := range changed {
		values[i] = *l.now
		if values[i].field != nil {
			values[i] = apply(values[i].kind, op{"VMOVUPS", "ORR.16B $0 $0", "$0", false}, values[i])
		}
		values[i] = m.merge(values[i])
	}
	slices.SortStableFunc(m.operations, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	m.operations = interleave(m.operations)
	position, lastRead := map[*node]int{}, map[*node]int{}
	for i, n := range m.operations {
		position[n] = i + 1
		for _, arg := range n.args {
			lastRead[arg.source()] = i + 1
		}
	}
	stores := map[int][]step{}
	for i, l := range changed {
		at := max(position[values[i]], lastRead[l.was])
		stores[at] = append(stores[at], step{values[i], l.was.field})
	}
	k.steps = stores[0]
	for i, n := range m.operations {
		k.steps = append(append(k.steps, step{node: n}), stores[i+1]...)
	}
}

// source looks through changes of type, which take no instruction.
func (n *node) source() *node {
	for n.op != nil && n.op.avx2 == "" {
		n = n.args[0]
	}
	return n
}

// merger makes one node of those that compute the same thing.
type merger struct {
	seen       map[*node]*node
	known      map[string]*node
	operations []*node
}

func (m *merger) merge(n *node) *node {
	if n.field != nil {
		return n
	}
	if twin := m.seen[n]; twin != nil {
		return twin
	}
	key := fmt.Sprint(n.kind, n.bits, n.op, n.number)
	for i, arg := range n.args {
		n.args[i] = m.merge(arg)
		key += fmt.Sprintf(" %p", n.args[i])
	}
	twin := m.known[key]
	if twin == nil {
		twin, m.known[key] = n, n
		if n.op != nil {
			m.operations = append(m.operations, n)
		}
	}
	twin.order = min(twin.order, n.order)
	m.seen[n] = twin
	return twin
}
