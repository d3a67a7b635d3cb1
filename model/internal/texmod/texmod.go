// Package texmod reads and writes mod files. docs/mods.md describes the format.
//
// A mod comes from a stranger: nothing in it is used as a path, and every size is
// checked against the manifest before anything is inflated.
package texmod

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/codec/surface"
	"texsmith/internal/plain"
	"texsmith/model/internal/payload"
)

// Version is that of the manifest and of the layout.
const Version = 1

const (
	manifestName = "manifest.json"
	maxManifest  = 64 << 20
	maxTextures  = 100_000
	maxName      = 100
	maxText      = 1 << 20 // the description's bytes, and the author's
	maxLabel     = 1 << 16 // those of an id or any other name; a zip's own have no more
	maxDeflation = 1032    // no deflate stream decodes to more than this many times its size
)

// Extension ends the name of a mod's file.
const Extension = ".texmod"

// IsName reports whether a file is named as a mod.
func IsName(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

// Manifest says what a mod is.
type Manifest struct {
	Version     int       `json:"version"`
	Name        string    `json:"name"`
	Author      string    `json:"author"`
	Description string    `json:"description"`
	Game        string    `json:"game"`
	Textures    []Texture `json:"textures"`
}

// Texture is one replacement.
type Texture struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	surface.Desc
	// File is the member that holds the surface's bytes, and Hash is theirs.
	File string `json:"file"`
	Hash string `json:"sha256"`
	// JPEG says that the member is such a file, and not the levels.
	JPEG bool `json:"jpeg,omitempty"`
	// Original is the hash of the bytes that the author replaced.
	Original string `json:"original_sha256"`
}

// CheckTexts says why a mod cannot have that name, author or description.
func CheckTexts(name, author, description string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxName || plain.Text(name) != name {
		return fmt.Errorf("a mod's name must be one line of 1 to %d characters", maxName)
	}
	if max(len(author), len(description)) > maxText {
		return fmt.Errorf("a mod's description, or its author, is past the limit of %s", plain.Bytes(maxText))
	}
	return nil
}

// Reader is an open mod.
type Reader struct {
	Manifest
	members map[string]*zip.File
	folder  string // that holds the manifest
}

func memberKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func (r *Reader) member(name string) *zip.File { return r.members[r.folder+memberKey(name)] }

// Open reads and checks the manifest. A mod that gives no name gets fallbackName.
func Open(r io.ReaderAt, size int64, fallbackName string) (*Reader, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, fmt.Errorf("it is not a mod, or is damaged: %w", err)
	}
	mod := &Reader{members: map[string]*zip.File{}}
	manifests := 0
	for _, member := range archive.File {
		key := memberKey(member.Name)
		if mod.members[key] != nil {
			return nil, fmt.Errorf("it holds %q twice", member.Name)
		}
		// An author who edits the manifest may zip the folder, rather than what is in it.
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

func (r *Reader) readManifest() error {
	member := r.member(manifestName)
	switch {
	case member == nil:
		return errors.New("there is none in the zip, so this is not a mod")
	case member.UncompressedSize64 > maxManifest:
		return fmt.Errorf("it is past the limit of %s", plain.Bytes(maxManifest))
	}
	stream, err := member.Open()
	if err != nil {
		return err
	}
	defer stream.Close()
	read := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	if _, err := read.ReadFrom(transform.NewReader(stream, unicode.BOMOverride(transform.Nop))); err != nil {
		return err
	}
	text := read.Bytes()
	if !utf8.Valid(text) {
		return errors.New("it is not UTF-8 text")
	}
	// The version is read alone first, since a later one may have other fields.
	var head struct {
		Version  int
		Textures boundedList
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return locate(text, err)
	}
	if head.Version != Version {
		return fmt.Errorf("it has version %d, and this Texsmith reads version %d", head.Version, Version)
	}
	return locate(text, json.Unmarshal(text, &r.Manifest))
}

// boundedList refuses a list past maxTextures before memory is taken for its entries.
type boundedList struct{}

func (boundedList) UnmarshalJSON(list []byte) error {
	entries := json.NewDecoder(bytes.NewReader(list))
	if start, err := entries.Token(); err != nil || start != json.Delim('[') {
		return err // reading the whole manifest names any other type
	}
	for count := 0; entries.More(); count++ {
		if count == maxTextures {
			return fmt.Errorf("it lists more than the limit of %d textures", maxTextures)
		}
		if err := entries.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	return nil
}

// locate adds the line to an error in a manifest, which an author may have typed.
func locate(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		field := strings.ToLower(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
		return fmt.Errorf("line %d: %s cannot be this %s", line(wrong.Offset), cmp.Or(field, "the manifest"), wrong.Value)
	}
	return err
}

func (r *Reader) check(fileSize int64) error {
	if err := CheckTexts(r.Name, r.Author, r.Description); err != nil {
		return err
	}
	if len(r.Textures) == 0 {
		return fmt.Errorf("it lists 0 textures; a mod has 1 to %d", maxTextures)
	}
	seen := map[string]bool{}
	for _, t := range r.Textures {
		if max(len(r.Game), len(t.ID), len(t.Name), len(t.File), len(t.Hash), len(t.Original)) > maxLabel {
			return fmt.Errorf("a name or a hash in it is past the limit of %s", plain.Bytes(maxLabel))
		}
		member := r.member(t.File)
		err := t.Validate()
		switch {
		case err != nil:
		case seen[t.ID]:
			err = errors.New("it is listed twice")
		case member == nil:
			err = fmt.Errorf("the zip has no %q", t.File)
		case t.JPEG && member.UncompressedSize64 > uint64(payload.MaxJPEG(t.Desc)):
			err = fmt.Errorf("%q has %d bytes, which are too many for a JPEG of %s", t.File, member.UncompressedSize64, t.Dimensions())
		case !t.JPEG && member.UncompressedSize64 != uint64(t.Bytes()):
			err = fmt.Errorf("%s takes %d bytes, but %q has %d", t.Desc, t.Bytes(), t.File, member.UncompressedSize64)
		case int64(member.UncompressedSize64) > fileSize*maxDeflation:
			err = fmt.Errorf("%d bytes cannot come out of a file of %d", member.UncompressedSize64, fileSize)
		}
		if err != nil {
			return fmt.Errorf("texture %q: %w", t.ID, err)
		}
		seen[t.ID] = true
	}
	return nil
}

// Surface reads one of the manifest's textures.
func (r *Reader) Surface(t Texture) (*surface.Surface, error) {
	member := r.member(t.File)
	stream, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	data := make([]byte, member.UncompressedSize64)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, fmt.Errorf("%q is damaged: %w", t.File, err)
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
