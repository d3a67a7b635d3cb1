package ledger

import (
	"fmt"
	"path"
	"slices"

	"texsmith/codec/surface"
)

// Ref is a stored reference to a texture, which Catalog.Resolve uses to find it again. Only ID is always set.
type Ref struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Key is the catalogue's key. Original and Desc are the hash and description of the game's own picture.
	Key      string       `json:"key,omitempty"`
	Original string       `json:"original_sha256,omitempty"`
	Desc     surface.Desc `json:"original_desc,omitzero"`
	Palette  bool         `json:"palette,omitempty"`
	// Namesakes identifies the textures that had the same name, ignoring case: by key or, in a mod, by id or original's hash.
	Namesakes []string `json:"namesakes,omitempty"`
	// Files are the files of the copies that the record concerns.
	Files []string `json:"files,omitempty"`
	// Root is the folder that was opened. The ids and keys of picture files depend on it.
	Root string `json:"root,omitempty"`
	// Holds is the hash of a picture that the texture may have now. It helps to resolve a reference without a key.
	Holds string `json:"-"`
}

func (r Ref) equal(other Ref) bool {
	return r.ID == other.ID && r.Name == other.Name && r.Key == other.Key && r.Original == other.Original && r.Desc == other.Desc &&
		r.Palette == other.Palette && r.Root == other.Root && slices.Equal(r.Namesakes, other.Namesakes) && slices.Equal(r.Files, other.Files)
}

// below rewrites the reference for the ledger of an ancestor folder. dir is the path down from that folder.
func (r Ref) below(dir string) Ref {
	r.Root, r.Files = path.Join(dir, r.Root), below(dir, r.Files)
	return r
}

func below(dir string, names []string) (longer []string) {
	for _, name := range names {
		longer = append(longer, path.Join(dir, name))
	}
	return longer
}

// Picture is one version of a texture. Its bytes are kept in a file that is named by their hash.
type Picture struct {
	Desc surface.Desc `json:"desc"`
	// JPEG is set if the bytes are a JPEG file rather than mip levels.
	JPEG bool   `json:"jpeg,omitempty"`
	Hash string `json:"sha256"`
	// From names the mod that it came with, and is empty for the user's own work.
	From string `json:"from,omitempty"`
}

// Name returns where the picture's bytes are kept.
func (p Picture) Name() string { return Pictures + "/" + p.Hash }

// Is reports whether p and other are the same picture, ignoring From. Nil stands for the game's original.
func (p *Picture) Is(other *Picture) bool {
	if p == nil || other == nil {
		return p == other
	}
	return p.Hash == other.Hash && p.Desc == other.Desc
}

// Layer is a picture in a stack.
type Layer struct {
	// Mod is the name of the mod that put it there, or empty for the user's edit.
	Mod string `json:"mod,omitempty"`
	Picture
	// Original is the hash of the game's picture that the layer's author replaced.
	Original string `json:"original_sha256,omitempty"`
}

// Stack is a texture's layers, lowest first: its mods' pictures and the user's edits. The original lies under them all.
type Stack struct {
	Texture Ref     `json:"texture"`
	Layers  []Layer `json:"layers"`
}

// Equal reports whether both stacks have the same reference and layers.
func (s Stack) Equal(other Stack) bool {
	return s.Texture.equal(other.Texture) && slices.Equal(s.Layers, other.Layers)
}

// Has reports whether a mod has a layer in the stack.
func (s Stack) Has(mod string) bool {
	return slices.ContainsFunc(s.Layers, func(layer Layer) bool { return layer.Mod == mod })
}

func stacksBelow(dir string, stacks []Stack) (moved []Stack) {
	for _, stack := range stacks {
		moved = append(moved, Stack{stack.Texture.below(dir), stack.Layers})
	}
	return moved
}

func checkStacks(stacks []Stack) error {
	for _, stack := range stacks {
		if len(stack.Layers) == 0 || slices.ContainsFunc(stack.Layers, func(layer Layer) bool { return !isHash(layer.Hash) }) {
			return fmt.Errorf("its record of %q is damaged", stack.Texture.ID)
		}
	}
	return nil
}

// PicturesIn returns the hashes of all the pictures in stacks.
func PicturesIn(stacks []Stack) map[string]bool {
	hashes := map[string]bool{}
	for _, stack := range stacks {
		for _, layer := range stack.Layers {
			hashes[layer.Hash] = true
		}
	}
	return hashes
}

// Forget removes a mod and its layers from the ledger, without changing the game's files.
func (l *Ledger) Forget(mod string) {
	l.Mods = slices.DeleteFunc(l.Mods, func(m Mod) bool { return m.Name == mod })
	for i, stack := range l.Stacks {
		l.Stacks[i].Layers = slices.DeleteFunc(slices.Clone(stack.Layers), func(layer Layer) bool { return layer.Mod == mod })
	}
	l.Stacks = slices.DeleteFunc(l.Stacks, func(stack Stack) bool { return len(stack.Layers) == 0 })
}
