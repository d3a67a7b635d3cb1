package diff

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/internal/human"
	"texsmith/model/mods/internal/bundle"
)

// byProject pairs the files that another editor's project lists. It returns nil if the bundle is not a project.
func (m *matcher) byProject(ctx context.Context, b *bundle.Bundle) (*Match, error) {
	g := m.c.Listing().Game
	if _, named := m.allRoots(b.Files); g == nil || named { // a copy of the game may have projects beside it
		return nil, nil
	}
	names, byName := make([]string, len(b.Files)), map[string]bundle.File{}
	for i, f := range b.Files {
		names[i], byName[strings.ToLower(f.Name)] = f.Name, f
	}
	project, err := g.ReadProject(names, func(name string) ([]byte, error) { return b.ReadFile(ctx, byName[strings.ToLower(name)]) })
	if project == nil {
		return nil, err
	}
	pairs, notes := map[string]Pair{}, Notes{Warnings: project.Warnings}
	for _, listed := range project.Files {
		f, there := byName[strings.ToLower(listed.Member)]
		pair, known := m.target(listed.Name)
		switch _, twice := pairs[f.Name]; {
		case twice:
			return nil, fmt.Errorf("%s lists %s twice", project.List, listed.Name)
		case !there:
			return nil, fmt.Errorf("%s lists %s, which is missing", project.List, listed.Name)
		case f.Size != listed.Size || listed.SHA1 == "":
			return nil, fmt.Errorf("%s: %w", f.Name, errNotAsListed)
		case !known && listed.Base == "":
			notes.Others = append(notes.Others, human.Text(listed.Name+": it is a new file, which only the project's own editor can add to the game"))
		case known && listed.Base != "" && !m.isBase(pair, listed.Base):
			notes.Warnings = append(notes.Warnings, human.Text(listed.Name+" is not the file that the project began from; the mod may be for another version of the game."))
		}
		pair.sha1 = listed.SHA1
		pairs[f.Name] = pair
	}
	match, err := m.sort(b, func(f bundle.File) (Pair, bool) { return pairs[f.Name], false })
	if err != nil {
		return nil, err
	}
	match.Others, match.Warnings = notes.Others, notes.Warnings
	match.LeftOut = slices.DeleteFunc(match.LeftOut, func(name string) bool { return name == human.Text(project.List) })
	return match, nil
}

var errNotAsListed = errors.New("it does not have the size and SHA-1 that the project lists, so the project is damaged")

// isBase reports whether the game's original of a file has the given SHA-1.
func (m *matcher) isBase(pair Pair, hash string) bool {
	file := m.c.Listing().File(pair.In)
	data := archive.Section(file, file.Stamp.Size)
	if pair.Game != nil {
		original, err := m.c.Originals(pair.Game)(pair.In)
		if err != nil {
			return false
		}
		data = original.Data
	}
	return hasSHA1(data, hash)
}

func hasSHA1(data archive.Blob, hash string) bool {
	sum := sha1.New()
	_, err := data.WriteTo(sum)
	return err == nil && strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), hash)
}

func (p Pair) check(data archive.Blob) error {
	if p.sha1 != "" && !hasSHA1(data, p.sha1) {
		return errNotAsListed
	}
	return nil
}
