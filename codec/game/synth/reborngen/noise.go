package reborngen

import (
	"math/rand/v2"
	"sync"
)

// Textures are copied from a pool of noise, which is fast. The pool is far longer than deflate's window.
const poolSize = 4 << 20

var (
	bc7Pool   = sync.OnceValue(func() []byte { return blockNoise(16, 1, 7) })
	bc1Pool   = sync.OnceValue(func() []byte { return blockNoise(8, 0, 4) })
	pixelPool = sync.OnceValue(pixelNoise)
)

// fillNoise fills pixels with seeded noise that compresses about as well as real art.
func fillNoise(pixels []byte, format byte, seed uint64) {
	pool := pixelPool
	switch format {
	case BC7:
		pool = bc7Pool
	case BC1:
		pool = bc1Pool
	}
	at := int(seed*0x9E3779B97F4A7C15>>32) % (poolSize / 16) * 16
	for rest := pixels; len(rest) > 0; at = 0 {
		rest = rest[copy(rest, pool()[at:]):]
	}
	if len(pixels) >= 8 {
		le.PutUint32(pixels[4:], uint32(seed))
	}
}

// blockNoise imitates an encoder's output: mode bytes, slowly changing endpoints, and indices biased towards a few
// values. Now and then a block repeats, as in a flat area.
func blockNoise(blockSize, modeBytes, endpointBytes int) []byte {
	random := rand.New(rand.NewPCG(uint64(blockSize), 1))
	pool, block := make([]byte, 0, poolSize+64*blockSize), make([]byte, blockSize)
	for len(pool) < poolSize {
		for i := range block {
			switch {
			case i < modeBytes:
				block[i] = []byte{0x40, 0x40, 0xC0, 0xC0, 0x02, 0x08, 0x20, 0x10}[random.IntN(8)]
			case i < modeBytes+endpointBytes:
				if random.IntN(3) == 0 {
					block[i] += byte(random.IntN(9) - 4)
				}
			default:
				block[i] = byte(random.Uint32() & (random.Uint32() | random.Uint32()))
			}
		}
		repeats := 1
		if random.IntN(160) == 0 {
			repeats = random.IntN(64)
		}
		for range repeats {
			pool = append(pool, block...)
		}
	}
	return pool[:poolSize]
}

// pixelNoise imitates cut-out art: colours that drift, between runs of transparent black.
func pixelNoise() []byte {
	random := rand.New(rand.NewPCG(4, 1))
	pool, colour := make([]byte, 0, poolSize+1024), []byte{128, 128, 128, 255}
	for len(pool) < poolSize {
		step := byte(random.IntN(9) - 4)
		for i := range 3 {
			colour[i] += step + byte(random.IntN(3)-1)
		}
		if pool = append(pool, colour...); random.IntN(96) == 0 {
			pool = append(pool, make([]byte, 4*random.IntN(128))...)
		}
	}
	return pool[:poolSize]
}
