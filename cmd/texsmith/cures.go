package main

import (
	"errors"
	"fmt"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/model"
)

// cure names the flags that would avoid an error, to follow its text.
func cure(err error) string {
	if _, ok := errors.AsType[*model.SizeError](err); ok {
		return "; choose --size keep to resample the image, or --size image to resize the texture, or --size nearest for the closest that is allowed"
	}
	if fixes := model.FixesFor(err); fixes != nil {
		return "; choose " + flagsFor(fixes)
	}
	if errors.Is(err, model.ErrNoneOwn) {
		return "; --with-mods packs theirs too"
	}
	if errors.Is(err, model.ErrNamesake) {
		return "; --name installs it beside that one, and --replace in its place"
	}
	if errors.Is(err, model.ErrDisc) {
		return ": texsmith extract DISC.iso -o DIR"
	}
	return ""
}

// withFixes follows a warning with the flags that would avoid it.
func withFixes(warning string, fixes map[string][]model.Fix) string {
	if len(fixes[warning]) == 0 {
		return warning
	}
	return warning + " To avoid that, choose " + flagsFor(fixes[warning]) + "."
}

func flagsFor(fixes []model.Fix) string {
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
