package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
)

// Note is something that the user should know about an import. It is written to JSON as just its text.
type Note struct {
	Kind NoteKind
	Text string
	// Fixes are alternative changes to the Encoding, any one of which avoids the note.
	Fixes []Fix
	// Unless is the id of another texture, if the note no longer holds once that is replaced too.
	Unless string

	loss pixel.Loss // if that is what it warns of
}

// NoteKind says how much a note matters.
type NoteKind uint8

// The kinds of note.
const (
	Warning  NoteKind = iota // the result may not be what the user wants
	Reading                  // how a source file was interpreted
	Decision                 // what was done to match the texture's usage. Its fix takes that back.
	Hidden                   // a warning that the game may show another texture in this one's place
)

// Warn returns a warning that has no fix.
func Warn(format string, args ...any) Note { return Note{Text: fmt.Sprintf(format, args...)} }

// SplitDecisions separates the decisions from the other notes.
func SplitDecisions(notes []Note) (decisions, others []Note) {
	for _, note := range notes {
		if note.Kind == Decision {
			decisions = append(decisions, note)
		} else {
			others = append(others, note)
		}
	}
	return decisions, others
}

// MarshalText returns the note's text.
func (n Note) MarshalText() ([]byte, error) { return []byte(n.Text), nil }

// SeamNotes warns of a cube whose faces do not meet. seams may be nil.
func SeamNotes(seams *cubemap.Report) []Note {
	if seams == nil || seams.BadEdges() == 0 {
		return nil
	}
	note := Note{Text: strings.Join(append([]string{seams.String()}, seams.Advice...), " ")}
	if seams.Cure != nil {
		note.Fixes = []Fix{{FixSeams: true}}
	}
	return []Note{note}
}

// readingNotes returns the sources' notes on how they were interpreted, without duplicates.
func readingNotes(sources []pixel.Source) (notes []Note) {
	for _, source := range sources {
		if source.Note != "" && !slices.ContainsFunc(notes, func(n Note) bool { return n.Text == source.Note }) {
			notes = append(notes, Note{Kind: Reading, Text: source.Note})
		}
	}
	return notes
}

// warn adds warnings that have no fix.
func (i *Import) warn(texts ...string) {
	for _, text := range texts {
		i.Notes = append(i.Notes, Note{Text: text})
	}
}

// Fix is a change to an Encoding that avoids an error or a warning. Only the fields to change are set.
type Fix Encoding

// The fixes that retouch the picture.
var (
	MakeItTile  = Fix{Retouch: retouch.Settings{Seamless: true}}
	MakeNormals = Fix{Retouch: retouch.Settings{Relief: 1}}
)

// Apply returns e with the fix applied.
func (f Fix) Apply(e Encoding) Encoding {
	e.Size, e.Format, e.Mips, e.Fit = cmp.Or(f.Size, e.Size), cmp.Or(f.Format, e.Format), cmp.Or(f.Mips, e.Mips), cmp.Or(f.Fit, e.Fit)
	e.Content, e.Alpha, e.Wrap, e.Skip = cmp.Or(f.Content, e.Content), cmp.Or(f.Alpha, e.Alpha), cmp.Or(f.Wrap, e.Wrap), e.Skip|f.Skip
	e.KeepAlpha, e.FixSeams = e.KeepAlpha || f.KeepAlpha, e.FixSeams || f.FixSeams
	e.RebuildMips, e.Retouch.Seamless = e.RebuildMips || f.RebuildMips, e.Retouch.Seamless || f.Retouch.Seamless
	e.Retouch.Relief = cmp.Or(f.Retouch.Relief, e.Retouch.Relief)
	return e
}

// FixesFor returns the fixes for an import's error, if there are any.
func FixesFor(err error) []Fix {
	if _, ok := errors.AsType[*SizeError](err); ok {
		return []Fix{{Size: KeepSize}, {Size: NearestSize}}
	}
	if unsuited, ok := errors.AsType[*UnsuitedError](err); ok {
		return unsuited.Fixes
	}
	broken, ok := errors.AsType[*game.LimitError](err)
	if !ok {
		return nil
	}
	var fix Fix
	wanted, nearest := broken.Wanted, broken.Nearest
	if nearest.Format != wanted.Format {
		fix.Format = nearest.Format
	}
	// A new size gets a suitable mip count automatically.
	if !nearest.SameSize(wanted) {
		fix.Size = SizeOf(nearest)
	} else if nearest.Mips != wanted.Mips {
		fix.Mips = nearest.Mips
	}
	if fix == (Fix{}) {
		return nil
	}
	return []Fix{fix}
}

// The formats to suggest when alpha or colour is lost, in order of preference.
var (
	withSoftAlpha = []surface.Format{surface.BC7, surface.BC3, surface.ARGB, surface.RGBA, surface.BGRA}
	withColour    = slices.Concat(withSoftAlpha[:1], []surface.Format{surface.BC1}, withSoftAlpha[1:])
)

// fixesForLoss returns the fixes that would avoid a loss in a texture described by d, and that its limits allow.
func fixesForLoss(loss pixel.Loss, d surface.Desc, limits game.Limits) []Fix {
	var formats []surface.Format
	switch loss {
	case pixel.LostProportions:
		return []Fix{{Fit: pixel.Fill}, {Fit: pixel.Pad}}
	case pixel.LostRange:
		return nil
	case pixel.LostAlpha:
		formats = withSoftAlpha
	case pixel.LostColour:
		formats = withColour
	}
	switch {
	case d.Format.Float():
		formats = []surface.Format{surface.RGBA16F}
	case d.Format.Deep():
		formats = []surface.Format{surface.RGBA16}
	case !d.Format.Compressed(): // it stays lossless if it can
		formats = slices.Concat(slices.DeleteFunc(slices.Clone(formats), surface.Format.Compressed), formats)
	}
	return firstAllowed(formats, d, limits)
}

// firstAllowed returns the fix that gives a texture described by d the first of some other formats that its limits allow.
func firstAllowed(formats []surface.Format, d surface.Desc, limits game.Limits) []Fix {
	for _, format := range formats {
		if format != d.Format && limits.Check(d.As(format)) == nil {
			return []Fix{{Format: format}}
		}
	}
	return nil
}
