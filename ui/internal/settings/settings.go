// Package settings keeps the window's preferences in a versioned JSON file.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"texsmith/internal/heldfile"
)

const (
	version = 1
	// maxRecent is how many games are remembered.
	maxRecent = 8
)

// Game is something that was opened.
type Game struct {
	Title string `json:"title"`
	Path  string `json:"path"`
}

// Settings are what the window remembers between runs.
type Settings struct {
	Recent []Game `json:"recent"`
	// Sizes are in Fyne's units, so they hold at any scale.
	Width         float32 `json:"width"`
	Height        float32 `json:"height"`
	TreeWidth     float32 `json:"tree_width"`
	DetailsWidth  float32 `json:"details_width"`
	HideDetails   bool    `json:"hide_details"`
	ThumbnailSide int     `json:"thumbnail_side"`
	Theme         string  `json:"theme"`
	View          string  `json:"view"`
	Order         string  `json:"order,omitempty"`
	// Editor is the program that edits pictures; empty for the system's choice.
	Editor string `json:"editor"`

	path string // empty where nothing may be written
}

type file struct {
	Version int `json:"version"`
	*Settings
}

func defaults(path string) *Settings {
	return &Settings{Width: 1280, Height: 800, TreeWidth: 270, DetailsWidth: 270, ThumbnailSide: 128, Theme: "system", View: "files", path: path}
}

// Load reads settings.json in dir, and always returns settings that can be used. Its error
// is for the user: a damaged file has been set aside, and any other is left as it is for the
// whole run. With an empty dir nothing is read or written.
func Load(dir string) (*Settings, error) {
	if dir == "" {
		return defaults(""), nil
	}
	path := filepath.Join(dir, "settings.json")
	data, err := heldfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return defaults(path), nil
	}
	if err != nil {
		return defaults(""), fmt.Errorf("the settings cannot be read, so changes to them will not be kept: %w", err)
	}
	stored := file{Settings: defaults(path)}
	// A field of another type does not stop the rest, so a newer file's version is still read.
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > version:
		return defaults(""), fmt.Errorf("%s is from a newer Texsmith (version %d of the file; this one reads %d), so it is left alone and changes to the settings will not be kept",
			path, stored.Version, version)
	case err != nil:
		return setAside(path, err)
	}
	stored.keepInRange()
	return stored.Settings, nil
}

func setAside(path string, cause error) (*Settings, error) {
	aside, err := os.CreateTemp(filepath.Dir(path), "settings-damaged-*.json")
	if err == nil {
		err = errors.Join(aside.Close(), heldfile.Rename(path, aside.Name()))
	}
	if err != nil {
		return defaults(""), fmt.Errorf("%s is damaged (%w), so changes to the settings will not be kept", path, cause)
	}
	return defaults(path), fmt.Errorf("%s is damaged (%w); it is kept as %s, and the settings start afresh", path, cause, filepath.Base(aside.Name()))
}

// keepInRange stops an edited file from asking for a window that cannot be used.
func (s *Settings) keepInRange() {
	s.Width, s.Height = min(max(s.Width, 800), 8192), min(max(s.Height, 500), 8192)
	s.ThumbnailSide = min(max(s.ThumbnailSide, 48), 512)
	s.Recent = s.Recent[:min(len(s.Recent), maxRecent)]
}

// Save replaces the file in one step. It does nothing where Load said that changes are not kept.
func (s *Settings) Save() error {
	if s.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(file{version, s}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	return heldfile.WriteFile(s.path, append(data, '\n'))
}

// Remember puts a game first among the recent ones.
func (s *Settings) Remember(game Game) {
	s.Recent = slices.DeleteFunc(s.Recent, func(other Game) bool { return other.Path == game.Path })
	s.Recent = slices.Insert(s.Recent, 0, game)
	s.Recent = s.Recent[:min(len(s.Recent), maxRecent)]
}
