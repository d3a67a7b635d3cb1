package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/output"
)

type convertCommand struct {
	Files  []string `arg:"" path:"" name:"file" help:"IN OUT, or with -o any files and folders. IN is a PNG, TGA, BMP, JPEG, TIFF, WebP, PSD, HDR, DDS or .cube file, and OUT a ${written} file."`
	Output string   `short:"o" placeholder:"DIR" help:"The folder for the results. It gets each file, and what each folder contains, with the subfolders."`
	Type   string   `placeholder:"dds|png|tga|bmp|jpg|tif|hdr|cube" help:"With -o: the extension that the results get (dds)."`
	shapeFlags
	rawFlag
	SRGB      *bool            `name:"srgb" negatable:"" help:"Mark a DDS as sRGB, or not. By default it is marked as its source is."`
	Opaque    bool             `help:"Drop the picture's alpha."`
	Layout    pixel.CubeLayout `placeholder:"cross|strip|panorama" help:"How a cube is laid out (cross, except in a DDS)."`
	Slice     *int             `xor:"slices" placeholder:"N" help:"Only one slice of a volume, from 0."`
	AllSlices bool             `xor:"slices" help:"Every slice of a volume. That is the default."`
	forceFlag
}

func (convertCommand) Help() string {
	return "A DDS keeps its mips and its format. Any other picture gets all mips, and becomes rgba; r16 or rgba16 if it has 16 bits, and floats if it is an HDR. " +
		"Except in a DDS, a cube is written as a cross and a volume as a row of slices. A bad file does not stop the others, but the exit status is then 1.\n\nExamples:\n\n" +
		"  texsmith convert wall.png wall.dds --format BC7_UNORM_SRGB\n" +
		"  texsmith convert art -o textures --format bc1 --size 50%\n" +
		"  texsmith convert textures -o previews --type jpg"
}

func (cmd *convertCommand) Validate() error {
	isFolder := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}
	switch one := cmd.Output == ""; {
	case cmd.MatchTone:
		return errors.New("--match-tone needs a game's original, so it is for replace, import and adjust")
	case one && (len(cmd.Files) != 2 || isFolder(cmd.Files[0]) || isFolder(cmd.Files[1]) && filetype.ByName(cmd.Files[1]) == ""):
		return errors.New("give the two files IN and OUT, or files and folders with -o DIR")
	case one && cmd.Type != "":
		return errors.New("--type needs -o; without that, the extension of OUT chooses the type")
	case !one && filetype.ByName(cmd.Output) != "" && !isFolder(cmd.Output):
		return fmt.Errorf("-o takes a folder; to write the file %s, leave -o out", cmd.Output)
	case one:
		if err := checkOutputKind(cmd.Files[1]); err != nil {
			return err
		}
	}
	return cmp.Or(cmd.encodingFlags.Validate(), cmd.options().Validate())
}

func (cmd *convertCommand) options() importer.ConvertOptions {
	options := importer.ConvertOptions{
		Extension: "." + strings.ToLower(strings.TrimPrefix(cmp.Or(cmd.Type, "dds"), ".")),
		Encoding:  cmd.encoding(), Selection: picture.Selection{Slice: cmd.Slice, Layout: cmd.Layout},
	}
	if options.Skip = cmd.skipped(); cmd.Output == "" {
		options.Extension = filepath.Ext(cmd.Files[1])
	}
	if cmd.SRGB != nil {
		options.SRGB = switchOf(*cmd.SRGB)
	}
	if cmd.Opaque {
		options.Alpha = usage.Opaque
	}
	return options
}

func (cmd *convertCommand) Run(ctx context.Context, c *console) error {
	files := model.OutputWithoutGame(model.Options{Force: cmd.Force, CacheDir: model.DefaultCacheDir()}, func(text string) { c.warn(text) })
	converter := folder.Converter{Output: files, ConvertOptions: cmd.options(), DryRun: cmd.DryRun}
	if cmd.Output != "" {
		all, err := converter.Files(ctx, cmd.Files, cmd.Output)
		return cmd.report(c, all, err)
	}
	c.willWrite(cmd.Files[1], cmd.forceFlag)
	file := converter.File(ctx, cmd.Files[0], cmd.Files[1])
	if file.Err == nil {
		c.printf("%s %s to %s: %s.", cmd.verb(), file.From, file.To, file.Result)
		c.printNotes("", file.Notes)
	}
	return file.Err
}

func (cmd *convertCommand) verb() string {
	if cmd.DryRun {
		return "Would convert"
	}
	return "Converted"
}

// report takes the error that has stopped the work, if any.
func (cmd *convertCommand) report(c *console, all folder.Conversions, stopped error) error {
	var done []folder.Converted
	var rows [][]string
	var failures []string
	replaced := 0
	for _, file := range all.Files {
		if file.Err != nil {
			failures = append(failures, file.Err.Error()+cure(file.Err))
		} else if file.Result != (surface.Desc{}) {
			done, rows = append(done, file), append(rows, []string{file.From, file.To, file.Result.String()})
		}
		if file.Replaced != "" {
			replaced++
		}
	}
	if cmd.DryRun {
		c.table(rows)
	}
	cmd.printSharedNotes(c, done)
	c.warn(failures...)
	if replaced > 0 {
		c.warn(fmt.Sprintf("Moved %s out of the way, to %s.", human.Count(replaced, "file"), filepath.Join(cmd.Output, output.ReplacedFolder)))
	}
	if len(all.Files) == 0 {
		return cmp.Or(stopped, errors.New("there is no picture in "+strings.Join(cmd.Files, ", ")))
	}
	c.printf("%s %s to %s.", cmd.verb(), human.Count(len(done), "file"), cmd.Output)
	if all.Others > 0 {
		c.printf("Skipped %s without a picture's extension.", human.Count(all.Others, "file"))
	}
	if stopped == nil && len(failures) > 0 {
		return fmt.Errorf("%s could not be converted", human.Count(len(failures), "file"))
	}
	return stopped
}

// printSharedNotes prints each note once, after the first files that have it. A dry run names them all.
func (cmd *convertCommand) printSharedNotes(c *console, files []folder.Converted) {
	const named = 3
	var notes []importer.Note
	owners := map[string][]string{}
	for _, file := range files {
		for _, note := range file.Notes {
			if owners[note.Text] == nil {
				notes = append(notes, note)
			}
			owners[note.Text] = append(owners[note.Text], file.From)
		}
	}
	for _, note := range notes {
		names := strings.Join(owners[note.Text], ", ")
		if more := len(owners[note.Text]) - named; more > 1 && !cmd.DryRun {
			names = fmt.Sprintf("%s and %d more", strings.Join(owners[note.Text][:named], ", "), more)
		}
		c.printNotes(names+": ", []importer.Note{note})
	}
}
