package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/internal/filetype"
)

// adapter makes one picture take after a texture. It decides what the texture's usage calls for, and has a note for each decision.
type adapter struct {
	Encoding
	// usage is the texture's, in the format that it is to have.
	usage  usage.Usage
	format surface.Format
	// present is the texture now, and original the game's own. Both are nil in a conversion, and original if it cannot be read.
	present, original *surface.Surface
	// own is the packing of a picture that is the texture itself, or the file that usage was read from. ownPicture says that it is one.
	own        usage.Packing
	ownPicture bool

	// asStored is set for a DDS that has the texture's format and packing, which goes in untouched.
	asStored bool
	// repacked is set if the picture's normals were moved to other channels.
	repacked, alphaWasX bool
	// getsHoles is set if a cut-out goes into a BC1 that had no holes.
	getsHoles bool
	// altered is set if a decision changed the picture's values.
	altered bool
	notes   []Note
}

// newAdapter takes the usage of a texture that has, or is to get, a format.
func newAdapter(e Encoding, u usage.Usage, format surface.Format) *adapter {
	if e.Content == 0 && u.Role == usage.Color && format.OwnChannels() > 0 {
		u.Role, u.Mips.Plain = usage.Data, true
	}
	return &adapter{Encoding: e, usage: u.In(format), format: format}
}

// corrected returns a game's hint, unless the user has chosen the role.
func (e Encoding) corrected(hint usage.Hint) usage.Hint {
	if e.Content != 0 && e.Content != hint.Role {
		return usage.Hint{Role: e.Content, Why: "You have chosen that."}
	}
	return hint
}

func (a *adapter) decided(undo Fix, format string, args ...any) {
	a.note(Note{Kind: Decision, Text: fmt.Sprintf(format, args...), Fixes: []Fix{undo}})
}

func (a *adapter) note(note Note) {
	if !slices.ContainsFunc(a.notes, func(n Note) bool { return n.Text == note.Text }) {
		a.notes = append(a.notes, note)
	}
}

// sources returns the files with their values as the texture means them. No pixel is moved yet.
func (a *adapter) sources(ctx context.Context, files []pixel.Source) (_ []pixel.Source, err error) {
	files = slices.Clone(files)
	for i, file := range files {
		if file.Surface == nil {
			continue // Arrange reports it
		}
		if a.Retouch.Relief != 0 { // heights are plain numbers, and their normals will be packed
			a.repacked = a.usage.Packing > usage.RGB && a.format.OwnChannels() != 2
			continue
		}
		a.asStored = a.Retouch == retouch.Settings{} && file.Format == a.format && !a.ownPicture && (a.format.Compressed() || filetype.ByName(file.Name) == filetype.DDS && !file.NoAlpha)
		if len(files) == 1 && !a.ownPicture && a.Content == 0 && !a.Retouch.Over.On && a.Retouch.Colours == (retouch.Colours{}) {
			a.adoptNormals(file.Surface)
		}
		if file.Surface, err = a.toned(file.Surface); err != nil {
			return nil, err
		}
		switch files[i] = file; a.usage.Role {
		case usage.Normal:
			files[i].Surface, err = a.normals(ctx, file.Surface)
		case usage.Color:
			files[i].Surface, err = a.colours(ctx, file.Surface)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// colours converts a picture to sRGB if it has another profile than the texture's own file.
func (a *adapter) colours(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	own := cmp.Or(a.original, a.present)
	if s.Profile == nil || !a.does(ConvertProfile) || own != nil && (a.ownPicture || picture.SameProfile(s.Profile, own.Profile)) {
		return s, nil
	}
	narrowed := s
	if s.Format.Deep() && !a.format.Deep() { // that is far quicker to convert
		rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
		if err != nil {
			return nil, err
		}
		narrowed = rgba.Tagged(s)
	}
	converted, name, err := picture.ToSRGB(ctx, narrowed)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		a.note(Warn("The picture's colours are taken as sRGB, since its profile cannot be used: %v.", err))
		return s, nil
	case name == "":
		return s, nil
	}
	a.altered = true
	a.decided(Fix{Skip: ConvertProfile}, "The colours were converted from the profile %q to sRGB.", name)
	return converted, nil
}

// complete finishes a job whose Source is arranged. noAlpha says that its files have no alpha channel.
func (a *adapter) complete(ctx context.Context, job pixel.Job, noAlpha bool) (pixel.Job, error) {
	job.Usage, job.Quality, job.Fit = a.usage, a.Quality, a.Fit
	job.Tone = a.tone()
	a.retouchJob(&job)
	job.SharpMips, job.RebuildMips = a.SharpMips, a.RebuildMips || a.SharpMips
	if a.KeepAlpha && (!a.repacked || a.usage.Packing != usage.AG) {
		job.Keep = surface.A
	}
	if job.Target.Format.Indexed() { // a sprite sheet has its own rule for a background
		return job, nil
	}
	look, err := infer.Look(job.Source)
	if err != nil {
		return job, err
	}
	switch job.Usage.Tiles = 0; {
	case a.Retouch.Seamless: // it tiles only afterwards
	case a.Wrap == On:
		job.Usage.Tiles = usage.X | usage.Y
	case a.Wrap == 0 && a.Retouch.Over.On:
		job.Usage.Tiles = a.usage.Tiles
	case a.Wrap == 0 && (job.SharpMips || a.Retouch.Relief != 0 || !job.Source.SameSize(job.Target)):
		job.Usage.Tiles = look.Tiles()
	}
	job.Usage.Mips.Unit = job.Usage.Mips.Unit && a.does(RestoreLength)
	if a.Content == usage.Color {
		job.Usage.Mips.Plain = false
	}
	if a.repacked {
		spares, other := a.usage.Spares()
		if job.Derived = spares &^ other; a.present != nil && !a.ownPicture {
			job.Keep |= other
		}
	}
	switch {
	case job.Part.Channel != pixel.AllChannels:
		return job, nil
	case a.Retouch.Over.On || a.Retouch.Relief != 0:
		a.ownAlpha(&job)
		return job, nil
	}
	return job, a.alpha(ctx, &job, look, noAlpha)
}

// report adds the notes that depend on what the build did.
func (a *adapter) report(job pixel.Job, built *pixel.Result) {
	u := job.Usage
	filtered := built.MadeMips || built.Resampled
	a.altered = a.altered || built.Rounded
	if built.Spread {
		a.altered = true
		a.decided(Fix{Skip: SpreadColour}, "The edges' colours were spread under the holes, so that no rim shows.")
	}
	if built.KeptMips != 0 {
		a.decided(Fix{RebuildMips: true}, "The texture's painted mips were kept for %s.", built.KeptMips)
	}
	if u.Tiles != 0 && a.Wrap == 0 && (built.Resampled || built.MadeMips && job.SharpMips) {
		a.decided(Fix{Wrap: Off}, "The picture tiles, so it was resampled with wrapping.")
	}
	switch {
	case !filtered || a.Content != 0 && u.Role != usage.Normal:
	case u.Role == usage.Normal && u.Mips.Unit && u.HasZ():
		a.decided(Fix{Skip: RestoreLength}, "The filtered normals were brought back to unit length.")
	case u.Mips.Plain && (u.Role == usage.Data || u.Role == usage.Color) && a.format.HasColor() && !a.format.Float():
		a.decided(Fix{Content: usage.Color}, "The picture was filtered as plain numbers, not as colour.")
	}
	if built.MadeMips && u.Mips.KeepCoverage && a.Alpha == 0 && a.format.HasAlpha() && !a.format.OneBitAlpha() && job.Keep&surface.A == 0 {
		a.decided(Fix{Alpha: usage.Blend}, "The cut-out keeps its coverage in the smaller mips.")
	}
	if a.present == nil || a.ownPicture || a.Wrap == Off || a.Retouch.Over.On || a.Retouch.Seamless || job.Part != (pixel.Part{Layer: job.Part.Layer}) {
		return
	}
	if look, err := infer.Look(built.Wanted); err == nil {
		if seams := look.Seams(a.usage.Tiles); seams != 0 {
			edges := [...]string{usage.X: "left and right", usage.Y: "top and bottom", usage.X | usage.Y: "opposite"}[seams]
			note := Warn("The texture tiles and the picture does not: a seam will show where its %s edges meet.", edges)
			note.Fixes = []Fix{MakeItTile}
			a.note(note)
		}
	}
}
