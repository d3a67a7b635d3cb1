package texmod

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/codec/inflate"
	"texsmith/internal/human"
	"texsmith/internal/jsonfile"
	"texsmith/model/store/payload"
)

func (r *Reader) readManifest() error {
	member := r.member(manifestName)
	switch {
	case member == nil:
		return errors.New("there is none in the zip, so this is not a mod")
	case member.UncompressedSize64 > maxManifest:
		return fmt.Errorf("it is past the limit of %s", human.Bytes(maxManifest))
	}
	stream, err := open(member)
	if err != nil {
		return err
	}
	defer stream.Close()
	read := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	if _, err := read.ReadFrom(transform.NewReader(stream, unicode.BOMOverride(transform.Nop))); err != nil {
		return cmp.Or(passing(err), errDamaged)
	}
	text := read.Bytes()
	if !utf8.Valid(text) {
		return errors.New("it is not UTF-8 text")
	}
	// The version is read alone first, since a later one may have other fields.
	head := struct {
		Version  int
		Textures jsonfile.Counter
	}{Textures: jsonfile.Counter{Limit: maxTextures, Of: "textures"}}
	if err := jsonfile.Decode(text, &head); err != nil {
		return err
	}
	if head.Version < firstVersion || head.Version > Version {
		return fmt.Errorf("it has version %d, and this Texsmith reads up to version %d", head.Version, Version)
	}
	return jsonfile.Decode(text, &r.Manifest)
}

func (r *Reader) check(fileSize int64) error {
	if err := CheckTexts(r.Name, r.Author, r.Description, r.ModVersion); err != nil {
		return err
	}
	if len(r.Textures) == 0 {
		return fmt.Errorf("it lists 0 textures; a mod has 1 to %d", maxTextures)
	}
	seen := map[string]bool{}
	for _, t := range r.Textures {
		if max(len(r.Game), len(t.ID), len(t.Name), len(t.File), len(t.Hash), len(t.Original)) > maxLabel {
			return fmt.Errorf("a name or a hash in it is past the limit of %s", human.Bytes(maxLabel))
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
		case !t.JPEG && !payload.Fits(t.Desc, int(member.UncompressedSize64)):
			err = fmt.Errorf("%s takes %d bytes, but %q has %d", t.Desc, t.Bytes(), t.File, member.UncompressedSize64)
		case int64(member.UncompressedSize64) > fileSize*inflate.MaxRatio:
			err = fmt.Errorf("%d bytes cannot come out of a file of %d", member.UncompressedSize64, fileSize)
		}
		if err != nil {
			return fmt.Errorf("texture %q: %w", t.ID, err)
		}
		seen[t.ID] = true
	}
	return nil
}
