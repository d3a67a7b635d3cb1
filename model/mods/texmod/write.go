package texmod

import (
	"archive/zip"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/surface"
	"texsmith/model/store/payload"
)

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

// Add stores s as the replacement of original, in a member named after stem. It fills in what t lacks of them.
func (w *Writer) Add(t Texture, stem string, s, original *surface.Surface) error {
	data, isJPEG := payload.Of(s)
	t.Desc, t.File, t.JPEG = s.Desc, "textures/"+stem+".bin", isJPEG
	t.Hash, t.Original = payload.Hash(s), payload.Hash(original)
	if t.Palette {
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
