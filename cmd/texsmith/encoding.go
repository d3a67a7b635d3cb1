package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/bcn"
	"texsmith/codec/dds"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/importer"
)

// encodingFlags are the choices that convert shares with the commands that import.
type encodingFlags struct {
	Format      formatName      `placeholder:"FORMAT" help:"bc1 to bc5, bc6h, bc7, argb, rgba, bgra, b8, r16, rgba16, rgba16f and so on; dxt1, dxt3, dxt5 and Direct3D's names, such as BC7_UNORM_SRGB, too."`
	Mips        mipCount        `placeholder:"N|full" help:"The number of mips, or as many as are allowed."`
	MipFilter   mipFilter       `placeholder:"box|sharp" help:"How mips are made (box). With sharp, all of them are made anew."`
	RebuildMips bool            `help:"Make every mip anew from the largest, painted ones too."`
	Content     usage.Role      `placeholder:"color|data|normal" help:"What the values are. By default that is read from the texture."`
	Alpha       usage.Alpha     `placeholder:"cutout|blend|data" help:"What alpha means. By default that is read from the texture and the picture."`
	Wrap        importer.Switch `placeholder:"on|off" help:"Resample with wrapping. By default, on the axes where the picture tiles."`
	Quality     bcn.Quality     `placeholder:"fast|normal|best" help:"The encoder's effort (normal)."`
	retouchFlags
}

func (f encodingFlags) Validate() error {
	if f.Content == usage.Lookup {
		return errors.New("--content is color, data or normal")
	}
	return f.validate()
}

func (f encodingFlags) encoding() importer.Encoding {
	return importer.Encoding{
		Format: f.Format.format, SRGB: f.Format.srgb, Mips: int(f.Mips), Quality: f.Quality, Content: f.Content, Alpha: f.Alpha, Wrap: f.Wrap,
		RebuildMips: f.RebuildMips, SharpMips: f.MipFilter == sharpMips, Retouch: f.settings(),
	}
}

// shapeFlags are the choices that adjust shares with the commands that take a picture.
type shapeFlags struct {
	encodingFlags
	Size     importer.Size `placeholder:"keep|image|nearest|larger|50%|200%|WxH" help:"The new size: the texture's, the image's, the allowed size nearest to the image's, that only for an enlargement, a share of the texture's, or WxH."`
	Fit      pixel.Fit     `placeholder:"stretch|fill|pad" help:"For other proportions: stretch (the default), crop about the centre, or leave a border."`
	Turn     turn          `placeholder:"90|180|270" help:"Turn the picture clockwise."`
	Flip     flip          `placeholder:"h|v" help:"Then mirror it: left and right, or top and bottom."`
	FixSeams bool          `help:"Apply the fix that a cube's seam check suggests."`
	DryRun   bool          `help:"Encode and report, but write nothing."`
}

func (f shapeFlags) encoding() importer.Encoding {
	encoding := f.encodingFlags.encoding()
	encoding.Size, encoding.Fit, encoding.FixSeams = f.Size, f.Fit, f.FixSeams
	encoding.Pose = surface.Pose(f.Turn).Then(surface.Pose(f.Flip))
	return encoding
}

// importFlags are the choices for an import into a game. By default a texture keeps its format and mips.
type importFlags struct {
	shapeFlags
	rawFlag
	KeepGreen bool `help:"Leave a normal map's green as the picture has it."`
	KeepOrder bool `help:"Write a sky's sides in the order of their names, even if the game's own fit in another."`
	KeepAlpha bool `xor:"alpha" help:"Take only the picture's colour, and keep the texture's alpha. A file with no alpha channel does that anyway."`
	Opaque    bool `xor:"alpha" help:"Make the texture opaque."`
}

func (f importFlags) encoding() importer.Encoding {
	encoding := f.shapeFlags.encoding()
	encoding.KeepAlpha, encoding.Skip = f.KeepAlpha, f.skipped()
	if f.KeepOrder {
		encoding.Skip |= importer.FollowSkyOrder
	}
	if f.KeepGreen {
		encoding.Skip |= importer.TurnGreen
	}
	if f.Opaque {
		encoding.Alpha = usage.Opaque
	}
	return encoding
}

type rawFlag struct {
	Raw bool `help:"Take the channels as they are: no packing of normals, turned green, colour profile, sRGB curve or spreading of edge colours."`
}

func (f rawFlag) skipped() importer.Steps {
	if f.Raw {
		return importer.Raw
	}
	return 0
}

// formatName is a format by our name, or by Direct3D's, which also says whether it is sRGB.
type formatName struct {
	format surface.Format
	srgb   importer.Switch
}

func (f *formatName) UnmarshalText(text []byte) error {
	format, err := surface.ParseFormat(string(text))
	switch named, known := dds.ParseName(string(text)); {
	case err == nil || !known:
		*f = formatName{format: format}
		return err
	case named.Format == 0:
		return fmt.Errorf("%q cannot be written; the usual ones are BC1_UNORM, BC3_UNORM, BC7_UNORM and R8G8B8A8_UNORM", text)
	default:
		*f = formatName{named.Format, switchOf(named.SRGB)}
		return nil
	}
}

func switchOf(on bool) importer.Switch {
	if on {
		return importer.On
	}
	return importer.Off
}

type mipCount int

func (m *mipCount) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	if strings.EqualFold(string(text), "full") {
		count = importer.FullMips
	} else if err != nil || count < 1 {
		return fmt.Errorf("%q is not a number of mips; give one that is at least 1, or full", text)
	}
	*m = mipCount(count)
	return nil
}

type mipFilter string

const sharpMips mipFilter = "sharp"

func (f *mipFilter) UnmarshalText(text []byte) error {
	if *f = mipFilter(strings.ToLower(string(text))); *f != "box" && *f != sharpMips {
		return fmt.Errorf("%q is not a mip filter; use box or sharp", text)
	}
	return nil
}

type (
	turn surface.Pose
	flip surface.Pose
)

func (t *turn) UnmarshalText(text []byte) error {
	quarters := slices.Index([]string{"0", "90", "180", "270"}, string(text))
	if quarters < 0 {
		return fmt.Errorf("%q is not a turn; use 90, 180 or 270", text)
	}
	*t = turn(quarters)
	return nil
}

func (f *flip) UnmarshalText(text []byte) error {
	pose, ok := map[string]surface.Pose{"h": surface.FlipAcross, "v": surface.FlipDown}[strings.ToLower(string(text))]
	if !ok {
		return fmt.Errorf("%q is not a flip; use h or v", text)
	}
	*f = flip(pose)
	return nil
}
