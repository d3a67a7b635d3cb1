// Package samplegen packs the drawn pictures into the sample games that Texsmith comes with.
//
// They have the same files, names and copies as the test patterns in internal/testkit, so that examples work on both.
package samplegen

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Write creates the folders shred, reborn and loose in dir, replacing any existing ones.
func Write(dir string) error {
	for folder, files := range map[string]map[string][]byte{"shred": shred(), "reborn": reborn(), "loose": loose()} {
		if err := os.RemoveAll(filepath.Join(dir, folder)); err != nil {
			return err
		}
		for name, data := range files {
			path := filepath.Join(dir, folder, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := os.WriteFile(path, data, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

const allMips = 0

func flat(format surface.Format, mips int, picture *image.NRGBA) *surface.Surface {
	return encode(surface.Flat, format, mips, picture)
}

// encode builds a texture from its faces or slices. It panics if the format does not allow the shape.
func encode(kind surface.Kind, format surface.Format, mips int, planes ...*image.NRGBA) *surface.Surface {
	size := planes[0].Rect.Size()
	source := &surface.Surface{Desc: surface.Desc{Kind: kind, Format: surface.RGBA, Width: size.X, Height: size.Y, Depth: 1, Mips: 1}}
	if kind == surface.Volume {
		source.Depth = len(planes)
	}
	for _, plane := range planes {
		source.Data = append(source.Data, plane.Pix...)
	}
	target := source.Desc
	target.Format, target.Mips = format, mips
	if mips == allMips {
		target.Mips = target.FullChain()
	}
	built, err := pixel.Build(context.Background(), pixel.Job{Source: source, Target: target, Quality: bcn.Normal})
	if err != nil {
		panic(fmt.Errorf("%s: %w", target, err))
	}
	return built.Surface
}

// other returns placeholder bytes for an entry that is not a texture.
func other(what string) []byte { return []byte("A sample has no real " + what + ".\n") }
