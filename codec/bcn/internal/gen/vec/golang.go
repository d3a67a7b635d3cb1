package vec

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// WriteGo writes the kernel as a Go function that takes one lane after another.
func (k *Kernel) WriteGo(w io.Writer, name string) {
	names := goNames{}
	var lines []string
	for _, s := range k.steps {
		if s.target != nil {
			lines = append(lines, names.whole(&node{kind: s.node.kind, field: s.target})+" = "+names.whole(s.node))
			continue
		}
		expression := names.expression(s.node)
		names[s.node] = fmt.Sprint("v", len(names))
		lines = append(lines, names.whole(s.node)+" := "+expression)
	}
	// Go refuses a variable that is never read, as half of a pair may be.
	body := strings.Join(lines, "\n")
	mentions := map[string]int{}
	for _, half := range halfName.FindAllString(body, -1) {
		mentions[half]++
	}
	body = halfName.ReplaceAllStringFunc(body, func(half string) string {
		if mentions[half] == 1 {
			return "_"
		}
		return half
	})
	fmt.Fprintf(w, "\nfunc %s%s {\nfor i := range Count {\n%s\n}\n}\n", name, k.Signature(), body)
}

var halfName = regexp.MustCompile(`\bv\d+[lh]\b`)

type goNames map[*node]string

func (names goNames) expression(n *node) string {
	expand := func(half int) string {
		words := []string{"#", strconv.Itoa(n.number)}
		for i, arg := range n.args {
			mark := fmt.Sprint("$", i)
			words = append(words, mark+"l", names.part(arg, 0), mark+"h", names.part(arg, 1), mark, names.part(arg, half))
		}
		return strings.NewReplacer(words...).Replace(n.op.golang)
	}
	if n.kind == pairs && n.args[0].kind == pairs && !strings.Contains(n.op.golang, "$0l") {
		return expand(0) + ", " + expand(1)
	}
	return expand(0)
}

func (names goNames) whole(n *node) string {
	if n.kind == pairs {
		return names.part(n, 0) + ", " + names.part(n, 1)
	}
	return names.part(n, 0)
}

// part spells a value, or one half of it if it is Pairs.
func (names goNames) part(n *node, half int) string {
	switch {
	case n.field != nil && n.kind == pairs:
		return fmt.Sprintf("%s[i][%d]", n.field.path, half)
	case n.field != nil:
		return n.field.path + "[i]"
	case n.op != nil && n.kind == pairs:
		return names[n] + "lh"[half:half+1]
	case n.op != nil:
		return names[n]
	case n.kind == floats:
		return fmt.Sprintf("float32(%v)", math.Float32frombits(n.bits))
	case n.kind == pairs:
		return fmt.Sprintf("int16(%d)", int16(n.bits>>(16*half)))
	}
	return fmt.Sprintf("int32(%d)", int32(n.bits))
}
