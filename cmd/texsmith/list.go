package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
)

// gamePath is the first argument of most commands.
type gamePath struct {
	Path string `arg:"" path:"" help:"A game's folder, a folder or file in it, loose files, or pictures and zips of them."`
}

type listCommand struct {
	gamePath
	JSON   bool   `help:"Print JSON."`
	Filter string `placeholder:"QUERY" help:"Only textures that match: ${filter}."`
}

func (listCommand) Help() string {
	return "Examples:\n\n  texsmith list GAME\n  texsmith list GAME --filter \"kind:cube size:>=256\" --json"
}

// textureJSON is one texture in the output of list and info.
type textureJSON struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	surface.Desc
	// Layers stands in for the Desc's, which is left out unless the texture is an array.
	Layers   int        `json:"layers"`
	FirstMip int        `json:"first_mip,omitempty"`
	Edited   bool       `json:"edited"`
	Copies   []copyJSON `json:"copies"`
}

type copyJSON struct {
	File   string `json:"file"`
	Place  string `json:"place"`
	Stored string `json:"stored"`
}

func describe(t *catalog.Texture) textureJSON {
	copies := collect.Map(t.Copies, func(stored game.Copy) copyJSON { return copyJSON{stored.File, stored.Path.String(), stored.Stored} })
	return textureJSON{t.ID, t.Name, t.Desc, t.Desc.Layers(), t.FirstMip, t.Modified, copies}
}

func (cmd *listCommand) Run(ctx context.Context, c *console) error {
	w, textures, err := c.openFiltered(ctx, cmd.Path, cmd.Filter)
	if err != nil {
		return err
	}
	if cmd.JSON {
		return printJSON(c, collect.Map(textures, describe))
	}
	rows := make([][]string, len(textures))
	for i, t := range textures {
		where := t.Copies[0].File
		if len(t.Copies) > 1 {
			where = human.Count(len(t.Copies), "copy")
		}
		if t.Modified {
			where += " (edited)"
		} else if w.Catalog().HasEditedPalette(t) {
			where += " (recoloured)"
		}
		parts := human.Count(t.Desc.Mips, "mip")
		if t.Desc.Array > 0 {
			parts += ", " + human.Count(t.Desc.Array, "layer")
		}
		rows[i] = []string{t.ID, t.Desc.Kind.String(), t.Desc.Format.String(), t.Desc.Dimensions(), parts, where}
	}
	c.table(rows)
	if len(w.Catalog().Textures) == 0 {
		c.warn("no textures were found in " + cmd.Path)
	}
	return nil
}

// openFiltered returns the textures that match a query, and warns of what could not be read.
// Where that is all of the one file that was named, it is an error.
func (c *console) openFiltered(ctx context.Context, path, query string) (*model.Workspace, []*catalog.Texture, error) {
	w, err := c.open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	catalog := w.Catalog()
	if _, err := w.Filters.FindKnown(catalog, query); err != nil {
		return nil, nil, wrongCall{err}
	}
	found, err := w.Filters.Find(ctx, catalog, query)
	if err != nil {
		return nil, nil, err
	}
	textures := found.Textures()
	if c.warn(found.Warnings...); found.WhyNone != "" {
		c.warn(fmt.Sprintf("no texture matches %q. %s", query, found.WhyNone))
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() || len(catalog.Textures) > 0 {
		c.warnOfUnread(catalog)
		return w, textures, err
	}
	if len(catalog.Files) == 0 {
		return nil, nil, fmt.Errorf("%s is not an archive, a picture or a texture of a game that Texsmith knows", path)
	}
	causes := collect.Map(catalog.Files[0].Findings, game.Finding.String)
	if len(causes) > 0 {
		return nil, nil, errors.New(strings.Join(causes, "; "))
	}
	return w, textures, nil
}
