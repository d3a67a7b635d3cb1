package diff

import (
	"fmt"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/importer"
)

// A few hundred bytes can hold a picture that takes gigabytes to decode, so a mod may enlarge a texture only so far.
const (
	anySide   = 4096 // always allowed
	largeSide = 8192 // allowed if the file has a byte for every densest pixels, as one with real detail has
	densest   = 16
	maxGrowth = 4 // of each side
)

// CheckSize refuses a picture that is too large to be decoded for a texture. own is zero if the game has no such texture.
func CheckSize(other, own surface.Desc) error {
	if importer.Outgrows(other, own) {
		return fmt.Errorf("its picture is %s, past the limit of as many pixels as 16384×16384 has", other.Dimensions())
	}
	return nil
}

// checkGrowth is CheckSize for a picture in a mod's own file, which may be packed far tighter than a .texmod's pixels.
func checkGrowth(other, own surface.Desc, fileSize int64) error {
	backed := int(min(fileSize*densest, largeSide*largeSide))
	if err := CheckSize(other, own); err != nil || other.Pixels() <= max(anySide*anySide, maxGrowth*maxGrowth*own.Pixels(), backed) {
		return err
	}
	return fmt.Errorf("its picture is %s, past the limit for a file of %s in a mod; scale it down, or import it yourself",
		other.Dimensions(), human.Bytes(fileSize))
}

// checkFileSize refuses a picture file that is far larger than its pixels need, since it would be read whole.
func checkFileSize(size int64, d surface.Desc) error {
	if size > picture.MaxFileSize(d) {
		return fmt.Errorf("its file is far larger than a picture of %s needs", d.Dimensions())
	}
	return nil
}
