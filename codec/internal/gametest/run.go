package gametest

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Run checks a game's package against the sound files in root, or in the game's root below it.
func Run(t *testing.T, g game.Game, root string) {
	f := Open(t, g, root)
	textures := f.Textures(t)
	if len(textures) == 0 {
		t.Fatalf("%s holds no textures", root)
	}
	t.Run("files", func(t *testing.T) {
		for _, file := range f.Claimed() {
			t.Run(file, func(t *testing.T) {
				t.Parallel()
				f.checkFile(t, file)
				f.checkDamagedFile(t, file)
			})
		}
	})
	t.Run("textures", func(t *testing.T) {
		for _, copies := range textures {
			t.Run(copies[0].Name, func(t *testing.T) {
				t.Parallel()
				f.checkCopies(t, copies)
				f.checkReplacing(t, copies)
				f.checkDamagedParts(t, copies[0])
			})
		}
	})
}

func (f *Folder) checkFile(t *testing.T, file string) {
	must(t, f.node(file).Walk(t.Context(), func(n *archive.Node) {
		if n.Err != nil && !errors.Is(n.Err, errors.ErrUnsupported) {
			t.Error(n.Fault(n.Err))
		}
		if n.Container == nil {
			return
		}
		if same, err := n.Reproduces(); !same {
			t.Errorf("the %s at %q is not rebuilt as it was: %v", n.Container.Kind(), n.Place(), err)
		}
	}))
	for _, finding := range f.Audit(t, file) {
		if finding.Severity == game.Damage {
			t.Errorf("a sound file has damage: %s", finding)
		}
	}
	copies, _ := f.Scan(t, file)
	if again, _ := f.Scan(t, file); !reflect.DeepEqual(copies, again) {
		t.Error("a second scan lists other copies")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := f.game.Scan(ended, f.node(file)); len(copies) > 0 && !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled scan returns %v", err)
	}
}

func (f *Folder) checkCopies(t *testing.T, copies []game.Copy) {
	largest := f.Load(t, copies[0])
	for _, c := range copies {
		if c.Name == "" || c.Key == "" || c.Stored == "" || !slices.ContainsFunc(c.Parts, func(part archive.Path) bool { return slices.Equal(part[:min(len(part), len(c.Path))], c.Path) }) {
			t.Errorf("a copy lacks a name, a key, how it is stored, or its path among its parts: %+v", c)
		}
		s := f.Load(t, c)
		if s.Desc != c.Desc.From(c.FirstMip) || len(s.Data) != s.Bytes() || s.Format.Indexed() && len(s.Palettes) == 0 {
			t.Fatalf("%s lists %s from mip %d, and loads %s in %d bytes with %d palettes", c.File, c.Desc, c.FirstMip, s.Desc, len(s.Data), len(s.Palettes))
		}
		if !isTailOf(s, largest) {
			t.Errorf("%s and %s have the same key and other pixels", c.File, copies[0].File)
		}
		if fields, err := f.game.Fields(f.Files, c); len(fields) == 0 {
			t.Errorf("%s has no header fields: %v", c.File, err)
		}
	}
}

// isTailOf reports whether part is all, or the smallest levels, of whole.
func isTailOf(part, whole *surface.Surface) bool {
	skipped := whole.Mips - part.Mips
	if skipped < 0 || part.Desc != whole.From(skipped) {
		return false
	}
	for face := range surface.Face(part.Faces()) {
		for mip := range part.Mips {
			if !bytes.Equal(part.LevelData(face, mip), whole.LevelData(face, skipped+mip)) {
				return false
			}
		}
	}
	return true
}

func (f *Folder) checkReplacing(t *testing.T, copies []game.Copy) {
	limits := f.Limits(t, copies)
	if limits.Present != copies[0].Desc {
		t.Fatalf("Limits is about %s, and the texture is %s", limits.Present, copies[0].Desc)
	}
	if limits.ReadOnly != "" {
		t.Logf("read-only: %s", limits.ReadOnly)
		return
	}
	present := f.Load(t, copies[0])
	same := f.Replace(t, copies, present)
	for file, data := range f.contents {
		if !bytes.Equal(same.Bytes(file), data) {
			t.Errorf("%s changes when a texture is replaced by itself", file)
		}
	}
	for _, d := range Shapes(limits) {
		s := Noise(t, d, 1)
		s.Palettes = present.Palettes
		if limits.Budget != nil {
			flatten(s)
			size, err := limits.Budget.Measure(s)
			must(t, err)
			if size > limits.Budget.Bytes {
				t.Fatalf("%s, nearly flat, takes %d of a budget of %d bytes", d, size, limits.Budget.Bytes)
			}
		}
		t.Run(d.String(), func(t *testing.T) {
			held, _ := f.Round(t, copies[0], s)
			if held.As(d.Format) != d || limits.Check(held.Desc) != nil || held.Format != d.Format && !samePixels(t, held, s) {
				t.Fatalf("it is rounded to %s", held.Desc)
			}
			f.checkReplacement(t, copies, held)
		})
	}
}

func samePixels(t *testing.T, a, b *surface.Surface) bool {
	converted, err := pixel.Convert(a, b.Format, pixel.Look{})
	must(t, err)
	return converted.Equal(b)
}

// flatten repeats one block over most of s, so that any compressor makes it small.
func flatten(s *surface.Surface) {
	kept := len(s.Data) / 64 / s.Format.BlockBytes() * s.Format.BlockBytes()
	for at := kept + s.Format.BlockBytes(); at < len(s.Data); at++ {
		s.Data[at] = s.Data[at-s.Format.BlockBytes()]
	}
}

// Shapes lists a texture's present description and, as far as its limits allow, one in each
// other format, a smaller one, a larger one, and those with the fewest and the most mips.
func Shapes(limits game.Limits) []surface.Desc {
	present := limits.Present
	shapes := []surface.Desc{present}
	add := func(change func(d *surface.Desc)) {
		d := present
		change(&d)
		if d.Kind == surface.Cube {
			d.Height = d.Width
		}
		if d = limits.Nearest(d); !slices.Contains(shapes, d) {
			shapes = append(shapes, d)
		}
	}
	for _, format := range limits.Formats {
		add(func(d *surface.Desc) { d.Format = format })
	}
	add(func(d *surface.Desc) {
		d.Width, d.Height, d.Depth = max(d.Width/2, 1), max(d.Height/4, 1), max(d.Depth/2, 1)
	})
	add(func(d *surface.Desc) { d.Width *= 2 })
	add(func(d *surface.Desc) { d.Mips = 1 })
	add(func(d *surface.Desc) { d.Mips = d.FullChain() })
	return shapes
}

func (f *Folder) checkReplacement(t *testing.T, copies []game.Copy, s *surface.Surface) {
	edited := f.Replace(t, copies, s)
	var files []string
	var now []game.Copy
	for _, was := range copies {
		c := edited.copyAt(t, was.File, was.Path)
		if files, now = append(files, c.File), append(now, c); c.Desc != s.Desc || c.Key != now[0].Key || c.Name != was.Name && !was.Guessed {
			t.Errorf("%s now lists %q as %s, with key %q beside %q", c.File, c.Name, c.Desc, c.Key, now[0].Key)
		}
		if loaded := edited.Load(t, c); loaded.Mips != s.Mips-c.FirstMip || !isTailOf(loaded, s) {
			t.Errorf("%s does not load what was written", c.File)
		}
	}
	if limits := edited.Limits(t, now); limits.ReadOnly != "" {
		t.Errorf("what was written is read-only: %s", limits.ReadOnly)
	}
	files = slices.Compact(files)
	if after := edited.Audit(t, files...); len(after) > 0 && len(after) > len(f.Audit(t, files...)) {
		t.Errorf("the edit adds to these findings: %v", after)
	}
}
