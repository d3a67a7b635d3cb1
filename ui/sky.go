package ui

import (
	"cmp"
	"path/filepath"
	"slices"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
)

// skies is how the user looks at textures that are named as a sky.
type skies struct {
	// whole shows the sky in place of each of its six textures.
	whole bool
	// inViewer is the one that the viewer holds now, or nil.
	inViewer *catalog.Texture
	// reordered has the ids of those that are read in another order, by their usual ids.
	reordered map[string]string
}

// of returns the sky that a texture is in, or nil.
func (s *skies) of(c *catalog.Catalog, t *catalog.Texture) *catalog.Texture {
	sky := c.SkyOf(t)
	if sky == nil || s.reordered[sky.ID] == "" {
		return sky
	}
	return cmp.Or(c.Sky(s.reordered[sky.ID]), sky)
}

// adopt shows t's sky from now on as an id reads it, and reports whether that is an id of t's sky.
func (s *skies) adopt(c *catalog.Catalog, t *catalog.Texture, id string) bool {
	sky, named := c.SkyOf(t), c.Sky(id)
	if sky == nil || named == nil || named.Name != sky.Name {
		return false
	}
	if s.reordered == nil {
		s.reordered = map[string]string{}
	}
	s.whole, s.reordered[sky.ID] = true, id
	return true
}

// oneFile is target for what cannot take a sky. Of a sky it returns the texture of the face that is looked at, or else the node's.
func (d *display) oneFile(n *browse.Node, looked inspect.Selection) (*catalog.Texture, inspect.Selection) {
	switch t, part := d.target(n, looked); {
	case t.Faces == nil:
		return t, part
	case part.Face != nil:
		return t.Faces[*part.Face], inspect.Selection{}
	}
	return n.Texture, inspect.Selection{}
}

func (d *display) selectSky(sky *catalog.Texture) (shown bool) {
	return sky.Faces != nil && d.skies.adopt(d.browser.Catalog(), sky.Faces[0], sky.ID) && d.browser.SelectTexture(sky.Faces[0].ID, "")
}

func (d *display) showWholeSky(whole bool) {
	d.skies.whole = whole
	d.showSelection()
}

func (d *display) reorderSky(order cubemap.Order) {
	if sky := d.skies.inViewer; sky != nil {
		d.selectEdited(sky.Reordered(order).ID)
	}
}

// areSky reports whether dropped files are a whole sky, and not a new picture for the one texture that they fall on.
func areSky(paths []string, measured surface.Desc, onto *catalog.Texture) bool {
	if len(paths) == 1 {
		return pixel.IsCubeLayout(measured) && (measured.Kind == surface.Cube || measured.Width*onto.Desc.Height != measured.Height*onto.Desc.Width)
	}
	return len(paths) == 6 && !slices.ContainsFunc(paths, func(path string) bool {
		_, named := facename.In(filetype.Stem(filepath.Base(path)))
		return !named
	})
}
