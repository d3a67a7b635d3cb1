// Package texmod reads and writes mod files. docs/formats/texmod.md describes the format.
//
// A mod is untrusted: nothing in it is used as a path, and every size is checked against the manifest before anything is inflated.
package texmod

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/inflate"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
	"texsmith/model/store/payload"
)

// The versions of the format. A mod gets the lowest that holds it: 2 if it has a palette, and 3 if a picture has pinned slots,
// layers, or a deep or numeric format.
const (
	firstVersion   = 1
	paletteVersion = 2
	Version        = 3
)

const (
	manifestName = "manifest.json"
	maxManifest  = 64 << 20
	maxTextures  = 100_000
	maxName      = 100
	maxText      = 1 << 20 // bytes in the description or the author
	maxLabel     = 1 << 16 // bytes in an id or other name, as for a name in a zip
)

// Extension is the file extension of a mod.
const Extension = ".texmod"

// IsName reports whether a file name has a mod's extension.
func IsName(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

// IsManifestName reports whether a zip member has the manifest's name.
func IsManifestName(name string) bool { return strings.EqualFold(path.Base(name), manifestName) }

// AsName turns any text into a valid mod name.
func AsName(text string) string {
	name := []rune(strings.TrimSpace(human.Text(text)))
	return cmp.Or(string(name[:min(len(name), maxName)]), "mod")
}

// Manifest is a mod's metadata and its list of textures.
type Manifest struct {
	Version     int       `json:"version"`
	Name        string    `json:"name"`
	Author      string    `json:"author"`
	Description string    `json:"description"`
	ModVersion  string    `json:"mod_version,omitempty"`
	Game        string    `json:"game"`
	Textures    []Texture `json:"textures"`
}

// Texture is one replacement.
type Texture struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	surface.Desc
	// File is the zip member that holds the surface's bytes, and Hash is their SHA-256.
	File string `json:"file"`
	Hash string `json:"sha256"`
	// JPEG is set if the member is a JPEG file instead of raw mip levels.
	JPEG bool `json:"jpeg,omitempty"`
	// Palette is set if the pixels are a palette's colours.
	Palette bool `json:"palette,omitempty"`
	// Original is the hash of the bytes that the author replaced.
	Original string `json:"original_sha256"`
}

// CheckTexts returns an error if a mod's name, author, description or version is invalid.
func CheckTexts(name, author, description, version string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxName || human.Text(name) != name {
		return fmt.Errorf("a mod's name must be one line of 1 to %d characters", maxName)
	}
	if utf8.RuneCountInString(version) > maxName || human.Text(version) != version {
		return fmt.Errorf("a mod's version must be one line of up to %d characters", maxName)
	}
	if max(len(author), len(description)) > maxText {
		return fmt.Errorf("a mod's description, or its author, is past the limit of %s", human.Bytes(maxText))
	}
	return nil
}

// Reader is an open mod.
type Reader struct {
	Manifest
	members map[string]*zip.File
	folder  string // the folder in the zip that holds the manifest
}

func memberKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func (r *Reader) member(name string) *zip.File { return r.members[r.folder+memberKey(name)] }

// ManifestSize returns the manifest's length, which is about the memory that the reader takes.
func (r *Reader) ManifestSize() int { return int(r.member(manifestName).UncompressedSize64) }

// Open reads and checks the manifest. A mod that gives no name gets fallbackName.
func Open(r io.ReaderAt, size int64, fallbackName string) (*Reader, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, cmp.Or(passing(err), errors.New("it is not a mod, or is damaged: it is not a zip"))
	}
	archive.RegisterDecompressor(inflate.ZipMethod64, inflate.NewReader64)
	mod := &Reader{members: map[string]*zip.File{}}
	manifests := 0
	for _, member := range archive.File {
		key := memberKey(member.Name)
		if mod.members[key] != nil {
			return nil, fmt.Errorf("it holds %q twice", member.Name)
		}
		// An author who edits the manifest may zip the folder instead of its contents.
		if folder, name := path.Split(key); name == manifestName {
			mod.folder = folder
			manifests++
		}
		mod.members[key] = member
	}
	if manifests > 1 {
		mod.folder = ""
	}
	if err := mod.readManifest(); err != nil {
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	}
	if mod.Name == "" {
		mod.Name = fallbackName
	}
	if err := mod.check(size); err != nil {
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	}
	return mod, nil
}

// Surface reads one of the manifest's textures.
func (r *Reader) Surface(t Texture) (*surface.Surface, error) {
	member := r.member(t.File)
	stream, err := open(member)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", t.File, err)
	}
	defer stream.Close()
	data := make([]byte, member.UncompressedSize64)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, cmp.Or(passing(err), fmt.Errorf("%q is damaged: it does not unpack", t.File))
	}
	s, err := payload.Surface(t.Desc, data, t.JPEG)
	if err != nil {
		return nil, fmt.Errorf("%q is damaged: %w", t.File, err)
	}
	if !strings.EqualFold(payload.Hash(s), t.Hash) {
		return nil, fmt.Errorf("%q is damaged: its hash is not the manifest's", t.File)
	}
	return s, nil
}

func open(member *zip.File) (io.ReadCloser, error) {
	stream, err := member.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, fmt.Errorf("it is packed by the zip method %d, which is not read", member.Method)
	case err != nil:
		return nil, cmp.Or(passing(err), errDamaged)
	}
	return stream, nil
}

var errDamaged = errors.New("it is damaged, and does not unpack")

// passing returns err if it is the system's, and nil if it is the zip library's.
func passing(err error) error {
	if disk.Passing(err) {
		return err
	}
	return nil
}

// Writer makes a mod, one texture at a time. The same textures give the same file.
type Writer struct {
	manifest Manifest
	archive  *zip.Writer
}

// NewWriter starts a mod with the manifest's name, author, description and game.
func NewWriter(w io.Writer, manifest Manifest) *Writer {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.DefaultCompression)
	})
	manifest.Version = firstVersion
	return &Writer{manifest, archive}
}

// Add stores s as the replacement of original, in a member named after stem. It fills in t's description, file and hashes.
func (w *Writer) Add(t Texture, stem string, s, original *surface.Surface) error {
	data, isJPEG := payload.Of(s)
	t.Desc, t.File, t.JPEG = s.Desc, "textures/"+stem+".bin", isJPEG
	t.Hash, t.Original = payload.Hash(s), payload.Hash(original)
	if t.Palette {
		w.manifest.Version = max(w.manifest.Version, paletteVersion)
	}
	if s.PinnedSlots() != nil || s.FlippedSRGB || s.Array > 0 || s.Format.Plain() && s.Format.Numeric() || s.Format.Deep() {
		w.manifest.Version = Version
	}
	member, err := w.create(t.File)
	if err != nil {
		return err
	}
	w.manifest.Textures = append(w.manifest.Textures, t)
	_, err = member.Write(data)
	return err
}

// Close writes the manifest.
func (w *Writer) Close() error {
	slices.SortFunc(w.manifest.Textures, func(a, b Texture) int { return strings.Compare(a.ID, b.ID) })
	member, err := w.create(manifestName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(member)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(w.manifest); err != nil {
		return err
	}
	return w.archive.Close()
}

func (w *Writer) create(name string) (io.Writer, error) {
	earliestInZip := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
	return w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: earliestInZip})
}
