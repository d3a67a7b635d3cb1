package tile_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"texsmith/codec/tile"
	"texsmith/internal/testkit"
)

func noise(r *rand.Rand, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(r.Uint32())
	}
	return data
}

// landing returns where convert moves the byte at from.
func landing(srcSize, dstSize, from int, convert func(dst, src []byte)) int {
	src, dst := make([]byte, srcSize), make([]byte, dstSize)
	src[from] = 1
	convert(dst, src)
	return bytes.IndexByte(dst, 1)
}

func TestMortonPositions(t *testing.T) {
	for _, c := range []struct{ w, h, d, x, y, z, want int }{
		{4, 4, 1, 1, 0, 0, 1},
		{4, 4, 1, 0, 1, 0, 2},
		{4, 4, 1, 2, 1, 0, 0b0110},
		{8, 8, 1, 5, 3, 0, 0b011011},
		{16, 2, 1, 6, 1, 0, 0b01110}, // x3 x2 x1 y0 x0
		{2, 16, 1, 1, 12, 0, 0b11001},
		{1, 8, 1, 0, 5, 0, 5},
		{256, 64, 1, 129, 33, 0, 1<<13 | 1<<11 | 0b11}, // x7 x6 y5 x5 …
		{32, 32, 32, 0, 0, 1, 4},
		{32, 32, 32, 3, 2, 1, 0b011101},
		{32, 32, 32, 16, 0, 16, 0b101 << 12},
		{8, 2, 4, 4, 1, 2, 0b110010}, // x2 z1 x1 z0 y0 x0
	} {
		for _, unit := range []int{1, 2, 4} {
			size := c.w * c.h * c.d * unit
			got := landing(size, size, ((c.z*c.h+c.y)*c.w+c.x)*unit, func(dst, src []byte) { tile.ToMorton(dst, src, unit, c.w, c.h, c.d) })
			if got != c.want*unit {
				t.Errorf("%+v, unit %d: stored at byte %d", c, unit, got)
			}
		}
	}
}

func TestVTCOrder(t *testing.T) {
	// Six slices of two blocks; a block's tens digit is its slice.
	plain := []byte{0, 1, 10, 11, 20, 21, 30, 31, 40, 41, 50, 51}
	want := []byte{0, 10, 20, 30, 1, 11, 21, 31, 40, 50, 41, 51}
	got := make([]byte, len(plain))
	tile.ToVTC(got, plain, 1, 2, 6)
	if !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	// The disc's 128 × 128 × 4 in DXT1: block 33 of slice 2 is stored as block 33 × 4 + 2.
	if at := landing(32768, 32768, 2*8192+33*8, func(dst, src []byte) { tile.ToVTC(dst, src, 8, 8192, 4) }); at != 134*8 {
		t.Errorf("stored at byte %d", at)
	}
}

func TestTegraPositions(t *testing.T) {
	for _, c := range []struct{ rowBytes, rows, x, y, size, want int }{
		{64, 8, 16, 0, 512, 32},
		{64, 8, 0, 1, 512, 16},
		{64, 8, 0, 2, 512, 64},
		{64, 8, 37, 7, 512, 256 + 192 + 16 + 5},
		{128, 10, 0, 8, 2048, 1024}, // one GOB high
		{128, 11, 0, 8, 2048, 512},  // two
		{128, 11, 64, 0, 2048, 1024},
		{1280, 80, 70, 65, 163840, 20*4096 + 4096 + 16 + 6},
		{3, 1, 2, 0, 512, 2},
		{64, 512, 0, 128, 32768, 8192},
	} {
		if size := tile.TegraSize(c.rowBytes, c.rows); size != c.size {
			t.Fatalf("%+v: size %d", c, size)
		}
		got := landing(c.rowBytes*c.rows, c.size, c.y*c.rowBytes+c.x, func(dst, src []byte) { tile.ToTegra(dst, src, c.rowBytes, c.rows) })
		if got != c.want {
			t.Errorf("%+v: stored at byte %d", c, got)
		}
	}
}

func TestTegraKeepsPadding(t *testing.T) {
	const rowBytes, rows = 72, 13
	dst := bytes.Repeat([]byte{0xEE}, tile.TegraSize(rowBytes, rows))
	tile.ToTegra(dst, make([]byte, rowBytes*rows), rowBytes, rows)
	if written := bytes.Count(dst, []byte{0}); written != rowBytes*rows {
		t.Errorf("%d bytes were written for %d", written, rowBytes*rows)
	}
}

func TestTegraAgainstTegraSwizzle(t *testing.T) {
	for name, rows := range map[string]int{"128_bc1": 32, "320_bc7": 80, "64_bc7": 16, "64_rgba": 64} {
		read := func(suffix string) []byte {
			data, err := os.ReadFile(testkit.Shared(t, "public", "tegra", name+suffix))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		plain, tiled := read(".bin"), read("_tiled.bin")
		rowBytes := len(plain) / rows
		gotPlain, gotTiled := make([]byte, len(plain)), bytes.Clone(tiled)
		tile.ToTegra(gotTiled, gotPlain, rowBytes, rows) // blanks all but the padding, which is not zero in these files
		tile.FromTegra(gotPlain, tiled, rowBytes, rows)
		tile.ToTegra(gotTiled, plain, rowBytes, rows)
		if len(tiled) != tile.TegraSize(rowBytes, rows) || !bytes.Equal(gotPlain, plain) || !bytes.Equal(gotTiled, tiled) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	check := func(order string, size, storedSize int, to, from func(dst, src []byte)) {
		plain, stored, back := noise(r, size), make([]byte, storedSize), make([]byte, size)
		to(stored, plain)
		from(back, stored)
		if !bytes.Equal(back, plain) {
			t.Fatalf("%s loses some of %d bytes", order, size)
		}
	}
	for range 200 {
		unit, w, h, d := 1<<r.IntN(4), 1<<r.IntN(6), 1<<r.IntN(6), 1<<r.IntN(4)
		check("Morton", unit*w*h*d, unit*w*h*d,
			func(dst, src []byte) { tile.ToMorton(dst, src, unit, w, h, d) },
			func(dst, src []byte) { tile.FromMorton(dst, src, unit, w, h, d) })
		block, depth := 8<<r.IntN(2), 1+r.IntN(11)
		slice := block * (1 + r.IntN(40))
		check("VTC", slice*depth, slice*depth,
			func(dst, src []byte) { tile.ToVTC(dst, src, block, slice, depth) },
			func(dst, src []byte) { tile.FromVTC(dst, src, block, slice, depth) })
		rowBytes, rows := 1+r.IntN(300), 1+r.IntN(200)
		check("Tegra", rowBytes*rows, tile.TegraSize(rowBytes, rows),
			func(dst, src []byte) { tile.ToTegra(dst, src, rowBytes, rows) },
			func(dst, src []byte) { tile.FromTegra(dst, src, rowBytes, rows) })
	}
}

func BenchmarkUntile2048(b *testing.B) {
	const side = 2048
	src, dst := noise(rand.New(rand.NewPCG(3, 4)), side*side*4), make([]byte, side*side*4)
	for name, run := range map[string]func(){
		"Morton": func() { tile.FromMorton(dst, src, 4, side, side, 1) },
		"Tegra":  func() { tile.FromTegra(dst, src, side*4, side) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(dst)))
			for b.Loop() {
				run()
			}
		})
	}
}
