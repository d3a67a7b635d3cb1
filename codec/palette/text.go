package palette

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/codec/surface"
	"texsmith/internal/human"
)

// The first lines of GIMP's and Paint Shop Pro's files.
const (
	gplMark     = "GIMP Palette"
	jascMark    = "JASC-PAL"
	jascVersion = "0100"
)

// line is a line of the file that is neither blank nor a comment.
type line struct {
	number int
	words  []string
}

func (l line) String() string { return strings.Join(l.words, " ") }

func (l line) fault(wanted string) error {
	return fmt.Errorf("line %d is %.40q, where %s should be", l.number, l, wanted)
}

// splitText returns the first line, which identifies the format, and the remaining lines.
func splitText(data []byte) (mark string, lines []line) {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // binary data then matches no format
	number := 0
	for each := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		if words := strings.Fields(each); len(words) > 0 && !strings.HasPrefix(words[0], "#") {
			lines = append(lines, line{number, words})
		}
	}
	if len(lines) == 0 {
		return "", nil
	}
	return lines[0].String(), lines[1:]
}

func channelCount(alpha bool) int {
	if alpha {
		return 4
	}
	return 3
}

func (l line) colour(alpha bool) (color.NRGBA, error) {
	channels := [4]uint8{3: 255}
	for i := range channelCount(alpha) {
		if i == len(l.words) {
			return color.NRGBA{}, l.noColour(alpha)
		}
		value, err := strconv.ParseUint(l.words[i], 10, 8)
		if err != nil {
			return color.NRGBA{}, l.noColour(alpha)
		}
		channels[i] = uint8(value)
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, nil
}

func (l line) noColour(alpha bool) error {
	return l.fault(fmt.Sprintf("a colour of %d whole numbers from 0 to 255", channelCount(alpha)))
}

// readGPL also accepts Aseprite's "Channels: RGBA" header. It ignores the name that may follow a colour.
func readGPL(lines []line) (file File, err error) {
	for _, l := range lines {
		key, value, isHeader := strings.Cut(strings.ToLower(l.String()), ":")
		if isHeader && len(file.Colours) == 0 && !strings.ContainsAny(key, "0123456789") {
			file.Alpha = file.Alpha || strings.TrimSpace(key) == "channels" && strings.TrimSpace(value) == "rgba"
			continue
		}
		c, err := l.colour(file.Alpha)
		if err != nil {
			return File{}, err
		}
		file.Colours = append(file.Colours, c)
	}
	return file, nil
}

// readJASC treats a fourth number as alpha, which Aseprite writes.
func readJASC(lines []line) (file File, err error) {
	if len(lines) < 2 {
		return File{}, errors.New("the file ends before its number of colours")
	}
	version, stated, rows := lines[0], lines[1], lines[2:]
	if version.String() != jascVersion {
		return File{}, version.fault("the version " + jascVersion)
	}
	count, err := strconv.Atoi(stated.String())
	if err != nil {
		return File{}, stated.fault("the number of colours")
	}
	file.Alpha = len(rows) > 0 && len(rows[0].words) == channelCount(true)
	for _, l := range rows {
		c, err := l.colour(file.Alpha)
		if err != nil || len(l.words) != channelCount(file.Alpha) {
			return File{}, l.noColour(file.Alpha)
		}
		file.Colours = append(file.Colours, c)
	}
	if count != len(rows) {
		return File{}, fmt.Errorf("line %d states %s, and the file has %d", stated.number, human.Count(count, "colour"), len(rows))
	}
	return file, nil
}

// writeGPL omits alpha, which GIMP cannot read. It names every colour, since older versions of Aseprite skip unnamed ones.
func writeGPL(w io.Writer, name string, colours surface.Palette) error {
	text := fmt.Appendf(nil, "%s\nName: %s\nColumns: %d\n#\n", gplMark, human.Text(name), columns)
	for slot, c := range colours {
		text = fmt.Appendf(text, "%3d %3d %3d\tSlot %d\n", c.R, c.G, c.B, slot)
	}
	_, err := w.Write(text)
	return err
}

// writeJASC uses CRLF as Paint Shop Pro does. GIMP's reader needs that.
func writeJASC(w io.Writer, _ string, colours surface.Palette) error {
	text := fmt.Appendf(nil, "%s\r\n%s\r\n%d\r\n", jascMark, jascVersion, len(colours))
	for _, c := range colours {
		text = fmt.Appendf(text, "%d %d %d\r\n", c.R, c.G, c.B)
	}
	_, err := w.Write(text)
	return err
}
