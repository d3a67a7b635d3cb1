package source

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source/iso"
)

// folder is a candidate for a game's root. It includes files that an interrupted save has renamed aside.
type folder struct {
	fs.FS
	path  string   // the full path, in the system's form
	files []string // the names of the files directly in it
	empty bool
}

// folderAt lists a folder on disk. A file, or a folder that cannot be read, counts as empty.
func folderAt(dir string) folder {
	entries, _ := txn.Gapless(dir).ReadDir(".")
	return folderIn(txn.Gapless(dir), dir, "", entries)
}

// folderIn returns the folder dir of a file system whose root is at base.
func folderIn(files fs.FS, base, dir string, entries []fs.DirEntry) folder {
	f := folder{path: filepath.Join(base, filepath.FromSlash(dir)), files: fileNames(entries), empty: len(entries) == 0}
	if root, onDisk := diskFolder(files); onDisk {
		f.FS = txn.Gapless(root.Path(dir))
	} else {
		f.FS, _ = fs.Sub(files, path.Join(dir, ".")) // a walk's names are valid
	}
	return f
}

func fileNames(entries []fs.DirEntry) (names []string) {
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (f folder) resembles(g game.Game) bool {
	return !f.empty && g.IsRoot(filepath.Base(f.path), f.files)
}

func (games Games) resembledBy(f folder) bool { return slices.ContainsFunc(games, f.resembles) }

// rootedAt returns the game whose root a folder is, or nil.
func (games Games) rootedAt(f folder) game.Game {
	for _, g := range games {
		if f.resembles(g) && !g.Foreign(filepath.ToSlash(f.path), f.files, false) && g.Holds(f.FS) {
			return g
		}
	}
	return nil
}

// foreign reports whether a folder holds another tool's copies, or is a second game root inside the source. in may be nil.
func (games Games) foreign(f folder, in *Source) bool {
	return slices.ContainsFunc(games, func(g game.Game) bool {
		inAnyGame := in != nil && in.Game != nil
		if g.Foreign(filepath.ToSlash(f.path), f.files, inAnyGame && in.Game.Key() == g.Key()) {
			return true
		}
		// Skip games without a usual root folder, since any subfolder could look like their root.
		return inAnyGame && g.Home() != "" && f.resembles(g) && g.Holds(f.FS)
	})
}

// root is a game that a search has found.
type root struct {
	dir  string
	game game.Game
	// install is the install folder, in lower case and ending in a slash, if the root is at its usual place in it.
	install string
}

// search returns the game roots in a file system rooted at base. A root in its usual place hides other roots in that install.
func (games Games) search(ctx context.Context, files fs.FS, base string) ([]root, error) {
	var found []root
	whole := func(dir string) string { return strings.ToLower(path.Join(filepath.ToSlash(base), dir)) }
	err := Walk(ctx, files, func(dir string, entries []fs.DirEntry, _ error) bool {
		r := root{dir: dir, game: games.rootedAt(folderIn(files, base, dir, entries))}
		if r.game == nil {
			return true
		}
		if install, atHome := strings.CutSuffix(whole(dir), "/"+strings.ToLower(r.game.Home())); atHome {
			r.install = install + "/"
		}
		found = append(found, r)
		return false
	})
	return slices.DeleteFunc(slices.Clone(found), func(r root) bool {
		return slices.ContainsFunc(found, func(other root) bool {
			return other.install != "" && other.install != r.install && strings.HasPrefix(whole(r.dir), other.install)
		})
	}), err
}

// onDisc returns the game in a disc image.
func (games Games) onDisc(ctx context.Context, file disk.File) (*Source, error) {
	image, err := iso.Open(file)
	if err != nil {
		return nil, err
	}
	for _, g := range games {
		if err := g.CheckDisc(file, image); err != nil {
			return nil, err
		}
	}
	found, err := games.search(ctx, image, file.Path)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, errors.New("this disc image holds no game that Texsmith knows")
	case len(found) > 1:
		return nil, errors.New("this disc image holds several games")
	}
	return &Source{
		FS: folderIn(image, file.Path, found[0].dir, nil).FS, Opened: file.Path, Root: file.Path, Game: found[0].game, Games: games,
		Disc: image, ReadOnly: ErrDisc.Error(),
	}, nil
}

// ErrDisc is returned for a write to a disc image.
var ErrDisc = errors.New("a disc image cannot be changed; extract it to a folder, and edit and play that")
