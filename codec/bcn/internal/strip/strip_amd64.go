//go:build !purego

package strip

import (
	"sync"

	"golang.org/x/sys/cpu"

	"texsmith/codec/bcn/internal/recipe"
	"texsmith/codec/surface"
)

func vectorDecoders() map[surface.Format]Decoder {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	book := sync.OnceValue(recipe.New)
	return map[surface.Format]Decoder{
		surface.BC1: bc1AVX2,
		surface.BC2: bc2AVX2,
		surface.BC3: bc3AVX2,
		surface.BC7: func(pix *byte, stride int, blocks *byte, count int) { bc7AVX2(pix, stride, blocks, count, book()) },
	}
}

//go:noescape
func bc1AVX2(pix *byte, stride int, blocks *byte, count int)

//go:noescape
func bc2AVX2(pix *byte, stride int, blocks *byte, count int)

//go:noescape
func bc3AVX2(pix *byte, stride int, blocks *byte, count int)

//go:noescape
func bc7AVX2(pix *byte, stride int, blocks *byte, count int, book *recipe.Book)
