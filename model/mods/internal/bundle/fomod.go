package bundle

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/internal/human"
)

const (
	fomodName      = "fomod/moduleconfig.xml"
	maxFomod       = 4 << 20
	maxDestination = 1024 // in bytes
)

// IsFomodName reports whether a file is the list of a FOMOD installer.
func IsFomodName(name string) bool {
	return strings.HasSuffix("/"+strings.ToLower(name), "/"+fomodName)
}

// FomodOption is a set of files that a FOMOD installs together.
type FomodOption struct {
	// Name is empty for the required files, and for files that only a condition selects.
	Name, Group string
	Required    bool
	// Sources are the folders and files that it names, and Missing those that the bundle lacks.
	Sources, Missing []string
	// Files has them under their destinations. Its Odd has those whose destination leaves the game's folder.
	Files *Bundle
}

type fomodConfig struct {
	Required fomodFiles `xml:"requiredInstallFiles"`
	Groups   []struct {
		Name    string `xml:"name,attr"`
		Plugins []struct {
			Name  string     `xml:"name,attr"`
			Files fomodFiles `xml:"files"`
		} `xml:"plugins>plugin"`
	} `xml:"installSteps>installStep>optionalFileGroups>group"`
	Conditional []fomodFiles `xml:"conditionalFileInstalls>patterns>pattern>files"`
}

type fomodFiles struct {
	Entries []fomodEntry `xml:",any"`
}

// fomodEntry is a file or a folder element.
type fomodEntry struct {
	Source      string  `xml:"source,attr"`
	Destination *string `xml:"destination,attr"` // the same as Source if absent
	Priority    float64 `xml:"priority,attr"`
}

// Fomod returns the options that one of the bundle's files lists, the required files first. It does not follow conditions.
func (b *Bundle) Fomod(ctx context.Context, list File) ([]FomodOption, error) {
	if list.Size > maxFomod {
		return nil, fmt.Errorf("%s is past the limit of %s", list.Name, human.Bytes(maxFomod))
	}
	text, err := b.ReadFile(ctx, list)
	if err != nil {
		return nil, err
	}
	config, err := parseFomod(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", list.Name, err)
	}
	var options []FomodOption
	p := newPlacer(b, list)
	add := func(option FomodOption, files fomodFiles) {
		if len(files.Entries) > 0 {
			options = append(options, p.place(option, files.Entries))
		}
	}
	add(FomodOption{Required: true}, config.Required)
	for _, group := range config.Groups {
		for _, plugin := range group.Plugins {
			add(FomodOption{Name: strings.TrimSpace(plugin.Name), Group: strings.TrimSpace(group.Name)}, plugin.Files)
		}
	}
	for _, files := range config.Conditional {
		add(FomodOption{}, files)
	}
	if p.placed > maxEntries {
		return nil, fmt.Errorf("%s: %w", list.Name, errTooManyEntries)
	}
	return options, nil
}

// parseFomod finds the encoding from the bytes, since tools often declare another than they write.
func parseFomod(text []byte) (config fomodConfig, err error) {
	var unmarked transform.Transformer = transform.Nop
	switch {
	case bytes.HasPrefix(text, []byte("<\x00")):
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case !utf8.Valid(text):
		unmarked = charmap.Windows1252.NewDecoder()
	}
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(unmarked)))
	decoder.Strict = false // descriptions often have a bare &
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err = decoder.Decode(&config); errors.Is(err, io.EOF) {
		return config, errors.New("this is not XML")
	} else if err != nil {
		line, _ := decoder.InputPos()
		return config, fmt.Errorf("line %d: this is not the XML of a FOMOD", line)
	}
	return config, nil
}

// placer finds the files that a FOMOD's entries name.
type placer struct {
	*Bundle
	base   string   // the folder that holds fomod, in lower case
	lower  []string // each file's name in lower case
	sorted []int    // the files' indexes, by that name
	placed int
}

func newPlacer(b *Bundle, list File) *placer {
	p := &placer{Bundle: b, base: strings.TrimSuffix(strings.ToLower(list.Name), fomodName)}
	for i, f := range b.Files {
		if p.lower = append(p.lower, strings.ToLower(f.Name)); !IsFomodName(f.Name) {
			p.sorted = append(p.sorted, i)
		}
	}
	slices.SortStableFunc(p.sorted, func(a, b int) int { return strings.Compare(p.lower[a], p.lower[b]) })
	return p
}

// from returns the indexes of the files whose names are not less than name.
func (p *placer) from(name string) []int {
	at, _ := slices.BinarySearchFunc(p.sorted, name, func(index int, name string) int { return strings.Compare(p.lower[index], name) })
	return p.sorted[at:]
}

// destinations calls found with each file of an entry, which may be a file or a folder whatever its element is called.
func (p *placer) destinations(entry fomodEntry, found func(index int, destination string)) {
	source := strings.Join(stepsOf(entry.Source), "/")
	name, destination := p.base+strings.ToLower(source), strings.ReplaceAll(*cmp.Or(entry.Destination, &source), `\`, "/")
	if len(destination) > maxDestination {
		destination = ".." // no game has such a folder, and it would be copied for each file
	}
	if files := p.from(name); len(files) > 0 && p.lower[files[0]] == name {
		if len(stepsOf(destination)) == 0 || strings.HasSuffix(destination, "/") {
			destination += "/" + path.Base(source)
		}
		found(files[0], destination)
		return
	}
	if source != "" {
		name += "/"
	}
	depth := strings.Count(name, "/")
	for _, index := range p.from(name) {
		if !strings.HasPrefix(p.lower[index], name) || p.placed > maxEntries {
			break
		}
		found(index, destination+"/"+strings.SplitN(p.Files[index].Name, "/", depth+1)[depth])
	}
}

// place fills in an option's files. Of two for one destination, it keeps the one of higher priority, or else the later.
func (p *placer) place(option FomodOption, entries []fomodEntry) FomodOption {
	type placement struct {
		index int
		name  string
	}
	var placements []placement
	byName := map[string]int{}
	option.Files = p.With(nil)
	slices.SortStableFunc(entries, func(a, b fomodEntry) int { return cmp.Compare(a.Priority, b.Priority) })
	for _, entry := range entries {
		before, source := p.placed, strings.Join(stepsOf(entry.Source), "/")
		p.destinations(entry, func(index int, destination string) {
			p.placed++
			steps := stepsOf(destination)
			if len(steps) > maxFolders || slices.Contains(steps, "..") || strings.Contains(destination, ":") {
				option.Files.Odd = append(option.Files.Odd, p.Files[index].Name)
				return
			}
			name := strings.Join(steps, "/")
			if at, taken := byName[strings.ToLower(name)]; taken {
				placements[at].index = index
				return
			}
			byName[strings.ToLower(name)], placements = len(placements), append(placements, placement{index, name})
		})
		if option.Sources = append(option.Sources, source); p.placed == before {
			option.Missing = append(option.Missing, source)
		}
	}
	slices.SortStableFunc(placements, func(a, b placement) int { return a.index - b.index })
	for _, placed := range placements {
		f := p.Files[placed.index]
		f.Name = placed.name
		option.Files.add(f, true)
	}
	return option
}
