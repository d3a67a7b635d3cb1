package reborn

import (
	"fmt"
	"path"
	"regexp"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/ashg"
	"texsmith/codec/surface"
)

const (
	portraitSide = 512
	// portraitCap is the largest size of a portrait's ashg, including its header and padding.
	portraitCap    = 163840
	portraitReason = "the game silently drops a portrait that takes more than 163,840 bytes once compressed"
)

var (
	portraitPath = regexp.MustCompile(`(?i)(^|/)(object/[^/]*\d\d|menu/menu_classface)\.dat$`)
	portraitName = regexp.MustCompile(`(?i)(\d\d|(^|/)menu_classface)\.dat$`)
)

func hasPortraitSize(child archive.Blob) bool {
	head, err := child.Head(btxHeight + 2)
	return err == nil && len(head) == btxHeight+2 && hasMagic(head, btxMagic) &&
		u16(head, btxWidth) == portraitSide && u16(head, btxHeight) == portraitSide
}

// holdsPortrait reports whether the size cap applies to a, given its current child.
//
// Outside the game's folders the path does not tell. A .dat is then judged by its name, and an extracted file by whether
// it fits the cap now. Capping another picture only costs a little quality, but an oversized portrait is blank in the
// game.
func (a *ashgFile) holdsPortrait(child archive.Blob, outOfGame bool) bool {
	switch {
	case !hasPortraitSize(child):
		return false
	case !isScrambled(a.file):
		return a.header.storedSize() < portraitCap
	}
	return portraitPath.MatchString(a.file) || (outOfGame || path.Dir(a.file) == ".") && portraitName.MatchString(a.file)
}

// checkPortrait is the final check before writing. It rejects a portrait that is too large for the game.
func (a *ashgFile) checkPortrait(child archive.Blob, storedSize int64) error {
	size := a.countedSize(storedSize)
	if size <= portraitCap || !hasPortraitSize(child) {
		return nil
	}
	if !portraitPath.MatchString(a.file) {
		if present, err := a.Open(0); err != nil || !a.holdsPortrait(present, false) {
			return err
		}
	}
	return fmt.Errorf("the portrait would take %d bytes: %s", size, portraitReason)
}

// countedSize returns the size to compare with the cap. It includes the padding that a loose ashg gets when it is packed.
func (a *ashgFile) countedSize(storedSize int64) int64 {
	return max(paddedSize(storedSize), storedSize+a.stored.Size()-a.header.storedSize())
}

// portrait is one copy to which the cap applies.
type portrait struct {
	ashg    *ashgFile
	texture *btx
	data    []byte
}

// formats lists the formats that can fit the cap. BC1 always does, and BC7 can be encoded to compress well enough.
func (p portrait) formats() []surface.Format {
	if p.ashg.header.compressed() {
		return []surface.Format{surface.BC1, surface.BC7}
	}
	return []surface.Format{surface.BC1}
}

// measuresLike reports whether both always compress to the same size.
func (p portrait) measuresLike(other portrait) bool {
	return p.ashg.header == other.ashg.header && p.ashg.stored.Size() == other.ashg.stored.Size() && slices.Equal(p.data, other.data)
}

func portraitBudget(portraits []portrait) *game.Budget {
	budget := &game.Budget{Bytes: portraitCap, Reason: portraitReason, Window: ashg.Window(portraits[0].ashg.header.windowBits())}
	for _, p := range portraits {
		budget.Window = min(budget.Window, ashg.Window(p.ashg.header.windowBits()))
	}
	budget.Measure = func(s *surface.Surface) (int, error) {
		if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
			return 0, err
		}
		var worst int64
		for _, p := range portraits {
			data, err := p.texture.rewrite(p.data, s)
			if err != nil {
				return 0, err
			}
			worst = max(worst, p.ashg.countedSize(ashgHeaderSize+int64(len(p.ashg.header.pack(data)))))
		}
		return int(worst), nil
	}
	return budget
}
