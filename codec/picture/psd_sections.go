package picture

import "slices"

// cursor reads big-endian fields. Past the end it gives nothing, and notes that.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(count int) []byte {
	if count < 0 || count > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	return taken
}

func (c *cursor) number(size int) (n int) {
	for _, b := range c.take(size) {
		n = n<<8 | int(b)
	}
	return n
}

// section takes a length of size bytes, and then that many.
func (c *cursor) section(size int) []byte { return c.take(c.number(size)) }

// wide gives the size of a field that is twice as long in a PSB.
func (h psdHeader) wide(size int) int { return size * int(h.Version) }

// findSections takes all that follows the header, and reports whether the sections are whole.
func (f *psdFile) findSections(data []byte) bool {
	c := cursor{rest: data}
	f.palette = c.section(4)
	f.resources = readResources(c.section(4))
	f.surveyLayers(c.section(f.wide(4)))
	f.merged = c.rest
	return !c.short
}

func readResources(data []byte) map[int][]byte {
	resources := map[int][]byte{}
	for c := (cursor{rest: data}); len(c.rest) > 0; {
		c.take(4) // the signature
		id := c.number(2)
		c.take(c.number(1) | 1) // the name, padded to an even length with its count
		resources[id] = c.section(4)
		c.take(len(resources[id]) % 2)
	}
	return resources
}

// wideBlocks are those that the specification gives a longer length in a PSB.
var wideBlocks = []string{
	"LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn", "Alph", "FMsk", "lnk2", "FEid", "FXid", "PxSD",
}

// surveyLayers looks at the count of layers, whose sign announces transparency, and at the blocks behind
// the layers. A 16-bit file has its layers in one of those, and another announces its transparency.
func (f *psdFile) surveyLayers(section []byte) {
	count := func(layers []byte) {
		if len(layers) >= 2 {
			n := int16(be.Uint16(layers))
			f.layered, f.transparent = f.layered || n != 0, f.transparent || n < 0
		}
	}
	c := cursor{rest: section}
	count(c.section(f.wide(4)))
	c.section(4) // the global layer mask
	for len(c.rest) > 0 {
		if c.rest[0] == 0 { // programs pad a block in different ways
			c.take(1)
			continue
		}
		signature, key, size := string(c.take(4)), string(c.take(4)), 4
		if signature == "8B64" || slices.Contains(wideBlocks, key) {
			size = f.wide(4)
		}
		switch block := c.section(size); key {
		case "Layr", "Lr16":
			count(block)
		case "Mtrn", "Mt16":
			f.transparent = true
		}
	}
}
