package main

import (
	"errors"
	"fmt"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/source"
)

// cure names the flags that would avoid an error, to follow its text.
func cure(err error) string {
	if _, ok := errors.AsType[*importer.SizeError](err); ok {
		return "; choose --size keep to resample the image, or --size image to resize the texture, or --size nearest for the closest that is allowed"
	}
	if fixes := importer.FixesFor(err); fixes != nil {
		return "; choose " + flagsFor(fixes)
	}
	if errors.Is(err, mods.ErrNoneOwn) {
		return "; --with-mods packs theirs too"
	}
	if errors.Is(err, mods.ErrNamesake) {
		return "; --name installs it beside that one, and --replace in its place"
	}
	if errors.Is(err, source.ErrDisc) {
		return ": texsmith extract DISC.iso -o DIR"
	}
	return ""
}

// withFixes returns a note's text, followed by the flags that would avoid it.
func withFixes(note importer.Note) string {
	if len(note.Fixes) == 0 {
		return note.Text
	}
	return note.Text + " To avoid that, choose " + flagsFor(note.Fixes) + "."
}

func flagsFor(fixes []importer.Fix) string {
	var choices []string
	for _, fix := range fixes {
		var flags []string
		add := func(chosen bool, flag string) {
			if chosen {
				flags = append(flags, flag)
			}
		}
		add(fix.Size != "", "--size "+string(fix.Size))
		add(fix.Format != 0, "--format "+fix.Format.String())
		add(fix.Mips != 0, fmt.Sprint("--mips ", fix.Mips))
		add(fix.Fit != 0, "--fit "+fix.Fit.String())
		add(fix.KeepAlpha, "--keep-alpha")
		add(fix.FixSeams, "--fix-seams")
		add(fix.AllSlices, "--all-slices")
		choices = append(choices, strings.Join(flags, " "))
	}
	return strings.Join(choices, " or ")
}

func describeSeams(seams *cubemap.Report) []string {
	lines := append([]string{seams.String()}, seams.Advice...)
	if seams.Cure != nil {
		lines = append(lines, "texsmith adjust PATH TEXTURE --fix-seams does that.")
	}
	return lines
}
