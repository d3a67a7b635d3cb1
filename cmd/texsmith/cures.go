package main

import (
	"errors"
	"fmt"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/codec/usage"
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

// printNotes prints decisions as results and other notes as warnings, each with the flags that would avoid it.
func (c *console) printNotes(prefix string, notes []importer.Note) {
	for _, note := range notes {
		switch {
		case note.Kind == importer.Decision:
			c.printf("%s%s %s takes that back.", prefix, note.Text, flagsFor(note.Fixes))
		case len(note.Fixes) > 0:
			c.warn(prefix + note.Text + " To avoid that, choose " + flagsFor(note.Fixes) + ".")
		default:
			c.warn(prefix + note.Text)
		}
	}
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
		add(fix.Content != 0, "--content "+fix.Content.String())
		add(fix.Skip&(importer.TurnVectors|importer.RestoreLength) != 0, "--content data")
		add(fix.Skip == importer.TurnGreen, "--keep-green")
		add(fix.Skip == importer.FollowSkyOrder, "--keep-order")
		add(fix.Skip&importer.Raw&^importer.TurnGreen != 0, "--raw")
		add(fix.Alpha == usage.Opaque, "--opaque")
		add(fix.Alpha > usage.Opaque, "--alpha "+fix.Alpha.String())
		add(fix.Wrap == importer.Off, "--wrap off")
		add(fix.Wrap == importer.On, "--wrap on")
		add(fix.Retouch.Seamless, "--seamless")
		add(fix.Retouch.Relief != 0, fmt.Sprint("--from-height ", fix.Retouch.Relief))
		add(fix.RebuildMips, "--rebuild-mips")
		add(fix.KeepAlpha, "--keep-alpha")
		add(fix.FixSeams, "--fix-seams")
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
