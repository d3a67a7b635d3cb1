package tile

// A GOB is Tegra's smallest tile. Within it, runs of 16 bytes of a row stay together.
const (
	gobWidth = 64
	gobRows  = 8
	gobBytes = gobWidth * gobRows
	runBytes = 16
)

// TegraSize returns the bytes that a block-linear level takes, padding included.
// For a compressed format, a row is a row of blocks.
func TegraSize(rowBytes, rows int) int {
	stack := gobStack(rows)
	return ceilDiv(rowBytes, gobWidth) * ceilDiv(rows, gobRows*stack) * gobBytes * stack
}

// FromTegra puts the TegraSize bytes of src into unpadded rows.
func FromTegra(dst, src []byte, rowBytes, rows int) {
	walkTegra(dst, rowBytes, rows, func(row []byte, base, blockBytes int) {
		x := 0
		for ; x+runBytes <= len(row); x += runBytes {
			*(*[runBytes]byte)(row[x:]) = [runBytes]byte(src[base+runOffset(x, blockBytes):])
		}
		if x < len(row) {
			copy(row[x:], src[base+runOffset(x, blockBytes):])
		}
	})
}

// ToTegra is the inverse of FromTegra. It leaves the padding in dst as it is.
func ToTegra(dst, src []byte, rowBytes, rows int) {
	walkTegra(src, rowBytes, rows, func(row []byte, base, blockBytes int) {
		x := 0
		for ; x+runBytes <= len(row); x += runBytes {
			*(*[runBytes]byte)(dst[base+runOffset(x, blockBytes):]) = [runBytes]byte(row[x:])
		}
		if x < len(row) {
			copy(dst[base+runOffset(x, blockBytes):], row[x:])
		}
	})
}

// walkTegra visits each row of plain, with the position of its first byte and the size of a stack of GOBs.
func walkTegra(plain []byte, rowBytes, rows int, visit func(row []byte, base, blockBytes int)) {
	stack := gobStack(rows)
	blockBytes := gobBytes * stack
	bandBytes := ceilDiv(rowBytes, gobWidth) * blockBytes
	for y := range rows {
		gob := y / gobRows
		base := gob/stack*bandBytes + gob%stack*gobBytes + (y&6)*32 + (y&1)*16
		visit(plain[y*rowBytes:][:rowBytes], base, blockBytes)
	}
}

// runOffset is how far the run that starts at byte x of a row lies from the row's first.
func runOffset(x, blockBytes int) int { return x/gobWidth*blockBytes + (x&32)*8 + (x&16)*2 }

// gobStack returns how many GOBs high a block is.
func gobStack(rows int) int {
	stack := 16
	for stack > 1 && stack*gobRows > rows+rows/2 {
		stack /= 2
	}
	return stack
}

func ceilDiv(n, step int) int { return (n + step - 1) / step }
